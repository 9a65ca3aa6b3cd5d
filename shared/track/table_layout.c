#include "shared/track/table_layout.h"

#include "shared/content/source.h"
#include "shared/core/maths.h"
#include "shared/core/text.h"

#include <ctype.h>
#include <string.h>

enum { HEADING_SIZE = 48, HEADINGS_MIN = 2, NO_COLUMN = -1, NAMES_SIZE = 256 };
/* In order of preference. A comma may also be a decimal mark, so it comes late. */
static const char SEPARATORS[] = {'\t', ';', '|', ',', ' '};

typedef struct {
    const char *text;
    const char *file;
    const TableShape *shape;
    Error *error;
    CsvRow row;
} Search;

/* --- Headings --- */

static bool is_capital(char character) {
    return character >= 'A' && character <= 'Z';
}

/* Lower case, with no spaces or punctuation: "# X (m)" is "xm". What is not ASCII stays, so that
 * micrometres are not taken for metres. */
static void plain_heading(CsvCell cell, char plain[HEADING_SIZE]) {
    size_t length = 0;
    for (int i = 0; i < cell.length && length < HEADING_SIZE - 1;) {
        char character = cell.text[i];
        int space = source_space_at(cell.text + i);
        if (!space && ((uint8_t)character > INT8_MAX || isalnum((uint8_t)character))) {
            plain[length++] = (char)(is_capital(character) ? character - 'A' + 'a' : character);
        }
        i += max_int(space, 1);
    }
    plain[length] = '\0';
}

static bool is_unit_or_nothing(const TableColumn *column, const char *plain) {
    bool found = plain[0] == '\0';
    for (const char *const *unit = column->unit->spellings; *unit; unit++) {
        found |= text_equal(plain, *unit);
    }
    return found;
}

static int column_named(const TableShape *shape, CsvCell cell) {
    char plain[HEADING_SIZE];
    plain_heading(cell, plain);
    for (int i = 0; i < shape->column_count; i++) {
        const TableColumn *column = &shape->columns[i];
        for (const char *const *title = column->title.spellings; *title; title++) {
            if (plain[0] == **title && text_starts_with(plain, *title) &&
                is_unit_or_nothing(column, plain + strlen(*title))) {
                return i;
            }
        }
    }
    return NO_COLUMN;
}

/* Whatever follows, as in "x_ft" or "left edge". */
static bool opens_with_heading(const TableShape *shape, CsvCell cell) {
    char plain[HEADING_SIZE];
    plain_heading(cell, plain);
    bool found = false;
    for (int i = 0; i < shape->column_count; i++) {
        for (const char *const *title = shape->columns[i].title.spellings; *title; title++) {
            found |= plain[0] == **title && text_starts_with(plain, *title);
        }
    }
    return found;
}

/* --- Telling rows apart --- */

static int headings_in(const Search *search) {
    int count = 0;
    for (int i = 0; i < search->row.count; i++) {
        count += column_named(search->shape, search->row.cells[i]) != NO_COLUMN;
    }
    return count;
}

static int numbers_in(const CsvRow *row) {
    int count = 0;
    for (int i = 0; i < row->count; i++) {
        count += csv_number(row->cells[i], &(double){0}, &(char){0});
    }
    return count;
}

static bool starts_with_hash(CsvCell cell) {
    return cell.length > 0 && cell.text[0] == '#';
}

/* A spreadsheet's #REF!, #N/A or ##### in the first column makes a damaged row, not a remark. */
static bool is_spreadsheet_error(const CsvRow *row) {
    CsvCell first = row->cells[0];
    bool shouts = first.length > 1 && (first.text[1] == '#' || is_capital(first.text[1]));
    return shouts && row->count > 1 && (numbers_in(row) > 1 || starts_with_hash(row->cells[1]));
}

bool table_is_remark(const CsvRow *row) {
    return row->count == 0 || (starts_with_hash(row->cells[0]) && !is_spreadsheet_error(row));
}

/* One bad cell does not stop it being a row of the table. */
static bool is_data(const Search *search) {
    return !table_is_remark(&search->row) &&
           numbers_in(&search->row) >= search->shape->column_count - 1;
}

/* More than is_data: no title such as "Length,5793,Turns,11,Laps,53" is this. */
static bool is_surely_data(const Search *search) {
    int numbers = table_is_remark(&search->row) ? 0 : numbers_in(&search->row);
    return numbers >= search->shape->column_count && 2 * numbers > search->row.count;
}

static bool next_early_row(Search *search, CsvReader *reader) {
    return reader->lines_done <= TABLE_PREAMBLE_LINES_MAX && csv_next_row(reader, &search->row);
}

/* --- The header --- */

typedef struct {
    CsvReader before;
    int headings; /* 0 if there is no header */
    int line;     /* its last */
} Header;

/* A '#' of its own before headings that spaces separate heads no column. */
static int cells_skipped(const CsvRow *row, char separator) {
    return separator == ' ' && starts_with_hash(row->cells[0]) && row->cells[0].length == 1;
}

/* The last row above the numbers with the most known headings. */
static Header find_header(Search *search, char separator) {
    Header header = {0};
    CsvReader reader = {.at = search->text, .separator = separator};
    CsvReader before = reader;
    while (next_early_row(search, &reader) && !is_surely_data(search)) {
        if (header.headings == search->shape->column_count && is_data(search)) {
            break;
        }
        int headings = headings_in(search);
        if (headings >= max_int(header.headings, HEADINGS_MIN)) {
            header = (Header){before, headings, reader.lines_done};
        }
        before = reader;
    }
    return header;
}

/* Such a row may give other units or another order, so it is not taken for a title. Any title can
 * be cut into words, so their number counts only where spaces separate the numbers too. */
static bool resembles_header(const Search *search, char separator, char rows_separator) {
    const CsvRow *row = &search->row;
    int cells = row->count - cells_skipped(row, separator);
    int wanted = search->shape->column_count;
    if (cells == wanted && numbers_in(row) == 0 && (separator != ' ' || rows_separator == ' ')) {
        return true;
    }
    int named = 0;
    for (int i = 0; i < row->count; i++) {
        named += opens_with_heading(search->shape, row->cells[i]);
    }
    return cells >= wanted && 2 * named >= cells;
}

/* A script may write its header with one separator and its numbers with another. Such a header
 * must name the columns and nothing else, or it could be a sentence. */
static Header find_header_unlike_rows(Search *search, const CsvReader *rows, int *doubtful_line) {
    for (int i = 0; i < COUNT_OF(SEPARATORS); i++) {
        CsvReader reader = {.at = search->text, .separator = SEPARATORS[i]};
        CsvReader before = reader;
        while (reader.lines_done < rows->lines_done && csv_next_row(&reader, &search->row)) {
            int wanted = search->shape->column_count;
            if (search->row.count - cells_skipped(&search->row, SEPARATORS[i]) == wanted &&
                headings_in(search) == wanted) {
                return (Header){before, wanted, reader.lines_done};
            }
            if (resembles_header(search, SEPARATORS[i], rows->separator)) {
                *doubtful_line = max_int(*doubtful_line, search->row.line);
            }
            before = reader;
        }
    }
    return (Header){0};
}

static bool take_header(Search *search, Header header, TableLayout *layout) {
    const TableColumn *columns = search->shape->columns;
    const CsvRow *row = &search->row;
    bool seen[TABLE_COLUMNS_MAX] = {false};
    csv_next_row(&header.before, &search->row);
    int skipped = cells_skipped(row, header.before.separator);
    for (int i = 0; i < row->count; i++) {
        int column = column_named(search->shape, row->cells[i]);
        if (column == NO_COLUMN) {
            continue;
        }
        if (seen[column]) {
            return error_set(search->error, "%s:%d: two columns are both %s", search->file,
                             row->line, columns[column].title.name);
        }
        layout->cell_of[column] = i - skipped;
        seen[column] = true;
    }
    for (int column = 0; column < search->shape->column_count; column++) {
        if (!seen[column]) {
            return error_set(search->error, "%s:%d: the header has no column %s", search->file,
                             row->line, columns[column].title.name);
        }
    }
    layout->cell_count = row->count - skipped;
    layout->has_header = true;
    return true;
}

/* --- The separator --- */

/* Cut at its commas, "7,291 100,5" gives the number "291 100". */
static bool has_spaced_number(const CsvRow *row) {
    bool found = false;
    for (const CsvCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        found |= csv_number(*cell, &(double){0}, &(char){0}) &&
                 memchr(cell->text, ' ', (size_t)cell->length);
    }
    return found;
}

/* Two for each row of numbers that it finds, or one where those may be halves of others. */
static int score_of(Search *search, char separator) {
    CsvReader reader = {.at = search->text, .separator = separator};
    int score = 0;
    while (next_early_row(search, &reader)) {
        if (is_data(search)) {
            score += separator == ',' && has_spaced_number(&search->row) ? 1 : 2;
        }
    }
    return score;
}

/* The first that explains about as many rows as any does, for a title or one row can mislead.
 * Failing that, the first that finds a header; or 0. */
static char find_separator(Search *search) {
    int scores[COUNT_OF(SEPARATORS)];
    int most = 0;
    for (int i = 0; i < COUNT_OF(SEPARATORS); i++) {
        scores[i] = score_of(search, SEPARATORS[i]);
        most = max_int(most, scores[i]);
    }
    for (int i = 0; i < COUNT_OF(SEPARATORS); i++) {
        if (most > 0 ? 3 * scores[i] >= 2 * most : find_header(search, SEPARATORS[i]).headings) {
            return SEPARATORS[i];
        }
    }
    return '\0';
}

/* --- What lies above the numbers --- */

static bool fail_naming_columns(const Search *search, int line, const char *cause) {
    char names[NAMES_SIZE] = "";
    for (int i = 0; i < search->shape->column_count; i++) {
        text_format(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? ", " : "",
                    search->shape->columns[i].title.name);
    }
    return line ? error_set(search->error, "%s:%d: %s %s", search->file, line, cause, names)
                : error_set(search->error, "%s: %s %s within the first %d lines", search->file,
                            cause, names, TABLE_PREAMBLE_LINES_MAX);
}

/* A row of the right units, or a rule of dashes. Other units must not be passed over. */
static bool is_subheading(const Search *search, const TableLayout *layout) {
    const CsvRow *row = &search->row;
    bool harmless = numbers_in(row) == 0;
    for (int i = 0; i < search->shape->column_count; i++) {
        int cell = layout->cell_of[i];
        char plain[HEADING_SIZE];
        plain_heading(cell < row->count ? row->cells[cell] : (CsvCell){0}, plain);
        harmless &= is_unit_or_nothing(&search->shape->columns[i], plain);
    }
    return harmless;
}

static bool start_below_header(Search *search, Header header, TableLayout *layout) {
    CsvReader ahead = layout->reader;
    if (!take_header(search, header, layout)) {
        return false;
    }
    while (next_early_row(search, &ahead)) {
        if (search->row.line > header.line && !table_is_remark(&search->row) &&
            !is_subheading(search, layout)) {
            return true;
        }
        layout->reader = ahead;
    }
    return fail_naming_columns(search, 0, "there are no rows of");
}

/* Whether passing over this row might lose a row of numbers, or the columns' order. */
static bool is_doubtful(const Search *search, char separator) {
    const CsvRow *row = &search->row;
    int wanted = search->shape->column_count;
    if (table_is_remark(row)) {
        return separator != ' ' && row->count == wanted;
    }
    return numbers_in(row) > 1 || (separator != ' ' && row->count >= wanted);
}

static bool start_without_header(Search *search, TableLayout *layout) {
    CsvReader rows = layout->reader;
    CsvReader ahead = rows;
    int doubtful_line = 0;
    while (csv_next_row(&ahead, &search->row) && !is_data(search)) {
        doubtful_line = is_doubtful(search, rows.separator) ? search->row.line : doubtful_line;
        rows = ahead;
    }
    Header header = find_header_unlike_rows(search, &rows, &doubtful_line);
    if (header.headings) {
        return start_below_header(search, header, layout);
    }
    layout->reader = rows;
    if (doubtful_line) {
        return fail_naming_columns(search, doubtful_line,
                                   "this is neither a row of numbers nor a header that names");
    }
    return !search->shape->needs_header ||
           fail_naming_columns(search, rows.lines_done + 1, "a header above this must name");
}

bool table_find_layout(const char *text, const char *file, const TableShape *shape,
                       TableLayout *layout, Error *error) {
    Search search = {.text = text, .file = file, .shape = shape, .error = error};
    char separator = find_separator(&search);
    *layout = (TableLayout){.reader = {text, separator, 0}, .cell_count = shape->column_count};
    for (int i = 0; i < shape->column_count; i++) {
        layout->cell_of[i] = i;
    }
    if (!separator) {
        return fail_naming_columns(&search, 0, "there are no rows of");
    }
    Header header = find_header(&search, separator);
    return header.headings ? start_below_header(&search, header, layout)
                           : start_without_header(&search, layout);
}
