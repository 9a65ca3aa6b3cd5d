/* A session from its start to its end, and what staff can do to it. */
#include "server/rooms/directory.h"
#include "server/rooms/lobby.h"
#include "server/venue/state.h"

#include <inttypes.h>

/* --- Starting --- */

static bool is_among(Station *const *chosen, int count, const Station *station) {
    for (int i = 0; i < count; i++) {
        if (chosen[i] == station) {
            return true;
        }
    }
    return false;
}

static bool check_party(const Arena *arena, const Booking *booking, Error *error) {
    int most = min_int(min_int(PARTY_MAX, arena->room->mode->seats_max), arena->plan.station_count);
    if (booking->guest_count < 1 || booking->guest_count > most) {
        return error_set(error, "a session in %s takes 1 to %d nicknames", arena->plan.name, most);
    }
    for (int i = 0; i < booking->guest_count; i++) {
        const char *nickname = booking->guests[i].nickname;
        if (!text_is_name(nickname)) {
            return error_set(error, "a nickname is 1 to %d characters", NAME_CHARACTERS_MAX);
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (text_equal(booking->guests[earlier].nickname, nickname)) {
                return error_set(error, "two players are called \"%s\"", nickname);
            }
        }
    }
    return true;
}

static bool choose_named_stations(Arena *arena, const Booking *booking, Station **chosen,
                                  Error *error) {
    for (int i = 0; i < booking->guest_count; i++) {
        const char *name = booking->guests[i].station;
        if (!name[0]) {
            continue;
        }
        Station *station = station_named(arena->venue, name, error);
        if (!station) {
            return false;
        }
        if (station->arena != arena || is_among(chosen, PARTY_MAX, station)) {
            return error_set(error, "%s is %s", name,
                             station->arena != arena ? "in another arena" : "named twice");
        }
        chosen[i] = station;
    }
    return true;
}

/* The ready check. Where guests are left without a station, any that is not ready may be why. */
static bool check_ready(Arena *arena, Station *const *chosen, int count, Error *error) {
    bool short_of_stations = is_among(chosen, count, NULL);
    Buffer reasons = {0};
    for (Station *station = arena->stations; station < arena->stations + arena->plan.station_count;
         station++) {
        const char *reason = station_unready_reason(station);
        if (reason && (short_of_stations || is_among(chosen, count, station))) {
            buffer_printf(&reasons, "%s%s: %s", reasons.size ? "; " : "", station->name, reason);
        }
    }
    bool ready = reasons.size == 0 || error_set(error, "not ready. %s", buffer_text(&reasons));
    buffer_free(&reasons);
    return ready;
}

static bool choose_stations(Arena *arena, const Booking *booking, Station **chosen, Error *error) {
    if (!choose_named_stations(arena, booking, chosen, error)) {
        return false;
    }
    for (int i = 0; i < booking->guest_count; i++) {
        for (int candidate = 0; !chosen[i] && candidate < arena->plan.station_count; candidate++) {
            Station *station = &arena->stations[candidate];
            if (!station_unready_reason(station) && !is_among(chosen, PARTY_MAX, station)) {
                chosen[i] = station;
            }
        }
    }
    return check_ready(arena, chosen, booking->guest_count, error);
}

static void unseat_everyone(Arena *arena) {
    for (int i = 0; i < arena->room->member_count; i++) {
        room_unseat(arena->room->members[i]);
    }
}

static void note(Arena *arena) {
    arena->session.noted_unix_ms = arena->venue->server->now.unix_ms;
    scribe_note(arena->scribe, &arena->session, recorder_written(arena->room->match->recorder));
}

static void begin(Arena *arena, const Booking *booking, Station *const *chosen) {
    Server *server = arena->venue->server;
    SessionRecord *record = &arena->session;
    *record =
        (SessionRecord){.staff_test = booking->staff_test, .started_unix_ms = server->now.unix_ms};
    text_format(record->id, sizeof record->id, "%016" PRIx64, entropy_u64(server->def.entropy));
    memcpy(record->arena, arena->plan.name, sizeof record->arena);
    for (int seat = 0; seat < booking->guest_count && chosen[seat]; seat++) {
        Guest *guest = &record->guests[seat];
        memcpy(guest->nickname, booking->guests[seat].nickname, NAME_SIZE);
        text_copy(guest->station, sizeof guest->station, chosen[seat]->name);
        room_seat_guest(station_player(chosen[seat]), seat, guest->nickname);
    }
    match_begin(server, arena->room);
    arena->scribe = scribe_open(arena->venue, record->id, 0, 0);
    note(arena);
    log_write(server->def.log, LOG_INFO, "session_started", "%s: %s for %d, %s", arena->plan.name,
              record->id, booking->guest_count, booking->staff_test ? "a staff test" : "paid");
}

bool venue_start_session(Venue *venue, const char *arena_name, const Booking *booking,
                         Error *error) {
    Arena *arena = arena_named(venue, arena_name, error);
    Station *chosen[PARTY_MAX] = {0};
    if (!arena || !check_party(arena, booking, error)) {
        return false;
    }
    Room *room = arena->room;
    RoomPlan plan = arena->usual;
    plan.time_limit_s = booking->time_limit_s;
    plan.skip_briefing = booking->skip_briefing;
    plan.practice = booking->staff_test;
    memcpy(plan.course, room->plan.course, sizeof plan.course);
    if (arena->scribe) {
        return error_set(error, "%s has a session running; `end %s` stops it", arena_name,
                         arena_name);
    }
    if (venue->server->draining) {
        return error_set(error, "the server is draining, so no session starts");
    }
    if (!plan_complete(&plan, room->mode, error) ||
        !choose_stations(arena, booking, chosen, error)) {
        return false;
    }
    unseat_everyone(arena);
    lobby_enter(venue->server, room);
    room->plan = plan;
    begin(arena, booking, chosen);
    return true;
}

/* --- Running --- */

/* A guest whose station has left, or whose hold has run out, is no longer in the game. */
static bool drop_absent_guests(Arena *arena) {
    bool dropped = false;
    for (int seat = 0; seat < PARTY_MAX; seat++) {
        Guest *guest = &arena->session.guests[seat];
        if (guest->station[0] && !arena->room->places[seat].player) {
            guest->station[0] = '\0';
            dropped = true;
        }
    }
    return dropped;
}

void session_update(Arena *arena) {
    Room *room = arena->room;
    if (!arena->scribe) {
        if (room->phase == PHASE_LOBBY && room_count(room, SEAT_PERSON) > 0) {
            unseat_everyone(arena);
        }
        return;
    }
    restore_update(arena);
    bool paused = room->paused && !arena->restoring;
    bool changed = drop_absent_guests(arena) || paused != arena->session.paused;
    arena->session.paused = paused;
    if (changed || scribe_is_behind(arena->scribe, recorder_written(room->match->recorder))) {
        note(arena);
    }
}

void session_end(Arena *arena, Buffer replay) {
    static const SessionOutcome outcomes[] = {SESSION_FINISHED, SESSION_WON, SESSION_LOST};
    Server *server = arena->venue->server;
    Room *room = arena->room;
    SessionRecord *record = &arena->session;
    record->outcome =
        game_over(room->match->game) ? outcomes[room->results.results.outcome] : SESSION_STOPPED;
    record->noted_unix_ms = server->now.unix_ms;
    scribe_finish(arena->scribe, record, replay, room->game);
    arena->scribe = NULL;
    arena->restoring = false;
    arena->resumes_us = 0;
    log_write(server->def.log, LOG_INFO, "session_ended", "%s: %s, %s", arena->plan.name,
              record->id, session_outcome_name(record->outcome));
}

/* --- Staff --- */

bool venue_extend(Venue *venue, const char *arena_name, int32_t more_s, Error *error) {
    Arena *arena = arena_named(venue, arena_name, error);
    if (!arena) {
        return false;
    }
    Room *room = arena->room;
    if (!arena->scribe || room->plan.time_limit_s == 0) {
        return error_set(error, "%s has no session with a time limit", arena_name);
    }
    if (more_s <= 0 || more_s > TIME_LIMIT_S_MAX - room->plan.time_limit_s) {
        return error_set(error, "a limit can be raised, to at most %d s", TIME_LIMIT_S_MAX);
    }
    room->plan.time_limit_s += more_s;
    room->changed = true;
    recorder_set_time_limit(room->match->recorder, room->plan.time_limit_s);
    return true;
}

/* A station by its name, or else by the nickname of whoever plays on it. */
static Station *station_meant(const Venue *venue, const char *who, Error *error) {
    Station *station = station_named(venue, who, error);
    int matches = 0;
    if (station) {
        return station;
    }
    for (const Arena *arena = venue->arenas; arena < venue->arenas + venue->arena_count; arena++) {
        for (int seat = 0; arena->scribe && seat < PARTY_MAX; seat++) {
            const Guest *guest = &arena->session.guests[seat];
            if (guest->station[0] && text_equal(guest->nickname, who)) {
                station = station_named(venue, guest->station, error);
                matches++;
            }
        }
    }
    if (matches > 1) {
        error_set(error, "more than one player is called \"%s\"; name the station", who);
    }
    return matches == 1 ? station : NULL;
}

bool venue_dismiss(Venue *venue, const char *who, Error *error) {
    Station *station = station_meant(venue, who, error);
    if (!station) {
        return false;
    }
    bool playing = station->arena->scribe && station_seat(station) != NO_SEAT;
    if (!playing && !station->lost) {
        return error_set(error, "nobody is playing on %s", station->name);
    }
    if (playing) {
        room_unseat(station_player(station));
    }
    floor_clear(station);
    return true;
}

bool venue_hand_over(Venue *venue, const char *who, const char *spare_name, Error *error) {
    Station *station = station_meant(venue, who, error);
    Station *spare = station ? station_named(venue, spare_name, error) : NULL;
    if (!spare) {
        return false;
    }
    Arena *arena = station->arena;
    int seat = station_seat(station);
    const char *reason = station_unready_reason(spare);
    if (!arena->scribe || seat == NO_SEAT) {
        return error_set(error, "nobody is playing on %s", station->name);
    }
    if (spare->arena != arena || station_seat(spare) != NO_SEAT) {
        return error_set(error, "%s is %s", spare_name,
                         spare->arena != arena ? "in another arena" : "in use");
    }
    if (reason) {
        return error_set(error, "not ready. %s: %s", spare_name, reason);
    }
    Guest *guest = &arena->session.guests[seat];
    room_seat_guest(station_player(spare), seat, guest->nickname);
    text_copy(guest->station, sizeof guest->station, spare->name);
    floor_clear(station);
    note(arena);
    return true;
}

bool venue_realign(Venue *venue, const char *who, Error *error) {
    const Station *station = station_meant(venue, who, error);
    const Player *player = station ? station_player(station) : NULL;
    if (!station) {
        return false;
    }
    if (!player || !player->attending) {
        return error_set(error, "%s is not connected", station->name);
    }
    if (station->report.alignment == ALIGNMENT_NOT_NEEDED) {
        return error_set(error, "%s is a desktop, which needs no alignment", station->name);
    }
    player_send(player, &(Message){.type = MESSAGE_REALIGN});
    return true;
}

bool venue_answer_call(Venue *venue, const char *who, Error *error) {
    Station *station = station_meant(venue, who, error);
    if (!station) {
        return false;
    }
    bool called = station->help_called;
    station->help_called = false;
    return called || error_set(error, "%s has not called for help", station->name);
}
