/* trail.h: the path that a seat took, for drawing it and for telling a copy from its original.
 * Inputs can be changed in countless ways that change nothing, so copies are known by path. */
#pragma once

#include "proto/replay/replay.h"
#include "server/scores/sketch.h"

#include <stdatomic.h>

enum { TRAIL_STEP_TICKS = TICK_HZ / 2, CM_PER_M = 100 };

typedef struct {
    int32_t cm[3];
    int32_t score;
} TrailPoint;

/* In a race it starts when the seat moves off, so that a late start hides nothing. */
typedef struct {
    uint32_t start_tick;
    bool posed; /* the points are where the player said their head was, and so prove nothing */
    TrailPoint *points;
    int count;
} Trail;

typedef struct {
    Trail trails[SEATS_MAX]; /* of the seats that people played */
    Sketch sketches[SEATS_MAX];
    Survey survey;
} Tracing;

/* Re-simulates the game. False if it does not go as the file says, or once `cancel` is true.
 * Free the tracing either way. */
bool tracing_make(const Replay *replay, const atomic_bool *cancel, Tracing *tracing, Error *error);
void tracing_free(Tracing *tracing);

Buffer trail_pack(const Trail *trail);
/* Empty if the bytes are no trail. Free its points. */
Trail trail_unpack(Bytes bytes);

/* Whether the two stay together for longer than two people's runs would. */
bool trails_match(const Mode *mode, const Trail *a, const Trail *b);
/* One number that is near for points that are near. */
int64_t trail_place(const Trail *trail, int point);

bool mode_records_poses(const Mode *mode);
