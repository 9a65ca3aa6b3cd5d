/* columns.h: text in a terminal's columns, whatever its script. Widths come from the locale's
 * LC_CTYPE, as they do for curses. */
#pragma once

#include "shared/core/buffer.h"

#include <cjson/cJSON.h>

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } Align;

int columns_width(const char *text);
/* Appends the text in exactly `width` columns: padded, or cut with a '~'. What has no sure width
 * is replaced or left out. Right-to-left text is fenced by marks, so that a terminal which
 * reorders it leaves the next column where it is. */
void columns_fit(Buffer *out, const char *text, int width, Align align);

enum { CELL_SIZE = 1024 };

typedef struct {
    char text[CELL_SIZE];
} Cell;

/* A JSON value for a person: "-" for nothing, yes or no, a number, or a list between commas. */
Cell cell_of(const cJSON *value);

/* These read a path such as "tick.p50_us", and give NULL, 0 or "" where there is nothing. */
const cJSON *value_at(const cJSON *object, const char *path);
double number_at(const cJSON *object, const char *path);
const char *text_at(const cJSON *object, const char *path);
