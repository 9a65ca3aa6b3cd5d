#include "proto/host/files.h"
#include "server/rooms/directory.h"
#include "server/venue/state.h"
#include "shared/core/memory.h"

enum { JOBS_MAX = 256, SEAT_HOLD_S = 300 };

/* --- What the server calls --- */

static bool hear_message(void *venue, Player *player, const Message *message) {
    return stations_hear(venue, player, message);
}

static bool hear_body(void *venue, Player *player, Heard *heard) {
    return floor_hear(venue, player, heard);
}

static void take_replay(void *venue, Room *room, Buffer replay) {
    session_end(arena_named(venue, room->name, &(Error){0}), replay);
}

static void take_receipt(void *venue, uint64_t ticket, const Receipt *receipt) {
    scribes_take_receipt(venue, ticket, receipt);
}

static void update(void *context) {
    Venue *venue = context;
    jobs_collect(venue->jobs);
    for (Arena *arena = venue->arenas; arena < venue->arenas + venue->arena_count; arena++) {
        session_update(arena);
        stations_update(arena);
        floor_update(arena);
    }
    scribes_update(venue);
}

/* --- Opening --- */

static bool open_room(Arena *arena, Error *error) {
    Server *server = arena->venue->server;
    RoomPlan plan = {.laps = MODE_DEFAULT};
    memcpy(plan.mode, arena->plan.mode, sizeof plan.mode);
    memcpy(plan.course, arena->plan.course, sizeof plan.course);
    Room *room = directory_make(server, arena->plan.name, &plan, NULL, error);
    if (!room) {
        return false;
    }
    /* Loaded here as well, since only this way does a failure say why. */
    bool sound =
        arena_plan_check_course(&arena->plan, server->def.library, server->now.unix_ms, error);
    jobs_finish(server->loader);
    if (!sound || room->closed) {
        return sound && error_set(error, "its course did not load");
    }
    room->staffed = true;
    room->hold_s = SEAT_HOLD_S;
    arena->room = room;
    arena->usual = room->plan;
    return true;
}

static bool open_arena(Venue *venue, Arena *arena, const ArenaPlan *plan, Error *error) {
    arena->venue = venue;
    arena->plan = *plan;
    for (int i = 0; i < plan->station_count; i++) {
        Station *station = &arena->stations[i];
        station->arena = arena;
        station->name = arena->plan.stations[i].name;
        station->report.battery_percent = BATTERY_UNKNOWN;
        station->enrolled = books_station_key(venue->books, station->name, &station->key);
    }
    if (!db_commit(venue->books, error) || !open_room(arena, error)) {
        return error_prefix(error, "the arena \"%s\"", plan->name);
    }
    venue->arena_count++;
    return true;
}

static bool open_parts(Venue *venue, const VenueDef *def, Error *error) {
    char path[PATH_SIZE];
    if ((def->time_zone[0] && !zone_load(def->time_zone, &venue->zone, error)) ||
        !files_join(venue->folder, def->data_folder, "venue", error) ||
        !files_make_folder(venue->folder, error) ||
        !files_join(path, venue->folder, BOOKS_FILE_NAME, error)) {
        return false;
    }
    venue->books = books_open(path, error);
    for (int i = 0; venue->books && i < def->plan->arena_count; i++) {
        if (!open_arena(venue, &venue->arenas[i], &def->plan->arenas[i], error)) {
            return false;
        }
    }
    return venue->books && restore_sessions(venue, error);
}

Venue *venue_open(const VenueDef *def, Error *error) {
    Venue *venue = NEW(Venue);
    venue->server = def->server;
    venue->server->now = def->now;
    venue->jobs = jobs_create(def->server->def.jobs, JOBS_MAX);
    if (!open_parts(venue, def, error)) {
        venue_close(venue);
        return NULL;
    }
    venue->server->staff =
        (Staff){venue, hear_message, hear_body, take_replay, take_receipt, update};
    return venue;
}

void venue_close(Venue *venue) {
    if (!venue) {
        return;
    }
    for (Arena *arena = venue->arenas; arena < venue->arenas + venue->arena_count; arena++) {
        if (arena->scribe) {
            session_update(arena);
            match_abandon(venue->server, arena->room);
        }
    }
    scribes_close(venue);
    jobs_destroy(venue->jobs);
    for (int i = 0; i < venue->arena_count * STATIONS_MAX; i++) {
        buffer_free(&venue->arenas[i / STATIONS_MAX].stations[i % STATIONS_MAX].told);
    }
    db_close(venue->books);
    venue->server->staff = (Staff){0};
    free(venue);
}
