/* held_input.h: what a local player is doing, between the frames that sample it and the ticks that
 * use it. Zero it first. */
#pragma once

#include "shared/game/game.h"

typedef struct {
    Input now;
    Input pressed; /* the last value other than 0 that each field had since the last tick */
    int64_t set_us;
} HeldInput;

void held_input_set(HeldInput *held, const Input *input, int64_t now_us);
Input held_input_take(HeldInput *held, const Mode *mode, int64_t now_us);
