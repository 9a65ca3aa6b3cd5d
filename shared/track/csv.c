#include "shared/track/csv.h"

#include "shared/content/source.h"
#include "shared/core/text.h"

#include <string.h>

enum { NUMBER_SIZE = 64, GROUP_DIGITS = 3 };

static const char MINUS_SIGN[] = "\u2212";

static CsvCell trimmed(const char *from, const char *to) {
    CsvCell cell = {from, 0};
    for (const char *at = from; at < to;) {
        int space = source_space_at(at);
        at += space ? space : 1;
        if (!space) {
            cell.length = (int)(at - cell.text);
        } else if (cell.length == 0) {
            cell.text = at;
        }
    }
    return cell;
}

/* --- Rows --- */

static bool at_separator(const CsvReader *reader) {
    return *reader->at == reader->separator || (reader->separator == ' ' && *reader->at == '\t');
}

static bool at_cell_end(const CsvReader *reader) {
    return *reader->at == '\0' || *reader->at == '\n' || at_separator(reader);
}

/* From an opening quote to just past the closing one. Doubled quotes stay in the cell. */
static CsvCell read_quoted(CsvReader *reader, CsvRow *row) {
    const char *from = ++reader->at;
    while (*reader->at && (*reader->at != '"' || reader->at[1] == '"')) {
        reader->lines_done += *reader->at == '\n';
        reader->at += *reader->at == '"' ? 2 : 1;
    }
    CsvCell cell = trimmed(from, reader->at);
    if (*reader->at) {
        reader->at++;
    } else {
        row->unclosed_quote = true;
    }
    return cell;
}

static CsvCell read_cell(CsvReader *reader, CsvRow *row) {
    while (source_space_at(reader->at) && !(reader->separator == '\t' && at_separator(reader))) {
        reader->at += source_space_at(reader->at);
    }
    const char *from = reader->at;
    int lines_before = reader->lines_done;
    CsvCell quoted = *from == '"' ? read_quoted(reader, row) : (CsvCell){from, 0};
    const char *rest = reader->at;
    while (!at_cell_end(reader)) {
        reader->at++;
    }
    if (trimmed(rest, reader->at).length == 0) {
        return quoted;
    }
    /* Text after a closing quote makes the whole of it plain text. Across lines, that is two stray
     * quotes with rows between them. */
    row->unclosed_quote |= reader->lines_done > lines_before;
    return trimmed(from, reader->at);
}

bool csv_next_row(CsvReader *reader, CsvRow *row) {
    if (*reader->at == '\0') {
        return false;
    }
    row->count = 0;
    row->line = reader->lines_done + 1;
    row->too_wide = false;
    row->unclosed_quote = false;
    bool more = true;
    for (int column = 0; more; column++) {
        CsvCell cell = read_cell(reader, row);
        if (column < CSV_CELLS_MAX) {
            row->cells[column] = cell;
            row->count = cell.length > 0 ? column + 1 : row->count;
        } else if (cell.length > 0) {
            row->too_wide = true;
        }
        more = at_separator(reader);
        reader->at += *reader->at != '\0';
    }
    reader->lines_done++;
    return true;
}

/* --- Numbers --- */

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static char last_mark(CsvCell cell) {
    for (int i = cell.length - 1; i >= 0; i--) {
        if (cell.text[i] == '.' || cell.text[i] == ',') {
            return cell.text[i];
        }
    }
    return '\0';
}

/* The bytes of the thousands separator at `index`, or 0 if what is there is not one. */
static int grouping_at(CsvCell cell, int index, char decimal_mark) {
    const char *at = cell.text + index;
    bool is_mark = *at == '\'' || ((*at == '.' || *at == ',') && *at != decimal_mark);
    int size = is_mark ? 1 : source_space_at(at) * (*at != '\t');
    int digits = 0;
    while (index + size + digits < cell.length && is_digit(at[size + digits])) {
        digits++;
    }
    return index > 0 && is_digit(at[-1]) && digits == GROUP_DIGITS ? size : 0;
}

bool csv_number(CsvCell cell, double *value, char *decimal_mark) {
    if (cell.length == 0 || cell.length >= NUMBER_SIZE || cell.text[cell.length - 1] == ',') {
        return false;
    }
    *decimal_mark = last_mark(cell);
    char plain[NUMBER_SIZE];
    int length = 0;
    int index = 0;
    if (text_starts_with(cell.text, MINUS_SIGN)) {
        plain[length++] = '-';
        index = (int)strlen(MINUS_SIGN);
    }
    for (; index < cell.length; index++) {
        index += grouping_at(cell, index, *decimal_mark);
        char character = cell.text[index];
        if (character == *decimal_mark) {
            character = '.';
        } else if (!is_digit(character) && !strchr("+-eE", character)) {
            return false;
        }
        plain[length++] = character;
    }
    plain[length] = '\0';
    return text_to_number(plain, value);
}
