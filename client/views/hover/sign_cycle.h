/* sign_cycle.h: what a neon sign shows. The whole city counts through one cycle of ten steps, and
 * each sign follows it in its own manner, from a step of its own. */
#pragma once

#include "shared/core/base.h"

enum { SIGN_STEPS = 10, SIGN_GLYPHS_MIN = 3, SIGN_GLYPHS_MAX = 7 };
/* In place of a step: every sign is lit, and still. */
enum { SIGN_STEADY = -1 };
/* A glyph goes on and off less than twice a second. */
#define SIGN_STEP_S 0.3f

typedef enum {
    MANNER_SPELL,     /* lights glyph by glyph, holds, and goes out */
    MANNER_CHASE,     /* a dark gap runs down it */
    MANNER_WINK,      /* steady, but for two winks */
    MANNER_ALTERNATE, /* odd glyphs, then even ones, then all */
    MANNER_SCROLL,    /* a message of ten glyphs climbs through it */
    MANNER_SWAP,      /* two words take turns, each in its own colour */
    MANNER_WIPE,      /* the second colour pours down it, and drains away */
    MANNER_COUNT,
} Manner;

typedef struct {
    Manner manner;
    int first_step;
    int length;       /* in glyphs, from the top down */
    uint32_t message; /* the seed of its glyphs and colours */
} Sign;

typedef struct {
    uint32_t glyph; /* any number: take it modulo the sheet's count */
    bool lit;
    bool second_colour;
} SignGlyph;

Sign sign_create(uint64_t seed, int length);
/* `time_s` is 0 or more. */
int sign_step(float time_s);
SignGlyph sign_glyph(const Sign *sign, int index, int step);
