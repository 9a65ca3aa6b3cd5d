/* effects.h: what flies about and fades: sparks, smoke, foam, splashes, ripples and tracers. */
#pragma once

#include "client/render/particles.h"
#include "client/views/raft/kit.h"
#include "client/views/raft/moment.h"

typedef enum {
    EFFECT_SPARKS, /* off armour */
    EFFECT_ICHOR,
    EFFECT_WEAK_HIT,
    EFFECT_DROPLETS,
    EFFECT_SPRAY, /* a tall burst of water */
    EFFECT_FIREBALL,
    EFFECT_EMBERS,
    EFFECT_SMOKE,
    EFFECT_GUN_SMOKE,
    EFFECT_STEAM,
    EFFECT_FOAM,
    EFFECT_BREATH,
    EFFECT_SPLINTERS,
    EFFECT_FEATHERS,
    EFFECT_FUR,
    EFFECT_SPIRIT,
    EFFECT_FIREWORK,
    EFFECT_COUNT,
} Effect;

typedef struct Effects Effects;

Effects *effects_create(bool detailed);
void effects_destroy(Effects *effects);

void effects_burst(Effects *effects, Effect effect, Vec3 position, int count);
/* Call it each frame, for as long as something gives off `per_s` particles a second. */
void effects_stream(Effects *effects, Effect effect, Vec3 position, Vec3 velocity, float per_s);
/* A ring that spreads on the water below a place. */
void effects_ripple(Effects *effects, Vec3 position, float radius_m);
/* The same, `per_s` times a second. */
void effects_wake(Effects *effects, Vec3 position, float radius_m, float per_s);
void effects_splash(Effects *effects, Vec3 position, float radius_m);
void effects_explosion(Effects *effects, Vec3 position);
void effects_tracer(Effects *effects, Vec3 from, Vec3 to, Colour colour);

/* Once a frame, before any stream. */
void effects_advance(Effects *effects, const Moment *moment);
void effects_draw(const Effects *effects, const Kit *kit);
