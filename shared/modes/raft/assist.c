#include "shared/modes/raft/assist.h"

Assist assist_begin(const AssistTuning *tuning, Vec3 origin, Vec3 aim) {
    float angle = tuning->angle_max_deg * RADIANS_PER_DEGREE;
    return (Assist){.tuning = tuning,
                    .origin = origin,
                    .aim = aim,
                    .slope_max = maths_sin(angle) / maths_cos(angle)};
}

void assist_consider(Assist *assist, Vec3 centre, float radius_m) {
    Vec3 to_centre = vec3_sub(centre, assist->origin);
    float ahead_m = vec3_dot(to_centre, assist->aim);
    if (ahead_m <= VEC3_TINY) {
        return;
    }
    float distance_m2 = vec3_dot(to_centre, to_centre);
    float distance_m = sqrtf(distance_m2);
    Vec3 crossing = vec3_scale(assist->aim, distance_m2 / ahead_m);
    /* Close up, the whole radius would be a wide angle, and the help would show. */
    float u =
        vec3_distance(crossing, to_centre) / min_float(radius_m, distance_m * assist->slope_max);
    if (u < 1.0f) {
        float weight = (1.0f - u * u) * (1.0f - u * u);
        Vec3 turn = vec3_sub(vec3_scale(to_centre, 1.0f / distance_m), assist->aim);
        assist->pull = vec3_step(assist->pull, turn, weight);
        assist->weight += weight;
    }
}

Vec3 assist_help(const Assist *assist) {
    return vec3_scale(assist->pull, assist->tuning->strength / max_float(assist->weight, 1.0f));
}

Vec3 assist_follow(const Assist *assist, Vec3 last_help, float elapsed_s) {
    float change_max = assist->tuning->slew_dps * RADIANS_PER_DEGREE * elapsed_s;
    return vec3_add(last_help, vec3_limit(vec3_sub(assist_help(assist), last_help), change_max));
}
