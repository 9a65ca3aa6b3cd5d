/* xvfb.h: a small X display of the test's own. */
#pragma once

#include "shared/core/text.h"
#include "tests/support/program.h"

/* `display` gets its name, for $DISPLAY. End it with program_stop. */
Program *xvfb_start(char display[NAME_SIZE]);
/* `screen` is WIDTHxHEIGHTxDEPTH. */
Program *xvfb_start_sized(char display[NAME_SIZE], const char *screen);
