/* trial.h: racing the clock. In any game, each split is compared with a ghost's. A time trial also
 * has medals, and a pace craft that finishes just in time for the next one. */
#pragma once

#include "client/views/hover/racers.h"
#include "shared/modes/hover/par.h"

/* What the player is chasing. */
typedef struct {
    SeatResult best; /* of the fastest ghost; zero if there is none */
    char name[NAME_SIZE];
    Medal medal;      /* the least that it has not won; MEDAL_NONE if there is none */
    double allowance; /* that medal's time, as a share of par */
} Quarry;

typedef struct {
    const Track *track;
    Par *par; /* NULL if there are no medals */
    Quarry quarry;

    int seat; /* the one followed in the last frame, and where and when it was */
    double distance_m;
    double time_ms;

    int sectors;    /* done at the last split; 0 if there is none to show */
    int32_t gap_ms; /* behind the other craft there */
    char against[NAME_SIZE];
    float split_age_s;
} Trial;

Trial trial_create(World *world);
void trial_destroy(Trial *trial);
/* False unless this is a time trial. */
bool trial_medals(const Trial *trial, int laps, MedalTimes *medals);
/* After racers_update: adds the pace craft, and takes the splits of the craft in `seat`. */
void trial_update(Trial *trial, Racers *racers, const HoverWorld *world, const ViewFrame *frame,
                  int seat, double tick);
void trial_draw(const Trial *trial, Canvas *canvas, const Racer *racer, const ViewFrame *frame);
