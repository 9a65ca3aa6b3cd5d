#include "client/ctl/venue_state.h"

#include "shared/core/maths.h"

#include <string.h>

const cJSON *venue_of(const Top *top) {
    return value_at(top->overview, "venue");
}

static const cJSON *arena_at(const Top *top, int index) {
    return cJSON_GetArrayItem(value_at(venue_of(top), "arenas"), index);
}

const cJSON *venue_selected_arena(const Top *top) {
    return arena_at(top, top->arena);
}

const cJSON *arena_station(const cJSON *arena, int index) {
    return cJSON_GetArrayItem(value_at(arena, "stations"), index);
}

int arena_station_count(const cJSON *arena) {
    return min_int(cJSON_GetArraySize(value_at(arena, "stations")), STATIONS_MAX);
}

bool arena_is_busy(const cJSON *arena) {
    const char *stage = text_at(arena, "stage");
    return !text_equal(stage, "free") && !text_equal(stage, "results");
}

bool flag_at(const cJSON *row, const char *path) {
    return cJSON_IsTrue(value_at(row, path));
}

const char *station_title(const cJSON *station) {
    return text_at(station, text_at(station, "nickname")[0] ? "nickname" : "name");
}

static const cJSON *selected_station(const Top *top) {
    return arena_station(venue_selected_arena(top), top->station);
}

const cJSON *venue_caller(const Top *top) {
    if (flag_at(selected_station(top), "help")) {
        return selected_station(top);
    }
    for (const cJSON *arena = arena_at(top, 0); arena; arena = arena->next) {
        for (const cJSON *station = arena_station(arena, 0); station; station = station->next) {
            if (flag_at(station, "help")) {
                return station;
            }
        }
    }
    return NULL;
}

/* The form stays open until its session runs, so a failed ready check loses no nickname. */
void venue_follow(Top *top, bool had_venue) {
    if (!selected_station(top)) {
        top->arena = 0;
        top->station = 0;
        top->form.open = false;
    }
    if (venue_of(top) && !had_venue) {
        top->screen = SCREEN_VENUE;
    } else if (!venue_of(top) && top->screen == SCREEN_VENUE) {
        top->screen = SCREEN_LISTS;
    }
    top->form.open &= !arena_is_busy(venue_selected_arena(top));
}

/* --- Keys --- */

static void order(Top *top, const char *command, const cJSON *subject) {
    buffer_printf(&top->commands, "%s\n", command_on(command, text_at(subject, "name")).text);
}

static void act_on_arena(Top *top, int32_t key) {
    const cJSON *arena = venue_selected_arena(top);
    const char *name = text_at(arena, "name");
    if (key == 's' && arena_is_busy(arena)) {
        top_say(top, "A session is running here. Press e to end it.", true);
    } else if (key == 's') {
        form_open(&top->form);
    } else if (!arena_is_busy(arena)) {
        top_say(top, "No session is running here. Press s to start one.", true);
    } else if (key == 'p') {
        order(top, text_equal(text_at(arena, "stage"), "playing") ? "pause" : "resume", arena);
    } else if (key == 'e') {
        top_ask(top, ASKING_YES_OR_NO, command_on("end", name), "End the session in ", name,
                "? (y/n)");
    } else {
        top_ask(top, ASKING_TEXT, command_on("extend", name), "How many minutes more for ", name,
                "? ");
        top->question.typed_is_minutes = true;
    }
}

/* The last that could take a player, as spares come last in the file. */
static const char *likely_spare(const cJSON *arena) {
    const char *name = "";
    for (const cJSON *station = arena_station(arena, 0); station; station = station->next) {
        if (flag_at(station, "ready") && !value_at(station, "seat")) {
            name = text_at(station, "name");
        }
    }
    return name;
}

static void ask_for_spare(Top *top, const cJSON *station) {
    if (!value_at(station, "seat")) {
        top_say(top, "Select the station of the player who needs the spare.", true);
        return;
    }
    top_ask(top, ASKING_TEXT, command_on("handover", text_at(station, "name")), "Move ",
            station_title(station), " to the station: ");
    top->question.typed_is_one_word = true;
    text_copy(top->question.typed, TYPED_SIZE, likely_spare(venue_selected_arena(top)));
}

/* The command names the code that staff compared, so no later applicant can slip in. */
static void ask_to_enrol(Top *top, const cJSON *station) {
    const cJSON *codes = value_at(station, "applicants");
    const char *name = text_at(station, "name");
    Cell command = command_on("enrol", name);
    if (cJSON_GetArraySize(codes) == 0) {
        top_say(top, "No machine asks to be this station. Start one with --station.", true);
    } else if (cJSON_GetArraySize(codes) > 1) {
        top_ask(top, ASKING_TEXT, command, "Type the code that ", name, " shows: ");
        top->question.typed_is_one_word = true;
    } else {
        Cell line;
        Cell rest;
        text_format(line.text, CELL_SIZE, "%s %s", command.text, cell_of(codes).text);
        text_format(rest.text, CELL_SIZE, " show the code %s? (y/n)", cell_of(codes).text);
        top_ask(top, ASKING_YES_OR_NO, line, "Does ", name, rest.text);
    }
}

static void act_on_station(Top *top, int32_t key) {
    const cJSON *station = selected_station(top);
    const char *name = text_at(station, "name");
    if (key == 'a' && venue_caller(top)) {
        order(top, "answer", venue_caller(top));
    } else if (key == 'a') {
        top_say(top, "Nobody is calling for help.", true);
    } else if (key == 'h') {
        ask_for_spare(top, station);
    } else if (key == 'n') {
        ask_to_enrol(top, station);
    } else if (key == 'r') {
        top_ask(top, ASKING_YES_OR_NO, command_on("realign", name), "Align ",
                station_title(station), " again? (y/n)");
    } else {
        top_ask(top, ASKING_YES_OR_NO, command_on("dismiss", name), "Has ", station_title(station),
                " left the floor for good? (y/n)");
    }
}

/* The stations of all arenas are one long list to the arrow keys. */
static void move_cursor(Top *top, int step) {
    if (arena_station(venue_selected_arena(top), top->station + step)) {
        top->station += step;
    } else if (arena_at(top, top->arena + step)) {
        top->arena += step;
        top->station = step > 0 ? 0 : arena_station_count(venue_selected_arena(top)) - 1;
    }
}

static bool is_one_of(int32_t key, const char *keys) {
    return key > 0 && key <= INT8_MAX && strchr(keys, key);
}

void venue_press(Top *top, int32_t key) {
    if (key == 'v') {
        top->screen = top->screen == SCREEN_VENUE ? SCREEN_LISTS : SCREEN_VENUE;
    } else if (key == TOP_UP || key == TOP_DOWN) {
        move_cursor(top, key == TOP_UP ? -1 : 1);
    } else if (key == '\t') {
        top->arena = arena_at(top, top->arena + 1) ? top->arena + 1 : 0;
        top->station = 0;
    } else if (top->link == LINK_GONE) {
        top_say(top, "There is no server to act on.", true);
    } else if (is_one_of(key, "spe+")) {
        act_on_arena(top, key);
    } else if (is_one_of(key, "ahnrd")) {
        act_on_station(top, key);
    }
}
