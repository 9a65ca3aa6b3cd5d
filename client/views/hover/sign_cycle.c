#include "client/views/hover/sign_cycle.h"

#include "shared/core/random.h"

enum { HALF_CYCLE = SIGN_STEPS / 2, LAST_STEP = SIGN_STEPS - 1 };

Sign sign_create(uint64_t seed, int length) {
    Random random = random_seeded(seed, 0);
    Sign sign = {.length = length};
    sign.manner = (Manner)random_below(&random, MANNER_COUNT);
    sign.first_step = random_below(&random, SIGN_STEPS);
    sign.message = (uint32_t)random_next(&random);
    return sign;
}

int sign_step(float time_s) {
    return (int)(time_s / SIGN_STEP_S) % SIGN_STEPS;
}

static bool is_lit(const Sign *sign, int index, int step) {
    switch (sign->manner) {
    case MANNER_SPELL:
        return index <= step && step != LAST_STEP;
    case MANNER_CHASE:
        return index != step && index != step - 1;
    case MANNER_WINK:
        return step != LAST_STEP && step != LAST_STEP - 2;
    case MANNER_ALTERNATE:
        return step > HALF_CYCLE || (index + step / 2) % 2 == 0;
    default:
        return true;
    }
}

static uint32_t message_at(const Sign *sign, int place) {
    Random random = random_seeded(sign->message, (uint64_t)place);
    return (uint32_t)random_next(&random);
}

SignGlyph sign_glyph(const Sign *sign, int index, int step) {
    if (step == SIGN_STEADY) {
        return (SignGlyph){.glyph = message_at(sign, index), .lit = true};
    }
    step = (step + SIGN_STEPS - sign->first_step) % SIGN_STEPS;
    SignGlyph shown = {.lit = is_lit(sign, index, step)};
    int place = index;
    if (sign->manner == MANNER_SCROLL) {
        place = (index + step) % SIGN_STEPS;
    } else if (sign->manner == MANNER_SWAP && step >= HALF_CYCLE) {
        place += sign->length;
        shown.second_colour = true;
    } else if (sign->manner == MANNER_WIPE) {
        shown.second_colour = (step + SIGN_STEPS - index) % SIGN_STEPS < HALF_CYCLE;
    }
    shown.glyph = message_at(sign, place);
    return shown;
}
