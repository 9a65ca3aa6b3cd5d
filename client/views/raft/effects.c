#include "client/views/raft/effects.h"

#include "shared/core/memory.h"
#include "shared/core/random.h"

enum { PARTICLES_MAX = 3000, RIPPLES_MAX = 64, TRACERS_MAX = 64, RING_SIDES = 20 };

static const float RIPPLE_S = 1.6f;
static const float RING_WIDTH = 0.16f; /* of its radius */
static const float TRACER_MPS = 130.0f;
static const float TRACER_LENGTH_M = 5.0f;
static const float TRACER_RADIUS_M = 0.018f;
static const float BLAST_LIGHT_S = 0.4f;
/* Of the particles, at low quality. */
static const float LOW_SHARE = 0.55f;

typedef struct {
    Colour colour;
    float glow; /* below 0, it covers what is behind it */
    float life_s;
    float radius_m;
    float growth_m_per_s;
    float rise_mps;
    float lift_mps2;
    float spread_mps;
    float drag_per_s;
    float streak_s;
} Recipe;

// clang-format off
#define VEIL(hex, alpha) {((hex) >> 16) / 255.0f, ((hex) >> 8 & 255) / 255.0f, ((hex) & 255) / 255.0f, alpha}
static const Recipe recipes[EFFECT_COUNT] = {
    /*                   colour                 glow life   radius  growth rise  lift   spread drag streak */
    [EFFECT_SPARKS] =    {RGB_INIT(0xd0e4ff),    3, 0.3f,  0.035f, 0,     1,    -9,    6,     1,   0.03f},
    [EFFECT_ICHOR] =     {RGB_INIT(0xb0e858),   -1, 0.5f,  0.09f,  0,     1.5f, -9,    3,     1,   0.02f},
    [EFFECT_WEAK_HIT] =  {RGB_INIT(0xffc030),    3, 0.45f, 0.08f,  0,     1,    -5,    6,     2,   0.03f},
    [EFFECT_DROPLETS] =  {VEIL(0xd0f0e8, 0.8f), -1, 0.6f,  0.04f,  0.02f, 3,    -10,   1.2f,  0,   0.04f},
    [EFFECT_SPRAY] =     {VEIL(0xd0f0e8, 0.6f), -1, 1.1f,  0.05f,  0.03f, 5,    -10,   2.2f,  0,   0.06f},
    [EFFECT_FIREBALL] =  {RGB_INIT(0xff7018),    0.5f, 0.6f, 0.6f, 1,     1.5f, 2,     9,     4,   0},
    [EFFECT_EMBERS] =    {RGB_INIT(0xff9030),    4, 1.2f,  0.03f,  0,     1.2f, 0.6f,  1.1f,  1,   0.04f},
    [EFFECT_SMOKE] =     {VEIL(0x303434, 0.4f), -1, 2,     0.2f,   0.3f,  1,    0.3f,  0.4f,  0.5f, 0},
    [EFFECT_GUN_SMOKE] = {VEIL(0xb0b8b0, 0.1f), -1, 0.5f,  0.04f,  0.25f, 0.3f, 0.3f,  0.3f,  2,   0},
    [EFFECT_STEAM] =     {VEIL(0xe0ecec, 0.35f), -1, 1.2f, 0.2f,   0.4f,  1,    0.5f,  1,     1.5f, 0},
    [EFFECT_FOAM] =      {VEIL(0xf0fcff, 0.6f), -1, 0.8f,  0.035f, 0.75f, 0.3f, 0.5f,  1.3f,  2.4f, 0.015f},
    [EFFECT_BREATH] =    {RGB_INIT(0xff7020), 1.2f, 0.9f,  0.55f,  0.6f,  0,    0,     1.8f,  0,   0.03f},
    [EFFECT_SPLINTERS] = {RGB_INIT(0xc89860),   -1, 0.8f,  0.035f, 0,     3,    -10,   3,     0,   0.04f},
    [EFFECT_FEATHERS] =  {RGB_INIT(0xf0f4fc),   -1, 1.6f,  0.08f,  0,     0.5f, -2,    4,     2.5f, 0.08f},
    [EFFECT_FUR] =       {RGB_INIT(0x301c30),   -1, 0.8f,  0.09f,  0,     0.5f, -8,    2.2f,  1,   0.03f},
    [EFFECT_SPIRIT] =    {RGB_INIT(0x70d0ff), 1.5f, 0.7f,  0.16f,  -0.15f, 0.5f, 1,    0.9f,  1,   0},
    [EFFECT_FIREWORK] =  {RGB_INIT(0xffd070),    3, 1.9f,  0.1f ,  0,     1,    -2.5f, 10,    1.4f, 0.12f},
};
// clang-format on

typedef struct {
    Vec3 position;
    float radius_m;
    float left_s;
} Ripple;

typedef struct {
    Vec3 from;
    Vec3 way;
    float length_m;
    float flown_m;
    Colour colour;
} Tracer;

struct Effects {
    Particles *particles;
    Mesh *ring;
    Random random;
    float share; /* of the particles asked for */
    float dt_s;
    float water_y;
    Ripple ripples[RIPPLES_MAX];
    int next_ripple;
    Tracer tracers[TRACERS_MAX];
    int next_tracer;
    Vec3 blast;
    float blast_left_s;
};

/* Clear on the inside, and bright at the rim. */
static Mesh *build_ring(void) {
    MeshBuilder builder = mesh_builder();
    Paint rim = {.colour = COLOUR_WHITE, .glow = 1.0f};
    Paint clear = {.colour = colour_faded(COLOUR_WHITE, 0.0f), .glow = 1.0f};
    for (int i = 0; i < RING_SIDES; i++) {
        float from = TAU * (float)i / RING_SIDES;
        float to = TAU * (float)(i + 1) / RING_SIDES;
        Corner corners[] = {
            {.position = bearing_point(from, 1.0f, 0.0f), .paint = rim},
            {.position = bearing_point(to, 1.0f, 0.0f), .paint = rim},
            {.position = bearing_point(to, 1.0f - RING_WIDTH, 0.0f), .paint = clear},
            {.position = bearing_point(from, 1.0f - RING_WIDTH, 0.0f), .paint = clear},
        };
        mesh_face(&builder, corners, COUNT_OF(corners));
    }
    return mesh_finish(&builder);
}

Effects *effects_create(bool detailed) {
    Effects *effects = NEW(Effects);
    effects->particles = particles_create(PARTICLES_MAX);
    effects->ring = build_ring();
    effects->share = detailed ? 1.0f : LOW_SHARE;
    effects->water_y = RAFT_WATER_Y_M;
    return effects;
}

void effects_destroy(Effects *effects) {
    particles_destroy(effects->particles);
    mesh_destroy(effects->ring);
    free(effects);
}

/* A whole number that is `mean` on average. */
static int draw_count(Effects *effects, float mean) {
    return (int)(mean + random_between(&effects->random, 0.0f, 1.0f));
}

static void emit(Effects *effects, Effect effect, Vec3 position, Vec3 velocity, int count) {
    const Recipe *recipe = &recipes[effect];
    Particle particle = {.position = position,
                         .velocity = vec3_step(velocity, VEC3_UP, recipe->rise_mps),
                         .acceleration = {0.0f, recipe->lift_mps2, 0.0f},
                         .drag_per_s = recipe->drag_per_s,
                         .life_s = recipe->life_s,
                         .radius_m = recipe->radius_m,
                         .growth_m_per_s = recipe->growth_m_per_s,
                         .streak_s = recipe->streak_s,
                         .colour = recipe->colour,
                         .glow = max_float(recipe->glow, 0.0f),
                         .blended = recipe->glow < 0.0f};
    particles_burst(effects->particles, &particle, count, recipe->spread_mps);
}

void effects_burst(Effects *effects, Effect effect, Vec3 position, int count) {
    emit(effects, effect, position, VEC3_ZERO, (int)ceilf((float)count * effects->share));
}

/* Each starts as if it had left at some time in the frame, or a slow frame would make clumps. */
void effects_stream(Effects *effects, Effect effect, Vec3 position, Vec3 velocity, float per_s) {
    for (int n = draw_count(effects, per_s * effects->share * effects->dt_s); n > 0; n--) {
        float ago_s = random_between(&effects->random, 0.0f, effects->dt_s);
        emit(effects, effect, vec3_step(position, velocity, ago_s), velocity, 1);
    }
}

void effects_ripple(Effects *effects, Vec3 position, float radius_m) {
    effects->ripples[effects->next_ripple] = (Ripple){position, radius_m, RIPPLE_S};
    effects->next_ripple = (effects->next_ripple + 1) % RIPPLES_MAX;
}

void effects_wake(Effects *effects, Vec3 position, float radius_m, float per_s) {
    if (draw_count(effects, per_s * effects->dt_s) > 0) {
        effects_ripple(effects, position, radius_m);
    }
}

void effects_splash(Effects *effects, Vec3 position, float radius_m) {
    position.y = effects->water_y;
    effects_ripple(effects, position, 1.5f * radius_m);
    effects_burst(effects, EFFECT_DROPLETS, position, (int)(12.0f * radius_m));
    effects_burst(effects, EFFECT_SPRAY, position, (int)(18.0f * max_float(radius_m - 1.0f, 0.0f)));
}

void effects_explosion(Effects *effects, Vec3 position) {
    effects_burst(effects, EFFECT_SMOKE, position, 8);
    effects_burst(effects, EFFECT_FIREBALL, position, 16);
    effects_burst(effects, EFFECT_WEAK_HIT, position, 30);
    effects->blast = vec3_step(position, VEC3_UP, 1.0f);
    effects->blast_left_s = BLAST_LIGHT_S;
}

void effects_tracer(Effects *effects, Vec3 from, Vec3 to, Colour colour) {
    effects->tracers[effects->next_tracer] =
        (Tracer){.from = from,
                 .way = vec3_unit(vec3_sub(to, from), VEC3_FORWARD),
                 .length_m = vec3_distance(from, to),
                 .colour = colour};
    effects->next_tracer = (effects->next_tracer + 1) % TRACERS_MAX;
}

void effects_advance(Effects *effects, const Moment *moment) {
    float dt_s = moment->dt_s;
    effects->dt_s = dt_s;
    effects->water_y = moment->water_y;
    effects->blast_left_s = moment->calm ? 0.0f : effects->blast_left_s - dt_s;
    particles_advance(effects->particles, dt_s);
    for (int i = 0; i < RIPPLES_MAX; i++) {
        Ripple *ripple = &effects->ripples[i];
        ripple->left_s -= dt_s;
        ripple->position = vec3_step(ripple->position, moment->drift, dt_s);
    }
    /* However slow the frames, a tracer is seen at least once. */
    for (int i = 0; i < TRACERS_MAX; i++) {
        Tracer *tracer = &effects->tracers[i];
        float step_m = TRACER_MPS * dt_s;
        tracer->flown_m += tracer->flown_m > 0.0f ? step_m : min_float(step_m, TRACER_LENGTH_M);
    }
}

static void draw_ripple(const Effects *effects, const Kit *kit, const Ripple *ripple) {
    float left = ripple->left_s / RIPPLE_S;
    Instance ring =
        instance_at(vec3_at_height(ripple->position, effects->water_y + 0.02f), QUAT_IDENTITY);
    ring.scale = vec3_all(ripple->radius_m * (1.0f - 0.8f * left * left));
    ring.tint = colour_faded(RGB(0x98c4bc), 0.22f * left);
    renderer_draw_with(kit->renderer, effects->ring, kit->materials[FINISH_ACTOR], &ring);
}

static void draw_tracer(const Kit *kit, const Tracer *tracer) {
    float tail_m = max_float(tracer->flown_m - TRACER_LENGTH_M, 0.0f);
    float head_m = min_float(max_float(tracer->flown_m, 1.0f), tracer->length_m);
    if (tail_m < head_m) {
        RibbonPoint points[] = {
            {vec3_step(tracer->from, tracer->way, tail_m), TRACER_RADIUS_M / 4,
             colour_faded(tracer->colour, 0.3f)},
            {vec3_step(tracer->from, tracer->way, head_m), TRACER_RADIUS_M * (1.0f + head_m / 7),
             tracer->colour},
        };
        renderer_ribbon(kit->renderer, points, COUNT_OF(points), 3.0f);
    }
}

void effects_draw(const Effects *effects, const Kit *kit) {
    for (int i = 0; i < RIPPLES_MAX; i++) {
        if (effects->ripples[i].left_s > 0.0f) {
            draw_ripple(effects, kit, &effects->ripples[i]);
        }
    }
    particles_draw(effects->particles, kit->renderer);
    for (int i = 0; i < TRACERS_MAX; i++) {
        draw_tracer(kit, &effects->tracers[i]);
    }
    if (effects->blast_left_s > 0.0f) {
        float strength = 3.5f * effects->blast_left_s / BLAST_LIGHT_S;
        renderer_light(kit->renderer, &(Light){effects->blast, COLOUR_FLAME, strength, 16.0f});
    }
}
