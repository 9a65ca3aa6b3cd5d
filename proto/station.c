#include "proto/station.h"

enum { PERCENT = 100 };

void station_report_wire(Wire *wire, StationReport *report) {
    WIRE_ENUM(wire, report->alignment, ALIGNMENT_STATE_COUNT);
    wire_int(wire, &report->alignment_error_mm, 0, ALIGNMENT_MM_MAX);
    wire_int(wire, &report->battery_percent, BATTERY_UNKNOWN, PERCENT);
    wire_bool(wire, &report->worn);
}

void station_state_wire(Wire *wire, StationState *state) {
    wire_text(wire, state->arena, sizeof state->arena);
    wire_text(wire, state->code, sizeof state->code);
    wire_text(wire, state->nickname, sizeof state->nickname);
    wire_float(wire, &state->width_m, 0.0f, ARENA_SIDE_M_MAX);
    wire_float(wire, &state->length_m, 0.0f, ARENA_SIDE_M_MAX);
    for (int i = 0; i < ARENA_MARKS; i++) {
        wire_float(wire, &state->marks[i].x_m, -ARENA_SIDE_M_MAX, ARENA_SIDE_M_MAX);
        wire_float(wire, &state->marks[i].z_m, -ARENA_SIDE_M_MAX, ARENA_SIDE_M_MAX);
    }
    wire_int(wire, &state->resuming_ms, 0, UINT16_MAX);
    wire_bool(wire, &state->enrolled);
    wire_bool(wire, &state->help_called);
}
