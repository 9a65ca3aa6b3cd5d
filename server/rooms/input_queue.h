/* input_queue.h: one seat's inputs, waiting for their ticks. Each tick takes exactly one, so
 * sending more or sooner gains nothing. Zero it first. */
#pragma once

#include "proto/state/inputs.h"

/* A starved seat repeats its last input for this long, and then lets go of the controls. */
enum { INPUT_REPEAT_TICKS = TICK_HZ / 4 };

typedef struct {
    uint32_t after_tick; /* the input's tick plus one, so that 0 is none */
    Input input;
} QueuedInput;

/* The ring holds ticks gone by too, to tell a late input from a repeated one. */
typedef struct {
    QueuedInput ring[2 * INPUT_LEAD_MAX];
    QueuedInput last; /* the newest whose tick has come */
    int starved_ticks;
} InputQueue;

/* `now` is the tick to be simulated next. True if this is the first that was heard of the input:
 * for any one tick, the first stands. */
bool input_queue_add(InputQueue *queue, uint32_t tick, const Input *input, uint32_t now);
/* False if the tick's own input had not come, and `input` is a stand-in. */
bool input_queue_take(InputQueue *queue, const Mode *mode, uint32_t tick, Input *input);
