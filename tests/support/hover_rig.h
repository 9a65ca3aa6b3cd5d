/* hover_rig.h: a hover race with its insides in reach, and the drivers that tests put in it. */
#pragma once

#include "shared/content/library.h"
#include "shared/game/game.h"
#include "shared/modes/hover/race.h"
#include "tests/support/test.h"

/* The name by which the rig knows the small oval of circuits.h. */
#define RIG_OVAL "oval"

typedef struct {
    Game *game;
    const HoverWorld *world;
    const Track *track;
    Racer *racers;
    Input inputs[SEATS_MAX]; /* held until they are changed */
    int event_counts[HOVER_EVENT_COUNT];
    Event last_events[HOVER_EVENT_COUNT];
} Rig;

/* `course` is a name or the path of a circuit. `seats` has a letter for each: 'p' for a person,
 * 'b' for a skilled bot, '-' for nobody. Seat n flies model n % CRAFT_MODEL_COUNT. */
Rig rig_open(const char *course, const char *seats, int laps);
void rig_close(Rig *rig);

Input rig_input(float steer, float throttle, float brake);
void rig_step(Rig *rig);
/* One tick in which these seats' inputs come from a skilled autopilot. */
void rig_step_driving(Rig *rig, SeatMask seats);
void rig_run(Rig *rig, float seconds);
void rig_run_to_go(Rig *rig);
void rig_run_to_end(Rig *rig, SeatMask driving);
/* Since GO_TICK. */
double rig_seconds(const Rig *rig);

/* Puts a craft on its first lap, having passed the checkpoints behind it, and moving the way it
 * points: `bearing` radians to the right of the road. */
Craft *rig_place(Rig *rig, int seat, float across_m, float along_m, float bearing, float speed_mps);

/* The five real circuits. False if SLIPWAKE_TEST_DATA does not say where they are. */
enum { RIG_REAL_CIRCUITS = 5 };
bool rig_real_circuit(int index, Path *path);
