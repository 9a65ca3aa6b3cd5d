/* chase.h: where the lens goes. It rides behind a player's carpet, or flies down the wake of the
 * one that is watched. With no carpets at all, it flies the wake of a bot's recorded flight. */
#pragma once

#include "client/views/carpet/troupe.h"

/* Zeroed but for the seat, it is ready. */
typedef struct {
    Lens lens;
    int seat;    /* the one followed, or FOLLOW_DIRECTOR */
    float rush;  /* how much faster than cruising it goes, 0 to 1 */
    float shake; /* 0 to 1 */
    float pitch_px;
    bool calm; /* as in ViewFrame */
    Wake tour;
    double toured_m;
} Chase;

/* `width` is the raster's. */
void chase_update(Chase *chase, const Troupe *troupe, const ViewFrame *frame, int width);
