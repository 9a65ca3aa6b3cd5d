/* pilot.h: a bot, which steers for the gap in the next row. A poor one aims wide, and now and then
 * fails to notice a row at all. */
#pragma once

#include "shared/modes/mode.h"

typedef struct {
    int32_t row; /* 1 + the row that it has made up its mind about, counted through the run */
    bool overlooked;
    float error_m;
} TubePilot;

/* Mode.drive. */
void tube_drive(const Sim *sim, int seat, float skill, void *memory, Input *input);
