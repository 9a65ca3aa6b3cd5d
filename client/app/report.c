#include "client/app/report.h"

#include <utf8proc.h>

enum { NAME_COLUMNS = NAME_CHARACTERS_MAX + 2, VALUE_COLUMNS = 12 };

/* printf would pad by bytes, and a name may be in any script. */
static void print_name(const char *name) {
    int columns = 0;
    for (const char *rest = name; *rest;) {
        columns += utf8proc_charwidth(max_int(text_next_character(&rest), 0));
    }
    printf("%s%*s", name, max_int(NAME_COLUMNS - columns, 1), "");
}

void report_standings(const Standings *standings) {
    const Mode *mode = standings->mode;
    const Results *results = &standings->game.results;
    printf("%s on %s", mode->title, standings->course);
    if (results->laps > 0) {
        printf(", %s", phrase_of_count(results->laps, "lap").text);
    }
    if (standings_are_of_a_team(standings)) {
        printf(", team score %d", results->team_score);
    }
    printf(": %s\n\n%*s", standings_headline(standings).text, NAME_COLUMNS + 6, "");
    for (int figure = 0; figure < standings_figure_count(standings); figure++) {
        printf("%*s", VALUE_COLUMNS, standings_figure_title(standings, figure).text);
    }
    putchar('\n');
    int seats[SEATS_MAX];
    int count = standings_order(standings, seats);
    for (int i = 0; i < count; i++) {
        printf("%4d  ", results->seats[seats[i]].place);
        print_name(standings->game.names[seats[i]]);
        for (int figure = 0; figure < standings_figure_count(standings); figure++) {
            printf("%*s", VALUE_COLUMNS, standings_figure(standings, seats[i], figure).text);
        }
        puts(seats[i] == standings->seat || seat_in(standings->guests, seats[i]) ? "  you" : "");
    }
    putchar('\n');
    fflush(stdout);
}

void report_board(const Board *board) {
    const BoardLabel *label = &board->label;
    printf("Leaderboard: %s on %s, %s\n\n", label->title, label->course, label->rules);
    for (int i = 0; i < board->count; i++) {
        const BoardEntry *entry = &board->entries[i];
        char value[TIME_TEXT_SIZE];
        measure_format(value, label->unit, entry->value);
        printf("%4d  ", entry->rank);
        print_name(entry->name);
        printf("%*s%s%s\n", VALUE_COLUMNS, value, entry->mine ? "  you" : "",
               entry->autopilot ? "  (autopilot)" : "");
    }
    putchar('\n');
    fflush(stdout);
}

static void add_result(cJSON *object, const SeatResult *result) {
    cJSON_AddBoolToObject(object, "finished", result->finished);
    cJSON_AddNumberToObject(object, "time_ms", result->time_ms);
    cJSON_AddNumberToObject(object, "score", result->score);
    cJSON_AddNumberToObject(object, "place", result->place);
    cJSON_AddNumberToObject(object, "respawns", result->respawns);
}

cJSON *report_results_json(const Standings *standings) {
    cJSON *list = cJSON_CreateArray();
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const SeatResult *result = &standings->game.results.seats[seat];
        if (result->played) {
            cJSON *item = cJSON_CreateObject();
            cJSON_AddNumberToObject(item, "seat", seat);
            cJSON_AddStringToObject(item, "name", standings->game.names[seat]);
            add_result(item, result);
            cJSON_AddItemToArray(list, item);
        }
    }
    return list;
}

static void add_receipt(cJSON *object, const Receipt *receipt) {
    static const char *const words[RECEIPT_STATE_COUNT] = {
        [RECEIPT_NONE] = "none",       [RECEIPT_UNRANKED] = "unranked",
        [RECEIPT_DELAYED] = "delayed", [RECEIPT_SAVED] = "saved",
        [RECEIPT_QUEUED] = "queued",   [RECEIPT_RANKED] = "ranked",
        [RECEIPT_REFUSED] = "refused",
    };
    cJSON_AddBoolToObject(object, "saved", receipt_is_saved(receipt));
    cJSON_AddNumberToObject(object, "rank", receipt->rank);
    cJSON_AddNumberToObject(object, "hub_rank", receipt->hub_rank);
    cJSON_AddStringToObject(object, "receipt", words[receipt->state]);
    cJSON_AddStringToObject(object, "receipt_reason", receipt->text);
    cJSON_AddStringToObject(object, "board", receipt->board);
    cJSON_AddStringToObject(object, "run", receipt->run);
}

static void add_game(cJSON *object, const Standings *standings) {
    static const SeatResult nothing = {0};
    const Results *results = &standings->game.results;
    add_result(object, standings->seat == NO_SEAT ? &nothing : &results->seats[standings->seat]);
    add_receipt(object, &standings->receipt);
    cJSON_AddNumberToObject(object, "seat", standings->seat);
    cJSON_AddStringToObject(object, "room", standings->room);
    cJSON_AddStringToObject(object, "mode", standings->mode ? standings->mode->name : "");
    cJSON_AddStringToObject(object, "course", standings->course);
    if (results->outcome != OUTCOME_NONE) {
        cJSON_AddStringToObject(object, "outcome",
                                results->outcome == OUTCOME_WON ? "won" : "lost");
        cJSON_AddNumberToObject(object, "team_score", results->team_score);
    }
    cJSON_AddItemToObject(object, "results", report_results_json(standings));
}

/* With the digits that a float has, rather than those of the double nearest to it. */
static void add_float(cJSON *object, const char *key, float value) {
    char digits[TIME_TEXT_SIZE];
    text_format(digits, sizeof digits, "%g", isfinite(value) ? (double)value : 0.0);
    cJSON_AddRawToObject(object, key, digits);
}

void report_visit(const Visit *visit, const Error *failure) {
    LinkStats stats = visit_stats(visit);
    cJSON *object = cJSON_CreateObject();
    add_game(object, &visit->standings);
    cJSON_AddStringToObject(object, "name", visit->player.name);
    cJSON_AddNumberToObject(object, "games", visit->games);
    cJSON_AddNumberToObject(object, "reconnects", stats.reconnects);
    cJSON_AddNumberToObject(object, "snapshots", stats.snapshots);
    add_float(object, "correction_p99_m", stats.correction_p99_m);
    add_float(object, "correction_max_m", stats.correction_max_m);
    add_float(object, "round_trip_ms", stats.round_trip_ms);
    add_float(object, "loss", stats.loss);
    if (failure) {
        cJSON_AddStringToObject(object, "error", failure->text);
    }
    report_json(object);
}

void report_json(cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(object);
}
