#include "client/input/plumb.h"

#include "shared/core/maths.h"

#define SQRT_2 1.41421356f
#define GRAVITY_SMOOTHING_S 3.0f
/* The gyro says nothing of what happened in a longer gap, so the filter starts again. */
#define GAP_S 0.5f

#define RECENT_S 0.5f
#define REST_AFTER_S 1.5f
#define REST_GYRO_NOISE_RADPS (2.0f * RADIANS_PER_DEGREE)
#define REST_ACCEL_NOISE_MPS2 0.5f
/* About a degree. A slow, even turn would otherwise pass for bias. */
#define REST_CREEP_MPS2 0.17f
#define BIAS_MAX_RADPS (6.0f * RADIANS_PER_DEGREE)
#define BIAS_AT_REST_S 3.0f
#define BIAS_IN_MOTION_S 40.0f

static const Vec3 sensor_axes[3] = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};

static bool is_starting(const Plumb *plumb) {
    return plumb->age_s < GRAVITY_SMOOTHING_S;
}

/* Butterworth. At first it is a plain mean, which needs no time to rise from zero. */
static void smooth(const Plumb *plumb, Smoothed *smoothed, Vec3 input, float dt_s) {
    if (is_starting(plumb)) {
        smoothed->value = vec3_lerp(smoothed->value, input, 1.0f / (float)plumb->first_samples);
        return;
    }
    float corner = SQRT_2 / GRAVITY_SMOOTHING_S;
    Vec3 pull = vec3_scale(vec3_sub(input, smoothed->value), corner * corner);
    pull = vec3_step(pull, smoothed->rate, -SQRT_2 * corner);
    smoothed->rate = vec3_step(smoothed->rate, pull, dt_s);
    smoothed->value = vec3_step(smoothed->value, smoothed->rate, dt_s);
}

static void turn(Plumb *plumb, const Motion *motion) {
    Vec3 rate = vec3_sub(motion->gyro_radps, plumb->bias_radps);
    float half_radians = 0.5f * vec3_length(rate) * motion->dt_s;
    Vec3 part = vec3_scale(vec3_unit(rate, VEC3_UP), sinf(half_radians));
    Quat step = {part.x, part.y, part.z, cosf(half_radians)};
    plumb->to_steady = quat_unit(quat_multiply(plumb->to_steady, step));
}

static void watch_for_rest(Plumb *plumb, const Motion *motion) {
    Motion *recent = &plumb->recent;
    float share = motion->dt_s / (RECENT_S + motion->dt_s);
    recent->accel_mps2 = vec3_lerp(recent->accel_mps2, motion->accel_mps2, share);
    recent->gyro_radps = vec3_lerp(recent->gyro_radps, motion->gyro_radps, share);
    bool rests = vec3_distance(motion->gyro_radps, recent->gyro_radps) < REST_GYRO_NOISE_RADPS &&
                 vec3_distance(motion->accel_mps2, recent->accel_mps2) < REST_ACCEL_NOISE_MPS2 &&
                 vec3_distance(recent->accel_mps2, plumb->rest_accel_mps2) < REST_CREEP_MPS2 &&
                 vec3_length(recent->gyro_radps) < BIAS_MAX_RADPS;
    plumb->rest_s = rests ? plumb->rest_s + motion->dt_s : 0.0f;
    if (!rests) {
        plumb->rest_accel_mps2 = recent->accel_mps2;
    }
}

/* At rest the gyro reads its bias. In motion, what is left of that shows as gravity drifting. */
static void learn_bias(Plumb *plumb, float dt_s) {
    if (plumb->rest_s > REST_AFTER_S) {
        float span_s = min_float(plumb->rest_s - REST_AFTER_S, BIAS_AT_REST_S);
        plumb->bias_radps =
            vec3_lerp(plumb->bias_radps, plumb->recent.gyro_radps, dt_s / (span_s + dt_s));
        return;
    }
    const Smoothed *gravity = &plumb->gravity;
    float square = max_float(vec3_dot(gravity->value, gravity->value), 1.0f);
    Vec3 drift_radps = vec3_scale(vec3_cross(gravity->value, gravity->rate), 1.0f / square);
    for (int axis = 0; axis < COUNT_OF(sensor_axes); axis++) {
        float error_radps = vec3_dot(drift_radps, plumb->axes[axis].value);
        plumb->bias_radps =
            vec3_step(plumb->bias_radps, sensor_axes[axis], error_radps * dt_s / BIAS_IN_MOTION_S);
    }
    plumb->bias_radps = vec3_limit(plumb->bias_radps, BIAS_MAX_RADPS);
}

Vec3 plumb_update(Plumb *plumb, const Motion *motion) {
    if (plumb->first_samples == 0 || motion->dt_s > GAP_S) {
        Vec3 bias_radps = plumb->bias_radps;
        *plumb = (Plumb){.to_steady = QUAT_IDENTITY, .bias_radps = bias_radps, .recent = *motion};
    } else {
        plumb->age_s += is_starting(plumb) ? motion->dt_s : 0.0f;
        turn(plumb, motion);
        watch_for_rest(plumb, motion);
        learn_bias(plumb, motion->dt_s);
    }
    plumb->first_samples += is_starting(plumb);
    smooth(plumb, &plumb->gravity, quat_rotate(plumb->to_steady, motion->accel_mps2), motion->dt_s);
    for (int axis = 0; axis < COUNT_OF(sensor_axes); axis++) {
        smooth(plumb, &plumb->axes[axis], quat_rotate(plumb->to_steady, sensor_axes[axis]),
               motion->dt_s);
    }
    return vec3_unit(quat_rotate(quat_inverse(plumb->to_steady), plumb->gravity.value), VEC3_UP);
}
