/* hazards.h: whether someone is about to walk into another person or out of the arena.
 * It goes by heads, which show where bodies are going. Hands are left out on purpose: in a
 * high-five they close fast and meet. */
#pragma once

#include "proto/state/bodies.h"

/* A head on the floor plan. Zero it first. */
typedef struct {
    bool placed;
    uint16_t taken_ms;
    Vec3 position;
    Vec3 velocity;
} Walker;

/* `taken_ms` is by the station's clock, so that jitter on the network is not taken for speed. */
void walker_move(Walker *walker, Vec3 position, uint16_t taken_ms);
/* The most urgent hazard for walkers[self]. Those that are not placed are ignored. */
Hazard hazard_for(const Walker *walkers, int count, int self, float width_m, float length_m);
