/* flight.h: how a winged boid holds itself, worked out from where it has been. Only positions
 * cross the network, so whoever draws a boid keeps one of these for it. */
#pragma once

#include "shared/core/vector.h"

/* Zero it for a new boid. */
typedef struct {
    bool started;
    Vec3 position;
    Vec3 velocity; /* smoothed */
    float roll;    /* radians; positive drops the right wing, as in a right turn */
    float effort;  /* 1 flaps hard, in a climb; 0 glides, in a dive */
    float beat;    /* the wings' phase, in [-PI, PI] */
} Flight;

void flight_follow(Flight *flight, Vec3 position, float elapsed_s);
/* Turns VEC3_FORWARD along the path, with the roll. */
Quat flight_rotation(const Flight *flight);
/* How far the wings are raised above level, in radians. */
float flight_wing_angle(const Flight *flight);
