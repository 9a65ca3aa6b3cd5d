#include "shared/modes/tube/buoyancy.h"

#include "shared/modes/tube/section.h"

#define DIAGONAL 0.70710678f
enum { RING_POINTS = 8 };
static const struct {
    float across, along;
} ring[RING_POINTS] = {{1, 0},  {DIAGONAL, DIAGONAL},   {0, 1},  {-DIAGONAL, DIAGONAL},
                       {-1, 0}, {-DIAGONAL, -DIAGONAL}, {0, -1}, {DIAGONAL, -DIAGONAL}};

/* The rider leans into a turn, and presses that side down with this share of their weight. */
static const float LEAN = 0.55f;
static const float SOAR_HEIGHT_M = 1.1f;
static const float SOAR_PITCH = 0.2f;
static const float SOAR_ROLL = 0.35f;
static const float SOAR_PER_S = 4.0f;

static void move(TubeBody *body) {
    body->height_m += body->climb_mps * TICK_S;
    body->pitch += body->pitch_per_s * TICK_S;
    body->roll += body->roll_per_s * TICK_S;
}

void tube_float(TubeBody *body, const TubeWaterTuning *tuning, const Swell *swell, float along_m) {
    /* The points hang this far under the waterline, where the spring just bears the weight. */
    float draught_m = tuning->gravity_mps2 / tuning->spring_per_s2;
    float lift = 0.0f;
    float pitching = 0.0f;
    float rolling = 0.0f;
    for (int i = 0; i < RING_POINTS; i++) {
        float right_m = ring[i].across * TUBE_RADIUS_M;
        float ahead_m = ring[i].along * TUBE_RADIUS_M;
        float height_m = body->height_m + body->pitch * ahead_m + body->roll * right_m - draught_m;
        float rising_mps =
            body->climb_mps + body->pitch_per_s * ahead_m + body->roll_per_s * right_m;
        float depth_m = waves_height(swell, body->across_m + right_m, along_m + ahead_m) - height_m;
        float push = -tuning->gravity_mps2 * (1.0f + LEAN * body->steer * ring[i].across);
        if (depth_m > 0.0f) {
            push += tuning->spring_per_s2 * depth_m - tuning->damping_per_s * rising_mps;
        }
        lift += push;
        pitching += push * ahead_m;
        rolling += push * right_m;
    }
    float inertia = RING_POINTS * TUBE_RADIUS_M * TUBE_RADIUS_M / 2.0f;
    body->climb_mps += lift / RING_POINTS * TICK_S;
    body->pitch_per_s += pitching / inertia * TICK_S;
    body->roll_per_s += rolling / inertia * TICK_S;
    move(body);
}

/* The change in rate, over a tick, of a critically damped spring. */
static float settling(float value, float rate, float target) {
    return SOAR_PER_S * (SOAR_PER_S * (target - value) - 2.0f * rate) * TICK_S;
}

void tube_soar(TubeBody *body) {
    body->climb_mps += settling(body->height_m, body->climb_mps, SOAR_HEIGHT_M);
    body->pitch_per_s += settling(body->pitch, body->pitch_per_s, SOAR_PITCH);
    body->roll_per_s += settling(body->roll, body->roll_per_s, -SOAR_ROLL * body->steer);
    move(body);
}
