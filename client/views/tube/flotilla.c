#include "client/views/tube/flotilla.h"

#include "client/render/particles.h"
#include "client/views/tube/inflatables.h"
#include "client/views/tube/look.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"

enum { AIR_LEVELS = 9, PARTICLES_MAX = 1800, DROPS_PER_FRAME_MAX = 40 };
#define DROPS_PER_M 7.0f
#define SPRAY_GRAVITY_MPS2 16.0f
#define WOBBLE_RADIANS 15.0f
#define GHOST_OPACITY 0.4f
/* A rival fades as it drops behind, toward the camera, so that it never hides the way. */
#define FADE_FROM_M 1.0f
#define FADE_TO_M 3.6f

struct Flotilla {
    Mesh *tubes[TUBE_STYLE_COUNT][AIR_LEVELS];
    Mesh *bathers[2]; /* holding on, and cheering */
    Particles *particles;
    Random random;
    float drops_due[TUBE_SEATS];
};

Flotilla *flotilla_create(void) {
    Flotilla *flotilla = NEW(Flotilla);
    for (int style = 0; style < TUBE_STYLE_COUNT; style++) {
        for (int level = 0; level < AIR_LEVELS; level++) {
            flotilla->tubes[style][level] =
                inflatable_mesh((TubeStyle)style, (float)level / (AIR_LEVELS - 1));
        }
    }
    flotilla->bathers[0] = bather_mesh(false);
    flotilla->bathers[1] = bather_mesh(true);
    flotilla->particles = particles_create(PARTICLES_MAX);
    return flotilla;
}

void flotilla_destroy(Flotilla *flotilla) {
    if (flotilla == NULL) {
        return;
    }
    for (int style = 0; style < TUBE_STYLE_COUNT; style++) {
        for (int level = 0; level < AIR_LEVELS; level++) {
            mesh_destroy(flotilla->tubes[style][level]);
        }
    }
    mesh_destroy(flotilla->bathers[0]);
    mesh_destroy(flotilla->bathers[1]);
    particles_destroy(flotilla->particles);
    free(flotilla);
}

/* --- Spray --- */

/* Water falls toward the flume's floor, even in a loop. It keeps `carried` of the tube's speed. */
static Particle drop_from(const Bather *bather, float carried, float upward_mps) {
    Vec3 up = bather->water.up;
    return (Particle){.position = bather->position,
                      .velocity = vec3_step(vec3_scale(bather->velocity, carried), up, upward_mps),
                      .acceleration = vec3_scale(up, -SPRAY_GRAVITY_MPS2),
                      .life_s = 0.5f,
                      .radius_m = 0.06f,
                      .growth_m_per_s = 0.12f,
                      .colour = COLOUR_WHITE,
                      .glow = 1.0f,
                      .blended = true};
}

/* A fan to either side, which is higher on the outside of a turn. */
static void throw_spray(Flotilla *flotilla, const Bather *bather) {
    Random *random = &flotilla->random;
    float side = random_chance(random, 0.5f - 0.35f * bather->view.body.steer) ? 1.0f : -1.0f;
    float carving = max_float(-side * bather->view.body.steer, 0.0f);
    float carried = random_between(random, 0.68f, 0.9f);
    Particle drop = drop_from(bather, carried, random_between(random, 1.0f, 3.2f + 2.0f * carving));
    drop.position = vec3_step(drop.position, bather->water.right, side * TUBE_RADIUS_M);
    drop.position =
        vec3_step(drop.position, bather->water.forward, random_between(random, -0.7f, 0.4f));
    drop.velocity = vec3_step(drop.velocity, bather->water.right,
                              side * random_between(random, 0.5f, 3.0f + 3.0f * carving));
    drop.radius_m *= random_between(random, 0.6f, 1.6f);
    particles_emit(flotilla->particles, &drop);
}

static void leak(Flotilla *flotilla, const Bather *bather) {
    const TubeBody *body = &bather->view.body;
    float angle = body->spin + 2.4f * (float)random_below(&flotilla->random, body->holes);
    Vec3 out =
        vec3_step(vec3_scale(bather->water.right, cosf(angle)), bather->water.forward, sinf(angle));
    Particle puff = drop_from(bather, 0.96f, 4.0f);
    puff.position = vec3_step(vec3_step(puff.position, out, 0.7f), bather->water.up, 0.25f);
    puff.velocity = vec3_step(puff.velocity, out, 3.0f);
    puff.acceleration = VEC3_ZERO;
    puff.life_s = 0.35f;
    puff.growth_m_per_s = 0.7f;
    puff.colour.a = 0.7f;
    particles_burst(flotilla->particles, &puff, 1, 0.8f);
}

static void burst(Flotilla *flotilla, const Bather *bather, Colour colour, int count,
                  float speed_mps) {
    Particle drop = drop_from(bather, 0.9f, 0.6f * speed_mps);
    drop.colour = colour;
    drop.life_s = 0.8f;
    drop.radius_m = 0.09f;
    particles_burst(flotilla->particles, &drop, count, speed_mps);
}

static void stir(Flotilla *flotilla, const Bather *bather, float *drops_due, float dt_s) {
    const TubeBody *body = &bather->view.body;
    *drops_due = min_float(*drops_due + DROPS_PER_M * body->speed_mps * dt_s, DROPS_PER_FRAME_MAX);
    int count = (int)*drops_due;
    *drops_due -= (float)count;
    for (int i = 0; i < count; i++) {
        if (!bather->airborne) {
            throw_spray(flotilla, bather);
        }
        if (body->holes > 0 && !tube_is_flat(body) && random_chance(&flotilla->random, 0.4f)) {
            leak(flotilla, bather);
        }
    }
    if (bather->just[MOMENT_KNOCK]) {
        burst(flotilla, bather, COLOUR_WHITE, (int)(40.0f * body->squash), 5.0f);
    }
    if (bather->just[MOMENT_POP]) {
        burst(flotilla, bather, COLOUR_DANGER, 40, 8.0f);
    }
    if (bather->just[MOMENT_JUMP]) {
        burst(flotilla, bather, TUBE_PUMP_COLOUR, 40, 6.0f);
        burst(flotilla, bather, TUBE_SUN_COLOUR, 30, 7.0f);
    }
    if (bather->just[MOMENT_SPLASH]) {
        burst(flotilla, bather, COLOUR_WHITE, 150, 8.0f);
    }
}

void flotilla_advance(Flotilla *flotilla, const Party *party, Vec3 shift, float dt_s) {
    particles_shift(flotilla->particles, shift);
    particles_advance(flotilla->particles, dt_s);
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        if (party->bathers[seat].near) {
            stir(flotilla, &party->bathers[seat], &flotilla->drops_due[seat], dt_s);
        }
    }
}

/* --- Drawing --- */

static Quat attitude(const Bather *bather) {
    const TubeBody *body = &bather->view.body;
    const SplineFrame *water = &bather->water;
    Vec3 up =
        vec3_step(vec3_step(water->up, water->forward, -body->pitch), water->right, -body->roll);
    Quat level = quat_look(vec3_step(water->forward, water->up, body->pitch), up);
    return quat_multiply(level, quat_about(VEC3_UP, body->spin));
}

/* Two lines of foam that spread behind it. */
static void draw_wake(Renderer *renderer, const Bather *bather, const Slide *slide) {
    enum { POINTS = 8 };
    const TubeBody *body = &bather->view.body;
    float pace = smoothstep(3.0f, 20.0f, body->speed_mps);
    float limit_m = bather->water.width_m / 2.0f;
    for (int side = -1; side <= 1; side += 2) {
        RibbonPoint points[POINTS];
        for (int i = 0; i < POINTS; i++) {
            float share = (float)i / (POINTS - 1);
            float ago_s = 0.2f * share;
            float across_m = body->across_m - 0.7f * body->drift_mps * ago_s +
                             (float)side * (0.65f + 0.9f * share);
            double distance_m = body->distance_m - body->speed_mps * ago_s;
            SplineFrame frame =
                slide_surface(slide, clamp_float(across_m, -limit_m, limit_m), distance_m);
            bool wet = slide_spot(slide, 0.0f, distance_m).footing != OFF_FRONT;
            points[i] = (RibbonPoint){
                vec3_step(frame.position, frame.up, 0.16f), 0.2f + 0.15f * share,
                colour_faded(COLOUR_WHITE, wet ? 0.8f * pace * (1.0f - share) : 0.0f)};
        }
        renderer_ribbon(renderer, points, POINTS, 0.0f);
    }
}

static void draw_shadow(Renderer *renderer, const Bather *bather, const Slide *slide) {
    const TubeBody *body = &bather->view.body;
    SplineFrame frame = slide_surface(slide, body->across_m, body->distance_m);
    renderer_shadow(renderer, vec3_step(frame.position, frame.up, 0.07f),
                    vec3_scale(frame.right, 1.3f), vec3_scale(frame.forward, 1.3f), 0.45f);
}

static void draw_bather(const Flotilla *flotilla, Renderer *renderer, const Bather *bather,
                        float opacity) {
    const TubeBody *body = &bather->view.body;
    Instance instance = instance_at(bather->position, attitude(bather));
    instance.tint = colour_faded(bather->colour, opacity);
    float wobble = body->squash * cosf(WOBBLE_RADIANS * (1.0f - body->squash));
    Instance tube = instance;
    tube.scale = (Vec3){1.0f - 0.3f * wobble, 1.0f + 0.4f * wobble, 1.0f + 0.15f * wobble};
    long level = lroundf(body->air * (AIR_LEVELS - 1));
    renderer_draw(renderer, flotilla->tubes[bather->view.style][level], &tube);

    /* The rider leans into the turn, and sinks with the tube. */
    instance.position = vec3_step(instance.position, bather->water.up, -0.3f * (1.0f - body->air));
    instance.rotation = quat_multiply(
        quat_about(bather->water.forward, 0.22f * body->steer + 0.25f * wobble), instance.rotation);
    bool cheering =
        bather->airborne || bather->water.up.y < 0.3f || bather->water.forward.y < -0.5f;
    renderer_draw(renderer, flotilla->bathers[cheering], &instance);
}

void flotilla_draw(const Flotilla *flotilla, Renderer *renderer, const Party *party,
                   const Slide *slide, const Lens *lens) {
    for (const Bather *bather = party->bathers; bather < party->bathers + PARTY_MAX; bather++) {
        if (!bather->near) {
            continue;
        }
        float behind_m =
            lens->chasing ? (float)(lens->distance_m - bather->view.body.distance_m) : 0.0f;
        float opacity = 1.0f - smoothstep(FADE_FROM_M, FADE_TO_M, behind_m);
        if (opacity == 0.0f) {
            continue;
        }
        draw_bather(flotilla, renderer, bather, bather->ghost ? GHOST_OPACITY * opacity : opacity);
        if (!bather->ghost && !bather->airborne) {
            draw_shadow(renderer, bather, slide);
            draw_wake(renderer, bather, slide);
        }
    }
    particles_draw(flotilla->particles, renderer);
}
