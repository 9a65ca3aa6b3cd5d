#include "tests/bench/support/plot.h"

#include "shared/core/text.h"
#include "tests/support/test.h"

enum { WIDTH = 760, HEIGHT = 380, LEFT = 64, RIGHT = 600, TOP = 44, BOTTOM = 326 };
enum { ROOMS_SHOWN = 100, CPU_MS_SHOWN = 1000, MARKS = 5 };

void plot_add(PlotLine *line, double rooms, double cpu_ms_per_s) {
    assert_true(line->count < PLOT_POINTS_MAX);
    line->rooms[line->count] = rooms;
    line->cpu_ms_per_s[line->count++] = cpu_ms_per_s;
}

static double x_of(double rooms) {
    return LEFT + (RIGHT - LEFT) * rooms / ROOMS_SHOWN;
}

static double y_of(double cpu_ms_per_s) {
    return BOTTOM - (BOTTOM - TOP) * cpu_ms_per_s / CPU_MS_SHOWN;
}

static void draw_text(Buffer *svg, double x, double y, const char *anchor, const char *colour,
                      const char *text) {
    buffer_printf(svg, "<text x='%.0f' y='%.0f' text-anchor='%s' fill='%s'>%s</text>\n", x, y,
                  anchor, colour, text);
}

static void draw_axes(Buffer *svg) {
    for (int mark = 0; mark <= MARKS; mark++) {
        int rooms = mark * ROOMS_SHOWN / MARKS;
        int cpu_ms = mark * CPU_MS_SHOWN / MARKS;
        char number[NAME_SIZE];
        buffer_printf(svg, "<path d='M%d %.0fH%d' stroke='#ddd'/>\n", LEFT, y_of(cpu_ms), RIGHT);
        text_format(number, sizeof number, "%d%%", cpu_ms * 100 / MS_PER_S);
        draw_text(svg, LEFT - 8, y_of(cpu_ms) + 5, "end", "#444", number);
        text_format(number, sizeof number, "%d", rooms);
        draw_text(svg, x_of(rooms), BOTTOM + 20, "middle", "#444", number);
    }
    draw_text(svg, 16, 22, "start", "#111", "The server's share of one core");
    draw_text(svg, x_of(ROOMS_SHOWN / 2.0), HEIGHT - 10, "middle", "#111",
              "Races of eight clients");
}

static void draw_line(Buffer *svg, const PlotLine *line) {
    buffer_printf(svg, "<polyline fill='none' stroke='%s' stroke-width='2' %spoints='",
                  line->colour, line->dashed ? "stroke-dasharray='6 4' " : "");
    for (int i = 0; i < line->count; i++) {
        buffer_printf(svg, "%.0f,%.0f ", x_of(line->rooms[i]), y_of(line->cpu_ms_per_s[i]));
    }
    buffer_printf(svg, "'/>\n");
    for (int i = 0; i < line->count && !line->dashed; i++) {
        buffer_printf(svg, "<circle cx='%.0f' cy='%.0f' r='3.5' fill='%s'/>\n",
                      x_of(line->rooms[i]), y_of(line->cpu_ms_per_s[i]), line->colour);
    }
    int last = line->count - 1;
    draw_text(svg, x_of(line->rooms[last]) + 10, y_of(line->cpu_ms_per_s[last]) + 16, "start",
              line->colour, line->label);
}

Buffer plot_svg(const PlotLine *lines, int count) {
    Buffer svg = {0};
    buffer_printf(&svg,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                  "font-family='sans-serif' font-size='14'>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n",
                  WIDTH, HEIGHT);
    draw_axes(&svg);
    for (int i = 0; i < count; i++) {
        draw_line(&svg, &lines[i]);
    }
    buffer_printf(&svg, "</svg>\n");
    return svg;
}
