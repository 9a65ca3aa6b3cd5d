/* wake.h: where a carpet has been: its place and the time as it passed each of a row of marks along
 * the road. A respawn looks back in it, rivals ride it, and the menu's camera flies it. */
#pragma once

#include "shared/core/hash.h"

enum {
    STEPS_PER_M = 1024, /* places and speeds are whole numbers of these */
    WAKE_MARK_M = 4,
    WAKE_MARKS = 1024,
};

/* `z` counts forward from the level's first row. */
typedef struct {
    int32_t x, y, z;
    int32_t tick;
} Spot;

/* A ring. Zero it to start. */
typedef struct {
    Spot marks[WAKE_MARKS];
    Spot head; /* the newest place */
    bool begun;
} Wake;

static inline float metres(int32_t steps) {
    return (float)steps / STEPS_PER_M;
}

/* Rounds down, also before the start. */
static inline int32_t floor_divide(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* A straight line from the head. Going back forgets what lay ahead. */
void wake_extend(Wake *wake, Spot to);
/* False if it does not reach there. */
bool wake_at(const Wake *wake, int32_t z, Spot *spot);
/* The last mark passed no later than a tick, or else the oldest, or else the head. */
Spot wake_back_to(const Wake *wake, int32_t tick);
void wake_hash(const Wake *wake, Hash *hash);
