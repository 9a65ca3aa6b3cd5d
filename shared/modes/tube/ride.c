#include "shared/modes/tube/ride.h"

#include "shared/modes/tube/buoyancy.h"
#include "shared/modes/tube/hazards.h"

static const float GRAVITY_MPS2 = 9.81f;
/* The sine of the slope at which the current's push is at its least or its most. */
static const float STEEPEST = 0.45f;
static const float SWING_MAX_OF_STEER = 0.3f;
/* In the air, steering chooses where to land, within this of the middle. */
static const float AIR_REACH_M = 3.0f;
static const float AIR_STEER_PER_S = 2.2f;
/* An ended run brakes to a stop, though never in mid-air. */
static const float BRAKE_MPS2 = 14.0f;
/* A knock at this speed squashes a tube as far as it goes. A gentler one than the next is a rub. */
static const float HARD_KNOCK_MPS = 9.0f;
static const float RUB_MPS = 1.5f;
static const float SQUASH_FADE_PER_S = 2.2f;
/* A slow tube turns to face a little into its steering, so that its rider mostly looks ahead. */
static const float FACING_PER_S2 = 5.0f;
static const float FACING_STEER = 0.6f;
/* The most that a tube is moved out of something in one tick. */
static const float SHOVE_M = 0.2f;
/* Tubes that touch push as though one led by at least this. */
static const float LEAST_LEAD_M = 0.4f;

void ride_report(const Ride *ride, TubeEvent kind, float speed_mps) {
    events_add(ride->events,
               (Event){.kind = (int32_t)kind,
                       .values = {ride->seat, round_within(speed_mps, 0, UINT8_MAX)}});
}

/* `side` is where the blow came from: -1 for the left, 1 for the right. */
static void knock(const Ride *ride, TubeEvent kind, float side, float speed_mps) {
    TubeBody *body = &ride->rider->body;
    if (speed_mps > RUB_MPS) {
        body->spin_per_s -= side * speed_mps * ride->world->tuning->knocks.spin_per_mps;
        body->squash = max_float(body->squash, min_float(speed_mps / HARD_KNOCK_MPS, 1.0f));
        ride_report(ride, kind, speed_mps);
    }
}

/* --- Moving --- */

float ride_swing_mps2(const TubeMotionTuning *tuning, const SplineFrame *frame, float speed_mps) {
    float pull = -frame->bend_per_m * speed_mps * speed_mps - GRAVITY_MPS2 * frame->right.y;
    float most = SWING_MAX_OF_STEER * tuning->steer_mps2;
    return clamp_float(tuning->swing * pull, -most, most);
}

static float next_speed(const Ride *ride, const SplineFrame *frame) {
    const TubeTuning *tuning = ride->world->tuning;
    const TubeMotionTuning *motion = &tuning->motion;
    const TubeBody *body = &ride->rider->body;
    if (ride->rider->ended) {
        return approach(body->speed_mps, 0.0f, BRAKE_MPS2 * TICK_S);
    }
    float downward = clamp_float(-frame->forward.y / STEEPEST, -1.0f, 1.0f);
    float push = lerp(motion->uphill_mps2, motion->downhill_mps2, (downward + 1.0f) / 2.0f);
    float drag = lerp(motion->first_drag_per_m, motion->last_drag_per_m,
                      tube_kit_difficulty(ride->world->kit, body->distance_m));
    drag *= 1.0f + tuning->air.soft_drag * (1.0f - body->air);
    float speed_mps = body->speed_mps + (push - drag * body->speed_mps * body->speed_mps) * TICK_S;
    return clamp_float(speed_mps, motion->slowest_mps, motion->fastest_mps);
}

static void slide(const Ride *ride, const SplineFrame *frame) {
    const TubeMotionTuning *motion = &ride->world->tuning->motion;
    TubeBody *body = &ride->rider->body;
    float sideways = body->steer * motion->steer_mps2 - body->drift_mps * motion->side_drag_per_s +
                     ride_swing_mps2(motion, frame, body->speed_mps);
    body->drift_mps += sideways * TICK_S;
    body->speed_mps = next_speed(ride, frame);
}

static void fly(const Ride *ride) {
    TubeBody *body = &ride->rider->body;
    float off_m = body->steer * AIR_REACH_M - body->across_m;
    body->drift_mps +=
        AIR_STEER_PER_S * (AIR_STEER_PER_S * off_m - 2.0f * body->drift_mps) * TICK_S;
    body->speed_mps = max_float(body->speed_mps, ride->world->tuning->motion.slowest_mps);
}

static void turn(const Ride *ride) {
    TubeBody *body = &ride->rider->body;
    float facing = FACING_PER_S2 * maths_sin(-FACING_STEER * body->steer - body->spin);
    float drag = ride->world->tuning->knocks.spin_drag_per_s * body->spin_per_s;
    body->spin_per_s += (facing - drag) * TICK_S;
    body->spin += body->spin_per_s * TICK_S;
    body->squash = approach(body->squash, 0.0f, SQUASH_FADE_PER_S * TICK_S);
}

/* --- Hazards and air --- */

static void strike(const Ride *ride, const SlideHazard *hazard, float side) {
    const TubeTuning *tuning = ride->world->tuning;
    TubeBody *body = &ride->rider->body;
    body->speed_mps *= 1.0f - tuning->knocks.hazard_loss;
    body->drift_mps = -side * tuning->knocks.hazard_kick_mps;
    bool punctures = hazard->mine && !ride->rider->ended;
    knock(ride, punctures ? TUBE_EVENT_PUNCTURE : TUBE_EVENT_BUOY, side, HARD_KNOCK_MPS);
    if (punctures) {
        body->holes = min_int(body->holes + 1, TUBE_HOLES_MAX);
        body->air = max_float(body->air - tuning->air.puncture, 0.0f);
        ride->rider->punctures++;
    }
}

static void meet_hazards(const Ride *ride) {
    const SlideSection *section = &ride->rider->cursor.section;
    TubeBody *body = &ride->rider->body;
    float along_m = rider_along(ride->rider);
    int index = hazards_next_row(section, along_m);
    for (int i = 0; index < section->row_count && i < section->rows[index].count; i++) {
        const SlideHazard *hazard = &section->rows[index].hazards[i];
        float ahead_m = section->rows[index].along_m - along_m;
        float aside_m = hazard->across_m - body->across_m;
        float overlap_m = HAZARD_REACH_M - sqrtf(ahead_m * ahead_m + aside_m * aside_m);
        if (overlap_m <= 0.0f) {
            continue;
        }
        float side = aside_m < 0.0f ? -1.0f : 1.0f;
        body->across_m -= side * min_float(overlap_m, SHOVE_M);
        if (body->struck_row != index + 1) {
            body->struck_row = index + 1;
            strike(ride, hazard, side);
        }
    }
}

static void breathe(const Ride *ride) {
    const TubeAirTuning *air = &ride->world->tuning->air;
    TubeBody *body = &ride->rider->body;
    if (!ride->rider->ended && !tube_is_flat(body)) {
        float change = body->holes > 0 ? -air->leak_per_s * (float)body->holes : air->pump_per_s;
        body->air = clamp_float(body->air + change * TICK_S, 0.0f, 1.0f);
    }
}

/* Moves on, and deals with the marks that it passes. */
static void travel(const Ride *ride, float step_m) {
    TubeRider *rider = ride->rider;
    const SlideSection *section = &rider->cursor.section;
    float from_m = rider_along(rider);
    rider->body.distance_m += step_m;
    tube_body_round(&rider->body);
    float to_m = rider_along(rider);
    if (from_m <= section->lip_m && to_m > section->lip_m) {
        rider->body.struck_row = 0;
        if (!rider->ended && !tube_is_flat(&rider->body)) {
            rider->body.holes = 0;
            ride_report(ride, TUBE_EVENT_JUMP, rider->body.speed_mps);
        }
    }
    if (from_m < section->landing_m && to_m >= section->landing_m) {
        ride_report(ride, TUBE_EVENT_LANDING, rider->body.speed_mps);
    }
    cursor_seek(&rider->cursor, ride->world->kit, section_index_at(rider->body.distance_m));
}

void ride_advance(const Ride *ride) {
    const TubeWaterTuning *water = &ride->world->tuning->water;
    TubeBody *body = &ride->rider->body;
    SlideSpot spot = rider_spot(ride->world, ride->rider);
    bool airborne = spot.footing == OFF_FRONT;
    if (airborne) {
        tube_soar(body);
    } else {
        Swell swell = {waves_time_s(ride->tick + 1), water->wave_scale, spot.frame.width_m / 2.0f};
        tube_float(body, water, &swell, spot.frame.along_m + body->speed_mps * TICK_S);
    }
    turn(ride);
    if (ride->tick < GO_TICK) {
        return;
    }
    if (airborne) {
        fly(ride);
    } else {
        slide(ride, &spot.frame);
    }
    body->across_m += body->drift_mps * TICK_S;
    travel(ride, body->speed_mps * TICK_S);
    meet_hazards(ride);
    breathe(ride);
}

/* --- Other tubes, and the sides --- */

/* From `a` toward `b`. Tubes start level and are equally fast, so a square push would lock them
 * side by side, fighting for every gap. This one sends the leader, or else the inner, ahead. */
static Vec3 contact_normal(const TubeBody *a, const TubeBody *b, Vec3 apart) {
    bool b_leads = apart.z != 0.0f ? apart.z > 0.0f : fabsf(b->across_m) < fabsf(a->across_m);
    apart.z = (b_leads ? 1.0f : -1.0f) * max_float(fabsf(apart.z), LEAST_LEAD_M);
    return vec3_unit(apart, VEC3_RIGHT);
}

void ride_meet(const Ride *first, const Ride *second) {
    TubeBody *a = &first->rider->body;
    TubeBody *b = &second->rider->body;
    Vec3 apart = {b->across_m - a->across_m, 0.0f, (float)(b->distance_m - a->distance_m)};
    float overlap_m = 2.0f * TUBE_RADIUS_M - vec3_length(apart);
    if (overlap_m <= 0.0f) {
        return;
    }
    Vec3 normal = contact_normal(a, b, apart);
    float shove_m = min_float(overlap_m, SHOVE_M);
    a->across_m -= normal.x * shove_m / 2.0f;
    b->across_m += normal.x * shove_m / 2.0f;
    travel(normal.z > 0.0f ? second : first, fabsf(normal.z) * shove_m);

    float closing_mps =
        (a->drift_mps - b->drift_mps) * normal.x + (a->speed_mps - b->speed_mps) * normal.z;
    if (closing_mps > 0.0f) {
        float change_mps = closing_mps * (1.0f + first->world->tuning->knocks.bounce) / 2.0f;
        a->drift_mps -= change_mps * normal.x;
        a->speed_mps -= change_mps * normal.z;
        b->drift_mps += change_mps * normal.x;
        b->speed_mps += change_mps * normal.z;
        float side = normal.x < 0.0f ? -1.0f : 1.0f;
        knock(first, TUBE_EVENT_CONTACT, side, closing_mps);
        knock(second, TUBE_EVENT_CONTACT, -side, closing_mps);
    }
}

void ride_settle(const Ride *ride) {
    const TubeKnockTuning *knocks = &ride->world->tuning->knocks;
    TubeBody *body = &ride->rider->body;
    float side = body->across_m < 0.0f ? -1.0f : 1.0f;
    SlideSpot rim = section_query(ride->world->kit, &ride->rider->cursor.section,
                                  body->across_m + side * TUBE_RADIUS_M, rider_along(ride->rider));
    if (rim.footing == OFF_LEFT || rim.footing == OFF_RIGHT) {
        body->across_m = side * (rim.frame.width_m / 2.0f - TUBE_RADIUS_M);
        float into_mps = max_float(side * body->drift_mps, 0.0f);
        body->drift_mps -= side * into_mps * (1.0f + knocks->bounce);
        body->speed_mps -= into_mps * knocks->wall_loss_per_mps;
        knock(ride, TUBE_EVENT_WALL, side, into_mps);
    }
    tube_body_round(body);
}
