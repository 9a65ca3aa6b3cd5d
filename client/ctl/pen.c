#include "client/ctl/pen.h"

#include "shared/core/maths.h"
#include "shared/core/text.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>

void pen_prepare(void) {
    static const short colours[INK_COUNT] = {[INK_GOOD] = COLOR_GREEN,
                                             [INK_WARNING] = COLOR_YELLOW,
                                             [INK_BAD] = COLOR_RED,
                                             [INK_ACCENT] = COLOR_CYAN,
                                             [INK_FAINT] = -1};
    const char *no_colour = getenv("NO_COLOR");
    if (!has_colors() || (no_colour && no_colour[0])) {
        return;
    }
    start_color();
    use_default_colors();
    for (int ink = INK_GOOD; ink < INK_COUNT; ink++) {
        init_pair((short)ink, colours[ink], -1);
    }
}

const char *pen_symbol(const char *fancy, const char *plain) {
    return text_equal(nl_langinfo(CODESET), "UTF-8") ? fancy : plain;
}

void pen_write(int row, int column, int width, Align align, Style style, const char *text) {
    Buffer fitted = {0};
    columns_fit(&fitted, text, min_int(width, COLS - column), align);
    attr_t attributes = (style.bold ? A_BOLD : 0) | (style.reversed ? A_REVERSE : 0) |
                        (style.ink == INK_FAINT ? A_DIM : 0);
    attr_set(attributes, COLORS > 0 ? (short)style.ink : 0, NULL);
    mvaddstr(row, column, buffer_text(&fitted));
    buffer_free(&fitted);
}

void pen_print(int row, int column, int width, Style style, const char *format, ...) {
    char text[2 * CELL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_copy_printable(text, sizeof text, text);
    pen_write(row, column, width, ALIGN_LEFT, style, text);
}
