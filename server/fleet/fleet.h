/* fleet.h: keeps Agones' picture of this server true. docs/fleet.md tells the whole story.
 *
 *     starting -> ready <-> allocated -> ended
 *
 * Each tick says how things stand. Where Agones is believed to think otherwise, one request goes
 * to the sidecar on a job thread. Nothing is queued, so a sidecar that starts late or comes back
 * hears only the present; and only a tick starts a request, so health stops when ticks do.
 *
 * The sidecar answers before the cluster has agreed, and a matchmaker allocates without telling
 * us, so the belief is checked against the server's own record every second. */
#pragma once

#include "proto/host/jobs.h"
#include "server/fleet/record.h"
#include "server/fleet/sidecar.h"
#include "server/process/log.h"

typedef struct Fleet Fleet;

typedef struct {
    Counter counters[COUNTER_COUNT];
    bool in_use;       /* it must be neither handed out as empty nor scaled away */
    bool finished;     /* nothing is left to play or to deliver; it stays so */
    int32_t arrival_s; /* how long a matchmaker's allocation is held for its players */
} FleetNeeds;

typedef struct {
    FleetState state; /* as believed */
    bool failing;     /* some kind of request failed when it was last made */
    uint64_t failures;
} FleetVitals;

/* Takes the sidecar, and borrows the log. */
Fleet *fleet_create(Sidecar sidecar, JobsKind jobs, Log *log);
/* Waits for at most one request. Takes NULL. */
void fleet_destroy(Fleet *fleet);

/* Once a tick. Never waits. */
void fleet_update(Fleet *fleet, const FleetNeeds *needs, int64_t now_us);
/* After `finished`: Agones has recorded the shutdown, or has had a few seconds to. */
bool fleet_has_left(const Fleet *fleet);
FleetVitals fleet_vitals(const Fleet *fleet);
