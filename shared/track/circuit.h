/* circuit.h: real circuits, from a CSV of their centre line and widths. docs/hover.md has the
 * format. Reading gives the rows as written; building makes them a road that suits the craft. */
#pragma once

#include "shared/track/blueprint.h"

enum { CIRCUIT_ROWS_MAX = 200000 };
/* A craft is faster than a car, so a circuit is built this much larger. */
#define CIRCUIT_SCALE 1.5f

/* Seen from above, with x to the east and y to the north. */
typedef struct {
    double x_m;
    double y_m;
    double right_m; /* from the line to each edge */
    double left_m;
    int line;
} CircuitRow;

typedef struct {
    CircuitRow *rows;
    int count;
} Circuit;

/* `text` is UTF-8 with '\n' line ends, and `file` is for errors. On success, free the rows. */
bool circuit_read(const char *text, const char *file, Circuit *circuit, Error *error);
/* On success, destroy the blueprint. */
bool circuit_build(const Circuit *circuit, const char *file, Blueprint *blueprint, Error *error);
