#include "shared/modes/hover/entities.h"

#include "shared/modes/hover/race.h"

/* --- The fields --- */

enum {
    STEPS_PER_M = 128,
    STEPS_PER_MPS = 8,
    CLIMB_STEPS_PER_MPS = 2,
    YAW_STEPS = 4096, /* to a full turn */
    TILT_STEPS = 1024,
    STEER_STEPS = 32,
    PEDAL_STEPS = 7,
    DISTANCE_MAX = 1 << 27, /* further than anything goes in the longest game */
    OFFSET_MAX = 1024 * STEPS_PER_M,
    SPEED_MAX = 256 * STEPS_PER_MPS,
    CLIMB_MAX = 256 * CLIMB_STEPS_PER_MPS,
};

enum { STATE_AIRBORNE = 1, STATE_GHOST = 2, STATE_LEFT_WALL = 4, STATE_RIGHT_WALL = 8 };
enum { STATE_MAX = 15 };

enum {
    MOTION_DISTANCE,
    MOTION_ACROSS,
    MOTION_HEIGHT,
    MOTION_YAW,
    MOTION_PITCH,
    MOTION_ROLL,
    MOTION_SPEED,
    MOTION_DRIFT,
    MOTION_CLIMB,
    MOTION_STEER,
    MOTION_THROTTLE,
    MOTION_BRAKE,
    MOTION_STATE,
    MOTION_COUNT,
};

static const Field motion_fields[MOTION_COUNT] = {
    [MOTION_DISTANCE] = {"distance", -DISTANCE_MAX, DISTANCE_MAX, BLEND_LINEAR, 12},
    [MOTION_ACROSS] = {"across", -OFFSET_MAX, OFFSET_MAX, BLEND_LINEAR, 6},
    [MOTION_HEIGHT] = {"height", -OFFSET_MAX, OFFSET_MAX, BLEND_LINEAR, 3},
    [MOTION_YAW] = {"yaw", -YAW_STEPS / 2, YAW_STEPS / 2 - 1, BLEND_WRAP, 4},
    [MOTION_PITCH] = {"pitch", -TILT_STEPS / 4, TILT_STEPS / 4, BLEND_LINEAR, 1},
    [MOTION_ROLL] = {"roll", -TILT_STEPS / 2, TILT_STEPS / 2 - 1, BLEND_WRAP, 1},
    [MOTION_SPEED] = {"speed", -SPEED_MAX, SPEED_MAX, BLEND_LINEAR, 2},
    [MOTION_DRIFT] = {"drift", -SPEED_MAX, SPEED_MAX, BLEND_LINEAR, 3},
    [MOTION_CLIMB] = {"climb", -CLIMB_MAX, CLIMB_MAX, BLEND_LINEAR, 1},
    [MOTION_STEER] = {"steer", -STEER_STEPS, STEER_STEPS, BLEND_LINEAR, 2},
    [MOTION_THROTTLE] = {"throttle", 0, PEDAL_STEPS, BLEND_LINEAR, 1},
    [MOTION_BRAKE] = {"brake", 0, PEDAL_STEPS, BLEND_LINEAR, 1},
    [MOTION_STATE] = {"state", 0, STATE_MAX, BLEND_STEP, 2},
};

enum {
    STANDING_MODEL,
    STANDING_PLACE,
    STANDING_CHECKPOINTS,
    STANDING_RESPAWNS,
    STANDING_FINISHED,
    STANDING_LAP_START,
    STANDING_LAST_LAP,
    STANDING_BEST_LAP,
    STANDING_COUNT,
};

static const Field standing_fields[STANDING_COUNT] = {
    [STANDING_MODEL] = {"model", 0, CRAFT_MODEL_COUNT - 1, BLEND_STEP, 1},
    [STANDING_PLACE] = {"place", 1, SEATS_MAX, BLEND_STEP, 1},
    [STANDING_CHECKPOINTS] = {"checkpoints", 0, (LAPS_MAX * TRACK_CHECKPOINTS_MAX), BLEND_STEP, 2},
    [STANDING_RESPAWNS] = {"respawns", 0, GAME_TICKS_MAX, BLEND_STEP, 2},
    [STANDING_FINISHED] = {"finished", 0, 1, BLEND_STEP, 2},
    [STANDING_LAP_START] = {"lap_start_ms", 0, RACE_TIME_MAX_MS, BLEND_STEP, 16},
    [STANDING_LAST_LAP] = {"last_lap_ms", 0, RACE_TIME_MAX_MS, BLEND_STEP, 12},
    [STANDING_BEST_LAP] = {"best_lap_ms", 0, RACE_TIME_MAX_MS, BLEND_STEP, 12},
};

enum { EXACT_ARC, EXACT_AIRBORNE_TICKS, EXACT_SHIELD_TICKS, EXACT_BODY };

static const Field exact_fields[EXACT_BODY + BODY_VALUE_COUNT] = {
    [EXACT_ARC] = {"arc", 0, 2 * TRACK_SECTIONS_MAX - 1, BLEND_STEP, 4},
    [EXACT_AIRBORNE_TICKS] = {"airborne_ticks", 0, GAME_TICKS_MAX, BLEND_STEP, 4},
    [EXACT_SHIELD_TICKS] = {"shield_ticks", 0, GAME_TICKS_MAX, BLEND_STEP, 4},
    BODY_VALUES(BODY_FIELD)};

const EntityKind hover_kinds[HOVER_KIND_COUNT] = {
    [HOVER_KIND_CRAFT] = {"craft", motion_fields, COUNT_OF(motion_fields), SENT_TO_ALL},
    [HOVER_KIND_STANDING] = {"standing", standing_fields, COUNT_OF(standing_fields), SENT_TO_ALL},
    [HOVER_KIND_EXACT] = {"exact", exact_fields, COUNT_OF(exact_fields), SENT_TO_OWNER},
};

/* --- From a race --- */

static int32_t steps(float value, float steps_per_unit) {
    return round_within(value * steps_per_unit, -DISTANCE_MAX, DISTANCE_MAX);
}

static void capture_attitude(const Craft *craft, int32_t *motion) {
    const SplineFrame *road = &craft->place.frame;
    Vec3 forward = craft_forward(craft);
    float right_rise = vec3_dot(quat_rotate(craft->body.rotation, VEC3_RIGHT), road->up);
    float up_rise = vec3_dot(quat_rotate(craft->body.rotation, VEC3_UP), road->up);
    motion[MOTION_YAW] = steps(craft_bearing(craft, forward), YAW_STEPS / TAU);
    motion[MOTION_PITCH] = steps(maths_asin(vec3_dot(forward, road->up)), TILT_STEPS / TAU);
    motion[MOTION_ROLL] = steps(maths_atan2(-right_rise, up_rise), TILT_STEPS / TAU);
}

static void capture_motion(const Track *track, const Racer *racer, int32_t *motion) {
    const Craft *craft = &racer->craft;
    const SplineFrame *road = &craft->place.frame;
    Vec3 velocity = craft->body.velocity;
    motion[MOTION_DISTANCE] = (int32_t)floor(racer_distance(track, racer) * STEPS_PER_M + 0.5);
    motion[MOTION_ACROSS] = steps(craft->place.across_m, STEPS_PER_M);
    motion[MOTION_HEIGHT] = steps(craft->place.height_m, STEPS_PER_M);
    capture_attitude(craft, motion);
    motion[MOTION_SPEED] = steps(vec3_dot(velocity, road->forward), STEPS_PER_MPS);
    motion[MOTION_DRIFT] = steps(vec3_dot(velocity, road->right), STEPS_PER_MPS);
    motion[MOTION_CLIMB] = steps(vec3_dot(velocity, road->up), CLIMB_STEPS_PER_MPS);
    motion[MOTION_STEER] = steps(craft->body.steer, STEER_STEPS);
    motion[MOTION_THROTTLE] = steps(craft->controls.throttle, PEDAL_STEPS);
    motion[MOTION_BRAKE] = steps(craft->controls.brake, PEDAL_STEPS);
    motion[MOTION_STATE] = (craft->airborne_ticks > 0 ? STATE_AIRBORNE : 0) |
                           (racer_is_ghost(racer) ? STATE_GHOST : 0) |
                           (craft->scraping < 0 ? STATE_LEFT_WALL : 0) |
                           (craft->scraping > 0 ? STATE_RIGHT_WALL : 0);
}

static void capture_standing(const Racer *racer, int place, int32_t *standing) {
    standing[STANDING_MODEL] = (int32_t)racer->craft.model;
    standing[STANDING_PLACE] = place;
    standing[STANDING_CHECKPOINTS] = racer->checkpoints;
    standing[STANDING_RESPAWNS] = racer->respawns;
    standing[STANDING_FINISHED] = racer->finished;
    standing[STANDING_LAP_START] = racer->lap_start_ms;
    standing[STANDING_LAST_LAP] = racer->last_lap_ms;
    standing[STANDING_BEST_LAP] = racer->best_lap_ms;
}

static void capture_exact(const Racer *racer, int32_t *exact) {
    exact[EXACT_ARC] = racer->craft.place.arc;
    exact[EXACT_AIRBORNE_TICKS] = racer->craft.airborne_ticks;
    exact[EXACT_SHIELD_TICKS] = racer->shield_ticks;
    body_pack(&racer->craft.body, exact + EXACT_BODY);
}

void entities_capture(const Sim *sim, Frame *frame) {
    const HoverWorld *world = sim->world;
    const Race *race = sim->state;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Racer *racer = &race->racers[seat];
        if (racer->on_track) {
            uint32_t jumps = (uint32_t)racer->respawns;
            capture_motion(world->track, racer, frame_put(frame, HOVER_KIND_CRAFT, seat, jumps));
            capture_standing(racer, laps_place(sim, seat),
                             frame_put(frame, HOVER_KIND_STANDING, seat, 0));
            capture_exact(racer, frame_put(frame, HOVER_KIND_EXACT, seat, 0));
        }
    }
}

/* --- To a view --- */

/* Slower than this, a craft that faces backwards is turning round, not going the wrong way. */
static const float WRONG_WAY_MPS = 5.0f;

static float units(double value, float steps_per_unit) {
    return (float)value / steps_per_unit;
}

static Quat rotation_of(const SplineFrame *road, const double *motion) {
    Quat yaw = quat_about(VEC3_UP, -units(motion[MOTION_YAW], YAW_STEPS / TAU));
    Quat pitch = quat_about(VEC3_RIGHT, units(motion[MOTION_PITCH], TILT_STEPS / TAU));
    Quat roll = quat_about(VEC3_FORWARD, units(motion[MOTION_ROLL], TILT_STEPS / TAU));
    Quat attitude = quat_multiply(yaw, quat_multiply(pitch, roll));
    return quat_multiply(quat_look(road->forward, road->up), attitude);
}

static void view_motion(const Track *track, const double *motion, HoverCraftView *craft) {
    craft->distance_m = motion[MOTION_DISTANCE] / STEPS_PER_M;
    craft->across_m = units(motion[MOTION_ACROSS], STEPS_PER_M);
    craft->height_m = units(motion[MOTION_HEIGHT], STEPS_PER_M);
    double along_m =
        craft->distance_m - track->length_m * floor(craft->distance_m / track->length_m);
    craft->road = spline_frame(track->spline, 0.0f, (float)along_m);
    const SplineFrame *road = &craft->road;
    Vec3 on_road = vec3_step(road->position, road->right, craft->across_m);
    craft->position = vec3_step(on_road, road->up, craft->height_m);
    craft->rotation = rotation_of(road, motion);

    float ahead_mps = units(motion[MOTION_SPEED], STEPS_PER_MPS);
    Vec3 velocity = vec3_scale(road->forward, ahead_mps);
    velocity = vec3_step(velocity, road->right, units(motion[MOTION_DRIFT], STEPS_PER_MPS));
    velocity = vec3_step(velocity, road->up, units(motion[MOTION_CLIMB], CLIMB_STEPS_PER_MPS));
    craft->velocity = velocity;
    craft->speed_mps = vec3_length(velocity);
    craft->wrong_way = ahead_mps < -WRONG_WAY_MPS && fabs(motion[MOTION_YAW]) > YAW_STEPS / 4.0;

    craft->steer = clamp_float(units(motion[MOTION_STEER], STEER_STEPS), -1.0f, 1.0f);
    craft->throttle = clamp_float(units(motion[MOTION_THROTTLE], PEDAL_STEPS), 0.0f, 1.0f);
    craft->brake = clamp_float(units(motion[MOTION_BRAKE], PEDAL_STEPS), 0.0f, 1.0f);
    int32_t state = round_within((float)motion[MOTION_STATE], 0, STATE_MAX);
    craft->airborne = (state & STATE_AIRBORNE) != 0;
    craft->ghost = (state & STATE_GHOST) != 0;
    craft->scraping = ((state & STATE_RIGHT_WALL) != 0) - ((state & STATE_LEFT_WALL) != 0);
}

static int32_t standing_value(const double *standing, int field) {
    return field_bound(&standing_fields[field], (int64_t)standing[field]);
}

bool hover_craft_in_scene(const HoverWorld *world, const Scene *scene, int seat,
                          HoverCraftView *craft) {
    const double *motion = scene_get(scene, HOVER_KIND_CRAFT, seat);
    const double *standing = scene_get(scene, HOVER_KIND_STANDING, seat);
    if (!motion || !standing) {
        return false;
    }
    bool finished = standing_value(standing, STANDING_FINISHED) != 0;
    int32_t lap_start_ms = standing_value(standing, STANDING_LAP_START);
    *craft = (HoverCraftView){
        .model = (CraftModel)standing_value(standing, STANDING_MODEL),
        .laps_done =
            standing_value(standing, STANDING_CHECKPOINTS) / world->track->checkpoint_count,
        .place = standing_value(standing, STANDING_PLACE),
        .respawns = standing_value(standing, STANDING_RESPAWNS),
        .finished = finished,
        .lap_start_ms = lap_start_ms,
        .finish_ms = finished ? lap_start_ms : 0,
        .last_lap_ms = standing_value(standing, STANDING_LAST_LAP),
        .best_lap_ms = standing_value(standing, STANDING_BEST_LAP),
    };
    view_motion(world->track, motion, craft);
    return true;
}

/* --- To a client's own race --- */

/* A rival's shield is taken to last as long as any prediction. */
enum { GUESSED_SHIELD_TICKS = TICK_HZ };
/* Rivals nearer than the first are drawn as predicted, and beyond the second as interpolated. */
static const float FORESIGHT_FULL_M = 40.0f;
static const float FORESIGHT_NONE_M = 200.0f;

/* What is not sent follows from the road and the steering. */
static void adopt_approximately(const HoverWorld *world, const HoverCraftView *view, Racer *racer) {
    const Spline *spline = world->track->spline;
    Craft *craft = &racer->craft;
    craft->place = spline_follow(spline, view->position, spline_arc_at(spline, view->road.along_m));
    Vec3 down = vec3_scale(craft->place.frame.normal, -1.0f);
    craft->body = (Body){.position = view->position,
                         .velocity = view->velocity,
                         .rotation = view->rotation,
                         .down = down,
                         .steer = view->steer};
    Vec3 turning = vec3_scale(down, view->steer * craft_turn_rate(world, craft, view->brake));
    float pitching = view->road.dip_per_m * vec3_dot(view->velocity, view->road.forward);
    craft->body.spin = vec3_step(turning, view->road.right, pitching);
    craft->airborne_ticks = view->airborne;
    racer->shield_ticks = view->ghost ? GUESSED_SHIELD_TICKS : 0;
}

static void adopt_exactly(const Track *track, const int32_t *exact, Racer *racer) {
    Craft *craft = &racer->craft;
    craft->body = body_unpack(exact + EXACT_BODY);
    craft->place = spline_follow(track->spline, craft->body.position, exact[EXACT_ARC]);
    craft->airborne_ticks = exact[EXACT_AIRBORNE_TICKS];
    racer->shield_ticks = exact[EXACT_SHIELD_TICKS];
}

static void adopt_standing(const int32_t *standing, Racer *racer) {
    racer->craft.model = (CraftModel)standing[STANDING_MODEL];
    racer->checkpoints = standing[STANDING_CHECKPOINTS];
    racer->respawns = standing[STANDING_RESPAWNS];
    racer->finished = standing[STANDING_FINISHED] != 0;
    racer->lap_start_ms = standing[STANDING_LAP_START];
    racer->last_lap_ms = standing[STANDING_LAST_LAP];
    racer->best_lap_ms = standing[STANDING_BEST_LAP];
}

static void adopt_racer(const HoverWorld *world, const int32_t *motion, const int32_t *exact,
                        Racer *racer) {
    double values[MOTION_COUNT];
    for (int i = 0; i < MOTION_COUNT; i++) {
        values[i] = motion[i];
    }
    HoverCraftView view = {0};
    view_motion(world->track, values, &view);
    racer->craft.controls = (Controls){view.steer, view.throttle, view.brake};
    racer->craft.scraping = view.scraping;
    if (exact) {
        adopt_exactly(world->track, exact, racer);
    } else {
        adopt_approximately(world, &view, racer);
    }
    racer_count_circuits(world->track, racer, view.distance_m);
}

void entities_adopt(Sim *sim, const Frame *frame, SeatMask own) {
    Race *race = sim->state;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const int32_t *motion = frame_get(frame, HOVER_KIND_CRAFT, seat);
        const int32_t *standing = frame_get(frame, HOVER_KIND_STANDING, seat);
        const int32_t *exact = seat_in(own, seat) ? frame_get(frame, HOVER_KIND_EXACT, seat) : NULL;
        Racer *racer = &race->racers[seat];
        *racer = (Racer){.played = motion && standing, .on_track = motion && standing};
        if (motion && standing) {
            adopt_standing(standing, racer);
            adopt_racer(sim->world, motion, exact, racer);
        }
    }
}

/* Laps, places and times are only ever the server's word. */
float entities_foresight(const Sim *sim, SeatMask own, int kind, int index) {
    const Racer *racers = ((const Race *)sim->state)->racers;
    if (kind != HOVER_KIND_CRAFT || !racers[index].on_track) {
        return 0.0f;
    }
    float nearest_m = FORESIGHT_NONE_M;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(own, seat) && racers[seat].on_track) {
            Vec3 position = racers[seat].craft.body.position;
            nearest_m =
                min_float(nearest_m, vec3_distance(position, racers[index].craft.body.position));
        }
    }
    return 1.0f - smoothstep(FORESIGHT_FULL_M, FORESIGHT_NONE_M, nearest_m);
}
