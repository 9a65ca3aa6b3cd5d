/* reel.h: a game that runs on this machine, shown at any moment between its ticks: a replay to
 * watch, a ghost to race, or bots that play behind a menu. */
#pragma once

#include "client/app/standings.h"
#include "proto/replay/replay.h"
#include "shared/game/scene.h"

typedef struct Reel Reel;

/* These return NULL on failure. The bytes are copied. `at_hand` is NULL, or a world that saves
 * loading another if it is the replay's. */
Reel *reel_open(Bytes replay_file, World *at_hand, Error *error);
Reel *reel_read(const char *path, Error *error);
/* A game of bots, which starts again when it ends. Seat n has variant n. */
Reel *reel_of_bots(World *world);
/* Takes NULL. */
void reel_close(Reel *reel);

World *reel_world(const Reel *reel);
const Game *reel_game(const Reel *reel);
const Scene *reel_scene(const Reel *reel);
/* Moves to a time, kept within the replay. Bots go forward only. False, for good, if the replay
 * turns out to be damaged. */
bool reel_show(Reel *reel, double tick, Error *error);
/* What happened as the last reel_show moved forward; nothing if it jumped. */
const EventList *reel_events(const Reel *reel);

/* These are for a replay. */
const Replay *reel_replay(const Reel *reel);
Standings reel_standings(const Reel *reel);
/* `wanted` if somebody played it; else the best-placed person's seat, or else the winner's. */
int reel_star(const Reel *reel, int wanted);
