/* record.h: what Agones holds about this server: the parts of its GameServer that we act on. */
#pragma once

#include "shared/core/base.h"

typedef enum {
    FLEET_STARTING, /* whatever comes before Ready */
    FLEET_READY,
    FLEET_ALLOCATED,
    FLEET_ENDED, /* shut down, unhealthy or being deleted: Agones has no way back from these */
    FLEET_STATE_COUNT,
} FleetState;

typedef enum { COUNTER_ROOMS, COUNTER_PLAYERS, COUNTER_COUNT } CounterKind;

extern const char *const fleet_state_names[FLEET_STATE_COUNT];
extern const char *const counter_names[COUNTER_COUNT];

typedef struct {
    int64_t count;
    int64_t capacity;
} Counter;

enum { ALLOCATION_STAMP_SIZE = 64 };

typedef struct {
    FleetState state;
    char allocation_stamp[ALLOCATION_STAMP_SIZE]; /* changes with every allocation */
    bool has_counter[COUNTER_COUNT];
    Counter counters[COUNTER_COUNT];
} Record;

/* From the answer to GET /gameserver. False if that is not what it is. */
bool record_parse(const char *json, Record *record);
