/* world.h: a mode's course and tuning, checked and loaded. A world never changes, so any number
 * of games and threads may share it. */
#pragma once

#include "shared/modes/mode.h"

#include <stdatomic.h>

enum { COURSE_BYTES_MAX = 4 * MIB, TUNING_BYTES_MAX = 64 * KIB };

typedef struct {
    const Mode *mode;
    Buffer course; /* packed, as clients and replays get them */
    Buffer tuning;
    void *tuning_values; /* the struct of Mode.tuning_schema */
    void *data;          /* from Mode.load */
    FrameLayout layout;
    atomic_int holders;
} World;

/* Copies the bytes, which may come from a stranger. The caller holds the result. */
World *world_load(const Mode *mode, Bytes course, Bytes tuning, Error *error);
/* Whether a game could go on in this world, having begun in `old`. */
bool world_may_replace(const World *world, const World *old);
World *world_hold(World *world);
/* Takes NULL. */
void world_release(World *world);
