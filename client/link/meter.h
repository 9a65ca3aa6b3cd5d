/* meter.h: the figures behind the net graph and the client's report. Zero it first. */
#pragma once

#include "client/link/link.h"

enum { CORRECTION_BINS = 2048 };

typedef struct {
    NetSample samples[NET_SAMPLES];
    uint32_t sample_count;
    /* By millimetre, rounded up, so that bin 0 holds only exact predictions. */
    uint32_t corrections[CORRECTION_BINS];
    uint32_t correction_count;
    float correction_max_m;
} Meter;

void meter_add_sample(Meter *meter, NetSample sample);
void meter_add_correction(Meter *meter, float moved_m);
/* Fills in the samples and the corrections. */
void meter_read(const Meter *meter, LinkStats *stats);
