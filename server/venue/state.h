/* state.h: the inside of a Venue, and what its files do for each other. */
#pragma once

#include "server/rooms/match.h"
#include "server/venue/books.h"
#include "server/venue/hazards.h"
#include "server/venue/venue.h"
#include "shared/content/source.h"

enum { APPLICANTS_MAX = 32, REASON_SIZE = 96 };

typedef struct Arena Arena;
typedef struct Scribe Scribe;

typedef struct {
    Arena *arena;
    const char *name;
    bool enrolled;
    PublicKey key;
    StationReport report;
    bool help_called;
    Buffer told; /* the last StationState sent, encoded */

    bool on_floor; /* someone stands there, as far as is known */
    bool lost;
    Body body;
    uint64_t body_packet;
    int64_t tracked_us; /* when the head last was; 0 if never */
    Hazard hazard;
    int64_t hazard_ends_us;
} Station;

/* A connected machine that asks to be a station which does not have its key. */
typedef struct {
    uint32_t player; /* an id; 0 for a free place */
    Station *station;
    StationReport report;
} Applicant;

struct Arena {
    Venue *venue;
    ArenaPlan plan;
    Room *room;
    RoomPlan usual; /* the room's plan between sessions */
    Station stations[STATIONS_MAX];
    Walker walkers[STATIONS_MAX]; /* by station */
    SessionRecord session;        /* the running one, or else the last */
    Scribe *scribe;               /* NULL unless one is running */
    bool restoring;               /* waiting for the stations, to go on by itself */
    int64_t resumes_us;           /* or 0 */
};

struct Venue {
    Server *server;
    char folder[PATH_SIZE];
    Zone zone;
    Jobs *jobs;
    Db *books; /* the jobs', once the venue is open */
    Arena arenas[ARENAS_MAX];
    int arena_count;
    Applicant applicants[APPLICANTS_MAX];
    Scribe *scribes; /* every journal that is not done with */
};

/* --- stations.c --- */

Arena *arena_named(const Venue *venue, const char *name, Error *error);
Station *station_named(const Venue *venue, const char *name, Error *error);
Station *station_of(const Venue *venue, const Player *player);
/* The member of the arena's room with the station's key, connected or not; or NULL. */
Player *station_player(const Station *station);
/* NO_SEAT if it has none. */
int station_seat(const Station *station);
void station_code(const PublicKey *key, char code[STATION_CODE_SIZE]);
/* NULL if the station could start a session now. */
const char *station_unready_reason(const Station *station);
/* The player is this station from now on. */
void station_admit(Station *station, Player *player);
bool stations_hear(Venue *venue, Player *player, const Message *message);
/* Tells each station what has changed. */
void stations_update(Arena *arena);

/* --- floor.c --- */

bool floor_hear(Venue *venue, Player *player, Heard *heard);
void floor_update(Arena *arena);
void floor_clear(Station *station);

/* --- sessions.c --- */

void session_update(Arena *arena);
/* Takes the replay. */
void session_end(Arena *arena, Buffer replay);

/* --- restore.c --- */

bool restore_sessions(Venue *venue, Error *error);
void restore_update(Arena *arena);

/* --- scribe.c: a session's way to the disk ---
 *
 *     journal, every second -> last entry -> result and ledger -> the journal is deleted
 *
 * Saving a result and entering the ledger can both be repeated without harm, so after a crash at
 * any point the journal leads to exactly one of each. */

/* The first `file_bytes` of the journal, with that many bytes of the replay, are on the disk. */
Scribe *scribe_open(Venue *venue, const char *session_id, size_t file_bytes, size_t replay_bytes);
/* `replay` is all of it so far. */
void scribe_note(Scribe *scribe, const SessionRecord *record, Bytes replay);
bool scribe_is_behind(const Scribe *scribe, Bytes replay);
/* Takes the whole replay. `ticket` is what receipts will come under. */
void scribe_finish(Scribe *scribe, const SessionRecord *record, Buffer replay, uint32_t ticket);
void scribes_take_receipt(Venue *venue, uint64_t ticket, const Receipt *receipt);
void scribes_update(Venue *venue);
bool scribes_are_failing(const Venue *venue);
void scribes_close(Venue *venue);
