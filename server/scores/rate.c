#include "server/scores/rate.h"

#include <sodium.h>
#include <string.h>

enum { MINUTE_US = 60 * US_PER_S };

void rate_start(RateLimit *limit) {
    memset(limit, 0, sizeof *limit);
    randombytes_buf(limit->secret, sizeof limit->secret);
}

int32_t rate_wait_s(RateLimit *limit, Bytes sender, int32_t per_minute, int64_t now_us) {
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, sender.data, sender.size, limit->secret);
    int64_t *repaid_us = &limit->repaid_us[hash % RATE_SLOTS];
    int64_t owed_us = (*repaid_us > now_us ? *repaid_us - now_us : 0) + MINUTE_US / per_minute;
    if (owed_us > MINUTE_US) {
        return (int32_t)((owed_us - MINUTE_US + US_PER_S - 1) / US_PER_S);
    }
    *repaid_us = now_us + owed_us;
    return 0;
}
