#include "proto/net/gauge.h"

#include "proto/seal/seal.h"
#include "shared/core/maths.h"

enum { HELD_MS_MAX = 127 };
static const float ROUND_TRIP_GAIN = 1.0f / 16.0f;
/* Loss is averaged over about the last 200 packets. */
static const float LOSS_FADE = 1.0f - 1.0f / 200.0f;

void stamp_wire(Wire *wire, Stamp *stamp) {
    wire_bool(wire, &stamp->heard);
    if (stamp->heard) {
        wire_u16(wire, &stamp->number);
        wire_int(wire, &stamp->held_ms, 0, HELD_MS_MAX);
    }
}

Stamp gauge_stamp(Gauge *gauge, int64_t now_us) {
    gauge->sent_us[gauge->sent_count++ % GAUGE_PACKETS] = now_us;
    int64_t held_ms = (now_us - gauge->newest_heard_us) / US_PER_MS;
    if (gauge->next_expected == 0 || held_ms > HELD_MS_MAX) {
        return (Stamp){0};
    }
    return (Stamp){true, (uint16_t)(gauge->next_expected - 1), (int32_t)held_ms};
}

static void measure_round_trip(Gauge *gauge, const Stamp *stamp, int64_t now_us) {
    uint64_t number = number_near(stamp->number, gauge->sent_count);
    if (!stamp->heard || number >= gauge->sent_count ||
        gauge->sent_count - number > GAUGE_PACKETS) {
        return;
    }
    float elapsed_ms = (float)(now_us - gauge->sent_us[number % GAUGE_PACKETS]) / US_PER_MS;
    float sample_ms = max_float(elapsed_ms - (float)stamp->held_ms, 0.0f);
    if (!gauge->measured) {
        gauge->measured = true;
        gauge->round_trip_ms = sample_ms;
    }
    float deviation_ms = sample_ms - gauge->round_trip_ms;
    gauge->round_trip_ms += deviation_ms * ROUND_TRIP_GAIN;
    gauge->jitter_ms = lerp(gauge->jitter_ms, fabsf(deviation_ms), ROUND_TRIP_GAIN);
}

void gauge_heard(Gauge *gauge, uint64_t number, const Stamp *stamp, int64_t now_us) {
    if (number >= gauge->next_expected) {
        gauge->expected += (float)(number + 1 - gauge->next_expected);
        gauge->next_expected = number + 1;
        gauge->newest_heard_us = now_us;
    }
    gauge->expected *= LOSS_FADE;
    gauge->arrived = (gauge->arrived + 1.0f) * LOSS_FADE;
    measure_round_trip(gauge, stamp, now_us);
}

float gauge_loss(const Gauge *gauge) {
    return gauge->expected > 0.0f ? max_float(1.0f - gauge->arrived / gauge->expected, 0.0f) : 0.0f;
}
