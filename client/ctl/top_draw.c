#include "client/ctl/top_draw.h"

#include "client/ctl/venue_state.h"
#include "proto/host/calendar.h"
#include "shared/core/maths.h"

#include <string.h>

enum {
    WIDTH_MIN = 60,
    HEIGHT_MIN = 16,
    FIGURES_WIDTH = 37,
    FIGURE_LABEL_WIDTH = 7,
    VERDICT_WIDTH = 24,
    MAP_PLAYER_ROWS_MAX = 4,
    CLOCK_OFFSET = 11, /* of the time of day in a moment */
};

static const Style plain = {0};
static const Style faint = {.ink = INK_FAINT};

static void draw_header(const Top *top, int width) {
    const cJSON *status = value_at(top->overview, "status");
    int problems = cJSON_GetArraySize(value_at(status, "problems"));
    bool draining = text_equal(text_at(status, "state"), "draining");
    Style bar = {.ink = INK_ACCENT, .reversed = true};
    Style verdict = {.ink = INK_BAD, .bold = true, .reversed = true};
    int left = width - VERDICT_WIDTH;
    pen_print(0, 0, left, bar, " %s  port %.0f  up %s  players %.0f/%.0f", text_at(status, "name"),
              number_at(status, "port"), calendar_span((int64_t)number_at(status, "uptime_s")).text,
              number_at(status, "players"), number_at(status, "max_clients"));
    if (top->link != LINK_LIVE) {
        pen_print(0, left, VERDICT_WIDTH, verdict, " %s",
                  top->link == LINK_GONE ? "waiting for the server" : "the server is silent");
    } else if (problems > 0) {
        pen_print(0, left, VERDICT_WIDTH, verdict, " %d problem%s%s", problems,
                  problems == 1 ? "" : "s", draining ? ", draining" : "");
    } else {
        verdict.ink = draining ? INK_WARNING : INK_GOOD;
        pen_print(0, left, VERDICT_WIDTH, verdict, " %s", draining ? "draining" : "all is well");
    }
}

static Cell rate_text(double bytes_per_s) {
    Cell cell;
    bool large = bytes_per_s >= 1e6;
    text_format(cell.text, CELL_SIZE, large ? "%.1f MB/s" : "%.0f kB/s",
                bytes_per_s / (large ? 1e6 : 1e3));
    return cell;
}

static Style alarmed_if(bool condition) {
    return (Style){.ink = condition ? INK_WARNING : INK_PLAIN};
}

static void draw_figures(const cJSON *status, Area area) {
    static const char *const labels[GRAPH_ROWS] = {"tick", "late", "load", "net", "outbox"};
    for (int i = 0; i < GRAPH_ROWS; i++) {
        pen_write(area.top + i, area.left, FIGURE_LABEL_WIDTH, ALIGN_LEFT, faint, labels[i]);
    }
    int row = area.top;
    int left = area.left + FIGURE_LABEL_WIDTH;
    int width = area.width - FIGURE_LABEL_WIDTH;
    double late = number_at(status, "tick.late_last_minute");
    double queued = number_at(status, "outbox.queued");
    double parked = number_at(status, "outbox.parked");
    pen_print(row++, left, width, plain, "p50 %.2f ms, p99 %.2f ms",
              number_at(status, "tick.p50_us") / US_PER_MS,
              number_at(status, "tick.p99_us") / US_PER_MS);
    pen_print(row++, left, width, alarmed_if(late > 0), "%.0f this minute, %.0f in all", late,
              number_at(status, "tick.late"));
    pen_print(row++, left, width, plain, "CPU %.1f%%, memory %.0f MB",
              number_at(status, "process.cpu_percent"), number_at(status, "process.memory_mb"));
    pen_print(row++, left, width, plain, "in %s, out %s",
              rate_text(number_at(status, "network.bytes_in_per_s")).text,
              rate_text(number_at(status, "network.bytes_out_per_s")).text);
    if (cJSON_IsTrue(value_at(status, "outbox.has_hub")) || queued + parked > 0) {
        pen_print(row, left, width, alarmed_if(parked > 0), "%.0f queued, %.0f parked, %.0f sent",
                  queued, parked, number_at(status, "outbox.delivered"));
    } else {
        pen_print(row, left, width, faint, "no hub");
    }
}

static int warning_count(const cJSON *overview) {
    return cJSON_GetArraySize(value_at(overview, "status.problems")) +
           cJSON_GetArraySize(value_at(overview, "lines"));
}

/* What is wrong now, and then the log's warnings, newest first. */
static void draw_warnings(const cJSON *overview, Area area) {
    const cJSON *problem = cJSON_GetArrayItem(value_at(overview, "status.problems"), 0);
    const cJSON *lines = value_at(overview, "lines");
    int row = area.top + 1;
    int end = area.top + area.height;
    pen_print(area.top, 0, area.width, (Style){.ink = INK_ACCENT, .bold = true}, "  WARNINGS");
    if (warning_count(overview) == 0) {
        pen_print(row, 0, area.width, faint, "  none");
    }
    for (; problem && row < end; problem = problem->next) {
        pen_print(row++, 0, area.width, (Style){.ink = INK_BAD, .bold = true}, "  now      %s",
                  cell_of(problem).text);
    }
    for (int i = cJSON_GetArraySize(lines) - 1; i >= 0 && row < end; i--) {
        const cJSON *line = cJSON_GetArrayItem(lines, i);
        const char *time = text_at(line, "time");
        Style style = {.ink = text_equal(text_at(line, "level"), "error") ? INK_BAD : INK_WARNING};
        pen_print(row++, 0, area.width, style, "  %.8s %s: %s", time + strnlen(time, CLOCK_OFFSET),
                  text_at(line, "event"), text_at(line, "text"));
    }
}

/* Warnings get a quarter and each list half of the rest, and each takes what the others leave. */
static void draw_lists(const Top *top, Area area) {
    int rooms_wanted = max_int(top_row_count(top, PANE_ROOMS), 1) + 2;
    int players_wanted = max_int(top_row_count(top, PANE_PLAYERS), 1) + 2;
    int spare = max_int(area.height / 4, area.height - rooms_wanted - players_wanted);
    int warnings = clamp_int(warning_count(top->overview) + 1, 2, spare);
    int left = area.height - warnings;
    int rooms = min_int(rooms_wanted, max_int(left / 2, left - players_wanted));
    draw_list(top, PANE_ROOMS, (Area){0, area.top, area.width, rooms - 1});
    draw_list(top, PANE_PLAYERS, (Area){0, area.top + rooms, area.width, left - rooms});
    draw_warnings(top->overview, (Area){0, area.top + left, area.width, warnings});
}

static void draw_map_screen(const Top *top, Area area) {
    const cJSON *room = value_at(top->overview, "room");
    int players = clamp_int(top_row_count(top, PANE_PLAYERS), 1, MAP_PLAYER_ROWS_MAX) + 1;
    area.height -= players;
    if (text_equal(text_at(room, "name"), top->mapped)) {
        draw_room(room, area);
    } else {
        pen_print(area.top, 0, area.width, faint, "  %s is not open", top->mapped);
    }
    draw_list(top, PANE_PLAYERS, (Area){0, area.top + area.height, area.width, players});
}

static void draw_lines(const char *const *lines, int count, Area area) {
    for (int i = 0; i < min_int(count, area.height); i++) {
        pen_print(area.top + i, 0, area.width, plain, "  %s", lines[i]);
    }
}

static void draw_venue_help(Area area) {
    static const char *const lines[] = {
        "Arrows, Tab   select a station; go to the next arena",
        "s             start a session in the arena",
        "p   +   e     pause or resume it; give it longer; end it",
        "a             answer a call for help, once you have been there",
        "h             hand the player's seat to a spare headset",
        "d             take the player out, and their marker off the floor",
        "r             have the headset touch the floor's marks again",
        "n             enrol the machine that asks to be this station",
        "v   q         the server's own figures, and back; quit",
        "",
        "LINK and LOSS are the network: the round trip, and what is lost.",
        "TRACK is the headset: how old its last position is.",
        "ALIGN is how far off its alignment to the floor's marks was.",
    };
    draw_lines(lines, COUNT_OF(lines), area);
}

static void draw_help(Area area) {
    static const char *const lines[] = {
        "Arrows, Tab   select a room or a player",
        "Enter, Esc    open and leave the room's live map",
        "k   b         kick or ban the player",
        "s   p         start the room's game; pause or resume it",
        "e   c         end the game; close the room",
        "+   -         add or remove a bot",
        "m             a notice to everyone, or to the mapped room",
        "v             the venue, if this server has one",
        "q             quit",
        "",
        "Each bar is the slowest tick of one second. A row up is four",
        "times as long, and a red bar held a late tick. Times are UTC.",
    };
    draw_lines(lines, COUNT_OF(lines), area);
}

static const char *key_hints(const Top *top) {
    if (top->shows_help) {
        return "Any key goes back";
    }
    if (top->form.open) {
        return "Enter next line  Space yes or no  Esc cancel";
    }
    if (top->screen == SCREEN_VENUE) {
        return "Arrows select a station  Tab next arena  v server  ? help  q quit";
    }
    if (top->screen == SCREEN_MAP) {
        return "Esc back  k kick  b ban  s start  p pause  e end  +/- bots  m say  ? help";
    }
    return top->pane == PANE_ROOMS
               ? "Enter map  s start  p pause  e end  +/- bots  Tab players  ? help  q quit"
               : "k kick  b ban  m say  Enter map  Tab rooms  ? help  q quit";
}

static void draw_footer(const Top *top, int row, int width) {
    const Question *question = &top->question;
    Style style = {.ink = INK_ACCENT, .reversed = true};
    if (question->kind != ASKING_NOTHING) {
        const char *typed = question->typed;
        while (*typed && columns_width(question->prompt.text) + columns_width(typed) + 2 > width) {
            text_next_character(&typed);
        }
        style.ink = INK_WARNING;
        pen_print(row, 0, width, style, " %s%s%s", question->prompt.text, typed,
                  question->kind == ASKING_TEXT ? "_" : "");
    } else if (top->message.text[0]) {
        style.ink = top->message_is_error ? INK_BAD : INK_GOOD;
        pen_print(row, 0, width, style, " %s", top->message.text);
    } else {
        pen_print(row, 0, width, style, " %s", key_hints(top));
    }
}

void top_draw(const Top *top, int width, int height) {
    if (width < WIDTH_MIN || height < HEIGHT_MIN) {
        pen_print(0, 0, width, plain, "top needs %dx%d", WIDTH_MIN, HEIGHT_MIN);
        return;
    }
    int graph_width = width - FIGURES_WIDTH - 2;
    Area body = {0, GRAPH_ROWS + 2, width, height - GRAPH_ROWS - 3};
    draw_header(top, width);
    if (top->shows_help) {
        (top->screen == SCREEN_VENUE ? draw_venue_help
                                     : draw_help)((Area){0, 2, width, height - 3});
    } else if (top->screen == SCREEN_LISTS) {
        draw_tick_graph(top->overview, (Area){0, 1, graph_width, GRAPH_ROWS});
        draw_figures(value_at(top->overview, "status"),
                     (Area){width - FIGURES_WIDTH, 1, FIGURES_WIDTH, GRAPH_ROWS});
        draw_lists(top, body);
    } else if (top->screen == SCREEN_MAP) {
        draw_map_screen(top, (Area){0, 1, width, height - 2});
    } else {
        draw_venue(top, (Area){0, 2, width, height - 3});
    }
    draw_calls(top, (Area){0, 0, width, top->screen == SCREEN_VENUE ? 2 : 1});
    draw_footer(top, height - 1, width);
}
