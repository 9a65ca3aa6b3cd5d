/* feelers.h: how a bot senses walls. The road ahead is unrolled flat, so that a ray along its
 * surface works the same on a straight, a banked turn or the top of a loop. */
#pragma once

#include "shared/track/track.h"

enum { ROAD_AHEAD_MAX = 32 };

/* Flat metres from the centre line beside the craft: along the road there, and to its right. */
typedef struct {
    float ahead;
    float right;
} FlatPoint;

typedef struct {
    FlatPoint left[ROAD_AHEAD_MAX]; /* the walls, at the craft and then at each section's start */
    FlatPoint right[ROAD_AHEAD_MAX];
    int count;
} RoadAhead;

void feelers_unroll(const Track *track, const SplinePlace *place, float length_m, RoadAhead *road);
/* How far a ray from (0, across_m) runs before it meets a wall; at most `length_m`. `bearing` is
 * from the road's direction, and positive to the right. */
float feelers_cast(const RoadAhead *road, float across_m, float bearing, float length_m);
/* The middle of the road, about this far on. */
FlatPoint feelers_waypoint(const RoadAhead *road, float distance_m);
