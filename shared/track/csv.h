/* csv.h: rows of cells, and numbers in them, as spreadsheets in any country save them. */
#pragma once

#include "shared/core/base.h"

enum { CSV_CELLS_MAX = 256 };

/* Points into the text, without its quotes or the spaces round it. */
typedef struct {
    const char *text;
    int length;
} CsvCell;

typedef struct {
    CsvCell cells[CSV_CELLS_MAX];
    int count; /* up to the last cell that is not empty; 0 for a blank row */
    int line;
    bool too_wide;
    bool unclosed_quote;
} CsvRow;

typedef struct {
    const char *at;
    char separator; /* ' ' stands for any run of spaces and tabs */
    int lines_done;
} CsvReader;

/* False at the end of the text. */
bool csv_next_row(CsvReader *reader, CsvRow *row);

/* `decimal_mark` becomes '.' or ',', or 0 if the number has neither. Thousands may be set apart by
 * spaces or apostrophes, or by one of the two marks when the other follows. */
bool csv_number(CsvCell cell, double *value, char *decimal_mark);
