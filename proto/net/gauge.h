/* gauge.h: round trip, jitter and loss, measured on the state channel. Every packet there opens
 * with a stamp that names the newest packet heard and how long ago that was. */
#pragma once

#include "shared/core/wire.h"

enum { GAUGE_PACKETS = 128 };

typedef struct {
    bool heard;
    uint16_t number;
    int32_t held_ms;
} Stamp;

typedef struct {
    int64_t sent_us[GAUGE_PACKETS];
    uint64_t sent_count;
    uint64_t next_expected;
    int64_t newest_heard_us;
    float expected; /* two sums that fade, whose ratio is the share that arrives */
    float arrived;
    bool measured;
    float round_trip_ms;
    float jitter_ms; /* the mean deviation of the round trip */
} Gauge;

void stamp_wire(Wire *wire, Stamp *stamp);

/* For the next packet to be sent. */
Stamp gauge_stamp(Gauge *gauge, int64_t now_us);
void gauge_heard(Gauge *gauge, uint64_t number, const Stamp *stamp, int64_t now_us);
/* Of incoming packets, from 0 to 1. */
float gauge_loss(const Gauge *gauge);
