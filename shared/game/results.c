#include "shared/game/results.h"

enum { NUMBER_ORDER = 6, TIME_ORDER = 14 };

static void wire_seat_result(Wire *wire, SeatResult *seat) {
    wire_bool(wire, &seat->played);
    if (!seat->played) {
        return;
    }
    wire_bool(wire, &seat->finished);
    wire_int(wire, &seat->place, 0, SEATS_MAX);
    wire_small_signed(wire, &seat->time_ms, TIME_ORDER);
    wire_small_signed(wire, &seat->score, NUMBER_ORDER);
    wire_small_signed(wire, &seat->respawns, 0);
    for (int i = 0; i < STATS_MAX; i++) {
        wire_small_signed(wire, &seat->stats[i], 0);
    }
    wire_int(wire, &seat->split_count, 0, SPLITS_MAX);
    for (int i = 0; i < seat->split_count; i++) {
        wire_small_signed(wire, &seat->splits_ms[i], TIME_ORDER);
    }
}

void results_wire(Wire *wire, Results *results) {
    WIRE_ENUM(wire, results->outcome, OUTCOME_COUNT);
    wire_small_signed(wire, &results->team_score, NUMBER_ORDER);
    wire_small_signed(wire, &results->laps, 0);
    wire_small_signed(wire, &results->time_limit_s, 0);
    wire_bool(wire, &results->skip_briefing);
    wire_bits(wire, &results->bots, SEATS_MAX);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        wire_seat_result(wire, &results->seats[seat]);
    }
}

static Buffer packed(Results results) {
    Buffer buffer = {0};
    Wire wire = wire_appender(&buffer);
    results_wire(&wire, &results);
    return buffer;
}

bool results_equal(const Results *a, const Results *b) {
    Buffer first = packed(*a);
    Buffer second = packed(*b);
    bool equal = bytes_equal(buffer_bytes(&first), buffer_bytes(&second));
    buffer_free(&first);
    buffer_free(&second);
    return equal;
}

int results_played(const Results *results) {
    int played = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        played += results->seats[seat].played;
    }
    return played;
}

static const char *const unit_names[MEASURE_UNIT_COUNT] = {
    [MEASURE_TIME_MS] = "time_ms",
    [MEASURE_SCORE] = "score",
    [MEASURE_DISTANCE_M] = "distance_m",
};

const char *unit_name(MeasureUnit unit) {
    return unit_names[unit];
}

MeasureUnit unit_named(const char *name) {
    for (MeasureUnit unit = 0; unit < MEASURE_UNIT_COUNT; unit++) {
        if (text_equal(name, unit_names[unit])) {
            return unit;
        }
    }
    return MEASURE_SCORE;
}

void measure_format(char out[TIME_TEXT_SIZE], MeasureUnit unit, int32_t value) {
    if (unit == MEASURE_TIME_MS) {
        text_format_time(out, value);
    } else {
        text_format(out, TIME_TEXT_SIZE, "%d%s", value, unit == MEASURE_DISTANCE_M ? " m" : "");
    }
}
