/* pen.h: text on a curses screen, always within the columns given to it. */
#pragma once

#include "proto/console/columns.h"

typedef struct {
    int left;
    int top;
    int width;
    int height;
} Area;

typedef enum { INK_PLAIN, INK_GOOD, INK_WARNING, INK_BAD, INK_ACCENT, INK_FAINT, INK_COUNT } Ink;

typedef struct {
    Ink ink;
    bool bold;
    bool reversed;
} Style;

/* After the screen is open. With NO_COLOR set, every ink is plain. */
void pen_prepare(void);
/* `fancy` in a UTF-8 locale, or else `plain`. */
const char *pen_symbol(const char *fancy, const char *plain);
/* Fills exactly `width` columns. */
void pen_write(int row, int column, int width, Align align, Style style, const char *text);
/* The same, from the left. */
void pen_print(int row, int column, int width, Style style, const char *format, ...) PRINTF_LIKE(5);
