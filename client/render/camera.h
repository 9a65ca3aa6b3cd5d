/* camera.h: a pose and a projection. The four edges are separate, as a headset gives them. */
#pragma once

#include "shared/core/vector.h"

typedef struct {
    Vec3 position;
    Quat rotation;
    /* Tangents of the angles from forward to each edge: left and down are negative. */
    float left, right, down, up;
    float near_m, far_m;
    bool worn; /* it is a head in a headset, so the canvas does not lie over its picture */
} Camera;

/* `aspect` is width over height. Sees from 0.1 m to 4 km until the caller says otherwise. */
Camera camera_perspective(Vec3 position, Quat rotation, float vertical_fov_radians, float aspect);
/* False only if the sphere is wholly out of sight. */
bool camera_sees(const Camera *camera, Vec3 centre, float radius_m);
/* Where a point falls, from (0, 0) at the top left to (1, 1). False if it is behind the camera,
 * or the camera is worn. */
bool camera_project(const Camera *camera, Vec3 point, float *x, float *y);

/* The share of the way to its target that something with this time constant goes in `dt_s`. The
 * same at any frame rate. */
static inline float ease_share(float dt_s, float time_constant_s) {
    return 1.0f - expf(-dt_s / time_constant_s);
}

/* A critically damped spring, solved exactly, so that it moves the same at any frame rate. */
typedef struct {
    Vec3 value;
    Vec3 rate;
} Spring;

void spring_follow(Spring *spring, Vec3 target, float time_constant_s, float dt_s);
