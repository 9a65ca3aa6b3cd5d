#include "shared/modes/hover/craft.h"

#include "shared/modes/hover/pads.h"

static const float NEWTONS_PER_KN = 1000.0f;
/* Self-correction lets go between these bearings, so that a craft can be turned round. */
static const float CORRECTION_FULL_RAD = 0.6f;
static const float CORRECTION_NONE_RAD = 1.5f;
/* Below this share of its top speed, a craft turns any way it is told. */
static const float FREE_TURN_PACE = 0.2f;

Craft craft_on_road(const HoverWorld *world, CraftModel model, float across_m, float along_m,
                    float speed_mps) {
    const Spline *spline = world->track->spline;
    SplineFrame road = spline_frame(spline, across_m, along_m);
    Body body = {
        .position = vec3_step(road.position, road.normal, world->tuning->pads.height_m),
        .velocity = vec3_scale(vec3_flatten(road.forward, road.normal), speed_mps),
        .rotation = quat_look(vec3_flatten(road.forward, road.normal), road.normal),
        .down = vec3_scale(road.normal, -1.0f),
    };
    Craft craft = {.model = model, .body = body_quantised(&body)};
    craft.place = spline_follow(spline, craft.body.position, spline_arc_at(spline, along_m));
    return craft;
}

static float share_of_top_speed(const CraftTuning *model, const Body *body) {
    return vec3_length(body->velocity) / model->top_speed_mps;
}

float craft_turn_rate(const HoverWorld *world, const Craft *craft, float brake) {
    const HandlingTuning *handling = &world->tuning->handling;
    const CraftTuning *model = hover_craft_tuning(world->tuning, craft->model);
    float slowness = max_float(1.0f - share_of_top_speed(model, &craft->body), 0.0f);
    return model->turn_radps *
           (1.0f + handling->slow_turn_boost * slowness + handling->brake_turn_boost * brake);
}

/* Winding on is gentle, so that a tap of a key is a nudge. Letting go is quick, so that the craft
 * stops turning where the player meant it to. */
static float eased_steer(const HandlingTuning *handling, const CraftTuning *model, float steer,
                         float wanted) {
    bool centring = (wanted - steer) * steer < 0.0f;
    float rate_per_s = model->turn_easing_per_s * (centring ? 1.0f + handling->centring_boost : 1);
    return lerp(steer, wanted, min_float(rate_per_s * TICK_S, 1.0f));
}

/* In the craft's own frame. Engines lose their push as the craft nears its top speed. */
static Push engine_push(const HandlingTuning *handling, const CraftTuning *model,
                        const Craft *craft) {
    float pace = vec3_dot(craft->body.velocity, craft_forward(craft)) > 0.0f
                     ? share_of_top_speed(model, &craft->body)
                     : 0.0f;
    float power = craft->controls.throttle * (1.0f - pace * pace) * NEWTONS_PER_KN / model->mass_kg;
    Push push = {0};
    for (int i = 0; i < model->engine_count; i++) {
        const EngineTuning *engine = &model->engines[i];
        float outside = -craft->body.steer * clamp_float(engine->x_m, -1.0f, 1.0f);
        float thrust = engine->thrust_kn * power * (1.0f + handling->engine_steering * outside);
        Vec3 force = vec3_scale(VEC3_FORWARD, thrust);
        Vec3 arm = {engine->x_m, engine->y_m, engine->z_m};
        push.force = vec3_add(push.force, force);
        push.torque = vec3_add(push.torque, vec3_cross(arm, force));
    }
    return push;
}

/* Grip turns a slide into forward speed; drag and the brake take forward speed away. */
static Vec3 gripped_velocity(const HandlingTuning *handling, const CraftTuning *model,
                             const Craft *craft, Vec3 normal) {
    Vec3 velocity = craft->body.velocity;
    Vec3 ahead = vec3_unit(vec3_flatten(craft_forward(craft), normal), VEC3_ZERO);
    Vec3 aside = vec3_cross(ahead, normal);
    float speed = vec3_dot(velocity, ahead);
    float slide = vec3_dot(velocity, aside);

    float new_slide = slide * (1.0f - model->grip_per_s * TICK_S);
    float recovered = model->slide_recovery * (slide * slide - new_slide * new_slide);
    float new_speed = speed > fabsf(slide) ? sqrtf(speed * speed + recovered) : speed;
    const Controls *controls = &craft->controls;
    new_speed *= 1.0f - handling->coast_drag_per_s * (1.0f - controls->throttle) * TICK_S;
    float braked_to = -handling->reverse_mps * controls->brake * (1.0f - controls->throttle);
    new_speed = approach(new_speed, braked_to, model->brake_mps2 * controls->brake * TICK_S);
    return vec3_step(vec3_step(velocity, ahead, new_speed - speed), aside, new_slide - slide);
}

/* The share of the steering that is left when it leads still further from the road's direction. */
static float steering_left(const HandlingTuning *handling, const Craft *craft, float bearing,
                           float pace) {
    float course = (bearing + craft_bearing(craft, craft->body.velocity)) / 2.0f;
    float stray = (craft->body.steer < 0.0f ? -course : course) - handling->stray_free_rad;
    float fading = smoothstep(0.0f, handling->stray_fade_rad, stray);
    return 1.0f - fading * smoothstep(FREE_TURN_PACE, 2.0f * FREE_TURN_PACE, pace);
}

/* Radians a second to the right: the steering, and the nose's own search for the road. */
static float wanted_turn(const HoverWorld *world, const CraftTuning *model, const Craft *craft) {
    float bearing = craft_bearing(craft, craft_forward(craft));
    float hold = 1.0f - smoothstep(CORRECTION_FULL_RAD, CORRECTION_NONE_RAD, fabsf(bearing));
    float pace = min_float(share_of_top_speed(model, &craft->body), 1.0f);
    float steer = craft->body.steer * steering_left(&world->tuning->handling, craft, bearing, pace);
    float correction = model->self_correction_per_s * hold * pace * (1.0f - fabsf(steer));
    return steer * craft_turn_rate(world, craft, craft->controls.brake) - correction * bearing;
}

/* Of a solid box, for each kilogram, in its own frame. */
static Vec3 spin_from_torque(const CraftTuning *model, Vec3 torque) {
    const float box = 12.0f;
    float length2 = model->length_m * model->length_m;
    float width2 = model->width_m * model->width_m;
    float height2 = model->height_m * model->height_m;
    return (Vec3){box * torque.x / (length2 + height2), box * torque.y / (length2 + width2),
                  box * torque.z / (width2 + height2)};
}

/* `torque` is in the craft's own frame. */
static Vec3 next_spin(const HoverWorld *world, const CraftTuning *model, const Craft *craft,
                      Vec3 torque) {
    const PadTuning *pads = &world->tuning->pads;
    const Body *body = &craft->body;
    Quat to_craft = quat_inverse(body->rotation);
    Vec3 spin = quat_rotate(to_craft, body->spin);
    Vec3 tilt = vec3_cross(quat_rotate(to_craft, body->down), VEC3_UP);
    Vec3 change = vec3_step(spin_from_torque(model, torque), tilt, pads->righting_per_s2);
    change.x -= pads->tumble_damping_per_s * spin.x;
    change.z -= pads->tumble_damping_per_s * spin.z;
    change.y -=
        world->tuning->handling.yaw_response_per_s * (spin.y + wanted_turn(world, model, craft));
    return quat_rotate(body->rotation, vec3_step(spin, change, TICK_S));
}

static void advance(Body *body) {
    body->velocity = vec3_limit(body->velocity, CRAFT_SPEED_MAX_MPS);
    body->position = vec3_step(body->position, body->velocity, TICK_S);
    Vec3 half_turn = vec3_scale(body->spin, TICK_S / 2.0f);
    Quat turn = {half_turn.x, half_turn.y, half_turn.z, 1.0f};
    body->rotation = quat_unit(quat_multiply(turn, body->rotation));
}

void craft_move(const HoverWorld *world, Craft *craft, Controls controls, float bob_s) {
    const HoverTuning *tuning = world->tuning;
    const CraftTuning *model = hover_craft_tuning(tuning, craft->model);
    Body *body = &craft->body;
    craft->controls = controls;
    body->steer = eased_steer(&tuning->handling, model, body->steer, controls.steer);

    Ground ground = pads_feel(world, craft, bob_s);
    Push engines = engine_push(&tuning->handling, model, craft);
    Vec3 force = vec3_add(ground.push.force, quat_rotate(body->rotation, engines.force));
    Vec3 pad_torque = quat_rotate(quat_inverse(body->rotation), ground.push.torque);
    if (ground.grounded) {
        body->velocity = gripped_velocity(&tuning->handling, model, craft, ground.normal);
        body->down = pads_follow_down(&tuning->pads, body->down, ground.normal);
        craft->airborne_ticks = 0;
    } else {
        force = vec3_step(force, body->down, tuning->pads.fall_mps2);
        craft->airborne_ticks++;
    }
    body->spin = next_spin(world, model, craft, vec3_add(pad_torque, engines.torque));
    body->velocity = vec3_step(body->velocity, force, TICK_S);
    advance(body);
}
