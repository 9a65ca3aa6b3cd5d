/* touch.h: a box against one thing's sprite, pixel by pixel. */
#pragma once

#include "shared/modes/carpet/level.h"

/* Across the road, in the plane of a thing. */
typedef struct {
    float x_m; /* of its middle */
    float y_m;
    float width_m;
    float height_m;
} HitBox;

typedef struct {
    float x;
    float y;
} Heading;

/* Whether the box's middle is inside the sprite's outline box. */
bool touch_is_within(const ThingKind *kind, Stance stance, HitBox box);
/* The mean opacity behind the box, from 0 to 1. It takes the same time whatever the sizes. */
float touch_cover(const ThingKind *kind, Stance stance, HitBox box);
/* A unit vector: the mean direction from the solid pixels behind the box to its middle. */
Heading touch_away(const ThingKind *kind, Stance stance, HitBox box);
