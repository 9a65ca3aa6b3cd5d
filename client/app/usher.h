/* usher.h: what goes on between the screens. It fades a chosen one in, lets a tilt work them, holds
 * a solo game while a menu covers it, and notices when nobody is there. */
#pragma once

#include "client/ui/lean.h"
#include "proto/messages.h"

#define ATTRACT_AFTER_S 30.0f
/* A kiosk gives up on its player after this long at the results, and anywhere else. */
#define KIOSK_RESULTS_S 15.0f
#define KIOSK_PATIENCE_S 60.0f

typedef struct App App;

/* Zero it. */
typedef struct {
    const void *shown; /* the last frame's screen */
    bool chose;        /* in the last frame */
    float fade_s;      /* left of a fade, in which nothing is chosen or undone */
    Lean lean;
    int focus_step; /* that the lean asks of this frame */
    float idle_s;
    char paused_room[NAME_SIZE]; /* or "" */
    float resume_in_s;
} Usher;

/* Once a frame, after the visit's update. */
void usher_update(App *app);
/* On either side of the top screen's `show`. The first may add to `hands.menu`, or take from it. */
void usher_before_screen(App *app);
void usher_after_screen(App *app);
/* Leaves any game, and closes every screen but the front one. */
void usher_to_front(App *app);
