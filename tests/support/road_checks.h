/* road_checks.h: what must hold of every track, measured without the code that made it. */
#pragma once

#include "shared/track/track.h"

typedef struct {
    float tightest_m; /* the least radius within the road's surface */
    float rise_m;     /* from the lowest point of the centre line to the highest */
    float steepest_bank;
    int sections[SECTION_KIND_COUNT];
    bool upside_down;
} RoadFacts;

/* Fails the test unless the track is closed and smooth, and has headroom wherever it meets itself.
 * `name` is for the message. */
RoadFacts road_check(const Track *track, const char *name);
