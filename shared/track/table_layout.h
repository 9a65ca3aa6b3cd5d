/* table_layout.h: what the first lines of a table tell of it, for table.c. */
#pragma once

#include "shared/track/csv.h"
#include "shared/track/table.h"

typedef struct {
    CsvReader reader; /* before the first row of numbers */
    int cell_of[TABLE_COLUMNS_MAX];
    int cell_count; /* that a row may have */
    bool has_header;
} TableLayout;

bool table_find_layout(const char *text, const char *file, const TableShape *shape,
                       TableLayout *layout, Error *error);
/* Blank, or begun by '#'. */
bool table_is_remark(const CsvRow *row);
