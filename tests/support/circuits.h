/* circuits.h: CSV circuits for tests. */
#pragma once

#include "tests/support/test.h"

/* Appends an oval of which a skilled bot's lap, from the grid, takes about ten seconds. */
void circuit_small_text(Buffer *text);
/* Writes that oval as circuits/NAME.csv in a content folder, and returns the file's path. */
Path circuit_write_small(const Path *content, const char *name);
/* The same for a ring half as long, with a tuning file that makes walls slippery, so that a player
 * who holds the throttle and nothing else is soon round. */
Path circuit_write_ring(const Path *content, const char *name);
