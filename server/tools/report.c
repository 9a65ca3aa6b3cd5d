#include "server/console/show.h"
#include "server/tools/tools.h"
#include "shared/core/text.h"

#include <inttypes.h>

enum { HASH_TEXT_SIZE = 17 };

static void print_with(cJSON *report, bool as_json, const Buffer *table) {
    Buffer text = {0};
    if (as_json) {
        char *json = cJSON_PrintUnformatted(report);
        buffer_printf(&text, "%s\n", json);
        cJSON_free(json);
    } else {
        show_fields(&text, report);
        buffer_printf(&text, "%s", buffer_text(table));
    }
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    cJSON_Delete(report);
}

void report_print(cJSON *report, bool as_json) {
    print_with(report, as_json, &(Buffer){0});
}

static void describe_seat(cJSON *row, const Mode *mode, const SeatResult *result) {
    char time[TIME_TEXT_SIZE] = "";
    if (result->finished) {
        text_format_time(time, result->time_ms);
    }
    cJSON_AddNumberToObject(row, "place", result->place);
    cJSON_AddBoolToObject(row, "finished", result->finished);
    cJSON_AddNumberToObject(row, "time_ms", result->time_ms);
    cJSON_AddStringToObject(row, "time", time);
    cJSON_AddNumberToObject(row, "score", result->score);
    cJSON_AddNumberToObject(row, "respawns", result->respawns);
    for (int i = 0; i < mode->stat_count; i++) {
        cJSON_AddNumberToObject(row, mode->stats[i], result->stats[i]);
    }
}

void report_print_game(cJSON *report, const Replay *replay, bool as_json) {
    static const Column columns[] = {
        {"SEAT", "seat", ALIGN_RIGHT},   {"NAME", "name", ALIGN_LEFT},
        {"PLACE", "place", ALIGN_RIGHT}, {"TIME", "time", ALIGN_RIGHT},
        {"SCORE", "score", ALIGN_RIGHT}, {"RESPAWNS", "respawns", ALIGN_RIGHT},
    };
    const Results *results = &replay->results;
    char hash[HASH_TEXT_SIZE];
    text_format(hash, sizeof hash, "%016" PRIx64, replay->state_hash);
    cJSON_AddStringToObject(report, "mode", replay->mode->name);
    cJSON_AddStringToObject(report, "course", replay->label.course);
    cJSON_AddNumberToObject(report, "laps", replay->def.rules.laps);
    cJSON_AddNumberToObject(report, "ticks", replay->ticks);
    cJSON_AddStringToObject(report, "state_hash", hash);
    if (results->outcome != OUTCOME_NONE) {
        cJSON_AddStringToObject(report, "outcome",
                                results->outcome == OUTCOME_WON ? "won" : "lost");
        cJSON_AddNumberToObject(report, "team_score", results->team_score);
    }
    cJSON *list = cJSON_AddArrayToObject(report, "results");
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (results->seats[seat].played) {
            cJSON *row = add_row(list);
            cJSON_AddNumberToObject(row, "seat", seat);
            cJSON_AddStringToObject(row, "name", replay->roster.seats[seat].name);
            describe_seat(row, replay->mode, &results->seats[seat]);
        }
    }
    Buffer table = {0};
    buffer_printf(&table, "\n");
    show_table(&table, list, columns, COUNT_OF(columns), "nobody played");
    print_with(report, as_json, &table);
    buffer_free(&table);
}
