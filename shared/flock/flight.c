#include "shared/flock/flight.h"

static const float SMOOTHING_S = 0.12f;
static const float GRAVITY_MPS2 = 9.81f;
static const float GLIDING_CLIMB_MPS = -1.2f;
static const float STRAINING_CLIMB_MPS = 0.8f;
static const float BEATS_MIN_HZ = 3.0f;
static const float BEATS_MAX_HZ = 8.0f;
static const float STROKE_RADIANS = 0.9f;
static const float GLIDING_WING_RADIANS = 0.2f;

void flight_follow(Flight *flight, Vec3 position, float elapsed_s) {
    if (!flight->started) {
        /* Where it starts sets its beat, so that a swarm does not flap in step. */
        float beat = wrap_angle((position.x + position.z) * TAU);
        *flight = (Flight){.started = true, .position = position, .beat = beat};
        return;
    }
    if (elapsed_s <= 0.0f) {
        return;
    }
    float share = elapsed_s / (elapsed_s + SMOOTHING_S);
    Vec3 measured = vec3_scale(vec3_sub(position, flight->position), 1.0f / elapsed_s);
    Vec3 change = vec3_scale(vec3_sub(measured, flight->velocity), share);
    flight->position = position;
    flight->velocity = vec3_add(flight->velocity, change);

    Vec3 right = vec3_unit(vec3_cross(flight->velocity, VEC3_UP), VEC3_RIGHT);
    float bank = maths_atan2(vec3_dot(change, right) / elapsed_s, GRAVITY_MPS2);
    flight->roll = lerp(flight->roll, bank, share);
    flight->effort = smoothstep(GLIDING_CLIMB_MPS, STRAINING_CLIMB_MPS, flight->velocity.y);
    float beats_hz = lerp(BEATS_MIN_HZ, BEATS_MAX_HZ, flight->effort);
    flight->beat = wrap_angle(flight->beat + TAU * beats_hz * elapsed_s);
}

Quat flight_rotation(const Flight *flight) {
    Quat along = quat_look(vec3_unit(flight->velocity, VEC3_FORWARD), VEC3_UP);
    return quat_multiply(along, quat_about(VEC3_FORWARD, flight->roll));
}

float flight_wing_angle(const Flight *flight) {
    return lerp(GLIDING_WING_RADIANS, STROKE_RADIANS * maths_sin(flight->beat), flight->effort);
}
