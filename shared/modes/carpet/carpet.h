/* carpet.h: the flying-carpet race, as the rest of the program sees it: its world, its input, its
 * events, and what a view draws. docs/carpet.md describes the game. */
#pragma once

#include "shared/game/scene.h"
#include "shared/modes/carpet/level.h"
#include "shared/modes/carpet/tuning.h"
#include "shared/modes/carpet/wake.h"
#include "shared/modes/mode.h"

extern const Mode carpet_mode;

enum {
    CARPET_SEATS = 4,
    CARPET_START_M = -40, /* a run-up, before the level's first row */
    TUMBLES_MAX = 16,
    TUMBLE_TICKS = 3 * TICK_HZ,
};

/* What World.data and Sim.world point to. */
typedef struct {
    Level *level;
    const CarpetTuning *tuning;
} CarpetWorld;

/* Tilt sets the speed across and up; the carpet flies forward by itself. */
enum { CARPET_INPUT_FULL = 127 };
typedef enum { CARPET_INPUT_RIGHT, CARPET_INPUT_UP, CARPET_INPUT_COUNT } CarpetInput;

typedef enum {
    CARPET_EVENT_BOUNCE,
    CARPET_EVENT_CRASH,
    CARPET_EVENT_RESPAWN,
    CARPET_EVENT_BOOST,
    CARPET_EVENT_FINISH,
    CARPET_EVENT_COUNT,
} CarpetEvent;

/* Indices into Event.values. Every event starts with its seat. */
enum { CARPET_EVENT_SEAT };
enum { CARPET_BOUNCE_PERCENT = 1 }; /* of the hardest */

/* Read these through the two functions below. */
typedef enum {
    CARPET_KIND_FLIER,    /* a seat's whole state: there are few, so everybody gets it exactly */
    CARPET_KIND_STANDING, /* its place and time, which are never predicted */
    CARPET_KIND_TUMBLE,   /* a creature that has been hit */
    CARPET_KIND_COUNT,
} CarpetKind;

typedef struct {
    float x_m, y_m;
    double z_m;
    float right_mps, up_mps, speed_mps;
    float draft;   /* how deep it is in a slipstream, 0 to 1 */
    float crashed; /* 0 in flight; after a crash it rises to 1, when the carpet respawns */
    bool boosted;
    bool shielded; /* passes through everything */
    int bounces;   /* these three count up */
    int boosts;
    int respawns;
    int place; /* from 1 */
    bool finished;
    int32_t finish_ms;
} CarpetFlierView;

typedef struct {
    int row, column; /* of the creature */
    double tick;     /* when it was hit */
    float right_mps, up_mps, forward_mps;
} CarpetTumbleView;

/* Where a seat of a game has been. */
const Wake *carpet_wake(const Sim *sim, int seat);

/* Both are false if there is none with that index. */
bool carpet_flier_in_scene(const CarpetWorld *world, const Scene *scene, int seat,
                           CarpetFlierView *flier);
bool carpet_tumble_in_scene(const Scene *scene, int index, CarpetTumbleView *tumble);
