/* vitals.h: how the server is doing, at one moment. It is a plain copy with no pointers, taken on
 * the tick and then read on other threads for `status`, /metrics and /healthz. */
#pragma once

#include "server/fleet/fleet.h"
#include "server/http/http.h"
#include "server/process/census.h"
#include "server/process/ticks.h"

typedef struct {
    uint16_t game;
    uint16_t http; /* 0 while off */
    uint16_t rcon;
} Ports;

/* Over the last second or so. */
typedef struct {
    float cpu_percent; /* of one core, by every thread */
    float bytes_in_per_s;
    float bytes_out_per_s;
} Rates;

typedef struct {
    int sessions;
    uint64_t commands;
    uint64_t rcon_refusals;
} ConsoleCounters;

typedef struct {
    uint64_t begun;
    uint64_t done;
    uint64_t failed;
    Error failure; /* of the last one, or "" if it worked */
    Error waiting; /* the changed settings that take a restart, or "" */
} ReloadState;

typedef struct {
    Now now;
    int64_t started_unix_ms;
    int64_t uptime_s;
    Policy policy;
    PublicKey key;
    Ports ports;
    bool draining;
    int load_percent;
    bool has_hub;
    int32_t health_stall_s;
    int venue_problems;
    int bans;
    uint64_t audit_failures;
    uint64_t queries;
    Census census;
    Rates rates;
    Ticks ticks;
    ServerCounters server;
    ScoresCounters scores;
    HttpCounters http;
    LogCounters log;
    ConsoleCounters console;
    ReloadState reloads;
    bool in_fleet;
    FleetVitals fleet;
} Vitals;

/* What `status` answers. Call it off the tick. The caller owns the result. */
cJSON *vitals_status(const Vitals *vitals);
/* The body of /healthz, and its HTTP status. */
int vitals_health(const Vitals *vitals, int64_t now_us, Buffer *body);

/* Of this process. The second reads /proc. */
double process_cpu_s(void);
double process_resident_bytes(void);
