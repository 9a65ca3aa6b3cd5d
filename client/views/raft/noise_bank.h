/* noise_bank.h: what each sound is made of, and how far it carries. */
#pragma once

#include "client/audio/audio.h"

typedef enum {
    NOISE_NONE,
    NOISE_MACHINE_GUN,
    NOISE_LAUNCHER,
    NOISE_SHOTGUN,
    NOISE_RIFLE,
    NOISE_BLAST,
    NOISE_SPLASH,
    NOISE_PLOP,
    NOISE_RICOCHET,
    NOISE_SQUELCH,
    NOISE_SQUEAK,
    NOISE_CRUNCH,
    NOISE_KINDLE,
    NOISE_SIZZLE,
    NOISE_CLACK,
    NOISE_GROWL,
    NOISE_WAIL,
    NOISE_CROAK,
    NOISE_SCREECH,
    NOISE_BELLOW,
    NOISE_CREAK,
    NOISE_RUMBLE,
    NOISE_ROAR,
    NOISE_WHOOSH,
    /* In the listener's head. */
    NOISE_WEAK_HIT,
    NOISE_KILL,
    NOISE_STING,
    NOISE_DRUMS,
    NOISE_FANFARE,
    NOISE_DIRGE,
    /* Loops. */
    NOISE_FIRE,
    NOISE_SPRAY,
    NOISE_WATER,
    NOISE_NIGHT,
    NOISE_DREAD,
    NOISE_COUNT,
} Noise;

enum { NOISE_TONES_MAX = 6 };

typedef struct {
    float gain;
    float range_m;               /* as in Emitter */
    float loop_s;                /* 0 if it plays once */
    Tone tones[NOISE_TONES_MAX]; /* up to the first that has no gain */
} NoiseRecipe;

extern const NoiseRecipe noise_bank[NOISE_COUNT];
