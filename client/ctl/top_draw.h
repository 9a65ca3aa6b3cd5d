/* top_draw.h: top's picture, and its parts. */
#pragma once

#include "client/ctl/pen.h"
#include "client/ctl/top_state.h"

enum { GRAPH_ROWS = 5, LIST_COLUMNS_MAX = 10 };

typedef struct {
    const char *title;
    const char *path;
    int width; /* at 80 columns */
    Align align;
    bool stretches;
    Cell (*text)(const cJSON *row); /* in place of the value at `path` */
} ListColumn;

typedef struct {
    const ListColumn *columns;
    int count;
    int widths[LIST_COLUMNS_MAX];
    int width;
} Layout;

void top_draw(const Top *top, int width, int height);

/* The slowest tick of each second, under a line at the budget. It is GRAPH_ROWS high. */
void draw_tick_graph(const cJSON *overview, Area area);
/* A heading, and as many rows as fit, scrolled to the cursor. */
void draw_list(const Top *top, Pane pane, Area area);
/* The course from above with each seat on it, beside the standings. */
void draw_room(const cJSON *room, Area area);
Layout layout_of(const ListColumn *columns, int count, int width);
/* `row` is NULL for the heading. Each cell is placed by itself, so none can push the next. */
void draw_row(const Layout *layout, int line, const cJSON *row, Style style);
/* Whether a player's or a station's link has stopped feeling local. */
bool link_is_poor(const cJSON *row);

/* The arenas, and the selected one's stations and floor, or the form that starts its session. */
void draw_venue(const Top *top, Area area);
/* Who calls for help, in a red band. Nothing if nobody does. */
void draw_calls(const Top *top, Area area);
/* An arena from above, to scale. Returns how many columns it took. */
int draw_floor(const cJSON *arena, Area area);

/* "paused", or the phase. */
const char *room_phase(const cJSON *room);
