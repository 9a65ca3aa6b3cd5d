/* race.h: one race, from the grid to the results. This is the mode's Sim.state. */
#pragma once

#include "shared/modes/hover/craft.h"

enum {
    RACE_SPLITS_MAX = LAPS_MAX * TRACK_SECTORS,
    RACE_TIME_MAX_MS = GAME_TICKS_MAX / TICK_HZ * MS_PER_S,
};

typedef struct {
    bool played;   /* the seat has had a craft in this race */
    bool on_track; /* and has it now */
    Craft craft;
    int32_t circuit;     /* crossings of the line, less those backwards; -1 on the grid */
    int32_t checkpoints; /* passed in order, through all laps */
    int32_t shield_ticks;
    int32_t respawns;
    int32_t wall_hits;

    bool finished;
    int32_t lap_start_ms; /* once finished, the finish time */
    int32_t last_lap_ms;
    int32_t best_lap_ms;
    int32_t splits_ms[RACE_SPLITS_MAX];

    double gain_from_m; /* it must get well past here to show that somebody is driving */
    uint32_t gain_tick; /* when it last did */
} Racer;

typedef struct {
    Racer racers[SEATS_MAX];
    bool person_finished;
    uint32_t awaited_until; /* the last tick at which there was somebody to wait for */
} Race;

static inline int32_t seconds_to_ticks(float seconds) {
    return round_within(seconds * TICK_HZ, 0, GAME_TICKS_MAX);
}

/* From the start line, through all laps. */
static inline double racer_distance(const Track *track, const Racer *racer) {
    return (double)track->length_m * racer->circuit + racer->craft.place.frame.along_m;
}

/* Sets the circuit that puts the craft nearest to a distance. */
static inline void racer_count_circuits(const Track *track, Racer *racer, double near_m) {
    double circuits = (near_m - racer->craft.place.frame.along_m) / track->length_m;
    racer->circuit = (int32_t)floor(circuits + 0.5);
}

/* Other craft pass through a ghost. */
static inline bool racer_is_ghost(const Racer *racer) {
    return racer->finished || racer->shield_ticks > 0;
}

/* race.c: the step. */
void race_start(Sim *sim);
void race_step(Sim *sim, const Input inputs[SEATS_MAX], EventList *events);
void race_predict(Sim *sim, const Input inputs[SEATS_MAX], SeatMask own);
bool race_over(const Sim *sim);
void race_hash(const Sim *sim, Hash *hash);

/* laps.c: checkpoints, times and places. */

/* Takes account of a move from `from_m`, a racer_distance, to where the craft is now. */
void laps_advance(const Sim *sim, int seat, double from_m, EventList *events);
/* From 1. Finishers rank by time, the rest by distance, and those who left come last. */
int laps_place(const Sim *sim, int seat);
void laps_results(const Sim *sim, Results *results);
float laps_progress(const Sim *sim);

enum { HOVER_STAT_BEST_LAP_MS, HOVER_STAT_WALL_HITS, HOVER_STAT_COUNT };
