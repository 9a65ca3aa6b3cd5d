#include "client/ctl/top_draw.h"
#include "shared/core/maths.h"

enum { MARGIN = 2, BAR_CELLS = 10, STRETCH_MAX = 20 };
/* Where a link stops feeling local. */
enum { ROUND_TRIP_POOR_MS = 150, LOSS_POOR_PERCENT = 10 };

const char *room_phase(const cJSON *room) {
    return cJSON_IsTrue(value_at(room, "paused")) ? "paused" : text_at(room, "phase");
}

static Cell phase_cell(const cJSON *room) {
    Cell cell;
    text_copy_printable(cell.text, CELL_SIZE, room_phase(room));
    return cell;
}

static Cell progress_cell(const cJSON *room) {
    Cell cell = {""};
    int percent = (int)number_at(room, "progress_percent");
    Buffer bar = {0};
    for (int i = 0; i < BAR_CELLS; i++) {
        bool done = i * 100 + 50 <= percent * BAR_CELLS;
        buffer_printf(&bar, "%s", done ? pen_symbol("━", "=") : pen_symbol("·", "."));
    }
    if (text_equal(text_at(room, "phase"), "playing")) {
        text_format(cell.text, CELL_SIZE, "%s %3d%%", buffer_text(&bar), percent);
    }
    buffer_free(&bar);
    return cell;
}

static Cell round_trip_cell(const cJSON *player) {
    Cell cell = {"away"};
    if (!text_equal(text_at(player, "state"), "away")) {
        text_format(cell.text, CELL_SIZE, "%.0f ms", number_at(player, "round_trip_ms"));
    }
    return cell;
}

static Cell tenths_cell(double value) {
    Cell cell;
    text_format(cell.text, CELL_SIZE, "%.1f", value);
    return cell;
}

static Cell loss_cell(const cJSON *player) {
    return tenths_cell(number_at(player, "loss_percent"));
}

static Cell jitter_cell(const cJSON *player) {
    return tenths_cell(number_at(player, "jitter_ms"));
}

static const ListColumn room_columns[] = {
    {"ROOM", "name", 17, .stretches = true},       {"MODE", "mode", 6, .align = ALIGN_LEFT},
    {"COURSE", "course", 13, .stretches = true},   {"PHASE", NULL, 9, .text = phase_cell},
    {"PROGRESS", NULL, 15, .text = progress_cell}, {"PEOPLE", "people", 6, .align = ALIGN_RIGHT},
    {"BOTS", "bots", 4, .align = ALIGN_RIGHT},
};

static const ListColumn player_columns[] = {
    {"PLAYER", "name", 17, .stretches = true},
    {"ID", "id", 4, .align = ALIGN_RIGHT},
    {"ROOM", "room", 11, .stretches = true},
    {"RTT", NULL, 7, .align = ALIGN_RIGHT, .text = round_trip_cell},
    {"LOSS%", NULL, 5, .align = ALIGN_RIGHT, .text = loss_cell},
    {"JITTER", NULL, 6, .align = ALIGN_RIGHT, .text = jitter_cell},
    {"STARVED", "inputs_starved", 7, .align = ALIGN_RIGHT},
    {"DEVICE", "device", 12, .stretches = true},
};

Layout layout_of(const ListColumn *columns, int count, int width) {
    Layout layout = {columns, count, .width = width};
    int spare = width - MARGIN;
    int stretching = 0;
    for (int i = 0; i < layout.count; i++) {
        spare -= layout.columns[i].width + 1;
        stretching += layout.columns[i].stretches;
    }
    for (int i = 0; i < layout.count; i++) {
        int share = layout.columns[i].stretches ? spare / max_int(stretching--, 1) : 0;
        layout.widths[i] = layout.columns[i].width + min_int(share, STRETCH_MAX);
        spare -= share;
    }
    return layout;
}

void draw_row(const Layout *layout, int line, const cJSON *row, Style style) {
    int left = MARGIN;
    pen_print(line, 0, layout->width, style, "%s", style.reversed ? ">" : "");
    for (int i = 0; i < layout->count; i++) {
        const ListColumn *column = &layout->columns[i];
        Cell cell;
        if (row) {
            cell = column->text ? column->text(row) : cell_of(value_at(row, column->path));
        } else {
            text_copy(cell.text, CELL_SIZE, column->title);
        }
        pen_write(line, left, layout->widths[i], column->align, style, cell.text);
        left += layout->widths[i] + 1;
    }
}

bool link_is_poor(const cJSON *row) {
    return number_at(row, "round_trip_ms") > ROUND_TRIP_POOR_MS ||
           number_at(row, "loss_percent") > LOSS_POOR_PERCENT;
}

static Ink ink_of(const cJSON *row) {
    if (text_equal(text_at(row, "state"), "away")) {
        return INK_BAD;
    }
    return link_is_poor(row) || cJSON_IsTrue(value_at(row, "paused")) ? INK_WARNING : INK_PLAIN;
}

void draw_list(const Top *top, Pane pane, Area area) {
    Layout layout = pane == PANE_ROOMS
                        ? layout_of(room_columns, COUNT_OF(room_columns), area.width)
                        : layout_of(player_columns, COUNT_OF(player_columns), area.width);
    int count = top_row_count(top, pane);
    int cursor = top->cursors[pane];
    bool overflows = count > area.height - 1;
    int shown = overflows ? max_int(area.height - 2, 1) : count;
    int first = clamp_int(cursor - shown / 2, 0, count - shown);
    draw_row(&layout, area.top, NULL, (Style){.ink = INK_ACCENT, .bold = true});
    for (int i = 0; i < shown; i++) {
        const cJSON *row = top_row(top, pane, first + i);
        Style style = {ink_of(row), .reversed = top->pane == pane && first + i == cursor};
        draw_row(&layout, area.top + 1 + i, row, style);
    }
    const Style faint = {.ink = INK_FAINT};
    if (count == 0) {
        pen_print(area.top + 1, MARGIN, area.width, faint, "none");
    } else if (overflows && shown < area.height - 1) {
        pen_print(area.top + 1 + shown, MARGIN, area.width, faint, "%d to %d of %d", first + 1,
                  first + shown, count);
    }
}
