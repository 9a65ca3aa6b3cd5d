/* author.h: tube courses. A file in slides/ is a segment library with its seed. "seed-N" and
 * "daily-YYYY-MM-DD" are the built-in library with another seed, and so the same everywhere. */
#pragma once

#include "shared/content/author.h"

extern const Author tube_author;
