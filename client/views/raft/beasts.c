#include "client/views/raft/beasts.h"

#include "client/views/raft/king.h"

static const float CALMING_S = 0.35f;
static const float STUN_S = 0.4f;
static const float FLASH_S = 0.06f;

#define YELLOW_EYES RGB(0xffd830)
#define RED_EYES RGB(0xff5030)
#define SPIRIT_BLUE RGB(0x60c8ff)

/* A dying creature rolls over as it sinks. */
static RaftPose keeled(const Figure *figure, RaftPose pose) {
    return pose_hinged(pose, VEC3_ZERO, VEC3_FORWARD, PI * smoothstep(0.0f, 0.5f, figure->death));
}

static void leave_wake(const Figure *figure, float radius_m) {
    effects_wake(figure->effects, figure->pose.position, radius_m, 2.0f);
}

static void draw_gourd(const Figure *figure) {
    Vec3 at = figure->pose.position;
    Vec3 foot = vec3_at_height(at, figure->moment->water_y);
    if (at.y > foot.y) {
        kit_limb(figure->kit, foot, vec3_lerp(at, foot, figure->death), 0.05f, RGB(0x8a7450));
    }
    if (figure->creature->mood != MOOD_DYING) {
        float nod = 0.12f * sinf(2.0f * figure->phase_s);
        figure_part(figure, MODEL_GOURD, pose_hinged(figure->pose, VEC3_ZERO, VEC3_FORWARD, nod));
        kit_halo(figure->kit, at, 1.0f, colour_faded(COLOUR_AMBER, 0.4f));
    }
    figure_shadow(figure, 0.5f);
}

/* It rears up, and its jaws open round the weak point. */
static void draw_gator(const Figure *figure) {
    float gape = smoothstep(0.0f, 0.25f, figure->menace);
    float snap = figure->creature->mood == MOOD_STRIKING ? smoothstep(0.6f, 1, figure->share) : 0;
    float swim = sinf(5.0f * figure->phase_s);
    RaftPose body = pose_hinged(figure->pose, (Vec3){0, 0.04f, 0}, VEC3_RIGHT, 0.14f * gape);
    body = keeled(figure, pose_hinged(body, VEC3_ZERO, VEC3_UP, -0.07f * swim));
    RaftPose snout =
        pose_hinged(body, (Vec3){0, 0.3f, -0.72f}, VEC3_RIGHT, 1.0f * gape * (1.0f - snap));
    figure_part(figure, MODEL_GATOR, body);
    figure_part(figure, MODEL_GATOR_SNOUT, snout);
    figure_part(figure, MODEL_GATOR_TAIL,
                pose_hinged(body, (Vec3){0, 0.12f, 0.95f}, VEC3_UP, 0.45f * swim));
    figure_eyes(figure, snout, (Vec3){0.21f, 0.28f, -0.3f}, 0.3f, YELLOW_EYES);
    figure_weak_point(figure, 0, 0.42f * gape);
    figure_shadow(figure, 1.8f);
    figure_mark_victim(figure);
    leave_wake(figure, 2.2f);
}

/* Cold blue, until it swells and turns to fire. */
static void draw_wisp(const Figure *figure) {
    Vec3 at = figure->pose.position;
    float swell = smoothstep(0.0f, 0.5f, figure->menace);
    float size = (1.0f + 0.6f * swell + 0.06f * sinf(9 * figure->phase_s)) * (1.0f - figure->death);
    if (figure->creature->mood == MOOD_ARRIVING || figure->creature->mood == MOOD_LEAVING) {
        size *= figure->creature->mood == MOOD_ARRIVING ? figure->share : 1.0f - figure->share;
    }
    Colour colour = colour_mix(SPIRIT_BLUE, COLOUR_AMBER, swell);
    Quat facing = bearing_rotation(bearing_of(vec3_scale(at, -1.0f)), -0.2f);
    figure_draw(figure, MODEL_WISP,
                (Instance){at, facing, vec3_all(max_float(size, 0.01f)), .tint = colour});
    kit_halo(figure->kit, at, 1.1f * size, colour_faded(colour, 0.5f));
    kit_light_pool(figure->kit, vec3_at_height(at, figure->moment->water_y), 2.0f * size,
                   colour_faded(colour, 0.3f));
    figure_shadow(figure, 0.35f * size);
    effects_stream(figure->effects, swell > 0.5f ? EFFECT_EMBERS : EFFECT_SPIRIT, at, VEC3_ZERO,
                   18);
    figure_mark_victim(figure);
}

static void draw_toad(const Figure *figure) {
    bool hopping = figure->creature->mood == MOOD_PROWLING;
    float leap = hopping ? 0.5f * sinf(TAU * figure->share) : 0.0f;
    RaftPose body = pose_hinged(figure->pose, VEC3_ZERO, VEC3_RIGHT, leap + 0.2f * figure->menace);
    body = pose_hinged(body, VEC3_ZERO, VEC3_FORWARD,
                       0.25f * figure->stun * sinf(9.0f * figure->phase_s));
    body = keeled(figure, body);
    Instance toad = instance_at(body.position, body.rotation);
    toad.scale.y = 1.0f + 0.03f * sinf(4.0f * figure->phase_s);
    figure_draw(figure, MODEL_TOAD, toad);
    if (!hopping) {
        kit_place(figure->kit, MODEL_TOAD_PAD, figure->pose, vec3_all(1.0f), COLOUR_WHITE);
    }
    figure_eyes(figure, body, (Vec3){0.34f, 1.27f, -0.55f}, 0.3f, YELLOW_EYES);
    figure_weak_point(figure, 0, 0.55f + 0.45f * figure->menace);
    figure_shadow(figure, 1.4f);
    figure_mark_victim(figure);
}

/* It stands up in the air to screech, and sweeps its wings back to swoop. */
static void draw_heron(const Figure *figure) {
    bool swooping = figure->creature->mood == MOOD_STRIKING;
    float swoop = swooping ? smoothstep(0.0f, 0.25f, figure->share) : 0.0f;
    float rearing = smoothstep(0.0f, 0.2f, figure->menace) * (1.0f - swoop);
    float pitch = 0.25f + 0.75f * rearing - 0.6f * swoop;
    RaftPose body = keeled(figure, pose_hinged(figure->pose, VEC3_ZERO, VEC3_RIGHT, pitch));
    float beat = lerp(sinf(6.0f * figure->phase_s), sinf(15.0f * figure->phase_s), rearing);
    float lift = 0.15f + 0.55f * beat * (1.0f - swoop);
    figure_part(figure, MODEL_HERON, body);
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        RaftPose wing =
            pose_hinged(body, (Vec3){0.18f * sign, 0.1f, 0}, VEC3_FORWARD, -sign * lift);
        wing = pose_hinged(wing, VEC3_ZERO, VEC3_UP, -sign * 0.6f * swoop);
        figure_draw(figure, MODEL_HERON_WING,
                    (Instance){wing.position, wing.rotation, {sign, 1, 1}, .tint = COLOUR_WHITE});
    }
    RaftPose neck = pose_hinged(body, (Vec3){0, 0.08f, -0.45f}, VEC3_RIGHT, -0.9f * pitch - 0.2f);
    figure_part(figure, MODEL_HERON_NECK, neck);
    figure_eyes(figure, neck, (Vec3){0.09f, 0.53f, -0.52f}, 0.2f, RED_EYES);
    figure_weak_point(figure, 0, 0.45f);
    figure_shadow(figure, 1.3f);
}

static void draw_shellback(const Figure *figure) {
    float over = smoothstep(0.0f, 1.0f, figure->stun);
    float rock = 0.06f * sinf(3.0f * figure->phase_s) * (1.0f + 2.0f * over);
    Vec3 lift = {0.0f, 0.8f * over + sinf(PI * over), 0.0f};
    RaftPose body = keeled(figure, pose_hinged(figure->pose, lift, VEC3_FORWARD, PI * over + rock));
    float out = smoothstep(0.0f, 0.15f, figure->menace);
    Vec3 joint = vec3_lerp((Vec3){0.0f, 0.5f, -1.3f},
                           species_anatomy(SPECIES_SHELLBACK)->weak[0].centre, out);
    RaftPose head = pose_hinged(body, joint, VEC3_RIGHT, 0.0f);
    figure_part(figure, MODEL_SHELLBACK, body);
    Instance skull = instance_at(head.position, head.rotation);
    if (figure->creature->open & 1) {
        skull.tint = COLOUR_WEAK_POINT;
        skull.glow = 2.2f;
        kit_halo(figure->kit, head.position, 1.1f, colour_faded(COLOUR_WEAK_POINT, 0.55f));
    }
    figure_draw(figure, MODEL_SHELLBACK_HEAD, skull);
    figure_eyes(figure, head, (Vec3){0.22f, 0.12f, -0.34f}, 0.28f, RED_EYES);
    figure_weak_point(figure, 1, 0.6f * over);
    if (over == 0.0f && figure->death == 0.0f) {
        Vec3 brazier = raft_pose_apply(body, (Vec3){0.0f, 1.6f, 0.0f});
        kit_flame(figure->kit, brazier, vec3_scale(VEC3_UP, 0.7f + out), 0.32f, figure->phase_s);
        effects_stream(figure->effects, EFFECT_EMBERS, brazier, VEC3_ZERO, 10.0f);
    }
    figure_shadow(figure, 2.4f);
    figure_mark_victim(figure);
    leave_wake(figure, 3.2f);
}

static void draw_fireball(const Figure *figure) {
    Vec3 at = figure->pose.position;
    if (figure->creature->mood != MOOD_DYING) {
        kit_orb(figure->kit, at, 0.28f, COLOUR_FLAME, 3.0f);
        kit_flame(figure->kit, at, vec3_scale(VEC3_UP, 0.8f), 0.27f, figure->phase_s);
        effects_stream(figure->effects, EFFECT_EMBERS, at, VEC3_ZERO, 30.0f);
        figure_shadow(figure, 0.4f);
        figure_mark_victim(figure);
    }
}

static const struct {
    void (*draw)(const Figure *figure);
    Noise cry;      /* as it winds up */
    float splash_m; /* as it surfaces; 0 if it does not */
} looks[SPECIES_COUNT] = {
    [SPECIES_GOURD] = {draw_gourd, NOISE_NONE, 0.6f},
    [SPECIES_GATOR] = {draw_gator, NOISE_GROWL, 1.4f},
    [SPECIES_WISP] = {draw_wisp, NOISE_WAIL, 0.0f},
    [SPECIES_TOAD] = {draw_toad, NOISE_CROAK, 1.2f},
    [SPECIES_HERON] = {draw_heron, NOISE_SCREECH, 0.0f},
    [SPECIES_SHELLBACK] = {draw_shellback, NOISE_BELLOW, 2.2f},
    [SPECIES_FIREBALL] = {draw_fireball, NOISE_NONE, 0.0f},
    [SPECIES_TENTACLE] = {king_draw_tentacle, NOISE_CREAK, 2.5f},
    [SPECIES_BOSS] = {king_draw, NOISE_RUMBLE, 6.0f},
};

static void enter_mood(Effects *effects, Noises *noises, const RaftCreature *creature, Mood was) {
    Species species = creature->species;
    Vec3 centre = moment_creature_centre(creature);
    bool landed = species == SPECIES_TOAD && was == MOOD_PROWLING;
    if ((creature->mood == MOOD_ARRIVING || landed) && looks[species].splash_m > 0.0f) {
        effects_splash(effects, centre, looks[species].splash_m);
        noises_play(noises, NOISE_SPLASH, centre);
    }
    if (creature->mood == MOOD_WINDING) {
        noises_play(noises, looks[species].cry, centre);
    } else if (species == SPECIES_BOSS && king_roars(creature, was)) {
        noises_play(noises, NOISE_ROAR, centre);
    } else if (creature->mood == MOOD_STRIKING) {
        noises_play(noises, NOISE_WHOOSH, centre);
    }
}

void beasts_follow(Beasts *beasts, Effects *effects, Noises *noises, const Moment *moment) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &moment->things.creatures[slot];
        BeastMemory *memory = &beasts->slots[slot];
        if (!creature->exists || !memory->exists || memory->generation != creature->generation) {
            *memory = (BeastMemory){creature->exists, creature->generation, .mood = MOOD_COUNT};
        }
        if (creature->exists && creature->mood != memory->mood) {
            enter_mood(effects, noises, creature, memory->mood);
        }
        float dt_s = moment->dt_s;
        memory->menace =
            max_float(moment_menace(moment, creature), memory->menace - dt_s / CALMING_S);
        memory->stun = approach(memory->stun, creature->mood == MOOD_STUNNED, dt_s / STUN_S);
        memory->flash = creature->health < memory->health
                            ? 1.0f
                            : memory->flash * (1.0f - ease_share(dt_s, FLASH_S));
        memory->mood = creature->mood;
        memory->health = creature->health;
    }
}

void beasts_draw(const Beasts *beasts, const Kit *kit, Effects *effects, const Moment *moment) {
    for (int slot = 0; slot < RAFT_CREATURES; slot++) {
        const RaftCreature *creature = &moment->things.creatures[slot];
        if (!creature->exists || looks[creature->species].draw == NULL) {
            continue;
        }
        const BeastMemory *memory = &beasts->slots[slot];
        float share = raft_mood_share(creature, moment->tick);
        Figure figure = {.kit = kit,
                         .effects = effects,
                         .moment = moment,
                         .creature = creature,
                         .pose = raft_creature_pose(creature),
                         .share = share,
                         .menace = memory->menace,
                         .stun = memory->stun,
                         .death = creature->mood == MOOD_DYING ? share : 0.0f,
                         .flash = moment->calm ? 0.0f : 0.3f * memory->flash,
                         .phase_s = moment->time_s + TAU * kit_luck(slot, 0)};
        looks[creature->species].draw(&figure);
    }
}
