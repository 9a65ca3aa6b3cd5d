/* tilt.h: a motion sensor as a stick. Dipping the right edge is right, and raising the front edge
 * is up. Gravity shows how the sensor lies but not how it faces, so one that is mounted askew
 * must be shown its right once. */
#pragma once

#include "client/input/controls.h"
#include "client/input/plumb.h"

typedef struct {
    float sensitivity; /* at 1, full steering is 25 degrees past the dead zone */
    float dead_zone_degrees;
} TiltFeel;

/* A zeroed Tilt is neutral as it first lies, and again once it is first held still. */
typedef struct {
    Plumb plumb;
    Vec3 up;
    Vec3 neutral; /* `up` when level */
    Vec3 right;   /* as it was shown, or zero for the sensor's own */
    bool levelled;
    Vec3 still_up;
    float still_s;
} Tilt;

/* Holding still for `level_after_s` sets neutral; INFINITY is for play. */
void tilt_feed(Tilt *tilt, const Motion *motion, float level_after_s);
void tilt_level(Tilt *tilt);
/* Takes the present lean as one to the right, if it is a clear one and is being held. */
bool tilt_learn_right(Tilt *tilt);
Stick tilt_stick(const Tilt *tilt, const TiltFeel *feel);
