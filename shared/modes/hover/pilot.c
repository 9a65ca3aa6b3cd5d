#include "shared/modes/hover/pilot.h"

#include "shared/core/random.h"
#include "shared/modes/hover/arcade.h"
#include "shared/modes/hover/feelers.h"
#include "shared/modes/hover/race.h"

enum {
    FEELER_PAIRS = 3,
    STUCK_TICKS = TICK_HZ / 4,
    REVERSING_TICKS = TICK_HZ * 2 / 3,
    CORNER_SECTIONS = 6,   /* a corner's sharpness is the mean over this many */
    BRAKING_SECTIONS = 20, /* how far ahead it looks for corners */
};
/* Each pair of feelers as a share of the widest angle, and so of the shortest reach. */
static const float FEELER_FAN[FEELER_PAIRS] = {0.15f, 0.45f, 1.0f};
/* Looking ahead is in time, but never as if slower than this. */
static const float LOOKING_SPEED_MIN_MPS = 25.0f;
/* Further than this from the road's direction, it turns round rather than races. */
static const float LOST_BEARING_RAD = 1.1f;
static const float LOST_SPEED_MPS = 12.0f;
static const float STUCK_SPEED_MPS = 4.0f;
static const float FACING_WALL_RAD = 0.6f;
/* The throttle closes, and then the brake comes on, each over this much excess speed. */
static const float PEDAL_TRAVEL_MPS = 3.0f;
static const float CRUISE_PACE = 0.6f;
static const float WALL_MARGIN_M = 4.0f;
static const float LANE_CHANGE_MPS = 6.0f;
static const float PASSING_AHEAD_M = 14.0f;
static const float PASSING_AHEAD_S = 1.6f;
/* Extra room for each m/s by which it is the faster. */
static const float PASSING_ROOM_S = 0.03f;
static const float WANDER_HZ_MIN = 0.04f;
static const float WANDER_HZ_MAX = 0.11f;
/* Even the best drift this share of what a novice does, so that no two races are alike. */
static const float WANDER_LEAST = 0.3f;
/* Among obstacles a line must be held closely: this much steering for each metre that the craft
 * will be off it, this soon. */
static const float THREADING_PER_M = 0.04f;
static const float THREADING_AHEAD_S = 0.4f;

/* --- Steering --- */

/* Nothing for a far wall, and ever more steeply for a near one. */
static float alarm(float distance_m, float length_m) {
    float nearness = 1.0f - distance_m / length_m;
    return nearness * nearness;
}

/* Radians a second to the right. */
static float turn_from_walls(const BotTuning *bots, const RoadAhead *road, float across_m,
                             float course, float length_m) {
    float turn = 0.0f;
    for (int pair = 0; pair < FEELER_PAIRS; pair++) {
        float angle = bots->feeler_spread_rad * FEELER_FAN[pair];
        float left = alarm(feelers_cast(road, across_m, course - angle, length_m), length_m);
        float right = alarm(feelers_cast(road, across_m, course + angle, length_m), length_m);
        turn += (left - right) * (1.0f - bots->narrow_calming * min_float(left, right));
    }
    return bots->feeler_weight * turn;
}

/* The rate that would carry it round an arc to the waypoint. */
static float turn_to_waypoint(const BotTuning *bots, const RoadAhead *road, float across_m,
                              float course, float speed_mps) {
    FlatPoint waypoint = feelers_waypoint(road, bots->waypoint_s * speed_mps);
    float error = maths_atan2(waypoint.right - across_m, waypoint.ahead) - course;
    return bots->waypoint_weight * 2.0f * error / bots->waypoint_s;
}

/* It feels from beside itself by its lane's offset, and so centres on the lane. */
static float steer_along(const HoverWorld *world, const Craft *craft, float lane_m) {
    const BotTuning *bots = &world->tuning->bots;
    float speed_mps = max_float(vec3_length(craft->body.velocity), LOOKING_SPEED_MIN_MPS);
    float length_m = bots->feeler_s * speed_mps;
    RoadAhead road;
    feelers_unroll(world->track, &craft->place,
                   max_float(bots->feeler_s, bots->waypoint_s) * speed_mps + SECTION_M, &road);
    float room_m = craft->place.frame.width_m / 2.0f - 1.0f;
    float across_m = clamp_float(craft->place.across_m - lane_m, -room_m, room_m);
    /* Between where it points and where it is going, which differ in a slide. */
    Vec3 heading = vec3_step(craft->body.velocity, craft_forward(craft), speed_mps);
    float course = craft_bearing(craft, heading);
    float turn = turn_from_walls(bots, &road, across_m, course, length_m) +
                 turn_to_waypoint(bots, &road, across_m, course, speed_mps);
    return clamp_float(turn / craft_turn_rate(world, craft, 0.0f), -1.0f, 1.0f);
}

/* --- Speed --- */

/* The fastest from which it can still slow down for each corner ahead. */
static float safe_speed(const HoverWorld *world, const Craft *craft, float pace) {
    const Track *track = world->track;
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    float turn_radps = model->turn_radps * world->tuning->bots.corner_pace * pace;
    float turns[BRAKING_SECTIONS];
    float turn = 0.0f;
    float safe2 = CRAFT_SPEED_MAX_MPS * CRAFT_SPEED_MAX_MPS;
    for (int i = 0; i < BRAKING_SECTIONS; i++) {
        turns[i] = track->sections[(craft->place.arc / 2 + i) % track->section_count].turn;
        turn += turns[i] - (i >= CORNER_SECTIONS ? turns[i - CORNER_SECTIONS] : 0.0f);
        float corner_mps = turn_radps * CORNER_SECTIONS * SECTION_M / (fabsf(turn) + VEC3_TINY);
        float before_m = SECTION_M * (float)max_int(i - CORNER_SECTIONS, 0);
        safe2 = min_float(safe2, corner_mps * corner_mps + model->brake_mps2 * before_m);
    }
    return sqrtf(safe2);
}

static void work_pedals(Controls *controls, float speed_mps, float wanted_mps) {
    float excess = (speed_mps - wanted_mps) / PEDAL_TRAVEL_MPS;
    controls->throttle = clamp_float(1.0f - excess, 0.0f, 1.0f);
    controls->brake = clamp_float(excess - 1.0f, 0.0f, 1.0f);
}

/* `pace` is the share of the craft's speed to use, on straights and in corners. */
static Controls follow_road(const HoverWorld *world, const Craft *craft, float lane_m, float pace) {
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    Vec3 forward = craft_forward(craft);
    float speed_mps = vec3_dot(craft->body.velocity, forward);
    float bearing = craft_bearing(craft, forward);
    Controls controls = {0};
    if (fabsf(bearing) > LOST_BEARING_RAD) {
        controls.steer = bearing > 0.0f ? -1.0f : 1.0f;
        work_pedals(&controls, speed_mps, LOST_SPEED_MPS);
    } else {
        controls.steer = steer_along(world, craft, lane_m);
        float straight_mps = pace < 1.0f ? model->top_speed_mps * pace : CRAFT_SPEED_MAX_MPS;
        work_pedals(&controls, speed_mps, min_float(safe_speed(world, craft, pace), straight_mps));
    }
    return controls;
}

Controls pilot_cruise(const HoverWorld *world, const Craft *craft) {
    return follow_road(world, craft, 0.0f, CRUISE_PACE);
}

/* --- Choosing a line --- */

/* From -1 to 1, slowly, and differently for each seat and seed. */
static float wander(const Sim *sim, int seat) {
    Random random = random_seeded(sim->rules.seed, (uint64_t)seat);
    float phase = random_between(&random, 0.0f, TAU);
    float rate_hz = random_between(&random, WANDER_HZ_MIN, WANDER_HZ_MAX);
    return maths_sin(phase + TAU * rate_hz * (float)sim->tick * TICK_S);
}

/* The steering that the road a little way ahead will take, from -1 to 1. */
static float coming_bend(const HoverWorld *world, const Craft *craft) {
    const Track *track = world->track;
    float speed_mps = vec3_length(craft->body.velocity);
    int ahead = (int)(world->tuning->bots.apex_s * speed_mps / SECTION_M);
    const Section *section =
        &track->sections[(craft->place.arc / 2 + ahead) % track->section_count];
    float turn_radps = speed_mps * section->turn / section->length_m;
    return clamp_float(turn_radps / craft_turn_rate(world, craft, 0.0f), -1.0f, 1.0f);
}

static float closing_speed(const Craft *craft, const Craft *rival) {
    return max_float(vec3_dot(craft->body.velocity, craft->place.frame.forward) -
                         vec3_dot(rival->body.velocity, rival->place.frame.forward),
                     0.0f);
}

/* The nearest craft that it is beside or about to catch, or NULL. */
static const Craft *craft_to_pass(const Sim *sim, int seat) {
    const HoverWorld *world = sim->world;
    const Racer *racers = ((const Race *)sim->state)->racers;
    const Craft *craft = &racers[seat].craft;
    const SplineFrame *road = &craft->place.frame;
    const Craft *nearest = NULL;
    float nearest_m = INFINITY;
    for (int other = 0; other < SEATS_MAX; other++) {
        const Craft *rival = &racers[other].craft;
        if (other == seat || !racers[other].on_track || racer_is_ghost(&racers[other])) {
            continue;
        }
        float gap_m = track_gap(world->track, road->along_m, rival->place.frame.along_m);
        float reach_m = PASSING_AHEAD_M + PASSING_AHEAD_S * closing_speed(craft, rival);
        if (gap_m > -PASSING_AHEAD_M / 2.0f && gap_m < reach_m && fabsf(gap_m) < nearest_m) {
            nearest = rival;
            nearest_m = fabsf(gap_m);
        }
    }
    return nearest;
}

static float choose_lane(const Sim *sim, int seat, float skill) {
    const BotTuning *bots = &((const HoverWorld *)sim->world)->tuning->bots;
    const Craft *craft = &((const Race *)sim->state)->racers[seat].craft;
    const SplinePlace *place = &craft->place;
    float room_m = place->frame.width_m / 2.0f - WALL_MARGIN_M;
    float drift = bots->novice_wander * lerp(1.0f, WANDER_LEAST, skill);
    float apex = skill * bots->apex_pull * coming_bend(sim->world, craft);
    float lane_m = room_m * (apex + drift * wander(sim, seat));
    const Craft *rival = craft_to_pass(sim, seat);
    if (rival && ((const HoverWorld *)sim->world)->game != HOVER_TRIAL) {
        float rival_m = rival->place.across_m;
        float berth_m = bots->passing_room_m + PASSING_ROOM_S * closing_speed(craft, rival);
        float side = place->across_m < rival_m ? -1.0f : 1.0f;
        if (side * rival_m + berth_m > room_m + WALL_MARGIN_M / 2.0f) {
            side = -side;
        }
        lane_m = side * max_float(side * lane_m, side * rival_m + berth_m);
    }
    return clamp_float(lane_m, -room_m, room_m);
}

/* --- Driving --- */

static Controls thread_obstacles(const Sim *sim, const Craft *craft, float wanted_m, float pace) {
    const SplinePlace *place = &craft->place;
    float line_m = arcade_clear_line(sim->world, craft, wanted_m, sim->tick);
    Controls controls = follow_road(sim->world, craft, line_m, pace);
    if (fabsf(craft_bearing(craft, craft_forward(craft))) < FACING_WALL_RAD) {
        float drift_m = THREADING_AHEAD_S * vec3_dot(craft->body.velocity, place->frame.right);
        float correction = THREADING_PER_M * (line_m - place->across_m - drift_m);
        controls.steer = clamp_float(controls.steer + correction, -1.0f, 1.0f);
    }
    return controls;
}

static bool faces_wall(const HoverWorld *world, const Craft *craft, float bearing) {
    float gap_m = craft->place.frame.width_m / 2.0f - fabsf(craft->place.across_m);
    bool toward = bearing * craft->place.across_m > 0.0f && fabsf(bearing) > FACING_WALL_RAD &&
                  fabsf(bearing) < PI - FACING_WALL_RAD;
    return toward && gap_m < hover_craft_tuning(world->tuning, craft->model)->length_m;
}

static bool should_reverse(const HoverWorld *world, const Craft *craft, float bearing,
                           PilotMemory *memory) {
    bool stuck =
        vec3_length(craft->body.velocity) < STUCK_SPEED_MPS && faces_wall(world, craft, bearing);
    memory->stuck_ticks = stuck ? memory->stuck_ticks + 1 : 0;
    memory->reversing_ticks = memory->stuck_ticks >= STUCK_TICKS
                                  ? REVERSING_TICKS
                                  : max_int(memory->reversing_ticks - 1, 0);
    return memory->reversing_ticks > 0 && fabsf(bearing) > FACING_WALL_RAD;
}

static int16_t input_value(float share) {
    return (int16_t)round_within(share * HOVER_INPUT_FULL, -HOVER_INPUT_FULL, HOVER_INPUT_FULL);
}

void pilot_drive(const Sim *sim, int seat, float skill, void *memory, Input *input) {
    const HoverWorld *world = sim->world;
    const Racer *racer = &((const Race *)sim->state)->racers[seat];
    const Craft *craft = &racer->craft;
    PilotMemory *pilot = memory;
    if (!racer->on_track || racer->finished) {
        return;
    }
    float bearing = craft_bearing(craft, craft_forward(craft));
    Controls controls = {.steer = bearing > 0.0f ? -1.0f : 1.0f, .brake = 1.0f};
    if (!should_reverse(world, craft, bearing, pilot)) {
        pilot->lane_m = sim->tick < GO_TICK ? craft->place.across_m
                                            : approach(pilot->lane_m, choose_lane(sim, seat, skill),
                                                       LANE_CHANGE_MPS * TICK_S);
        float pace = lerp(world->tuning->bots.novice_pace, 1.0f, skill);
        controls = world->game == HOVER_ARCADE ? thread_obstacles(sim, craft, pilot->lane_m, pace)
                                               : follow_road(world, craft, pilot->lane_m, pace);
    }
    input->values[HOVER_INPUT_STEER] = input_value(controls.steer);
    input->values[HOVER_INPUT_THROTTLE] = input_value(controls.throttle);
    input->values[HOVER_INPUT_BRAKE] = input_value(controls.brake);
}
