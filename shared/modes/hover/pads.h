/* pads.h: the four hover pads under a craft's corners. Each casts a ray in track space, and a
 * spring holds it off whatever the ray finds. */
#pragma once

#include "shared/modes/hover/craft.h"

/* Both are for each kilogram of the craft, in world space. */
typedef struct {
    Vec3 force;
    Vec3 torque;
} Push;

typedef struct {
    Push push;
    bool grounded;
    Vec3 normal; /* the mean of what the rays hit, if grounded */
} Ground;

Ground pads_feel(const HoverWorld *world, const Craft *craft, float bob_s);
/* One tick of "down" turning toward the ground. A wall that a pad brushes only tips it briefly. */
Vec3 pads_follow_down(const PadTuning *tuning, Vec3 down, Vec3 ground_normal);
