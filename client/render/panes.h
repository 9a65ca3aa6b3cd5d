/* panes.h: one window shared by up to four players. Two sit side by side, and more in a square.
 * Between panes_begin and panes_end, the renderer and its canvas take the pane for the window. */
#pragma once

#include "client/render/renderer.h"
#include "client/render/sheet.h"

/* Zero it. */
typedef struct {
    Sheet sheet;
    unsigned framebuffer; /* the frame's own, while a pane is drawn */
    PixelSize window;
    int left;
    int bottom;
} Panes;

/* Within a frame, in order from 0, and before anything is put on the frame's own canvas. */
void panes_begin(Panes *panes, Renderer *renderer, int index, int count);
void panes_end(Panes *panes, Renderer *renderer);
void panes_close(Panes *panes);
/* Where a pane lies on the frame's own canvas. */
Rect pane_bounds(const Canvas *canvas, int index, int count);
