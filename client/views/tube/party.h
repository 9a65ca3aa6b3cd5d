/* party.h: the riders and ghosts of one frame, and what has just happened to each. Splashes and
 * pops come from changes in a tube rather than from the server's events, for a predicted tube meets
 * its mine a round trip before the event arrives. */
#pragma once

#include "client/views/tube/slide.h"
#include "client/views/view.h"

enum { PARTY_MAX = TUBE_SEATS + GHOSTS_MAX };

typedef enum {
    MOMENT_KNOCK,
    MOMENT_POP,
    MOMENT_JUMP,
    MOMENT_SPLASH,
    MOMENT_FLAT,
    MOMENT_COUNT
} Moment;

typedef struct {
    bool present;
    bool ghost;
    const char *name; /* may be NULL */
    Colour colour;
    TubeRiderView view;

    /* From party_place. */
    bool near; /* on the part of the slide that is kept; if not, the rest is stale */
    bool airborne;
    SplineFrame water; /* the still water under it */
    Vec3 position;
    Vec3 velocity;
    bool just[MOMENT_COUNT];
    TubeBody before;
} Bather;

/* Seats first, and then ghosts. Zero it to begin. */
typedef struct {
    Bather bathers[PARTY_MAX];
} Party;

void party_read(Party *party, const ViewFrame *frame);
/* Once the slide has been centred for this frame. */
void party_place(Party *party, const Slide *slide);
/* NULL for a seat without a tube, or for no seat. */
const Bather *party_seat(const Party *party, int seat);
