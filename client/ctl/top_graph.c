#include "client/ctl/top_draw.h"
#include "shared/core/maths.h"

#include <math.h>

/* A healthy tick takes a hundredth of its budget, which a linear scale would show as nothing. So
 * each row stands for four times as much as the one below, and the top row begins at the budget. */
enum { ROW_FACTOR = 4, STEPS_PER_ROW = 8, LABEL_WIDTH = 8 };
enum { BUDGET_STEPS = (GRAPH_ROWS - 1) * STEPS_PER_ROW };

static int steps_of(double time_us, double budget_us) {
    double rows_over_budget = log(fmax(time_us, 1.0) / budget_us) / log(ROW_FACTOR);
    return max_int(BUDGET_STEPS + (int)ceil(rows_over_budget * STEPS_PER_ROW), 1);
}

static void draw_bar(Area area, int column, int steps, bool late) {
    static const char *const blocks[STEPS_PER_ROW] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    Ink calm = steps > BUDGET_STEPS - STEPS_PER_ROW / 2 ? INK_WARNING : INK_GOOD;
    for (int row = 0; row < GRAPH_ROWS && steps > 0; row++, steps -= STEPS_PER_ROW) {
        const char *block = pen_symbol(blocks[min_int(steps, STEPS_PER_ROW) - 1],
                                       steps > STEPS_PER_ROW / 2 ? "#" : ".");
        pen_write(area.top + GRAPH_ROWS - 1 - row, column, 1, ALIGN_LEFT,
                  (Style){.ink = late ? INK_BAD : calm}, block);
    }
}

/* Each label is the time at the foot of its row. */
static void draw_scale(Area area, double budget_us) {
    const Style faint = {.ink = INK_FAINT};
    double foot_ms = budget_us / US_PER_MS;
    for (int row = 0; row < GRAPH_ROWS; row++) {
        pen_print(area.top + row, area.left, LABEL_WIDTH, faint, "%4.1f ms", foot_ms);
        foot_ms /= ROW_FACTOR;
    }
    for (int column = LABEL_WIDTH; column < area.width; column++) {
        pen_write(area.top, area.left + column, 1, ALIGN_LEFT, faint, "_");
    }
    pen_print(area.top, area.left + LABEL_WIDTH, LABEL_WIDTH - 1, faint, "budget");
}

void draw_tick_graph(const cJSON *overview, Area area) {
    double budget_us = number_at(overview, "status.tick.budget_us");
    const cJSON *peaks = value_at(overview, "seconds.peak_us");
    const cJSON *peak = cJSON_GetArrayItem(peaks, 0);
    const cJSON *late = cJSON_GetArrayItem(value_at(overview, "seconds.late"), 0);
    if (budget_us <= 0) {
        return;
    }
    draw_scale(area, budget_us);
    for (int column = area.width - cJSON_GetArraySize(peaks); peak && late; column++) {
        if (column >= LABEL_WIDTH) {
            draw_bar(area, area.left + column, steps_of(peak->valuedouble, budget_us),
                     late->valuedouble > 0);
        }
        peak = peak->next;
        late = late->next;
    }
}
