/* After a crash or a restart: each journal becomes a paused session again, or is brought to its
 * end. */
#include "proto/host/files.h"
#include "server/rooms/loader.h"
#include "server/venue/journal.h"
#include "server/venue/state.h"
#include "shared/core/memory.h"

#include <dirent.h>
#include <stdio.h>

enum {
    /* After this long the party has gone home. */
    STALE_MS = 60 * 60 * MS_PER_S,
    WARNING_US = 3 * US_PER_S,
};

void restore_update(Arena *arena) {
    Server *server = arena->venue->server;
    Room *room = arena->room;
    bool all_ready = true;
    for (int i = 0; i < arena->plan.station_count; i++) {
        const Station *station = &arena->stations[i];
        all_ready &= station_seat(station) == NO_SEAT || !station_unready_reason(station);
    }
    /* Staff may have resumed it, or paused it on purpose. */
    arena->restoring &= room->paused && !room->pause_ordered;
    if (!arena->restoring || !all_ready) {
        arena->resumes_us = 0;
    } else if (arena->resumes_us == 0) {
        arena->resumes_us = server->now.us + WARNING_US;
    } else if (server->now.us >= arena->resumes_us) {
        room->paused = false;
        room->changed = true;
        arena->restoring = false;
        arena->resumes_us = 0;
        log_write(server->def.log, LOG_INFO, "session_resumed", "%s: everyone is back", room->name);
    }
}

/* The station's key has a player again, who is away and whose seat is held. */
static void hold_seat(Arena *arena, int seat, const Guest *guest) {
    Server *server = arena->venue->server;
    Station *station = station_named(arena->venue, guest->station, &(Error){0});
    if (station && station->enrolled && station->arena == arena && !station_player(station)) {
        Player *player = player_create(server, &station->key);
        text_copy(player->name, sizeof player->name, station->name);
        room_hold_place(server, arena->room, player);
        room_seat_guest(player, seat, guest->nickname);
    }
}

static void resume(Arena *arena, const Journal *journal, Game *game, Recorder *recorder,
                   const ReplayLabel *label) {
    Server *server = arena->venue->server;
    Room *room = arena->room;
    arena->session = journal->record;
    arena->session.restores = min_int(arena->session.restores + 1, UINT16_MAX);
    arena->restoring = !journal->record.paused;
    arena->scribe =
        scribe_open(arena->venue, journal->record.id, journal->sound_bytes, journal->replay.size);
    for (int seat = 0; seat < PARTY_MAX; seat++) {
        hold_seat(arena, seat, &journal->record.guests[seat]);
    }
    loader_impose(room, game->world, label->course);
    room->plan.practice = label->practice;
    Roster roster = session_roster(&journal->record, &server->def.identity.key);
    match_resume(server, room, game, recorder, &roster);
    log_write(server->def.log, LOG_WARNING, "session_restored",
              "%s: %s is restored at %u s, paused until its stations are back", room->name,
              journal->record.id, game->sim.tick / TICK_HZ);
}

static void bring_to_end(Venue *venue, Journal *journal, Buffer replay) {
    Scribe *scribe =
        scribe_open(venue, journal->record.id, journal->sound_bytes, journal->replay.size);
    scribe_finish(scribe, &journal->record, replay, match_next_number(venue->server));
    log_write(venue->server->def.log, LOG_WARNING, "session_closed", "%s: %s is entered as %s",
              journal->record.arena, journal->record.id,
              session_outcome_name(journal->record.outcome));
}

static bool restore_running(Venue *venue, Journal *journal, Error *error) {
    Server *server = venue->server;
    Game *game = NULL;
    ReplayLabel label;
    Recorder *recorder = recorder_resume(buffer_bytes(&journal->replay), &game, &label, error);
    if (!recorder) {
        return false;
    }
    Arena *arena = arena_named(venue, journal->record.arena, error);
    if (arena && !arena->scribe && arena->room->mode == game->mode &&
        server->now.unix_ms - journal->record.noted_unix_ms < STALE_MS) {
        resume(arena, journal, game, recorder, &label);
        return true;
    }
    Roster roster = session_roster(&journal->record, &server->def.identity.key);
    journal->record.outcome = SESSION_INTERRUPTED;
    bring_to_end(venue, journal, recorder_finish(recorder, &roster));
    game_destroy(game);
    return true;
}

static bool restore(Venue *venue, const char *path, Error *error) {
    Journal journal;
    bool restored = journal_read(path, &journal, error);
    if (restored && journal.sound_bytes == 0) {
        restored = error_set(error, "%s: holds no whole entry", path);
    } else if (restored && journal.record.outcome == SESSION_RUNNING) {
        restored = restore_running(venue, &journal, error) || error_prefix(error, "%s", path);
    } else if (restored) {
        Buffer replay = {0};
        buffer_assign(&replay, buffer_bytes(&journal.replay));
        bring_to_end(venue, &journal, replay);
    }
    buffer_free(&journal.replay);
    return restored;
}

bool restore_sessions(Venue *venue, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(venue->folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_SIZE];
        /* One bad journal must not keep the venue shut. It stays, for someone to look into. */
        if (text_ends_with(entries[i]->d_name, JOURNAL_ENDING) &&
            !(files_join(path, venue->folder, entries[i]->d_name, error) &&
              restore(venue, path, error))) {
            log_write(venue->server->def.log, LOG_ERROR, "journal_unreadable", "%s", error->text);
        }
        free(entries[i]);
    }
    free(entries);
    return count >= 0 || error_set(error, "%s: cannot list the folder", venue->folder);
}
