#include "shared/core/memory.h"
#include "shared/track/circuit.h"
#include "shared/track/table.h"

#define COORDINATE_MAX_M 1e8
#define HALF_WIDTH_MAX_M 100.0

enum { COLUMN_X, COLUMN_Y, COLUMN_RIGHT, COLUMN_LEFT, COLUMN_COUNT };

static const TableWord metres = {"metres", {"m", "metre", "metres", "meter", "meters"}};
static const TableColumn columns[COLUMN_COUNT] = {
    {{"x_m", {"x"}}, &metres, -COORDINATE_MAX_M, COORDINATE_MAX_M},
    {{"y_m", {"y"}}, &metres, -COORDINATE_MAX_M, COORDINATE_MAX_M},
    {{"w_tr_right_m", {"wtrright", "wright", "right", "widthright", "rightwidth"}},
     &metres,
     0.0,
     HALF_WIDTH_MAX_M},
    {{"w_tr_left_m", {"wtrleft", "wleft", "left", "widthleft", "leftwidth"}},
     &metres,
     0.0,
     HALF_WIDTH_MAX_M},
};
static const TableShape shape = {columns, COLUMN_COUNT, .needs_header = false};

typedef struct {
    Circuit circuit;
    int capacity;
} Gathered;

static bool take_point(void *context, const double *values, int line, Error *error) {
    Gathered *gathered = context;
    Circuit *circuit = &gathered->circuit;
    if (circuit->count == CIRCUIT_ROWS_MAX) {
        return error_set(error, "a circuit may have at most %d points", CIRCUIT_ROWS_MAX);
    }
    if (circuit->count == gathered->capacity) {
        gathered->capacity = 2 * gathered->capacity + KIB;
        circuit->rows =
            memory_resize(circuit->rows, (size_t)gathered->capacity, sizeof(CircuitRow));
    }
    circuit->rows[circuit->count++] = (CircuitRow){values[COLUMN_X], values[COLUMN_Y],
                                                   values[COLUMN_RIGHT], values[COLUMN_LEFT], line};
    return true;
}

bool circuit_read(const char *text, const char *file, Circuit *circuit, Error *error) {
    Gathered gathered = {0};
    bool read = table_read(text, file, &shape, take_point, &gathered, error);
    if (!read) {
        free(gathered.circuit.rows);
    }
    *circuit = read ? gathered.circuit : (Circuit){0};
    return read;
}
