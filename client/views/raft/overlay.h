/* overlay.h: the HUD for everyone who watches: scores, the voyage, the boss, the deck and captions.
 * pointers.h has the part that is for a player alone. */
#pragma once

#include "client/views/raft/moment.h"
#include "client/views/view.h"

enum { AWARDS_MAX = 12 };

/* Points that float up from where they were won. */
typedef struct {
    Vec3 position;
    int points;
    int seat;
    float left_s;
} Award;

/* Zero it to start. */
typedef struct {
    Award awards[AWARDS_MAX];
    int next_award;
    bool begun;
    uint32_t cuts;    /* of the voyage, as last seen */
    float fog_left_s; /* which hides a cut */
    BossPhase phase;
    float phase_s;      /* since it began */
    float shown_health; /* lags behind the boss's, to show what a volley has done */
} Overlay;

void overlay_award(Overlay *overlay, Vec3 position, int seat, int points);
void overlay_advance(Overlay *overlay, const Moment *moment);
/* How thick the fog that hides a cut is, from 0 to 1. */
float overlay_fog(const Overlay *overlay);
void overlay_draw(const Overlay *overlay, Canvas *canvas, const Moment *moment,
                  const ViewFrame *frame);
