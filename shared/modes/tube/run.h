/* run.h: a game on the slide, which is what Sim.state points to. */
#pragma once

#include "shared/modes/tube/section.h"
#include "shared/modes/tube/tube.h"

typedef struct {
    bool played;
    bool present; /* false again once its seat is given up */
    bool ended;   /* flat, or out of time. The tube drifts on, but its score stands. */
    TubeStyle style;
    TubeBody body;
    SlideCursor cursor; /* the section that it is in */
    int32_t score_m;
    int32_t punctures;
    int32_t sections;
    uint32_t end_tick;
    int32_t splits_ms[SPLITS_MAX]; /* to the lip of each section */
} TubeRider;

typedef struct {
    TubeRider riders[TUBE_SEATS];
} TubeRun;

static inline float rider_along(const TubeRider *rider) {
    return section_along(rider->cursor.section.index, rider->body.distance_m);
}

/* The centre line beside a rider. */
static inline SlideSpot rider_spot(const TubeWorld *world, const TubeRider *rider) {
    return section_query(world->kit, &rider->cursor.section, 0.0f, rider_along(rider));
}

/* These are the Mode's functions of the same names. */
void tube_run_start(Sim *sim);
void tube_run_step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events);
void tube_run_predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own);
bool tube_run_over(const Sim *sim);
void tube_run_hash(const Sim *sim, Hash *hash);
void tube_run_results(const Sim *sim, Results *results);
float tube_run_progress(const Sim *sim);

/* From 1. Riders who are level share a place. */
int tube_run_place(const TubeRun *run, int seat);
