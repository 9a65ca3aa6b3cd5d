/* plumb.h: which way is up, from an accelerometer and a gyro. The gyro alone carries a frame that
 * hardly turns in the world. Seen from there, shaking and rumble average out within seconds and
 * gravity stays, so smoothing costs no lag: every turn comes straight from the gyro. The idea is
 * that of Laidig and Seel's VQF. Vectors are in the sensor's frame, whichever way that lies. */
#pragma once

#include "shared/core/vector.h"

typedef struct {
    Vec3 accel_mps2; /* with gravity: at rest it points up */
    Vec3 gyro_radps;
    float dt_s; /* since the sample before */
} Motion;

/* A second-order low-pass filter. */
typedef struct {
    Vec3 value;
    Vec3 rate;
} Smoothed;

/* A zeroed Plumb has seen nothing. */
typedef struct {
    float age_s;
    int first_samples;
    Quat to_steady; /* from the sensor's frame to the gyro's */
    Smoothed gravity;
    Smoothed axes[3]; /* the sensor's own, as late as `gravity` is */
    Vec3 bias_radps;

    Motion recent; /* a short average */
    Vec3 rest_accel_mps2;
    float rest_s;
} Plumb;

/* Returns the unit vector that points up. */
Vec3 plumb_update(Plumb *plumb, const Motion *motion);
