#include "shared/track/table.h"

#include "shared/core/maths.h"
#include "shared/track/table_layout.h"

#include <math.h>
#include <string.h>

enum { QUOTED_MAX = 40, GROUP_DIGITS = 3, THOUSAND = 1000, HUNDRED = 100 };

/* What the numbers so far tell of the mark in them. */
typedef struct {
    char mark; /* 0 until there is one */
    CsvCell first;
    int first_line;
    bool is_surely_decimal;
    bool has_bare_hundreds;
} Marks;

typedef struct {
    const TableShape *shape;
    Error *error;
    TableLayout layout;
    CsvRow row;
    Marks marks;
} Reading;

static int shown(CsvCell cell) {
    return min_int(cell.length, QUOTED_MAX);
}

/* Whether 1.234 could as well be 1234. */
static bool may_be_thousands(const TableColumn *column, CsvCell cell, double value, char mark) {
    bool grouped = cell.length > GROUP_DIGITS && cell.text[cell.length - GROUP_DIGITS - 1] == mark;
    return grouped && fabs(value) >= 1.0 && fabs(value) < HUNDRED &&
           fabs(value) * THOUSAND <= column->max;
}

static bool note_mark(Reading *reading, const TableColumn *column, CsvCell cell, double value,
                      char mark) {
    Marks *marks = &reading->marks;
    if (!mark) {
        marks->has_bare_hundreds |= fabs(value) >= HUNDRED;
        return true;
    }
    if (!marks->mark) {
        marks->mark = mark;
        marks->first = cell;
        marks->first_line = reading->row.line;
    }
    marks->is_surely_decimal |= !may_be_thousands(column, cell, value, mark) ||
                                (mark == '.' && reading->layout.reader.separator == ',');
    return mark == marks->mark ||
           error_set(reading->error, "\"%.*s\" is ambiguous, as line %d marks decimals with '%c'",
                     shown(cell), cell.text, marks->first_line, marks->mark);
}

static bool read_value(Reading *reading, int index, double *value) {
    const TableColumn *column = &reading->shape->columns[index];
    const char *name = column->title.name;
    int place = reading->layout.cell_of[index];
    if (place >= reading->row.count || reading->row.cells[place].length == 0) {
        return error_set(reading->error, "%s is missing", name);
    }
    CsvCell cell = reading->row.cells[place];
    char mark = '\0';
    if (!csv_number(cell, value, &mark)) {
        return error_set(reading->error, "%s must be a number, got \"%.*s\"", name, shown(cell),
                         cell.text);
    }
    return note_mark(reading, column, cell, *value, mark) &&
           ((*value >= column->min && *value <= column->max) ||
            error_set(reading->error, "%s must be %.0f to %.0f %s, got %.*s", name, column->min,
                      column->max, column->unit->name, shown(cell), cell.text));
}

static bool check_row_shape(const Reading *reading) {
    const CsvRow *row = &reading->row;
    const TableLayout *layout = &reading->layout;
    if (row->unclosed_quote) {
        return error_set(reading->error, "a quote opens here and never closes");
    }
    if (row->too_wide) {
        return error_set(reading->error, "a row may have at most %d columns", CSV_CELLS_MAX);
    }
    /* An extra number may be half of one with a decimal comma. Extra words are only a note. */
    for (int i = layout->cell_count; i < row->count; i++) {
        if (csv_number(row->cells[i], &(double){0}, &(char){0})) {
            return error_set(reading->error, "this row has %d columns, but %s %d", row->count,
                             layout->has_header ? "the header has" : "without a header it needs",
                             layout->cell_count);
        }
    }
    return true;
}

static bool read_row(Reading *reading, TableTake *take, void *context) {
    double values[TABLE_COLUMNS_MAX] = {0};
    bool sound = check_row_shape(reading);
    for (int i = 0; sound && i < reading->shape->column_count; i++) {
        sound = read_value(reading, i, &values[i]);
    }
    return sound && take(context, values, reading->row.line, reading->error);
}

/* Whole numbers with a thousands separator run 998, 999, 1.000, 1.001, and have no other mark. */
static bool check_marks(const Marks *marks, const char *file, Error *error) {
    return !marks->mark || marks->is_surely_decimal || !marks->has_bare_hundreds ||
           error_set(error,
                     "%s:%d: \"%.*s\" is ambiguous: does '%c' mark decimals or thousands? Save the "
                     "numbers with no thousands separator, or with more decimals",
                     file, marks->first_line, shown(marks->first), marks->first.text, marks->mark);
}

bool table_read(const char *text, const char *file, const TableShape *shape, TableTake *take,
                void *context, Error *error) {
    Reading reading = {.shape = shape, .error = error};
    if (!table_find_layout(text, file, shape, &reading.layout, error)) {
        return false;
    }
    while (csv_next_row(&reading.layout.reader, &reading.row)) {
        bool passed_over = table_is_remark(&reading.row) && !reading.row.unclosed_quote;
        if (!passed_over && !read_row(&reading, take, context)) {
            return error_prefix(error, "%s:%d", file, reading.row.line);
        }
    }
    return check_marks(&reading.marks, file, error);
}
