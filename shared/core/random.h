/* random.h: a seeded generator (SplitMix64). Not for secrets.
 * C leaves the order of a call's arguments open, so draw each number in a statement of its own. */
#pragma once

#include "shared/core/base.h"

typedef struct {
    uint64_t state;
} Random;

/* One seed gives unrelated numbers for each `stream`. */
Random random_seeded(uint64_t seed, uint64_t stream);
uint64_t random_next(Random *random);
/* In [0, count). */
int random_below(Random *random, int count);
/* In [low, high). */
float random_between(Random *random, float low, float high);
bool random_chance(Random *random, float probability);
