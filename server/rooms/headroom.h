/* headroom.h: how much of its tick the server is using, and what it may still take on.
 *
 * At Policy.max_load_percent it refuses new rooms and spectators. Rooms that it has already taken
 * may go on starting games up to a little more than that, and then wait their turn. */
#pragma once

#include "server/policy.h"

enum { HEADROOM_TICKS = TICK_HZ };

/* Zero it first. */
typedef struct {
    int32_t recent_us[HEADROOM_TICKS];
    uint64_t count;
    int load_percent; /* of the median recent tick, which one stall does not move */
} Headroom;

/* Games that are running, and how many of those began within YOUNG_GAME_TICKS. */
typedef struct {
    int running;
    int young;
} GameCount;

/* A countdown costs less than play, and then the median has to catch up. */
enum { YOUNG_GAME_TICKS = GO_TICK + HEADROOM_TICKS };

void headroom_note_tick(Headroom *headroom, int64_t took_us);
/* `what` is what the server would otherwise take, such as "rooms". */
bool headroom_takes_more(const Headroom *headroom, const Policy *policy, const char *what,
                         Error *error);
bool headroom_fits_game(const Headroom *headroom, const Policy *policy, GameCount games);
