#include "shared/modes/hover/arcade.h"

/* A barrier is a sheet of light. It takes speed rather than stopping a craft dead, so that nobody
 * has to reverse. */
static const float BARRIER_SPEED_KEPT = 0.45f;
/* Running into a car's end throws a craft aside, so that a held throttle gets past. */
static const float GLANCE_MPS = 14.0f;
static const float CAR_BOUNCE = 0.15f;
/* Wing tips are forgiven. */
static const float HULL_SHARE = 0.8f;
static const float TOUCHING_RANGE_M = 16.0f;

enum { LINES = 21 };
static const float LOOKING_AHEAD_S = 2.2f;
static const float CLOSING_MIN_MPS = 5.0f;
static const float BERTH_M = 2.4f;
static const float LINE_WALL_MARGIN_M = 2.8f;
static const float SIDESTEP_MPS = 7.0f;
/* Against a certain crash a second away, which costs about 1. */
static const float DETOUR_COST_PER_M = 0.004f;
static const float SIDESTEP_COST_PER_M = 0.008f;
static const float URGENCY_S = 0.3f;

/* --- Crashes --- */

/* How far a craft on that line is from touching the obstacle's side; negative if it would hit. */
static float clearance(const CraftTuning *model, const Obstacle *obstacle, float road_width_m,
                       float across_m) {
    return fabsf(across_m - obstacle_across(obstacle, road_width_m)) -
           (obstacle_width(obstacle, road_width_m) + HULL_SHARE * model->width_m) / 2.0f;
}

static float meet_barrier(Craft *craft, float ahead_m, float moved_m) {
    bool crossed = (ahead_m > 0.0f) != (ahead_m + moved_m > 0.0f);
    if (!crossed) {
        return 0.0f;
    }
    float speed_mps = vec3_length(craft->body.velocity);
    craft->body.velocity = vec3_scale(craft->body.velocity, BARRIER_SPEED_KEPT);
    return speed_mps;
}

/* The car gives no ground: the craft leaves it by the shorter way, past its end or its side. */
static float meet_car(const CraftTuning *model, Craft *craft, Sighting car, float side_depth_m) {
    const SplineFrame *road = &craft->place.frame;
    Body *body = &craft->body;
    float end_depth_m = (CAR_LENGTH_M + model->length_m) / 2.0f - fabsf(car.ahead_m);
    if (end_depth_m <= 0.0f) {
        return 0.0f;
    }
    bool on_its_left = craft->place.across_m < obstacle_across(car.obstacle, road->width_m);
    Vec3 aside = vec3_scale(road->right, on_its_left ? -1.0f : 1.0f);
    bool end_on = end_depth_m < side_depth_m;
    Vec3 away = end_on ? vec3_scale(road->forward, car.ahead_m > 0.0f ? -1.0f : 1.0f) : aside;
    Vec3 relative = vec3_step(body->velocity, road->forward, -car.obstacle->speed_mps);
    float impact_mps = max_float(-vec3_dot(relative, away), 0.0f);
    body->position = vec3_step(body->position, away, min_float(end_depth_m, side_depth_m));
    body->velocity = vec3_step(body->velocity, away, (1.0f + CAR_BOUNCE) * impact_mps);
    if (end_on) {
        float lacking_mps = max_float(GLANCE_MPS - vec3_dot(body->velocity, aside), 0.0f);
        body->velocity = vec3_step(body->velocity, aside, lacking_mps);
    }
    return max_float(impact_mps, VEC3_TINY);
}

Crash arcade_collide(const HoverWorld *world, Craft *craft, float from_m, uint32_t tick) {
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    const SplinePlace *place = &craft->place;
    if (fabsf(place->height_m) > OBSTACLE_HEIGHT_M) {
        return (Crash){0};
    }
    Sighting near[OBSTACLES_NEAR_MAX];
    int count = obstacles_near(&world->obstacles, world->track, tick, place->frame.along_m,
                               TOUCHING_RANGE_M, TOUCHING_RANGE_M, near);
    for (int i = 0; i < count; i++) {
        const Obstacle *obstacle = near[i].obstacle;
        float depth_m = -clearance(model, obstacle, place->frame.width_m, place->across_m);
        if (depth_m <= 0.0f) {
            continue;
        }
        float moved_m = track_gap(world->track, from_m, place->frame.along_m);
        float speed_mps = obstacle->kind == OBSTACLE_CAR
                              ? meet_car(model, craft, near[i], depth_m)
                              : meet_barrier(craft, near[i].ahead_m, moved_m);
        if (speed_mps > 0.0f) {
            craft_settle(world, craft);
            return (Crash){obstacle->kind, speed_mps};
        }
    }
    return (Crash){0};
}

/* --- Keeping clear --- */

/* The risk from one obstacle in making for a line, judged by where the craft will have got to. */
static float danger(const CraftTuning *model, const Craft *craft, Sighting seen, float line_m) {
    const SplinePlace *place = &craft->place;
    float closing_mps =
        vec3_dot(craft->body.velocity, place->frame.forward) - seen.obstacle->speed_mps;
    float time_s =
        max_float(seen.ahead_m - CAR_LENGTH_M, 0.0f) / max_float(closing_mps, CLOSING_MIN_MPS);
    if (time_s > LOOKING_AHEAD_S) {
        return 0.0f;
    }
    float then_m = approach(place->across_m, line_m, SIDESTEP_MPS * (time_s + URGENCY_S));
    float room_m = clearance(model, seen.obstacle, place->frame.width_m, then_m);
    float intrusion = max_float(1.0f - room_m / BERTH_M, 0.0f);
    return intrusion / (time_s + URGENCY_S);
}

float arcade_clear_line(const HoverWorld *world, const Craft *craft, float wanted_m,
                        uint32_t tick) {
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    const SplinePlace *place = &craft->place;
    Sighting near[OBSTACLES_NEAR_MAX];
    int count = obstacles_near(&world->obstacles, world->track, tick, place->frame.along_m,
                               CAR_LENGTH_M, LOOKING_AHEAD_S * model->top_speed_mps, near);
    float room_m = place->frame.width_m / 2.0f - LINE_WALL_MARGIN_M;
    float best_m = wanted_m;
    float least = INFINITY;
    for (int line = 0; line < LINES; line++) {
        float line_m = lerp(-room_m, room_m, (float)line / (LINES - 1));
        float cost = DETOUR_COST_PER_M * fabsf(line_m - wanted_m) +
                     SIDESTEP_COST_PER_M * fabsf(line_m - place->across_m);
        for (int i = 0; i < count; i++) {
            cost += danger(model, craft, near[i], line_m);
        }
        if (cost < least) {
            least = cost;
            best_m = line_m;
        }
    }
    return best_m;
}
