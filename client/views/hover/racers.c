#include "client/views/hover/racers.h"

#define LEAN_RADIANS 0.42f
#define LEAN_EASING_S 0.14f
#define REVS_EASING_S 0.3f
#define FLAME_EASING_S 0.1f
#define FLASH_FADE_S 0.12f
/* The share of the revs that the throttle gives at a standstill. */
#define THROTTLE_REVS 0.25f
/* Further than this from where its speed would have taken it, a craft has been put somewhere. */
#define JUMP_M 25.0f
#define GHOST_COLOUR RGB(0xb0e8ff)

const Racer *racers_find(const Racers *racers, int seat) {
    bool found = seat >= 0 && seat < SEATS_MAX && racers->seats[seat].present;
    return found ? &racers->seats[seat] : NULL;
}

Vec3 racer_point(const Racer *racer, Vec3 local) {
    return vec3_add(racer->craft.position, quat_rotate(racer->pose, local));
}

Vec3 racer_nozzle(const Racer *racer, int engine) {
    const EngineTuning *tuning = &racer->tuning->engines[engine];
    return racer_point(racer, (Vec3){tuning->x_m, tuning->y_m, tuning->z_m});
}

float racer_pace(const Racer *racer) {
    return clamp_float(racer->craft.speed_mps / racer->tuning->top_speed_mps, 0.0f, 1.0f);
}

static void ease(Racer *racer, float dt_s) {
    const HoverCraftView *craft = &racer->craft;
    float pace = racer_pace(racer);
    float lean = LEAN_RADIANS * craft->steer * lerp(0.3f, 1.0f, pace);
    float revs = lerp(pace, craft->throttle, THROTTLE_REVS);
    float flame = craft->throttle * lerp(0.45f, 1.0f, racer->jumped ? revs : racer->revs);
    if (racer->jumped) {
        racer->lean = lean;
        racer->revs = revs;
        racer->flame = flame;
    }
    racer->lean = lerp(racer->lean, lean, ease_share(dt_s, LEAN_EASING_S));
    racer->revs = lerp(racer->revs, revs, ease_share(dt_s, REVS_EASING_S));
    racer->flame = lerp(racer->flame, flame, ease_share(dt_s, FLAME_EASING_S));
    racer->flash *= 1.0f - ease_share(dt_s, FLASH_FADE_S);
    racer->pose = quat_multiply(craft->rotation, quat_about(VEC3_FORWARD, racer->lean));
}

static void follow(Racer *racer, const HoverWorld *world, const HoverCraftView *craft, int life,
                   float dt_s) {
    Vec3 expected = vec3_step(racer->craft.position, craft->velocity, dt_s);
    racer->jumped =
        !racer->present || life != racer->life || vec3_distance(expected, craft->position) > JUMP_M;
    racer->present = true;
    racer->life = life;
    racer->craft = *craft;
    racer->tuning = hover_craft_tuning(world->tuning, craft->model);
    ease(racer, dt_s);
    for (int i = 0; i < racer->tuning->engine_count; i++) {
        if (racer->jumped) {
            racer->trails[i] = (Trail){0};
        }
        trail_advance(&racer->trails[i], racer_nozzle(racer, i), TRAIL_S, dt_s);
    }
}

static void update(Racer *racer, const HoverWorld *world, const Scene *scene, int seat,
                   float dt_s) {
    HoverCraftView craft;
    if (scene == NULL || !hover_craft_in_scene(world, scene, seat, &craft)) {
        racer->present = false;
    } else {
        follow(racer, world, &craft, scene_life(scene, HOVER_KIND_CRAFT, seat), dt_s);
    }
}

void racers_pace(Racers *racers, const HoverWorld *world, const HoverCraftView *craft, Medal medal,
                 float dt_s) {
    follow(&racers->pacer, world, craft, 0, dt_s);
    racers->pacer.colour = medal_colour(medal);
    racers->pacer.name = medal_name(medal);
}

void racers_update(Racers *racers, const HoverWorld *world, const ViewFrame *frame) {
    racers->count = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Racer *racer = &racers->seats[seat];
        update(racer, world, frame->scene, seat, frame->dt_s);
        racer->colour = colour_of_seat(seat);
        racer->name = frame->names[seat];
        racer->flash = frame->calm ? 0.0f : racer->flash;
        racers->count += racer->present;
    }
    for (int i = 0; i < GHOSTS_MAX; i++) {
        Ghost ghost = i < frame->ghost_count ? frame->ghosts[i] : (Ghost){0};
        update(&racers->ghosts[i], world, ghost.scene, ghost.seat, frame->dt_s);
        racers->ghosts[i].colour = GHOST_COLOUR;
        racers->ghosts[i].name = ghost.name;
    }
}
