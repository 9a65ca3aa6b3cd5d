#include "server/venue/state.h"

enum { TRACKING_LOST_US = US_PER_S };

Arena *arena_named(const Venue *venue, const char *name, Error *error) {
    for (int i = 0; i < venue->arena_count; i++) {
        if (text_equal(venue->arenas[i].plan.name, name)) {
            return venue->arenas[i].stations[0].arena;
        }
    }
    error_set(error, "there is no arena \"%s\"; `venue` lists them", name);
    return NULL;
}

/* Counts through every arena's stations. NULL past the last. */
static Station *station_at(const Venue *venue, int index) {
    for (int i = 0; i < venue->arena_count; i++) {
        Arena *arena = venue->arenas[i].stations[0].arena;
        if (index < arena->plan.station_count) {
            return &arena->stations[index];
        }
        index -= arena->plan.station_count;
    }
    return NULL;
}

Station *station_named(const Venue *venue, const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    Station *station = NULL;
    for (int i = 0; (station = station_at(venue, i)); i++) {
        if (text_equal(station->name, name)) {
            return station;
        }
        suggestion_offer(&suggestion, station->name);
    }
    if (suggestion.best) {
        error_set(error, "there is no station \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    } else {
        error_set(error, "there is no station \"%s\" in the venue's file", name);
    }
    return NULL;
}

Station *station_of(const Venue *venue, const Player *player) {
    Station *station = NULL;
    for (int i = 0; (station = station_at(venue, i)); i++) {
        if (station->enrolled && key_equal(&station->key, &player->key)) {
            return station;
        }
    }
    return NULL;
}

Player *station_player(const Station *station) {
    const Room *room = station->arena->room;
    for (int i = 0; station->enrolled && i < room->member_count; i++) {
        if (key_equal(&room->members[i]->key, &station->key)) {
            return room->members[i];
        }
    }
    return NULL;
}

int station_seat(const Station *station) {
    const Player *player = station_player(station);
    return player && player->seats ? __builtin_ctz(player->seats) : NO_SEAT;
}

void station_code(const PublicKey *key, char code[STATION_CODE_SIZE]) {
    text_format_hex(code, key->bytes, STATION_CODE_SIZE / 2);
}

const char *station_unready_reason(const Station *station) {
    const Player *player = station_player(station);
    const StationReport *report = &station->report;
    int64_t now_us = station->arena->venue->server->now.us;
    if (!station->enrolled) {
        return "not enrolled";
    }
    if (!player || !player->attending) {
        return "not connected";
    }
    if (report->alignment == ALIGNMENT_NONE || report->alignment == ALIGNMENT_RECENTRED) {
        return report->alignment == ALIGNMENT_NONE ? "not aligned" : "recentred: align it again";
    }
    if (!report->worn) {
        return "not being worn";
    }
    if (report->alignment == ALIGNMENT_GOOD &&
        (station->tracked_us == 0 || now_us - station->tracked_us > TRACKING_LOST_US)) {
        return "tracking is lost";
    }
    bool loaded = digest_equal(&player->loaded, &station->arena->room->course_digest);
    return loaded ? NULL : "still loading";
}

/* --- Hearing --- */

static StationState state_of(const Station *station, const PublicKey *key) {
    const Arena *arena = station->arena;
    StationState state = {.width_m = arena->plan.width_m, .length_m = arena->plan.length_m};
    memcpy(state.arena, arena->plan.name, sizeof state.arena);
    memcpy(state.marks, arena->plan.marks, sizeof state.marks);
    station_code(key, state.code);
    return state;
}

void station_admit(Station *station, Player *player) {
    Server *server = station->arena->venue->server;
    station->body_packet = 0;
    buffer_truncate(&station->told, 0);
    if (player->room == station->arena->room) {
        server->counters.rejoins += player->seats && !player->attending;
        room_attend(server, player);
    } else {
        room_leave(server, player);
        room_enter(server, station->arena->room, player, 0);
    }
}

/* Its own place, or else a free one, or NULL. */
static Applicant *applicant_place(Venue *venue, const Player *player) {
    Applicant *vacant = NULL;
    for (Applicant *place = venue->applicants; place < venue->applicants + APPLICANTS_MAX;
         place++) {
        if (place->player == player->id) {
            return place;
        }
        vacant = !vacant && !player_with_id(venue->server, place->player) ? place : vacant;
    }
    return vacant;
}

static bool hear_claim(Venue *venue, Player *player, const char *name, Error *error) {
    Station *station = station_named(venue, name, error);
    const Station *own = station_of(venue, player);
    Applicant *applicant = applicant_place(venue, player);
    if (!station) {
        return false;
    }
    if (own == station) {
        station_admit(station, player);
        return true;
    }
    if (own) {
        return error_set(error,
                         "this machine is enrolled as \"%s\"; give each station its own "
                         "--profile",
                         own->name);
    }
    if (!applicant) {
        return error_set(error, "too many machines are waiting to be enrolled");
    }
    Message message = {.type = MESSAGE_STATION_STATE, .station = state_of(station, &player->key)};
    *applicant = (Applicant){player->id, station, {.battery_percent = BATTERY_UNKNOWN}};
    room_leave(venue->server, player);
    session_send(player->session, &message);
    log_write(venue->server->def.log, LOG_WARNING, "station_applies",
              "a machine with the code %s asks to be %s; if it is yours: enrol %s",
              message.station.code, name, name);
    return true;
}

static void hear_report(Station *station, const StationReport *report) {
    if (report->alignment == ALIGNMENT_RECENTRED &&
        station->report.alignment != report->alignment) {
        log_write(station->arena->venue->server->def.log, LOG_WARNING, "station_recentred",
                  "%s was recentred, and must be aligned again", station->name);
    }
    station->report = *report;
}

bool stations_hear(Venue *venue, Player *player, const Message *message) {
    Station *station = station_of(venue, player);
    Applicant *applicant = applicant_place(venue, player);
    Error error;
    switch (message->type) {
    case MESSAGE_STATION:
        if (!hear_claim(venue, player, message->station_name, &error)) {
            session_refuse(venue->server, player->session, REFUSED_ROOM, "%s", error.text);
        }
        return true;
    case MESSAGE_REPORT:
        if (station) {
            hear_report(station, &message->report);
        } else if (applicant && applicant->player == player->id) {
            applicant->report = message->report;
        }
        return true;
    case MESSAGE_HELP:
        if (station && message->help && !station->help_called) {
            log_write(venue->server->def.log, LOG_WARNING, "help_called", "%s in %s calls for help",
                      station->name, station->arena->plan.name);
        }
        if (station) {
            station->help_called = message->help;
        }
        return true;
    default:
        return false;
    }
}

/* --- Telling --- */

static void tell_station(Station *station, const Player *player) {
    const Arena *arena = station->arena;
    Message message = {.type = MESSAGE_STATION_STATE, .station = state_of(station, &station->key)};
    StationState *state = &message.station;
    state->enrolled = true;
    state->help_called = station->help_called;
    state->resuming_ms = arena->resumes_us != 0;
    text_copy(state->nickname, sizeof state->nickname, player->seats ? player->nickname : "");
    /* The time left changes at every tick, and is sent only with some other change. */
    message_encode(&message, &player->session->line.encoded);
    if (bytes_equal(buffer_bytes(&player->session->line.encoded), buffer_bytes(&station->told))) {
        return;
    }
    buffer_assign(&station->told, buffer_bytes(&player->session->line.encoded));
    if (arena->resumes_us != 0) {
        state->resuming_ms =
            (int32_t)((arena->resumes_us - arena->venue->server->now.us) / US_PER_MS);
    }
    player_send(player, &message);
}

void stations_update(Arena *arena) {
    for (int i = 0; i < arena->plan.station_count; i++) {
        const Player *player = station_player(&arena->stations[i]);
        if (player && player->attending) {
            tell_station(&arena->stations[i], player);
        }
    }
}
