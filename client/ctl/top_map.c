#include "client/ctl/top_draw.h"
#include "shared/core/maths.h"
#include "shared/core/memory.h"

#include <math.h>
#include <utf8proc.h>

/* A Braille character is two dots wide and four high, which makes its dots about square. */
enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE_FIRST = 0x2800, UTF8_SIZE = 5 };
enum { STANDINGS_WIDTH = 30, RESULT_WIDTH = 9, MARK_WIDTH = 2, PLACES_MAX = 8 };

typedef struct {
    double x;
    double y;
} Point;

/* From metres to dots. */
typedef struct {
    Area area;
    bool turned; /* a quarter, where that lets the course be drawn larger */
    Point centre;
    double scale;
    uint8_t *cells; /* the dots of each character */
    bool *marked;
} Plot;

static Point point_of(const cJSON *pair, bool turned) {
    const cJSON *first = cJSON_GetArrayItem(pair, 0);
    if (!first || !first->next) {
        return (Point){0};
    }
    double x = first->valuedouble;
    double z = first->next->valuedouble;
    return turned ? (Point){-z, x} : (Point){x, z};
}

static Plot fit(const cJSON *outline, Area area, bool turned) {
    Point low = point_of(outline->child, turned);
    Point high = low;
    for (const cJSON *pair = outline->child; pair; pair = pair->next) {
        Point point = point_of(pair, turned);
        low = (Point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (Point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (Plot){.area = area,
                  .turned = turned,
                  .centre = {(low.x + high.x) / 2, (low.y + high.y) / 2},
                  .scale = fmin((area.width * DOTS_ACROSS - 1) / fmax(high.x - low.x, 1.0),
                                (area.height * DOTS_DOWN - 1) / fmax(high.y - low.y, 1.0))};
}

/* What is off the map stays at its edge. */
static Point dot_of(const Plot *plot, const cJSON *pair) {
    Point point = point_of(pair, plot->turned);
    double across = plot->area.width * DOTS_ACROSS;
    double down = plot->area.height * DOTS_DOWN;
    return (Point){fmin(fmax(across / 2 + (point.x - plot->centre.x) * plot->scale, 0), across - 1),
                   fmin(fmax(down / 2 + (point.y - plot->centre.y) * plot->scale, 0), down - 1)};
}

static void plot_line(Plot *plot, Point from, Point to) {
    static const uint8_t bits[DOTS_DOWN][DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    int steps = (int)fmax(fabs(to.x - from.x), fabs(to.y - from.y)) + 1;
    for (int i = 0; i < steps; i++) {
        int x = (int)(from.x + (to.x - from.x) * i / steps);
        int y = (int)(from.y + (to.y - from.y) * i / steps);
        plot->cells[y / DOTS_DOWN * plot->area.width + x / DOTS_ACROSS] |=
            bits[y % DOTS_DOWN][x % DOTS_ACROSS];
    }
}

static void draw_outline(Plot *plot, const cJSON *outline, bool closed) {
    Area area = plot->area;
    for (const cJSON *pair = outline->child; pair; pair = pair->next) {
        const cJSON *last_joins = closed ? outline->child : pair;
        plot_line(plot, dot_of(plot, pair), dot_of(plot, pair->next ? pair->next : last_joins));
    }
    for (int i = 0; i < area.width * area.height; i++) {
        char braille[UTF8_SIZE] = "";
        utf8proc_encode_char(BRAILLE_FIRST + plot->cells[i], (uint8_t *)braille);
        if (plot->cells[i]) {
            pen_write(area.top + i / area.width, area.left + i % area.width, 1, ALIGN_LEFT,
                      (Style){.ink = INK_ACCENT}, pen_symbol(braille, "."));
        }
    }
}

/* A pack of racers is smaller than a character, so a mark moves aside for one already there. */
static void draw_mark(Plot *plot, const cJSON *pair, Style style, const char *mark) {
    static const int asides[][2] = {{0, 0},  {1, 0}, {-1, 0}, {2, 0},  {-2, 0}, {0, 1},
                                    {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    Area area = plot->area;
    Point dot = dot_of(plot, pair);
    for (int i = 0; i < COUNT_OF(asides); i++) {
        int column = clamp_int((int)dot.x / DOTS_ACROSS + asides[i][0], 0, area.width - 1);
        int row = clamp_int((int)dot.y / DOTS_DOWN + asides[i][1], 0, area.height - 1);
        if (!plot->marked[row * area.width + column]) {
            plot->marked[row * area.width + column] = true;
            pen_write(area.top + row, area.left + column, 1, ALIGN_LEFT, style, mark);
            return;
        }
    }
}

static bool is_bot(const cJSON *seat) {
    return cJSON_IsTrue(value_at(seat, "bot"));
}

static Style style_of(const cJSON *seat) {
    Ink of_person = cJSON_IsTrue(value_at(seat, "away")) ? INK_BAD : INK_WARNING;
    return (Style){is_bot(seat) ? INK_PLAIN : of_person, .bold = true, .reversed = !is_bot(seat)};
}

/* A seat goes by a letter, so that it is not taken for a place. */
static Cell mark_of(const cJSON *seat) {
    return (Cell){{(char)('A' + (int)number_at(seat, "seat"))}};
}

static void draw_course(const cJSON *room, Area area) {
    const cJSON *outline = value_at(room, "outline");
    const cJSON *seats = cJSON_GetArrayItem(value_at(room, "seats"), 0);
    if (!outline || !outline->child) {
        return;
    }
    Plot upright = fit(outline, area, false);
    Plot turned = fit(outline, area, true);
    Plot *plot = turned.scale > upright.scale ? &turned : &upright;
    plot->cells = NEW_ARRAY(uint8_t, area.width * area.height);
    plot->marked = NEW_ARRAY(bool, area.width *area.height);
    draw_outline(plot, outline, cJSON_IsTrue(value_at(room, "closed")));
    draw_mark(plot, outline->child, (Style){.bold = true}, pen_symbol("▚", "#"));
    for (const cJSON *seat = seats; seat; seat = seat->next) {
        if (value_at(seat, "at")) {
            draw_mark(plot, value_at(seat, "at"), style_of(seat), mark_of(seat).text);
        }
    }
    free(plot->cells);
    free(plot->marked);
}

static Cell result_of(const cJSON *seat) {
    Cell cell = {""};
    if (cJSON_IsTrue(value_at(seat, "away"))) {
        cell = (Cell){"away"};
    } else if (number_at(seat, "score") != 0) {
        cell = cell_of(value_at(seat, "score"));
    } else if (value_at(seat, "time_ms")) {
        text_format_time(cell.text, (int64_t)number_at(seat, "time_ms"));
    } else if (!value_at(seat, "place") && cJSON_IsTrue(value_at(seat, "ready"))) {
        cell = (Cell){"ready"};
    }
    return cell;
}

static void draw_standing(const cJSON *seat, int row, Area area) {
    int name_left = area.left + 2 * MARK_WIDTH;
    int result_left = area.left + area.width - RESULT_WIDTH;
    Style style = {.ink = is_bot(seat) ? INK_FAINT : INK_PLAIN};
    pen_write(row, area.left, MARK_WIDTH, ALIGN_LEFT, style, cell_of(value_at(seat, "place")).text);
    pen_write(row, area.left + MARK_WIDTH, 1, ALIGN_LEFT, style_of(seat), mark_of(seat).text);
    pen_write(row, name_left, result_left - name_left - 1, ALIGN_LEFT, style,
              cell_of(value_at(seat, "name")).text);
    pen_write(row, result_left, RESULT_WIDTH, ALIGN_RIGHT, style, result_of(seat).text);
}

static void draw_standings(const cJSON *room, Area area) {
    const cJSON *seats = cJSON_GetArrayItem(value_at(room, "seats"), 0);
    int row = area.top;
    for (int place = 0; place <= PLACES_MAX; place++) {
        for (const cJSON *seat = seats; seat && row < area.top + area.height; seat = seat->next) {
            if ((int)number_at(seat, "place") == place) {
                draw_standing(seat, row++, area);
            }
        }
    }
}

void draw_room(const cJSON *room, Area area) {
    int map_width = area.width - STANDINGS_WIDTH - 4;
    pen_print(area.top, area.left, area.width, (Style){.bold = true},
              "  %s: %s on %s (%.1f km), %s, %.0f%%%s", text_at(room, "name"),
              text_at(room, "mode"), text_at(room, "course"), number_at(room, "length_m") / 1e3,
              room_phase(room), number_at(room, "progress_percent"),
              cJSON_IsTrue(value_at(room, "practice")) ? ", practice" : "");
    draw_course(room, (Area){area.left + 1, area.top + 1, map_width, area.height - 1});
    draw_standings(
        room, (Area){area.left + map_width + 3, area.top + 2, STANDINGS_WIDTH, area.height - 2});
}
