/* pilot.h: the bots. One sees what a player could, and answers with a player's Input. */
#pragma once

#include "shared/modes/hover/craft.h"

/* Zero at first. */
typedef struct {
    float lane_m; /* the line that it is keeping, to the right of the middle */
    int32_t stuck_ticks;
    int32_t reversing_ticks;
} PilotMemory;

/* Mode.drive */
void pilot_drive(const Sim *sim, int seat, float skill, void *memory, Input *input);
/* An easy lap of honour, for a craft that has finished. */
Controls pilot_cruise(const HoverWorld *world, const Craft *craft);
