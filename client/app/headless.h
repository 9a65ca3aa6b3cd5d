/* headless.h: playing or watching with no window. It touches neither SDL, OpenGL nor sound. */
#pragma once

#include "client/app/options.h"

/* Until it is interrupted, fails, or has had its one game. */
bool headless_play(const Options *options, Error *error);
/* Plays a replay to its end at once, and prints the results. */
bool headless_replay(const Options *options, Error *error);
