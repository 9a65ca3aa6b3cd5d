/* table.h: a table of numbers in named columns, however a spreadsheet or a script saved it. The
 * reader works out the separator, the header and the decimal mark, and passes over titles, remarks
 * and other columns. Whatever could be read in two ways is an error, as  FILE:LINE: cause.
 * docs/content.md lists what is accepted. */
#pragma once

#include "shared/core/error.h"

enum {
    TABLE_COLUMNS_MAX = 8,
    TABLE_SPELLINGS_MAX = 8,
    TABLE_PREAMBLE_LINES_MAX = 1000, /* before the first row of numbers */
};

/* Spellings are in lower case, with no spaces or punctuation, and each list ends on NULL. */
typedef struct {
    const char *name; /* in errors */
    const char *spellings[TABLE_SPELLINGS_MAX];
} TableWord;

/* A heading is a spelling of `title`, and then one of `unit` or nothing: "X (m)". */
typedef struct {
    TableWord title;
    const TableWord *unit;
    double min;
    double max;
} TableColumn;

typedef struct {
    const TableColumn *columns; /* in the order of a file with no header */
    int column_count;
    bool needs_header;
} TableShape;

/* Gets a row's values in the order of the shape. On failure it sets the cause alone. */
typedef bool TableTake(void *context, const double *values, int line, Error *error);

/* `text` is UTF-8 with '\n' line ends, and `file` is for errors. A table with no rows is an error.
 * On failure, some rows may have been taken. */
bool table_read(const char *text, const char *file, const TableShape *shape, TableTake *take,
                void *context, Error *error);
