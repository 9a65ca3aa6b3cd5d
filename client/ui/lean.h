/* lean.h: a tilt as a menu's presses, for a player who has no button within reach. Forward and back
 * move; a lean held to the right accepts, and one held to the left goes back. */
#pragma once

#include "client/input/presses.h"

/* A zeroed one does nothing until it has been level, so a lean left over from play selects
 * nothing. Moving and accepting are timed apart: only moving repeats. */
typedef struct {
    bool armed;
    float move_wait_s;
    bool moving;
    float held_s; /* negative to the left */
} Lean;

/* PRESS_UP, PRESS_DOWN, PRESS_ACCEPT, PRESS_BACK or PRESS_NONE. */
PressKind lean_update(Lean *lean, Stick tilt, float dt_s);
/* How near a held lean is to counting, from -1 (back) to 1 (accept). */
float lean_progress(const Lean *lean);
