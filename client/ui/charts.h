/* charts.h: figures drawn as pictures. */
#pragma once

#include "client/link/link.h"
#include "client/ui/paint.h"

/* A course from above, as large as fits, with its start marked. */
void ui_course_map(Ui *ui, Rect rect, const Survey *survey);
/* The last few seconds of the link, at the left of the window. */
void ui_net_graph(Ui *ui, const LinkStats *stats, float frame_ms);
