/* rate.h: how often each of any number of senders may do something, in fixed memory. A sender may
 * use a whole minute's allowance at once, and it comes back evenly. One thread at a time. */
#pragma once

#include "shared/core/buffer.h"

enum { RATE_SLOTS = 16384, RATE_SECRET_BYTES = 16 };

/* Senders whose hashes meet share an allowance. The secret keeps anyone from arranging that. */
typedef struct {
    uint8_t secret[RATE_SECRET_BYTES];
    int64_t repaid_us[RATE_SLOTS]; /* when the slot has its whole allowance again */
} RateLimit;

void rate_start(RateLimit *limit);
/* Counts one act and returns 0, or returns the seconds until one is allowed. */
int32_t rate_wait_s(RateLimit *limit, Bytes sender, int32_t per_minute, int64_t now_us);
