/* panel.h: the HUD: time, place, speed, the way to go, and rivals' names. */
#pragma once

#include "client/views/carpet/chase.h"

/* `picture` is where the raster lies on the canvas. */
void panel_draw(Canvas *canvas, Rect picture, const Troupe *troupe, const Chase *chase,
                const ViewFrame *frame);
