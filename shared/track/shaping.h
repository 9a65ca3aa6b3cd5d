/* shaping.h: turns a bare line into a road to race on: banked, and bridged where it meets itself.
 */
#pragma once

#include "shared/track/blueprint.h"

/* Seen from above: radians to the right, from the section before a point to the one after it. */
float shaping_turn_at(const Blueprint *blueprint, int index);
/* Averages a ring of values with their neighbours, over about sqrt(passes) of them each way. */
void shaping_blur(float *values, int count, int passes);

/* Leans the road into its corners: by up to `bank_rad`, reached at `full_radius_m`. */
void shaping_bank(Blueprint *blueprint, float bank_rad, float full_radius_m);

/* Two points of the road that are in each other's way. */
typedef struct {
    int first;
    int second;
} Overlap;

/* Raises one part of each overlap, with a ramp on both sides, until none is left, and marks what
 * then passes over other road as SECTION_BRIDGE. False, with the place, if that cannot be done:
 * ramps need room, and loops and corkscrews are never raised or crossed. */
bool shaping_bridge(Blueprint *blueprint, Overlap *stuck);

/* Moves the road so that it lies round the origin, with its lowest point at height 0. */
void shaping_centre(Blueprint *blueprint);
