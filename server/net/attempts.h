/* attempts.h: wrong passwords by address, over the last minute. Zero it first. */
#pragma once

#include "shared/core/base.h"

enum { ATTEMPT_HOSTS = 256, ATTEMPT_WINDOW_S = 60 };

typedef struct {
    uint32_t host;
    int count;
    int64_t last_us;
} HostAttempts;

typedef struct {
    HostAttempts hosts[ATTEMPT_HOSTS];
} Attempts;

/* The count lapses a minute after the last failure. */
int attempts_failed(const Attempts *attempts, uint32_t host, int64_t now_us);
void attempts_add_failure(Attempts *attempts, uint32_t host, int64_t now_us);
