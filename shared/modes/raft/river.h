/* river.h: the river that a script describes, in the world's frame. It starts at the origin and
 * always makes way along -z, so it cannot cross itself. */
#pragma once

#include "shared/flock/flock.h"
#include "shared/modes/raft/pose.h"
#include "shared/modes/raft/script.h"
#include "shared/track/spline.h"

#define RIVER_SPACING_M 2.0f
/* The river runs on this far before the voyage's start and after its end. */
#define RIVER_MARGIN_M 120.0f
/* No trunk is nearer than this to the middle of the river. */
#define RIVER_CHANNEL_M 6.0f

typedef struct {
    Vec3 centre; /* at the height of the deck */
    float bearing;
    float width_m; /* from bank to bank */
    Scenery scenery;
} RiverPoint;

typedef struct {
    float length_m; /* that the raft travels */
    int point_count;
    RiverPoint *points; /* point i is at the distance i * RIVER_SPACING_M - RIVER_MARGIN_M */
    Spline *spline;
    int trunk_count;
    Trunk *trunks; /* every tree within about 70 m of the river, sorted by z */
} River;

/* The script has passed script_check. */
River river_create(const Script *script);
void river_destroy(River *river);

/* How far the raft has come at a clock. It changes speed gently. */
float river_distance_at(const Script *script, double clock);
RiverPoint river_point_at(const River *river, float distance_m);
/* The point abreast of a place in the world, and how far that place is from the middle. */
RiverPoint river_point_near(const River *river, Vec3 place, float *offset_m);

static inline Trunks river_trunks(const River *river) {
    return (Trunks){river->trunks, river->trunk_count};
}
