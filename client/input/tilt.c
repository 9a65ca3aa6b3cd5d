#include "client/input/tilt.h"

#include "shared/core/maths.h"

#define FULL_DEGREES 25.0f
/* What hands can manage. */
#define STILL_RADIANS (2.5f * RADIANS_PER_DEGREE)
#define FIRST_LEVEL_AFTER_S 1.0f
#define CLEAR_LEAN_RADIANS (12.0f * RADIANS_PER_DEGREE)
#define CLEAR_LEAN_HELD_S 0.4f
/* An axis with less than this of its length in the level plane points too steeply to be right. */
#define LEVEL_SHARE_MIN 0.5f

void tilt_level(Tilt *tilt) {
    tilt->neutral = tilt->up;
    tilt->levelled = true;
}

void tilt_feed(Tilt *tilt, const Motion *motion, float level_after_s) {
    tilt->up = plumb_update(&tilt->plumb, motion);
    tilt->still_s += motion->dt_s;
    if (vec3_distance(tilt->up, tilt->still_up) > STILL_RADIANS) {
        tilt->still_up = tilt->up;
        tilt->still_s = 0.0f;
    }
    if (vec3_length(tilt->neutral) == 0.0f) {
        tilt->neutral = tilt->up;
    }
    if (tilt->still_s > (tilt->levelled ? level_after_s : FIRST_LEVEL_AFTER_S)) {
        tilt_level(tilt);
    }
}

bool tilt_learn_right(Tilt *tilt) {
    Vec3 lean = vec3_flatten(tilt->up, tilt->neutral);
    if (!tilt->levelled || vec3_length(lean) < sinf(CLEAR_LEAN_RADIANS) ||
        tilt->still_s < CLEAR_LEAN_HELD_S) {
        return false;
    }
    tilt->right = vec3_scale(vec3_unit(lean, VEC3_RIGHT), -1.0f);
    return true;
}

static Vec3 level_right(const Tilt *tilt) {
    const Vec3 candidates[] = {tilt->right, VEC3_RIGHT, VEC3_UP};
    Vec3 right = VEC3_ZERO;
    for (int i = 0; i < COUNT_OF(candidates) && vec3_length(right) < LEVEL_SHARE_MIN; i++) {
        right = vec3_flatten(candidates[i], tilt->neutral);
    }
    return vec3_unit(right, VEC3_RIGHT);
}

static float steering(float sine, const TiltFeel *feel) {
    float degrees = asinf(min_float(fabsf(sine), 1.0f)) / RADIANS_PER_DEGREE;
    float share = (degrees - feel->dead_zone_degrees) * feel->sensitivity / FULL_DEGREES;
    return copysignf(clamp_float(share, 0.0f, 1.0f), sine);
}

Stick tilt_stick(const Tilt *tilt, const TiltFeel *feel) {
    Vec3 right = level_right(tilt);
    Vec3 forward = vec3_cross(tilt->neutral, right);
    return (Stick){steering(-vec3_dot(tilt->up, right), feel),
                   steering(vec3_dot(tilt->up, forward), feel)};
}
