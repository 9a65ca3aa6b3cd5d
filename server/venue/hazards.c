#include "server/venue/hazards.h"

/* Two bodies touch when their heads are this far apart, and one touches a wall at half of it. */
static const float TOUCHING_M = 0.5f;
/* Slower than this is a step toward someone, not a collision. */
static const float FAST_MPS = 0.9f;
/* Long enough to notice and stop. */
static const float PERSON_WARNING_S = 0.9f;
static const float EDGE_WARNING_S = 0.6f;
static const float LEAST_URGENCY = 0.3f;
static const float VELOCITY_SMOOTHING_S = 0.1f;
/* No head is this fast: it is a jump of the tracking. */
static const float JUMP_MPS = 12.0f;
enum { GAP_MS_MAX = 400 };

static Vec3 on_floor(Vec3 v) {
    return (Vec3){v.x, 0.0f, v.z};
}

void walker_move(Walker *walker, Vec3 position, uint16_t taken_ms) {
    int elapsed_ms = (uint16_t)(taken_ms - walker->taken_ms);
    if (walker->placed && elapsed_ms == 0) {
        return;
    }
    float elapsed_s = (float)max_int(elapsed_ms, 1) / MS_PER_S;
    Vec3 velocity = vec3_scale(on_floor(vec3_sub(position, walker->position)), 1.0f / elapsed_s);
    bool continuous =
        walker->placed && elapsed_ms <= GAP_MS_MAX && vec3_length(velocity) < JUMP_MPS;
    float share = elapsed_s / (elapsed_s + VELOCITY_SMOOTHING_S);
    *walker = (Walker){true, taken_ms, position,
                       continuous ? vec3_lerp(walker->velocity, velocity, share) : VEC3_ZERO};
}

/* 0 for no hazard. */
static float urgency_of(float gap_m, float closing_mps, float warning_s) {
    if (closing_mps < FAST_MPS || gap_m > closing_mps * warning_s) {
        return 0.0f;
    }
    return lerp(1.0f, LEAST_URGENCY, max_float(gap_m, 0.0f) / closing_mps / warning_s);
}

static Hazard person_hazard(const Walker *self, const Walker *other) {
    Vec3 toward = on_floor(vec3_sub(other->position, self->position));
    Vec3 velocity = vec3_sub(self->velocity, other->velocity);
    float closing_mps = vec3_dot(velocity, vec3_unit(toward, VEC3_ZERO));
    /* Those who will pass each other with room to spare need no warning. */
    float passing_m = vec3_length(vec3_flatten(toward, vec3_unit(velocity, VEC3_ZERO)));
    float urgency = urgency_of(vec3_length(toward) - TOUCHING_M, closing_mps, PERSON_WARNING_S);
    return (Hazard){HAZARD_PERSON, passing_m < 1.5f * TOUCHING_M ? urgency : 0.0f, other->position};
}

/* People stand at the edge to shoot, so being near it is no hazard; being over it is. */
static Hazard edge_hazard(const Walker *self, Vec3 outward, float from_middle_m) {
    float gap_m = from_middle_m - vec3_dot(self->position, outward);
    float urgency =
        urgency_of(gap_m - TOUCHING_M / 2.0f, vec3_dot(self->velocity, outward), EDGE_WARNING_S);
    return (Hazard){HAZARD_EDGE, gap_m < 0.0f ? 1.0f : urgency,
                    vec3_step(self->position, outward, gap_m)};
}

static void keep_worse(Hazard *worst, Hazard other) {
    if (other.urgency > worst->urgency) {
        *worst = other;
    }
}

Hazard hazard_for(const Walker *walkers, int count, int self, float width_m, float length_m) {
    const Walker *own = &walkers[self];
    Hazard worst = {0};
    for (int side = -1; own->placed && side <= 1; side += 2) {
        keep_worse(&worst, edge_hazard(own, vec3_scale(VEC3_RIGHT, (float)side), width_m / 2.0f));
        keep_worse(&worst,
                   edge_hazard(own, vec3_scale(VEC3_FORWARD, (float)side), length_m / 2.0f));
    }
    for (int other = 0; own->placed && other < count; other++) {
        if (other != self && walkers[other].placed) {
            keep_worse(&worst, person_hazard(own, &walkers[other]));
        }
    }
    return worst;
}
