#include "shared/modes/carpet/navigator.h"

#include "shared/core/random.h"

enum {
    LOOK_STEPS = 24,
    STEP_TICKS = 3,
    SIGHTS_MAX = 64,
    SCANNED_MAX = 1024,
    GRID_COLUMNS = 8,
    GRID_ROWS = 5,
    NUDGES = 8,
};
static const float STEP_S = STEP_TICKS * TICK_S;
/* From a novice to a master. */
static const float THINK_S[] = {0.75f, 0.1f};
static const float WOBBLE_M[] = {2.0f, 0.0f};

static const float LANES_M[CARPET_SEATS] = {-1.5f, 1.5f, -4.5f, 4.5f};
static const float MARGIN_M = 0.9f;
/* This close behind a rival, it pulls out to pass. */
static const float PASSING_M = 4.0f;
static const float NUDGE_M = 1.5f;
/* It tilts fully while this far off, and looks this far ahead so as not to overshoot. */
static const float FULL_TILT_M = 1.8f;
static const float LEAD_S = 0.09f;

static const float COST_OF_CRASH = 100.0f;
static const float COST_OF_BOUNCE = 25.0f;
static const float COST_OF_NEAR_MISS = 5.0f;
static const float WORTH_OF_BOOST = 12.0f;
static const float WORTH_OF_DRAFT = 1.2f;
static const float COST_PER_M_HIGH = 0.1f;
static const float COST_PER_M_OFF_LANE = 0.15f;
static const float COST_PER_M_OF_CHANGE = 0.06f;
/* What is far off counts this much, for there is time to think again. */
static const float FAR_WEIGHT = 0.15f;

/* A thing ahead, as it will be when the carpet gets there. */
typedef struct {
    const ThingKind *kind;
    Stance stance;
    float steps_away;
} Sight;

typedef struct {
    const CarpetTuning *tuning;
    const Flier *flier;
    float skill;
    float lane_m; /* each seat has a favourite, so that bots do not fly as one */
    Sight sights[SIGHTS_MAX];
    int sight_count;
    bool has_draft;
    Heading draft;
    Heading old_aim;
    Heading best;
    float best_cost;
} Plan;

static float by_skill(const float range[2], float skill) {
    return lerp(range[0], range[1], skill);
}

static float tilt_toward(float aim_m, float at_m, float speed_mps) {
    return clamp_float((aim_m - at_m - speed_mps * LEAD_S) / FULL_TILT_M, -1.0f, 1.0f);
}

/* Each bot overlooks its own share of the rings, and a master none. */
static bool notices(const Sim *sim, int seat, const Plan *plan, const Thing *thing,
                    int32_t nature) {
    if (nature != NATURE_BOOST) {
        return nature != NATURE_SCENERY;
    }
    Random random =
        random_seeded(~sim->rules.seed, (uint64_t)thing->row * SEATS_MAX + (uint64_t)seat);
    return random_chance(&random, plan->skill * plan->skill * plan->skill * plan->skill);
}

static void look_ahead(const Sim *sim, int seat, Plan *plan) {
    const Level *level = ((const CarpetWorld *)sim->world)->level;
    const FlightTuning *flight = &plan->tuning->flight;
    const Flier *flier = plan->flier;
    float step_m = max_float(metres(flier->speed), flight->cruise_mps) * STEP_S;
    int32_t far_z = flier->z + to_steps(step_m * LOOK_STEPS);
    Slice ahead = things_crossed(level, flier->z, far_z);
    for (int i = 0; i < SCANNED_MAX && ahead.first + i < ahead.end; i++) {
        const Thing *thing = ahead.first + i;
        Sight sight = {.kind = &level->kinds[thing->kind],
                       .steps_away = metres(thing->row * STEPS_PER_M - flier->z) / step_m};
        sight.stance =
            thing_stance(level, thing, (float)sim->tick * TICK_S + sight.steps_away * STEP_S);
        float gap_m = fabsf(sight.stance.x_m) - sight.kind->width_m / 2.0f - flight->half_width_m;
        if (gap_m < flight->body_width_m && plan->sight_count < SIGHTS_MAX &&
            notices(sim, seat, plan, thing, sight.kind->traits.nature)) {
            plan->sights[plan->sight_count++] = sight;
        }
    }
    for (int other = 0; other < CARPET_SEATS; other++) {
        const Rider *rival = &((const Duel *)sim->state)->riders[other];
        Spot spot;
        if (other != seat && rival->flying &&
            wake_at(&rival->wake, flier->z + (far_z - flier->z) / 4, &spot) &&
            (int32_t)sim->tick - spot.tick < to_ticks(plan->tuning->slipstream.life_s)) {
            plan->has_draft = rival->flier.z - flier->z > to_steps(PASSING_M);
            plan->draft = (Heading){metres(spot.x), metres(spot.y)};
        }
    }
}

static void imagine_path(const Plan *plan, Heading aim, Heading path[LOOK_STEPS + 1]) {
    const FlightTuning *flight = &plan->tuning->flight;
    float response = min_float(flight->response_per_s * STEP_S, 1.0f);
    Heading at = {metres(plan->flier->x), metres(plan->flier->y)};
    Heading speed = {metres(plan->flier->right_speed), metres(plan->flier->up_speed)};
    for (int step = 0; step <= LOOK_STEPS; step++) {
        path[step] = at;
        speed.x = lerp(speed.x, tilt_toward(aim.x, at.x, speed.x) * flight->across_mps, response);
        speed.y = lerp(speed.y, tilt_toward(aim.y, at.y, speed.y) * flight->climb_mps, response);
        at = (Heading){at.x + speed.x * STEP_S, at.y + speed.y * STEP_S};
    }
}

static float cost_of_meeting(const Sight *sight, HitBox box) {
    const ThingKind *kind = sight->kind;
    if (kind->traits.nature == NATURE_BOOST) {
        return touch_is_within(kind, sight->stance, box) ? -WORTH_OF_BOOST : 0.0f;
    }
    HitBox wide = {box.x_m, box.y_m, box.width_m + MARGIN_M, box.height_m + MARGIN_M};
    if (touch_cover(kind, sight->stance, wide) == 0.0f) {
        return 0.0f;
    }
    float cover = touch_cover(kind, sight->stance, box);
    float danger = kind->traits.nature == NATURE_SOLID ? cover * COST_OF_CRASH : 0.0f;
    return cover > 0.0f ? COST_OF_BOUNCE + danger : COST_OF_NEAR_MISS;
}

static float distance_between(Heading a, Heading b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y);
}

static void consider(Plan *plan, Heading aim) {
    const FlightTuning *flight = &plan->tuning->flight;
    aim.x = clamp_float(aim.x, -flight->half_width_m, flight->half_width_m);
    aim.y = clamp_float(aim.y, flight->floor_m, flight->ceiling_m);
    Heading path[LOOK_STEPS + 1];
    imagine_path(plan, aim, path);
    float cost = aim.y * COST_PER_M_HIGH + fabsf(aim.x - plan->lane_m) * COST_PER_M_OFF_LANE +
                 distance_between(aim, plan->old_aim) * COST_PER_M_OF_CHANGE;
    if (plan->has_draft && distance_between(aim, plan->draft) < plan->tuning->slipstream.radius_m) {
        cost -= WORTH_OF_DRAFT * plan->skill;
    }
    for (int i = 0; i < plan->sight_count; i++) {
        const Sight *sight = &plan->sights[i];
        int step = min_int((int)sight->steps_away, LOOK_STEPS - 1);
        float share = sight->steps_away - (float)step;
        HitBox box = flier_box(flight, lerp(path[step].x, path[step + 1].x, share),
                               lerp(path[step].y, path[step + 1].y, share));
        float nearness = 1.0f - sight->steps_away / LOOK_STEPS;
        cost += cost_of_meeting(sight, box) * lerp(FAR_WEIGHT, 1.0f, nearness * nearness);
    }
    if (cost < plan->best_cost) {
        plan->best_cost = cost;
        plan->best = aim;
    }
}

static Heading scattered(Random *random, Heading from, float reach_m) {
    from.x += random_between(random, -1.0f, 1.0f) * reach_m;
    from.y += random_between(random, -1.0f, 1.0f) * reach_m;
    return from;
}

/* The grid is shaken each time, so that sooner or later a point falls in any hole. */
static void consider_all(Plan *plan, Random *random) {
    const FlightTuning *flight = &plan->tuning->flight;
    consider(plan, plan->old_aim);
    if (plan->has_draft) {
        consider(plan, plan->draft);
    }
    for (int i = 0; i < plan->sight_count; i++) {
        const Sight *sight = &plan->sights[i];
        if (sight->kind->traits.nature == NATURE_BOOST) {
            consider(plan,
                     (Heading){sight->stance.x_m, sight->stance.y_m + sight->kind->height_m / 2});
        }
    }
    for (int row = 0; row < GRID_ROWS; row++) {
        for (int column = 0; column < GRID_COLUMNS; column++) {
            Heading point = {flight->half_width_m * ((float)(2 * column + 1) / GRID_COLUMNS - 1.0f),
                             flight->ceiling_m * ((float)row + 0.5f) / GRID_ROWS};
            consider(plan, scattered(random, point, NUDGE_M));
        }
    }
    for (int i = 0; i < NUDGES; i++) {
        consider(plan, scattered(random, plan->best, NUDGE_M));
    }
}

static Heading choose_aim(const Sim *sim, int seat, float skill, Heading old_aim) {
    Random random =
        random_seeded(sim->rules.seed, (uint64_t)sim->tick * SEATS_MAX + (uint64_t)seat);
    Plan plan = {.tuning = ((const CarpetWorld *)sim->world)->tuning,
                 .flier = &((const Duel *)sim->state)->riders[seat].flier,
                 .skill = skill,
                 .lane_m = LANES_M[seat],
                 .old_aim = old_aim,
                 .best = old_aim,
                 .best_cost = INFINITY};
    look_ahead(sim, seat, &plan);
    consider_all(&plan, &random);
    return scattered(&random, plan.best, by_skill(WOBBLE_M, skill));
}

static int16_t input_of(float tilt) {
    return (int16_t)round_within(tilt * CARPET_INPUT_FULL, -CARPET_INPUT_FULL, CARPET_INPUT_FULL);
}

void navigator_drive(const Sim *sim, int seat, float skill, void *memory, Input *input) {
    Navigator *navigator = memory;
    const Rider *rider = &((const Duel *)sim->state)->riders[seat];
    const Flier *flier = &rider->flier;
    Heading at = {metres(flier->x), metres(flier->y)};
    if (!rider->flying || rider_has_finished(rider) || flier->crash_ticks || sim->tick < GO_TICK) {
        *navigator = (Navigator){0};
        *input = (Input){0};
        return;
    }
    if (sim->tick >= navigator->next_plan_tick) {
        navigator->aim = choose_aim(sim, seat, skill, navigator->aimed ? navigator->aim : at);
        navigator->aimed = true;
        navigator->next_plan_tick = sim->tick + (uint32_t)to_ticks(by_skill(THINK_S, skill));
    }
    input->values[CARPET_INPUT_RIGHT] =
        input_of(tilt_toward(navigator->aim.x, at.x, metres(flier->right_speed)));
    input->values[CARPET_INPUT_UP] =
        input_of(tilt_toward(navigator->aim.y, at.y, metres(flier->up_speed)));
}
