#include "client/link/meter.h"

static const float MM_PER_M = 1000.0f;
static const double PERCENTILE = 0.99;

void meter_add_sample(Meter *meter, NetSample sample) {
    meter->samples[meter->sample_count++ % NET_SAMPLES] = sample;
}

void meter_add_correction(Meter *meter, float moved_m) {
    meter->corrections[round_within(ceilf(moved_m * MM_PER_M), 0, CORRECTION_BINS - 1)]++;
    meter->correction_count++;
    meter->correction_max_m = max_float(meter->correction_max_m, moved_m);
}

void meter_read(const Meter *meter, LinkStats *stats) {
    for (uint32_t i = 0; i < NET_SAMPLES; i++) {
        stats->samples[i] = meter->samples[(meter->sample_count + i) % NET_SAMPLES];
    }
    int bin = 0;
    uint32_t counted = meter->corrections[0];
    while (counted < PERCENTILE * meter->correction_count) {
        counted += meter->corrections[++bin];
    }
    stats->correction_max_m = meter->correction_max_m;
    stats->correction_p99_m =
        bin == CORRECTION_BINS - 1 ? meter->correction_max_m : (float)bin / MM_PER_M;
}
