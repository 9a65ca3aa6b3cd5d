/* tube_rig.h: games on the slide that a test can reach into. */
#pragma once

#include "shared/game/game.h"
#include "shared/modes/tube/run.h"

/* The built-in library with this seed, from 1. */
World *tube_world(int seed);
/* The same world with one change of tuning, given as JSON: "{\"water\": {\"wave_scale\": 0}}". */
World *tube_world_tuned(int seed, const char *changes);
/* Takes over the caller's hold on the world. The time limit is the longest there is. */
Game *tube_game(World *world, int riders, Occupant occupant, int skill);

TubeRider *tube_rider(const Game *game, int seat);
const Kit *tube_kit(const World *world);
/* Puts a rider on the slide, and ends the countdown. */
void tube_place(Game *game, int seat, double distance_m, float across_m, float speed_mps);
/* One tick, in which every person steers this way, from -1 to 1. */
void tube_step(Game *game, float steer);
/* How many of this kind the last tick had. */
int tube_events(const Game *game, TubeEvent kind);
