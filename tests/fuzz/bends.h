/* bends.h: content that is odd but in range, which mutating packed bits seldom gives. */
#pragma once

#include "tests/fuzz/fuzz.h"

/* Moves numbers of the object anywhere within their ranges. The bytes are a count of moves to make
 * at random, three bytes that seed them, and then three for each further move: which, and where. */
void bend_numbers(const Schema *schema, void *object, Bytes bends);
/* Unless `shape` is empty, puts a ring in the place of a packed road: of any size, wound round
 * several times, rippling, rolling, stood on edge or far away, as the bytes say. */
void bend_road(Buffer *course, Bytes shape);
