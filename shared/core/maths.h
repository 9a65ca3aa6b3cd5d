/* maths.h: numbers that come out the same on every compiler and CPU.
 * A simulation may use + - * /, sqrtf, fabsf, floorf and what is here. libm's sinf, expf, powf
 * and the like differ between machines, and so does a cast of a float that is out of range. */
#pragma once

#include "shared/core/base.h"

#include <math.h>

#define PI 3.14159265358979323846f
#define TAU (2.0f * PI)
#define RADIANS_PER_DEGREE (PI / 180.0f)

float maths_sin(float radians);
float maths_cos(float radians);
/* In [-PI, PI]; 0 for (0, 0). */
float maths_atan2(float y, float x);
/* These two clamp their argument to [-1, 1]. */
float maths_asin(float sine);
float maths_acos(float cosine);
float maths_exp(float power);
/* Into [-PI, PI]. */
float wrap_angle(float radians);

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

/* 0 up to `from`, 1 past `to`, and an S between. */
static inline float smoothstep(float from, float to, float value) {
    float share = clamp_float((value - from) / (to - from), 0.0f, 1.0f);
    return share * share * (3.0f - 2.0f * share);
}

/* Moves toward `target` by at most `step`. */
static inline float approach(float value, float target, float step) {
    return value + clamp_float(target - value, -step, step);
}

/* The nearest whole number within [low, high]. NaN gives `low`. */
static inline int32_t round_within(float value, int32_t low, int32_t high) {
    double rounded = floor((double)value + 0.5);
    if (rounded >= high) {
        return high;
    }
    return rounded > low ? (int32_t)rounded : low;
}
