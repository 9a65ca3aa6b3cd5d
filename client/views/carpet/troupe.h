/* troupe.h: the carpets in a scene, with their slipstreams, dust and sparkles. What has happened to
 * each is read off the scene itself, so a player sees a knock as soon as it is predicted. */
#pragma once

#include "client/views/carpet/parade.h"
#include "client/views/view.h"
#include "shared/core/random.h"
#include "shared/modes/carpet/wake.h"

enum { MOTES_MAX = 256 };

typedef struct {
    bool present;
    CarpetFlierView flier;
    Wake wake;
    float bank;                        /* -1 to 1 */
    float respawned_s;                 /* how long ago */
    bool happened[CARPET_EVENT_COUNT]; /* in the last update */
} Performer;

typedef struct {
    MoteShape shape;
    Place place;
    Vec3 velocity; /* z is forward */
    float size_m;
    Colour colour;
    float life_s;
    float age_s;
} Mote;

/* Zero it, and set the world. */
typedef struct {
    const CarpetWorld *world;
    Performer seats[CARPET_SEATS];
    Mote motes[MOTES_MAX];
    int next_mote;
    Random random;
    double tick;
} Troupe;

void troupe_update(Troupe *troupe, const ViewFrame *frame);
/* NULL if the seat has no carpet. */
const Performer *troupe_find(const Troupe *troupe, int seat);
/* Adds carpets, the frame's ghosts, slipstreams and motes. */
void troupe_parade(const Troupe *troupe, const ViewFrame *frame, const Decor *decor,
                   const Lens *lens, Parade *parade);

static inline Place flier_place(const CarpetFlierView *flier) {
    return (Place){flier->x_m, flier->y_m, flier->z_m};
}
