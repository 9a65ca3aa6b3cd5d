#include "server/console/handlers.h"
#include "server/console/show.h"
#include "server/console/sight.h"
#include "shared/core/memory.h"

/* --- status --- */

static cJSON *build_status(Call *call) {
    return vitals_status(call->data);
}

void run_status(Call *call) {
    Vitals *vitals = NEW(Vitals);
    process_take_vitals(call->process, census_take(call->process->server), vitals);
    call_build(call, build_status, vitals);
}

void show_status(const cJSON *result, Buffer *text) {
    const cJSON *problem = value_at(result, "problems")->child;
    if (!problem) {
        buffer_printf(text, "problems: none\n");
    }
    for (; problem; problem = problem->next) {
        buffer_printf(text, "problem: %s\n", cell_of(problem).text);
    }
    show_fields(text, result);
}

/* --- rooms, room --- */

static cJSON *build_rooms(Call *call) {
    cJSON *result = object_with("rooms", sight_rooms_json(call->data));
    sight_clear(call->data);
    return result;
}

void run_rooms(Call *call) {
    Sight *sight = NEW(Sight);
    sight_take_rooms(sight, call->process->server);
    call_build(call, build_rooms, sight);
}

void show_rooms(const cJSON *result, Buffer *text) {
    static const Column columns[] = {
        {"ROOM", "name", ALIGN_LEFT},
        {"MODE", "mode", ALIGN_LEFT},
        {"COURSE", "course", ALIGN_LEFT},
        {"PHASE", "phase", ALIGN_LEFT},
        {"DONE%", "progress_percent", ALIGN_RIGHT},
        {"PEOPLE", "people", ALIGN_RIGHT},
        {"BOTS", "bots", ALIGN_RIGHT},
        {"PAUSED", "paused", ALIGN_LEFT},
        {"PRACTICE", "practice", ALIGN_LEFT},
    };
    show_table(text, value_at(result, "rooms"), columns, COUNT_OF(columns), "no rooms");
}

static cJSON *build_room(Call *call) {
    cJSON *result = sight_close_up_json(call->data);
    sight_clear(call->data);
    return result;
}

void run_room(Call *call) {
    RoomInfo room;
    if (!find_room(call->process->server, call_text(call, "ROOM"), &room, &call->error)) {
        call_fail(call);
        return;
    }
    Sight *sight = NEW(Sight);
    sight_take_close_up(sight, &room);
    call_build(call, build_room, sight);
}

void show_room(const cJSON *result, Buffer *text) {
    static const Column columns[] = {
        {"SEAT", "seat", ALIGN_RIGHT},   {"NAME", "name", ALIGN_LEFT},
        {"BOT", "bot", ALIGN_LEFT},      {"READY", "ready", ALIGN_LEFT},
        {"AWAY", "away", ALIGN_LEFT},    {"PLACE", "place", ALIGN_RIGHT},
        {"SCORE", "score", ALIGN_RIGHT}, {"TIME_MS", "time_ms", ALIGN_RIGHT},
    };
    show_fields(text, result);
    buffer_printf(text, "\n");
    show_table(text, value_at(result, "seats"), columns, COUNT_OF(columns), "every seat is empty");
}

/* --- players --- */

static cJSON *build_players(Call *call) {
    cJSON *result = object_with("players", sight_players_json(call->data));
    sight_clear(call->data);
    return result;
}

void run_players(Call *call) {
    const char *room = call_text(call, "ROOM");
    if (room && !find_room(call->process->server, room, &(RoomInfo){0}, &call->error)) {
        call_fail(call);
        return;
    }
    Sight *sight = NEW(Sight);
    sight_take_players(sight, call->process->server, room);
    call_build(call, build_players, sight);
}

void show_players(const cJSON *result, Buffer *text) {
    static const Column columns[] = {
        {"ID", "id", ALIGN_RIGHT},
        {"NAME", "name", ALIGN_LEFT},
        {"ROOM", "room", ALIGN_LEFT},
        {"STATE", "state", ALIGN_LEFT},
        {"RTT_MS", "round_trip_ms", ALIGN_RIGHT},
        {"JITTER", "jitter_ms", ALIGN_RIGHT},
        {"LOSS%", "loss_percent", ALIGN_RIGHT},
        {"STARVED", "inputs_starved", ALIGN_RIGHT},
        {"DEVICE", "device", ALIGN_LEFT},
        {"ADDRESS", "address", ALIGN_LEFT},
    };
    show_table(text, value_at(result, "players"), columns, COUNT_OF(columns), "no players");
}

/* --- overview --- */

static cJSON *history_json(const Ticks *ticks) {
    cJSON *history = cJSON_CreateObject();
    cJSON *peaks = cJSON_AddArrayToObject(history, "peak_us");
    cJSON *late = cJSON_AddArrayToObject(history, "late");
    for (int ago = ticks_history_s(ticks) - 1; ago >= 0; ago--) {
        TickSecond second = ticks_second(ticks, ago);
        cJSON_AddItemToArray(peaks, cJSON_CreateNumber(second.peak_us));
        cJSON_AddItemToArray(late, cJSON_CreateNumber(second.late));
    }
    return history;
}

static cJSON *build_overview(Call *call) {
    Sight *sight = call->data;
    cJSON *result = object_with("status", vitals_status(&sight->vitals));
    cJSON_AddItemToObject(result, "seconds", history_json(&sight->vitals.ticks));
    cJSON_AddItemToObject(result, "rooms", sight_rooms_json(sight));
    cJSON_AddItemToObject(result, "players", sight_players_json(sight));
    cJSON_AddItemToObject(result, "lines", warnings_json(call->process->log));
    if (sight->has_close_up) {
        cJSON_AddItemToObject(result, "room", sight_close_up_json(sight));
    }
    if (sight->venue) {
        cJSON_AddItemToObject(result, "venue", sight->venue);
        sight->venue = NULL;
    }
    sight_clear(sight);
    return result;
}

/* A room that has just closed is left out, for the rest is still wanted. */
void run_overview(Call *call) {
    const Server *server = call->process->server;
    const char *name = call_text(call, "ROOM");
    Sight *sight = NEW(Sight);
    RoomInfo room;
    process_take_vitals(call->process, census_take(server), &sight->vitals);
    sight_take_rooms(sight, server);
    sight_take_players(sight, server, NULL);
    if (name && find_room(server, name, &room, &(Error){0})) {
        sight_take_close_up(sight, &room);
    }
    sight->venue = call->process->venue ? venue_json(call->process->venue) : NULL;
    call_build(call, build_overview, sight);
}

void show_overview(const cJSON *result, Buffer *text) {
    static Show *const parts[] = {show_rooms, show_players, show_log};
    show_status(value_at(result, "status"), text);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        buffer_printf(text, "\n");
        parts[i](result, text);
    }
    if (value_at(result, "room")) {
        buffer_printf(text, "\n");
        show_room(value_at(result, "room"), text);
    }
}
