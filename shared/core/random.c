#include "shared/core/random.h"

#include "shared/core/hash.h"

enum { FLOAT_MANTISSA_BITS = 24 };
static const uint64_t GOLDEN_STEP = 0x9E3779B97F4A7C15U;

Random random_seeded(uint64_t seed, uint64_t stream) {
    return (Random){hash_scramble(hash_scramble(seed) + stream * GOLDEN_STEP)};
}

uint64_t random_next(Random *random) {
    random->state += GOLDEN_STEP;
    return hash_scramble(random->state);
}

int random_below(Random *random, int count) {
    return (int)(((random_next(random) >> 32) * (uint64_t)count) >> 32);
}

float random_between(Random *random, float low, float high) {
    uint64_t bits = random_next(random) >> (64 - FLOAT_MANTISSA_BITS);
    return low + (high - low) * ((float)bits / (float)(1 << FLOAT_MANTISSA_BITS));
}

bool random_chance(Random *random, float probability) {
    return random_between(random, 0.0f, 1.0f) < probability;
}
