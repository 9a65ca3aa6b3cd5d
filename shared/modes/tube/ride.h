/* ride.h: how a tube moves, and what it runs into. */
#pragma once

#include "shared/modes/tube/run.h"

/* One rider in one tick. */
typedef struct {
    const TubeWorld *world;
    TubeRider *rider;
    int seat;
    uint32_t tick;
    EventList *events;
} Ride;

/* Speed, steering, floating, hazards and air. Before GO_TICK it only floats. */
void ride_advance(const Ride *ride);
/* Knocks two tubes apart if they touch. Neither is ever moved backward. */
void ride_meet(const Ride *first, const Ride *second);
/* Ends the tick: holds the tube within the sides, and rounds its state. */
void ride_settle(const Ride *ride);
void ride_report(const Ride *ride, TubeEvent kind, float speed_mps);

/* What bends and banks do to a tube, to the right. Steering can always overcome it. */
float ride_swing_mps2(const TubeMotionTuning *tuning, const SplineFrame *frame, float speed_mps);
