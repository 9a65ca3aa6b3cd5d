/* racers.h: the craft as the rest of the view reads them: what the scene says, and what eases after
 * it from frame to frame. */
#pragma once

#include "client/render/particles.h"
#include "client/views/view.h"
#include "shared/modes/hover/hover.h"

#define TRAIL_S 0.42f

typedef struct {
    bool present;
    bool jumped; /* it appeared or respawned in this frame */
    HoverCraftView craft;
    const CraftTuning *tuning;
    Colour colour;
    const char *name; /* may be NULL */

    Quat pose;   /* the craft's rotation, leaning into its turn */
    float lean;  /* radians */
    float revs;  /* 0 to 1: follows speed and throttle, a little behind */
    float flame; /* 0 to 1 */
    float flash; /* 0 to 1, after a knock */
    int life;
    Trail trails[HOVER_ENGINES_MAX];
} Racer;

typedef struct {
    Racer seats[SEATS_MAX];
    Racer ghosts[GHOSTS_MAX];
    Racer pacer; /* in a time trial: the ghost of a medal */
    int count;   /* of seats that are present */
} Racers;

void racers_update(Racers *racers, const HoverWorld *world, const ViewFrame *frame);
void racers_pace(Racers *racers, const HoverWorld *world, const HoverCraftView *craft, Medal medal,
                 float dt_s);
/* NULL unless the seat, which may be any number, has a craft. */
const Racer *racers_find(const Racers *racers, int seat);

/* A point of the leaning craft, in the world. */
Vec3 racer_point(const Racer *racer, Vec3 local);
Vec3 racer_nozzle(const Racer *racer, int engine);
/* Its speed, as a share of its top speed: 0 to 1. */
float racer_pace(const Racer *racer);
