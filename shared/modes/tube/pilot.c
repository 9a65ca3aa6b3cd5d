#include "shared/modes/tube/pilot.h"

#include "shared/modes/tube/hazards.h"
#include "shared/modes/tube/ride.h"

/* It means to be in the gap this long before the row, and never hurries more than the next. */
static const float EARLY_S = 0.2f;
static const float SHORTEST_PLAN_S = 0.16f;
static const float LONGEST_PLAN_S = 0.6f;
static const float URGENCY_PER_S = 14.0f;
/* Even the best is a little off, so that no two rides are the same. */
static const float LEAST_ERROR_M = 0.12f;

static void consider_row(const Sim *sim, int seat, float skill, int32_t row, TubePilot *pilot) {
    const TubeBotTuning *tuning = &((const TubeWorld *)sim->world)->tuning->bots;
    Random random = random_seeded(sim->rules.seed, (uint64_t)row * TUBE_SEATS + (uint64_t)seat);
    float error_m = lerp(tuning->aim_error_m, LEAST_ERROR_M, skill);
    pilot->row = row;
    pilot->overlooked = random_chance(&random, tuning->lapse_chance * (1.0f - skill));
    pilot->error_m = random_between(&random, -error_m, error_m);
}

void tube_drive(const Sim *sim, int seat, float skill, void *memory, Input *input) {
    const TubeWorld *world = sim->world;
    const TubeRider *rider = &((const TubeRun *)sim->state)->riders[seat];
    if (!rider->present || rider->ended || sim->tick < GO_TICK) {
        return;
    }
    const SlideSection *section = &rider->cursor.section;
    const TubeBody *body = &rider->body;
    TubePilot *pilot = memory;
    SlideSpot spot = rider_spot(world, rider);
    int index = hazards_next_row(section, spot.frame.along_m);
    int32_t row = section->index * (SECTION_ROWS_MAX + 1) + index + 1;
    if (pilot->row != row) {
        consider_row(sim, seat, skill, row, pilot);
    }
    if (pilot->overlooked || spot.footing == OFF_FRONT) {
        return;
    }
    float target_m = pilot->error_m;
    float time_s = LONGEST_PLAN_S;
    if (index < section->row_count) {
        float ahead_m = section->rows[index].along_m - spot.frame.along_m;
        target_m += section->rows[index].way_m;
        time_s = ahead_m / max_float(body->speed_mps, 1.0f) - EARLY_S;
    }
    const TubeMotionTuning *motion = &world->tuning->motion;
    float wanted_mps =
        (target_m - body->across_m) / clamp_float(time_s, SHORTEST_PLAN_S, LONGEST_PLAN_S);
    float push = URGENCY_PER_S * (wanted_mps - body->drift_mps) +
                 motion->side_drag_per_s * body->drift_mps -
                 ride_swing_mps2(motion, &spot.frame, body->speed_mps);
    input->values[TUBE_INPUT_STEER] = (int16_t)round_within(
        push / motion->steer_mps2 * TUBE_STEER_FULL, -TUBE_STEER_FULL, TUBE_STEER_FULL);
}
