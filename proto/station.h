/* station.h: what a venue's station and the server tell each other, beside the ordinary messages.
 * docs/protocol-venue.md gives the bytes. */
#pragma once

#include "proto/state/bodies.h"
#include "shared/core/text.h"

enum { BATTERY_UNKNOWN = -1, ALIGNMENT_MM_MAX = 4095, ARENA_MARKS = 2, STATION_CODE_SIZE = 7 };
#define ARENA_SIDE_M_MAX 30.0f

typedef enum {
    ALIGNMENT_NONE,
    ALIGNMENT_GOOD,
    ALIGNMENT_RECENTRED,  /* the runtime moved its origin, so it must be done again */
    ALIGNMENT_NOT_NEEDED, /* a desktop */
    ALIGNMENT_STATE_COUNT,
} AlignmentState;

/* Sent whenever it changes. */
typedef struct {
    AlignmentState alignment;
    int32_t alignment_error_mm;
    int32_t battery_percent; /* or BATTERY_UNKNOWN */
    bool worn;               /* a desktop always is */
} StationReport;

typedef struct {
    float x_m;
    float z_m;
} FloorMark;

/* Sent whenever it changes. */
typedef struct {
    char arena[NAME_SIZE];
    bool enrolled;
    char code[STATION_CODE_SIZE]; /* of its key, by which staff know which headset they enrol */
    float width_m;
    float length_m;
    FloorMark marks[ARENA_MARKS];
    char nickname[NAME_SIZE]; /* "" unless it plays in a session */
    bool help_called;         /* and not answered yet */
    int32_t resuming_ms;      /* a restored session goes on by itself in this long; or 0 */
} StationState;

void station_report_wire(Wire *wire, StationReport *report);
void station_state_wire(Wire *wire, StationState *state);
