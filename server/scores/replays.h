/* replays.h: the stored replays: keeping them, handing them out, and pruning them to a budget. */
#pragma once

#include "proto/replay/replay.h"
#include "server/scores/db.h"
#include "server/scores/terms.h"

/* With the people's names taken out. */
void replays_store(Db *db, int64_t game, const Replay *replay, bool has_guest);

typedef enum {
    NAMES_NONE,      /* "Player 1"... */
    NAMES_SHOWN,     /* as the boards show them now, for those that they show */
    NAMES_AS_PLAYED, /* for all who have not been erased */
} ReplayNames;

/* Empty if it is gone. */
Buffer replays_read(Db *db, int64_t game, ReplayNames names);

typedef enum { REPLAY_GONE, REPLAY_PRIVATE, REPLAY_AVAILABLE } ReplayAccess;

/* `asker` is a key in hex, or "". Those who played in a game may always see it. */
ReplayAccess replays_access(Db *db, const Terms *terms, int64_t game, const char *asker);

bool replays_has(Db *db, int64_t game);
int64_t replays_bytes(Db *db);
/* Deletes the oldest until the rest fit the budget, players' bests last. It spares each board's
 * top and what the outbox needs. Returns how many went. */
int64_t replays_prune(Db *db, const ScoresSettings *settings);
/* Deletes those marked as doomed that the outbox no longer needs. */
void replays_drop_doomed(Db *db);
