/* forgery.h: replays that get past their checks. The sandbox makes every second's check zero, and
 * this fills in the content and puts right what the ending claims. */
#pragma once

#include "proto/replay/replay.h"
#include "tests/fuzz/fuzz.h"

/* A longer replay takes time, and reaches nothing new. */
enum { FORGED_TICKS_MAX = 30 * TICK_HZ };

/* The same replay without its course and tuning, which would draw most mutations. */
Buffer forgery_strip(Bytes file);
/* Takes any bytes. Empty content is the stock's, by the course's name. */
Buffer forgery_complete(const Stock *stock, Bytes file, bool mend_ending);
