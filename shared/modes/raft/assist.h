/* assist.h: aim assist that nobody notices.
 *
 * A plane through a target's centre faces the shooter. The aim ray crosses it some way from the
 * centre; as a share of the target's assist radius, that is u. From u = 1 inward, the target's
 * weight (1 - u^2)^2 rises smoothly from nothing, and the aim is blended that far toward it.
 * Every target has its say, rather than the best alone, so there is no edge between two. */
#pragma once

#include "shared/modes/raft/tuning.h"

typedef struct {
    const AssistTuning *tuning;
    Vec3 origin;
    Vec3 aim;
    float slope_max;
    Vec3 pull;
    float weight;
} Assist;

/* `aim` is of length one. */
Assist assist_begin(const AssistTuning *tuning, Vec3 origin, Vec3 aim);
void assist_consider(Assist *assist, Vec3 centre, float radius_m);
/* What to add to the aim. */
Vec3 assist_help(const Assist *assist);
/* Targets also appear and die, so the help given may change only so fast from shot to shot. */
Vec3 assist_follow(const Assist *assist, Vec3 last_help, float elapsed_s);
