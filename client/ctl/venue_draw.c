/* The venue's screen. */
#include "client/ctl/top_draw.h"
#include "client/ctl/venue_state.h"
#include "shared/core/maths.h"

enum {
    MARGIN = 2,
    ARENA_ROWS_MAX = 3,
    HINT_ROWS = 2,
    LABEL_WIDTH = 16,
    ENTRY_WIDTH = 26,
    S_PER_MINUTE = 60,
};

static const Style heading = {.ink = INK_ACCENT, .bold = true};
static const Style faint = {.ink = INK_FAINT};

/* A narrow terminal loses the last columns, and keeps the names. */
static Layout layout_within(const ListColumn *columns, int count, int width) {
    int fitting = 0;
    int used = MARGIN;
    while (fitting < count && used + columns[fitting].width < width) {
        used += columns[fitting++].width + 1;
    }
    return layout_of(columns, fitting, width);
}

/* --- Arenas --- */

static Cell time_cell(const cJSON *arena) {
    int played_s = (int)number_at(arena, "session.played_s");
    int limit_s = (int)number_at(arena, "session.time_limit_s");
    Cell cell = {"-"};
    Cell limit = {""};
    if (limit_s > 0) {
        text_format(limit.text, CELL_SIZE, " of %d:%02d", limit_s / S_PER_MINUTE,
                    limit_s % S_PER_MINUTE);
    }
    if (value_at(arena, "session")) {
        text_format(cell.text, CELL_SIZE, "%d:%02d%s", played_s / S_PER_MINUTE,
                    played_s % S_PER_MINUTE, limit.text);
    }
    return cell;
}

static Cell amount_cell(const cJSON *row, const char *path, const char *unit) {
    Cell cell = {"-"};
    if (value_at(row, path)) {
        text_format(cell.text, CELL_SIZE, "%.0f%s", number_at(row, path), unit);
    }
    return cell;
}

static Cell done_cell(const cJSON *arena) {
    return amount_cell(arena, "session.progress_percent", "%");
}

static const ListColumn arena_columns[] = {
    {"ARENA", "name", 12, .stretches = true},
    {"STAGE", "stage", 9, .align = ALIGN_LEFT},
    {"TIME", NULL, 15, .text = time_cell},
    {"DONE", NULL, 4, .align = ALIGN_RIGHT, .text = done_cell},
    {"SCORE", "session.team_score", 7, .align = ALIGN_RIGHT},
    {"KIND", "session.kind", 11, .align = ALIGN_RIGHT},
    {"COURSE", "course", 12, .align = ALIGN_RIGHT, .stretches = true},
};

static int first_shown(int cursor, int shown, int count) {
    return clamp_int(cursor - shown / 2, 0, count - shown);
}

/* Returns how many rows it took. */
static int draw_arenas(const Top *top, Area area) {
    const cJSON *arenas = value_at(venue_of(top), "arenas");
    Layout layout = layout_within(arena_columns, COUNT_OF(arena_columns), area.width);
    int count = cJSON_GetArraySize(arenas);
    int shown = min_int(count, max_int(ARENA_ROWS_MAX, area.height / 4));
    int first = first_shown(top->arena, shown, count);
    draw_row(&layout, area.top, NULL, heading);
    for (int i = 0; i < shown; i++) {
        const cJSON *arena = cJSON_GetArrayItem(arenas, first + i);
        bool waits = arena_is_busy(arena) && !text_equal(text_at(arena, "stage"), "playing");
        Style style = {waits ? INK_WARNING : INK_PLAIN, .bold = first + i == top->arena};
        draw_row(&layout, area.top + 1 + i, arena, style);
    }
    if (count > 1) {
        pen_print(area.top + 1 + top->arena - first, 0, 1, heading, ">");
    }
    if (shown < count) {
        pen_print(area.top + 1 + shown, MARGIN, area.width, faint, "%d to %d of %d", first + 1,
                  first + shown, count);
    }
    return shown + 2;
}

/* --- Stations --- */

static Cell state_cell(const cJSON *station) {
    const cJSON *codes = value_at(station, "applicants");
    Cell cell = cell_of(value_at(station, "state"));
    if (flag_at(station, "help")) {
        cell = (Cell){"CALLS FOR HELP"};
    } else if (cJSON_GetArraySize(codes) > 0 && !flag_at(station, "connected")) {
        text_format(cell.text, CELL_SIZE, "asks to enrol: %s", cell_of(codes).text);
    }
    return cell;
}

static Cell link_cell(const cJSON *station) {
    return amount_cell(station, "round_trip_ms", " ms");
}

static Cell loss_cell(const cJSON *station) {
    return amount_cell(station, "loss_percent", "%");
}

static Cell tracking_cell(const cJSON *station) {
    Cell cell = amount_cell(station, "tracking_age_ms", " ms");
    int age_s = (int)(number_at(station, "tracking_age_ms") / MS_PER_S);
    if (age_s >= S_PER_MINUTE) {
        cell = (Cell){">1 min"};
    } else if (age_s > 0) {
        text_format(cell.text, CELL_SIZE, "%d s", age_s);
    }
    return cell;
}

static Cell alignment_cell(const cJSON *station) {
    return amount_cell(station, "alignment_error_mm", " mm");
}

static Cell battery_cell(const cJSON *station) {
    return amount_cell(station, "battery_percent", "%");
}

static const ListColumn station_columns[] = {
    {"STATION", "name", 8, .stretches = true},
    {"PLAYER", "nickname", 11, .stretches = true},
    {"STATE", NULL, 25, .stretches = true, .text = state_cell},
    {"LINK", NULL, 6, .align = ALIGN_RIGHT, .text = link_cell},
    {"LOSS", NULL, 4, .align = ALIGN_RIGHT, .text = loss_cell},
    {"TRACK", NULL, 6, .align = ALIGN_RIGHT, .text = tracking_cell},
    {"ALIGN", NULL, 6, .align = ALIGN_RIGHT, .text = alignment_cell},
    {"BATT", NULL, 4, .align = ALIGN_RIGHT, .text = battery_cell},
};

static Ink ink_of(const cJSON *station) {
    bool ready = flag_at(station, "ready");
    if (flag_at(station, "help") || flag_at(station, "lost") ||
        (!ready && value_at(station, "seat"))) {
        return INK_BAD;
    }
    return ready && !link_is_poor(station) ? INK_GOOD : INK_WARNING;
}

/* Returns how many rows it took. */
static int draw_stations(const Top *top, Area area) {
    const cJSON *arena = venue_selected_arena(top);
    Layout layout = layout_within(station_columns, COUNT_OF(station_columns), area.width);
    int count = arena_station_count(arena);
    int shown = min_int(count, area.height - 1);
    int first = first_shown(top->station, shown, count);
    draw_row(&layout, area.top, NULL, heading);
    for (int i = 0; i < shown; i++) {
        const cJSON *station = arena_station(arena, first + i);
        Style style = {ink_of(station), .reversed = first + i == top->station};
        draw_row(&layout, area.top + 1 + i, station, style);
    }
    return shown + 2;
}

/* --- What needs staff --- */

static void draw_needs(const Top *top, Area area) {
    const cJSON *problems = value_at(venue_of(top), "problems");
    int count = cJSON_GetArraySize(problems);
    int room = area.height - 2;
    if (room < 1) {
        return;
    }
    pen_print(area.top, area.left, area.width, heading, "NEEDS YOU");
    if (count == 0) {
        pen_print(area.top + 1, area.left, area.width, faint, "nothing");
    }
    for (int i = 0; i < min_int(count, room); i++) {
        pen_print(area.top + 1 + i, area.left, area.width, (Style){.ink = INK_BAD, .bold = true},
                  "%s", cell_of(cJSON_GetArrayItem(problems, i)).text);
    }
    int last = area.top + area.height - 1;
    if (count > room) {
        pen_print(last, area.left, area.width, faint, "and %d more", count - room);
    } else {
        pen_print(last, area.left, area.width, faint, "%s a person   %s where one was last tracked",
                  pen_symbol("●", "o"), pen_symbol("×", "x"));
    }
}

void draw_calls(const Top *top, Area area) {
    const Style alarm = {.ink = INK_BAD, .bold = true, .reversed = true};
    const cJSON *caller = top->link == LINK_LIVE ? venue_caller(top) : NULL;
    if (!caller) {
        return;
    }
    const char *nickname = text_at(caller, "nickname");
    for (int i = 0; i < area.height; i++) {
        pen_print(area.top + i, 0, area.width, alarm, "%s", "");
    }
    pen_print(area.top, 0, area.width, alarm, " HELP! %s on %s is calling.%s",
              nickname[0] ? nickname : "Someone", text_at(caller, "name"),
              area.height > 1 ? "" : " Press a when done.");
    if (area.height > 1) {
        pen_print(area.top + 1, 0, area.width, alarm, " Go to them, and then %spress a.",
                  top->form.open ? "leave this form and " : "");
    }
}

/* --- The form --- */

typedef struct {
    const char *label;
    const char *value;
    bool is_typed;
    Cell note;
    Ink ink; /* of the note */
} FormLine;

static FormLine form_line(const PartyForm *form, const cJSON *arena, int line) {
    const cJSON *station = arena_station(arena, line);
    switch (line - arena_station_count(arena)) {
    case FIELD_LIMIT:
        return (FormLine){
            "Time limit", form->limit, true, {"in minutes; or leave it empty"}, INK_FAINT};
    case FIELD_BRIEFING:
        return (FormLine){"Briefing", form->skips_briefing ? "no" : "yes", .ink = INK_FAINT};
    case FIELD_TEST:
        return (FormLine){"Staff test",
                          form->staff_test ? "yes" : "no",
                          false,
                          {"a test is not billed or ranked"},
                          INK_FAINT};
    case FIELD_START:
        return (FormLine){"", "Start the session", .ink = INK_FAINT};
    default:
        return (FormLine){text_at(station, "name"), form->nicknames[line], true,
                          state_cell(station), ink_of(station)};
    }
}

static void draw_form(const Top *top, Area area) {
    const PartyForm *form = &top->form;
    const cJSON *arena = venue_selected_arena(top);
    int count = arena_station_count(arena) + FIELD_COUNT;
    int shown = min_int(count, area.height - 1);
    int first = first_shown(form->line, shown, count);
    int entry_left = MARGIN + LABEL_WIDTH;
    int note_left = entry_left + ENTRY_WIDTH + MARGIN;
    pen_print(area.top, MARGIN, area.width, heading,
              "NEW SESSION in %s: type each nickname beside its station", text_at(arena, "name"));
    for (int i = 0; i < shown; i++) {
        FormLine line = form_line(form, arena, first + i);
        bool current = first + i == form->line;
        int row = area.top + 1 + i;
        pen_print(row, 0, entry_left - 1, (Style){.bold = current}, "%s %s", current ? ">" : " ",
                  line.label);
        pen_print(row, entry_left, ENTRY_WIDTH, (Style){.reversed = current}, "%s%s", line.value,
                  current && line.is_typed ? "_" : "");
        pen_print(row, note_left, area.width, (Style){.ink = line.ink}, "%s", line.note.text);
    }
}

/* --- The whole --- */

static void skip_rows(Area *area, int rows) {
    area->top += rows;
    area->height -= rows;
}

static void draw_hints(int row, int width) {
    pen_print(row, MARGIN, width, (Style){0},
              "Arena:    s start  p pause or resume  + more time  e end");
    pen_print(row + 1, MARGIN, width, (Style){0},
              "Station:  a answer  h hand over  d dismiss  r realign  n enrol");
}

void draw_venue(const Top *top, Area area) {
    if (top->link != LINK_LIVE) {
        pen_print(area.top - 1, 0, area.width,
                  (Style){.ink = INK_BAD, .bold = true, .reversed = true},
                  " The server does not answer, so what is below is out of date.");
    }
    skip_rows(&area, draw_arenas(top, area));
    if (top->form.open) {
        draw_form(top, area);
        return;
    }
    area.height -= HINT_ROWS;
    draw_hints(area.top + area.height, area.width);
    skip_rows(&area, draw_stations(top, area));
    int floor_width = draw_floor(venue_selected_arena(top),
                                 (Area){MARGIN, area.top, area.width / 3, area.height});
    int left = floor_width > 0 ? floor_width + 2 * MARGIN : MARGIN;
    draw_needs(top, (Area){left, area.top, area.width - left, area.height - 1});
}
