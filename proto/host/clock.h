/* clock.h: the time. Only a program's outermost loop reads it; everything else is handed a Now,
 * so that a test can run minutes in a moment. */
#pragma once

#include "shared/core/base.h"

typedef struct {
    int64_t us;      /* monotonic: for every interval and deadline */
    int64_t unix_ms; /* the calendar: only for dates, since it can step */
} Now;

Now clock_now(void);
void clock_sleep_until(int64_t monotonic_us);
