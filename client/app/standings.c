#include "client/app/standings.h"

#include <ctype.h>

enum { FIGURES_MAX = 4 };
#define PERCENT_ENDING "_percent"

static int place_or_last(const SeatResult *result) {
    return result->place > 0 ? result->place : INT32_MAX;
}

int standings_order(const Standings *standings, int seats[SEATS_MAX]) {
    const SeatResult *results = standings->game.results.seats;
    int count = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (!results[seat].played) {
            continue;
        }
        int at = count++;
        while (at > 0 && place_or_last(&results[seats[at - 1]]) > place_or_last(&results[seat])) {
            seats[at] = seats[at - 1];
            at--;
        }
        seats[at] = seat;
    }
    return count;
}

/* A team that is stopped early has no outcome, but keeps what it scored. */
bool standings_are_of_a_team(const Standings *standings) {
    const Results *results = &standings->game.results;
    return results->outcome != OUTCOME_NONE || results->team_score != 0;
}

int standings_figure_count(const Standings *standings) {
    const Mode *mode = standings->mode;
    return min_int(standings_are_of_a_team(standings) ? 1 + mode->stat_count : mode->measure_count,
                   FIGURES_MAX);
}

static const char *team_figure_key(const Standings *standings, int figure) {
    return figure == 0 ? "score" : standings->mode->stats[figure - 1];
}

Phrase standings_figure_title(const Standings *standings, int figure) {
    if (!standings_are_of_a_team(standings)) {
        return phrase_of_sentence(standings->mode->measures[figure].title);
    }
    const char *key = team_figure_key(standings, figure);
    Phrase title = phrase_of_key(key);
    if (text_ends_with(key, PERCENT_ENDING)) {
        title.text[strlen(key) - strlen(PERCENT_ENDING)] = '\0';
    }
    return title;
}

Phrase standings_figure(const Standings *standings, int seat, int figure) {
    const Results *results = &standings->game.results;
    Phrase phrase = {"-"};
    if (standings_are_of_a_team(standings)) {
        const SeatResult *own = &results->seats[seat];
        bool is_percent = text_ends_with(team_figure_key(standings, figure), PERCENT_ENDING);
        text_format(phrase.text, sizeof phrase.text, "%d%s",
                    figure == 0 ? own->score : own->stats[figure - 1], is_percent ? "%" : "");
        return phrase;
    }
    const Measure *measure = &standings->mode->measures[figure];
    int32_t value = 0;
    if (measure->value(results, seat, &value)) {
        measure_format(phrase.text, measure->unit, value);
    }
    return phrase;
}

Phrase standings_headline(const Standings *standings) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const Results *results = &standings->game.results;
    if (results->outcome != OUTCOME_NONE) {
        return results->outcome == OUTCOME_WON ? (Phrase){"Victory"} : (Phrase){"Defeat"};
    }
    if (standings_are_of_a_team(standings)) {
        return (Phrase){"Ended early"};
    }
    if (standings->seat == NO_SEAT) {
        return (Phrase){"Results"};
    }
    const SeatResult *mine = &results->seats[standings->seat];
    Phrase phrase = {"Did not finish"};
    if (mine->finished && results_played(results) == 1) {
        phrase = (Phrase){"Finished"};
    } else if (mine->finished) {
        int ending = mine->place > 0 && mine->place < COUNT_OF(endings) ? mine->place : 0;
        text_format(phrase.text, sizeof phrase.text, "%d%s place", mine->place, endings[ending]);
    }
    return phrase;
}

Phrase receipt_phrase(const Receipt *receipt) {
    char saved[NAME_SIZE] = "Saved";
    if (receipt->rank > 0) {
        text_format(saved, sizeof saved, "Saved: your best is number %d here", receipt->rank);
    }
    Phrase phrase = {"Saving..."};
    char *out = phrase.text;
    switch (receipt->state) {
    case RECEIPT_UNRANKED:
        text_format(out, PHRASE_SIZE, "Not ranked: %s", receipt->text);
        break;
    case RECEIPT_DELAYED:
        text_format(out, PHRASE_SIZE, "Not saved yet: %s", receipt->text);
        break;
    case RECEIPT_SAVED:
        text_copy(out, PHRASE_SIZE, saved);
        break;
    case RECEIPT_QUEUED:
        text_format(out, PHRASE_SIZE, "%s, and the run is queued for the hub", saved);
        break;
    case RECEIPT_RANKED:
        text_format(out, PHRASE_SIZE, "%s, and is ranked %d on the hub", saved, receipt->hub_rank);
        if (receipt->hub_rank == 0) {
            text_format(out, PHRASE_SIZE, "%s, and the hub has the run", saved);
        }
        break;
    case RECEIPT_REFUSED:
        text_format(out, PHRASE_SIZE, "%s, but the hub refused the run: %s", saved, receipt->text);
        break;
    default:
        break;
    }
    return phrase;
}

Phrase phrase_of_sentence(const char *text) {
    Phrase phrase;
    text_copy(phrase.text, sizeof phrase.text, text);
    phrase.text[0] = (char)toupper((unsigned char)phrase.text[0]);
    return phrase;
}

Phrase phrase_of_key(const char *key) {
    Phrase phrase = phrase_of_sentence(key);
    for (char *letter = phrase.text; *letter; letter++) {
        *letter = *letter == '_' ? ' ' : *letter;
    }
    return phrase;
}

Phrase phrase_of_count(int count, const char *noun) {
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, "%d %s%s", count, noun, count == 1 ? "" : "s");
    return phrase;
}
