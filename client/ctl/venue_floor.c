/* An arena from above, with its front at the top. */
#include "client/ctl/top_draw.h"
#include "client/ctl/venue_state.h"
#include "shared/core/maths.h"

enum { COLUMNS_PER_ROW = 2, INSIDE_ROWS_MIN = 2, INSIDE_COLUMNS_MIN = 7, LABEL_WIDTH_MAX = 6 };

static void draw_walls(Area inside) {
    const Style wall = {.ink = INK_FAINT};
    int bottom = inside.top + inside.height;
    int right = inside.left + inside.width;
    for (int column = inside.left; column < right; column++) {
        pen_write(inside.top - 1, column, 1, ALIGN_LEFT, wall, pen_symbol("─", "-"));
        pen_write(bottom, column, 1, ALIGN_LEFT, wall, pen_symbol("─", "-"));
    }
    for (int row = inside.top; row < bottom; row++) {
        pen_write(row, inside.left - 1, 1, ALIGN_LEFT, wall, pen_symbol("│", "|"));
        pen_write(row, right, 1, ALIGN_LEFT, wall, pen_symbol("│", "|"));
    }
    pen_write(inside.top - 1, inside.left - 1, 1, ALIGN_LEFT, wall, pen_symbol("┌", "+"));
    pen_write(inside.top - 1, right, 1, ALIGN_LEFT, wall, pen_symbol("┐", "+"));
    pen_write(bottom, inside.left - 1, 1, ALIGN_LEFT, wall, pen_symbol("└", "+"));
    pen_write(bottom, right, 1, ALIGN_LEFT, wall, pen_symbol("┘", "+"));
    int width = columns_width("front");
    pen_write(inside.top - 1, inside.left + (inside.width - width) / 2, width, ALIGN_LEFT, wall,
              "front");
}

/* Someone who is past the edge is shown at it. */
static int cell_along(const cJSON *metres, double side_m, int cells) {
    double share = fmin(fmax(cJSON_GetNumberValue(metres) / side_m + 0.5, 0.0), 1.0);
    return min_int((int)(share * cells), cells - 1);
}

static void draw_person(const cJSON *arena, const cJSON *station, Area inside, bool as_label) {
    const cJSON *head = value_at(station, "body.head");
    if (!head) {
        return;
    }
    bool lost = flag_at(station, "lost");
    bool warned = !text_equal(text_at(station, "hazard"), "none");
    Style style = {.ink = warned ? INK_WARNING : INK_GOOD, .bold = !as_label};
    style.ink = lost || flag_at(station, "help") ? INK_BAD : style.ink;
    int across = cell_along(cJSON_GetArrayItem(head, 0), number_at(arena, "width_m"), inside.width);
    int row = inside.top +
              cell_along(cJSON_GetArrayItem(head, 2), number_at(arena, "length_m"), inside.height);
    int column = inside.left + across;
    if (!as_label) {
        pen_write(row, column, 1, ALIGN_LEFT, style,
                  lost ? pen_symbol("×", "x") : pen_symbol("●", "o"));
        return;
    }
    const char *title = station_title(station);
    int width = min_int(columns_width(title), min_int(LABEL_WIDTH_MAX, inside.width / 2));
    bool fits_right = across + width < inside.width;
    pen_write(row, fits_right ? column + 1 : column - width, width, ALIGN_LEFT, style, title);
}

int draw_floor(const cJSON *arena, Area area) {
    double columns_per_row =
        COLUMNS_PER_ROW * number_at(arena, "width_m") / number_at(arena, "length_m");
    int rows = (int)fmin(area.height - 2, (area.width - 2) / columns_per_row);
    if (rows < INSIDE_ROWS_MIN) {
        return 0;
    }
    int columns = max_int((int)lround(rows * columns_per_row), INSIDE_COLUMNS_MIN);
    Area inside = {area.left + 1, area.top + 1, columns, rows};
    draw_walls(inside);
    /* Names first, so that none hides a person. */
    for (int pass = 0; pass < 2; pass++) {
        for (const cJSON *station = arena_station(arena, 0); station; station = station->next) {
            draw_person(arena, station, inside, pass == 0);
        }
    }
    return columns + 2;
}
