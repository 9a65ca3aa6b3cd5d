/* show.h: results as text for a person. */
#pragma once

#include "proto/console/columns.h"

typedef struct {
    const char *title;
    const char *path; /* in each row */
    Align align;
} Column;

/* Each column is as wide as it needs. With no rows, `if_empty` is the one line. */
void show_table(Buffer *text, const cJSON *rows, const Column *columns, int count,
                const char *if_empty);
/* `key: value` lines, and then each inner object as a section. */
void show_fields(Buffer *text, const cJSON *object);

/* Adds an object to a list, and returns it. */
cJSON *add_row(cJSON *list);
/* An object with one member, which it takes. */
cJSON *object_with(const char *key, cJSON *value);
