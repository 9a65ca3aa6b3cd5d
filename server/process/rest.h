/* rest.h: the wait between ticks. Waking costs far more than an empty tick does, so a server with
 * nothing to do dozes through several and then runs them together. A datagram wakes it at once. */
#pragma once

#include "shared/core/base.h"

typedef struct Process Process;

typedef struct {
    uint64_t activity; /* a sum of counters, which changes when anyone calls */
    int64_t active_us;
} Rest;

/* Returns when the next tick is due, or a little after if the server is idle. */
void rest_until_tick(Process *process);
