/* generator.h: tracks from a name alone. `easy-1` to `hard-10` are the listed thirty, and
 * `easy:SEED`, `normal:SEED` and `hard:SEED` take any text as the seed. A name gives the same track
 * on every machine. */
#pragma once

#include "shared/core/text.h"
#include "shared/track/blueprint.h"

enum { GENERATOR_LISTED_COUNT = 30, GENERATOR_FULL_SECTIONS = 1024 };

void generator_listed_name(int index, char name[NAME_SIZE]);
/* False if that is not the name of a generated track. On success, destroy the blueprint. */
bool generator_build(const char *name, Blueprint *blueprint);
