#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "shared/track/circuit.h"
#include "shared/track/csv.h"

#include <string.h>

enum { PREAMBLE_ROWS_MAX = 1000, SPELLINGS_MAX = 6, HEADING_SIZE = 48, QUOTED_MAX = 40 };
static const double COORDINATE_MAX_M = 1e8;
static const double HALF_WIDTH_MAX_M = 100.0;
/* In the order in which they are tried. A comma may also be a decimal mark, so it comes late. */
static const char SEPARATORS[] = {'\t', ';', '|', ',', ' '};

typedef enum { COLUMN_X, COLUMN_Y, COLUMN_RIGHT, COLUMN_LEFT, COLUMN_COUNT } Column;

static const struct {
    const char *name;
    const char *spellings[SPELLINGS_MAX]; /* as plain_heading leaves them */
} columns[COLUMN_COUNT] = {
    {"x_m", {"x"}},
    {"y_m", {"y"}},
    {"w_tr_right_m", {"wtrright", "wright", "right", "widthright", "rightwidth"}},
    {"w_tr_left_m", {"wtrleft", "wleft", "left", "widthleft", "leftwidth"}},
};

typedef struct {
    const char *file;
    Error *error;
    CsvReader reader;
    CsvRow row;
    int cell_of[COLUMN_COUNT];
    int cell_count; /* that a row may have */
    bool has_header;
    char decimal_mark;
    int decimal_mark_line;
} Reading;

#define FAIL_AT_ROW(reading, format, ...)                                                          \
    error_set((reading)->error, "%s:%d: " format, (reading)->file, (reading)->row.line, __VA_ARGS__)

/* --- Telling rows apart --- */

static bool is_capital(char character) {
    return character >= 'A' && character <= 'Z';
}

/* Lower-case letters and digits only, and without a unit of metres: "# X (m)" is "x". */
static void plain_heading(CsvCell cell, char plain[HEADING_SIZE]) {
    static const char *const units[] = {"metres", "meters", "m"};
    size_t length = 0;
    for (int i = 0; i < cell.length && length < HEADING_SIZE - 1; i++) {
        int character = is_capital(cell.text[i]) ? cell.text[i] - 'A' + 'a' : cell.text[i];
        if ((character >= 'a' && character <= 'z') || (character >= '0' && character <= '9')) {
            plain[length++] = (char)character;
        }
    }
    plain[length] = '\0';
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (text_ends_with(plain, units[i])) {
            plain[length - strlen(units[i])] = '\0';
            return;
        }
    }
}

/* COLUMN_COUNT if it names none. */
static Column column_named(CsvCell cell) {
    char plain[HEADING_SIZE];
    plain_heading(cell, plain);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        for (const char *const *name = columns[column].spellings; *name; name++) {
            if (text_equal(plain, *name)) {
                return (Column)column;
            }
        }
    }
    return COLUMN_COUNT;
}

static int headings_in(const CsvRow *row) {
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        count += column_named(row->cells[i]) != COLUMN_COUNT;
    }
    return count;
}

static int numbers_in(const CsvRow *row) {
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        double value;
        char mark;
        count += csv_number(row->cells[i], &value, &mark);
    }
    return count;
}

static bool starts_with_hash(CsvCell cell) {
    return cell.length > 0 && cell.text[0] == '#';
}

/* A spreadsheet's #REF!, #N/A or ##### in the first column makes a damaged point, not a remark. */
static bool is_spreadsheet_error(const CsvRow *row) {
    CsvCell first = row->cells[0];
    bool shouts = first.length > 1 && (first.text[1] == '#' || is_capital(first.text[1]));
    return shouts && row->count > 1 && (numbers_in(row) > 1 || starts_with_hash(row->cells[1]));
}

static bool is_remark(const CsvRow *row) {
    return row->count == 0 || (starts_with_hash(row->cells[0]) && !is_spreadsheet_error(row));
}

static bool is_point(const CsvRow *row) {
    return !is_remark(row) && numbers_in(row) >= COLUMN_COUNT - 1;
}

/* --- The start of the table --- */

/* The first that finds a point, or 0. */
static char find_separator(const char *text, CsvRow *row) {
    for (int i = 0; i < COUNT_OF(SEPARATORS); i++) {
        CsvReader reader = {.at = text, .separator = SEPARATORS[i]};
        while (reader.lines_done < PREAMBLE_ROWS_MAX && csv_next_row(&reader, row)) {
            if (is_point(row)) {
                return SEPARATORS[i];
            }
        }
    }
    return '\0';
}

static bool take_header(Reading *reading) {
    const CsvRow *row = &reading->row;
    bool seen[COLUMN_COUNT + 1] = {false};
    /* A '#' of its own before headings that spaces separate heads no column. */
    int skipped = reading->reader.separator == ' ' && is_remark(row) && row->cells[0].length == 1;
    for (int i = 0; i < row->count; i++) {
        Column column = column_named(row->cells[i]);
        if (column != COLUMN_COUNT && seen[column]) {
            return FAIL_AT_ROW(reading, "two columns are both %s", columns[column].name);
        }
        if (column != COLUMN_COUNT) {
            reading->cell_of[column] = i - skipped;
        }
        seen[column] = true;
    }
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (!seen[column]) {
            return FAIL_AT_ROW(reading, "the header has no column %s", columns[column].name);
        }
    }
    reading->cell_count = row->count - skipped;
    reading->has_header = true;
    return true;
}

/* Whether skipping this row above the first point might lose a point, or the columns' order. */
static bool is_doubtful(const Reading *reading, bool below_header) {
    const CsvRow *row = &reading->row;
    bool spaced = reading->reader.separator == ' ';
    if (is_remark(row)) {
        return !below_header && !spaced && row->count == COLUMN_COUNT;
    }
    if (below_header) {
        return numbers_in(row) > 0;
    }
    return numbers_in(row) > 1 || (!spaced && row->count >= COLUMN_COUNT);
}

/* Leaves the reader before the first point. The header is the last row above that with the most
 * known headings; all else there is a title, unless it has the shape of a header or a point. */
static bool read_preamble(Reading *reading) {
    CsvReader header = {0};
    CsvReader before = reading->reader;
    int most_headings = 2;
    int doubtful_line = 0;
    while (csv_next_row(&reading->reader, &reading->row) && !is_point(&reading->row)) {
        const CsvRow *row = &reading->row;
        if (headings_in(row) >= most_headings) {
            most_headings = headings_in(row);
            header = before;
            doubtful_line = 0;
        } else if (is_doubtful(reading, header.at != NULL)) {
            doubtful_line = row->line;
        }
        before = reading->reader;
    }
    reading->reader = before;
    if (doubtful_line) {
        reading->row.line = doubtful_line;
        return FAIL_AT_ROW(reading, "this is neither a point nor a header that names %s",
                           "x_m, y_m, w_tr_right_m and w_tr_left_m");
    }
    return !header.at || (csv_next_row(&header, &reading->row) && take_header(reading));
}

/* --- Points --- */

static bool read_value(Reading *reading, Column column, double *value) {
    const char *name = columns[column].name;
    int index = reading->cell_of[column];
    if (index >= reading->row.count || reading->row.cells[index].length == 0) {
        return FAIL_AT_ROW(reading, "%s is missing", name);
    }
    CsvCell cell = reading->row.cells[index];
    int shown = min_int(cell.length, QUOTED_MAX);
    char mark = '\0';
    if (!csv_number(cell, value, &mark)) {
        return FAIL_AT_ROW(reading, "%s must be a number, got \"%.*s\"", name, shown, cell.text);
    }
    if (mark && !reading->decimal_mark) {
        reading->decimal_mark = mark;
        reading->decimal_mark_line = reading->row.line;
    }
    if (mark && mark != reading->decimal_mark) {
        return FAIL_AT_ROW(reading, "\"%.*s\" is ambiguous, as line %d marks decimals with '%c'",
                           shown, cell.text, reading->decimal_mark_line, reading->decimal_mark);
    }
    bool is_width = column == COLUMN_RIGHT || column == COLUMN_LEFT;
    double max = is_width ? HALF_WIDTH_MAX_M : COORDINATE_MAX_M;
    double min = is_width ? 0.0 : -max;
    if (!(*value >= min && *value <= max)) {
        return FAIL_AT_ROW(reading, "%s must be %.0f to %.0f metres, got %.*s", name, min, max,
                           shown, cell.text);
    }
    return true;
}

static bool check_row_shape(Reading *reading) {
    const CsvRow *row = &reading->row;
    if (row->unclosed_quote) {
        return FAIL_AT_ROW(reading, "%s", "a quote opens here and never closes");
    }
    if (row->too_wide) {
        return FAIL_AT_ROW(reading, "a row may have at most %d columns", CSV_CELLS_MAX);
    }
    /* An extra number may be half of one with a decimal comma. Extra words are only a note. */
    for (int i = reading->cell_count; i < row->count; i++) {
        double value;
        char mark;
        if (csv_number(row->cells[i], &value, &mark)) {
            return FAIL_AT_ROW(reading, "this row has %d columns, but %s %d", row->count,
                               reading->has_header ? "the header has" : "without a header it needs",
                               reading->cell_count);
        }
    }
    return true;
}

static bool read_points(Reading *reading, Circuit *circuit) {
    int capacity = 0;
    while (csv_next_row(&reading->reader, &reading->row)) {
        if (is_remark(&reading->row) && !reading->row.unclosed_quote) {
            continue;
        }
        if (circuit->count == CIRCUIT_ROWS_MAX) {
            return FAIL_AT_ROW(reading, "a circuit may have at most %d points", CIRCUIT_ROWS_MAX);
        }
        if (circuit->count == capacity) {
            capacity = 2 * capacity + KIB;
            circuit->rows = memory_resize(circuit->rows, (size_t)capacity, sizeof(CircuitRow));
        }
        CircuitRow *point = &circuit->rows[circuit->count++];
        point->line = reading->row.line;
        if (!check_row_shape(reading) || !read_value(reading, COLUMN_X, &point->x_m) ||
            !read_value(reading, COLUMN_Y, &point->y_m) ||
            !read_value(reading, COLUMN_RIGHT, &point->right_m) ||
            !read_value(reading, COLUMN_LEFT, &point->left_m)) {
            return false;
        }
    }
    return true;
}

bool circuit_read(const char *text, const char *file, Circuit *circuit, Error *error) {
    Reading reading = {.file = file,
                       .error = error,
                       .cell_of = {COLUMN_X, COLUMN_Y, COLUMN_RIGHT, COLUMN_LEFT},
                       .cell_count = COLUMN_COUNT};
    reading.reader = (CsvReader){.at = text, .separator = find_separator(text, &reading.row)};
    *circuit = (Circuit){0};
    if (!reading.reader.separator) {
        return error_set(error, "%s: there are no rows of x_m, y_m, w_tr_right_m, w_tr_left_m",
                         file);
    }
    if (!read_preamble(&reading) || !read_points(&reading, circuit)) {
        free(circuit->rows);
        *circuit = (Circuit){0};
        return false;
    }
    return true;
}
