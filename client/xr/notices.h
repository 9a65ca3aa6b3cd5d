/* notices.h: what a station tells its wearer, who has no menu. The words are chosen apart from
 * their drawing, and are large, since they are read through a lens. */
#pragma once

#include "client/ui/paint.h"
#include "client/xr/post.h"

enum { NOTICE_LINES_MAX = 3 };

typedef enum { FIGURE_NONE, FIGURE_PLAN, FIGURE_RESULTS } NoticeFigure;

typedef struct {
    Phrase title; /* "" if the game has the panel to itself */
    Phrase large; /* a code or a count, or "" */
    Phrase lines[NOTICE_LINES_MAX];
    Colour accent;
    NoticeFigure figure;
} Notice;

Notice notice_choose(const Post *post, const Visit *visit, bool head_tracked, int64_t now_us);
void notice_draw(const Notice *notice, Canvas *canvas, const Post *post, const Visit *visit);
/* Along the top: a call for help that is being made, or is out. */
void notice_draw_help(Canvas *canvas, const Gestures *gestures, const StationState *station);
