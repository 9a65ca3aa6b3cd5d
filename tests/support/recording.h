/* recording.h: replays for tests. */
#pragma once

#include "proto/replay/replay.h"

/* A game of `seats` players, to its end or to `ticks_max`. Seat 0 is the person "Ada", who plays
 * as a skilled bot would, and the rest are bots. A race has one lap. */
Buffer recording_of(World *world, const char *course, int seats, uint32_t ticks_max);
