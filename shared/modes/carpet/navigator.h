/* navigator.h: a bot. Several times a second it imagines steering for each of a few dozen places,
 * and takes the one with the fewest knocks and the most rings. It has only a player's controls. */
#pragma once

#include "shared/modes/carpet/duel.h"

typedef struct {
    bool aimed;
    Heading aim; /* in metres */
    uint32_t next_plan_tick;
} Navigator;

void navigator_drive(const Sim *sim, int seat, float skill, void *memory, Input *input);
