/* top_draw.h: top's picture, and its parts. */
#pragma once

#include "client/ctl/pen.h"
#include "client/ctl/top_state.h"

enum { GRAPH_ROWS = 5 };

void top_draw(const Top *top, int width, int height);

/* The slowest tick of each second, under a line at the budget. It is GRAPH_ROWS high. */
void draw_tick_graph(const cJSON *overview, Area area);
/* A heading, and as many rows as fit, scrolled to the cursor. */
void draw_list(const Top *top, Pane pane, Area area);
/* The course from above with each seat on it, beside the standings. */
void draw_room(const cJSON *room, Area area);
/* "paused", or the phase. */
const char *room_phase(const cJSON *room);
