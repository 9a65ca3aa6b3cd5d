/* history.h: where every target has been for the last 350 ms, in the raft's frame, so that a shot
 * is judged against what its shooter saw. A slot is a creature's index, or else a bat's after them.
 * The newest row is the present: bots aim by it and snapshots are made from it. */
#pragma once

#include "shared/modes/raft/state.h"

enum {
    REWIND_MAX_MS = 350,
    REWIND_MAX_TICKS = REWIND_MAX_MS * TICK_HZ / MS_PER_S,
    HISTORY_ROWS = REWIND_MAX_TICKS + 1,
    FIRST_BAT_SLOT = RAFT_CREATURES,
};

typedef struct {
    int slot;
    Species species;
    Vec3 position;
    float bearing;
    int32_t open;
} RaftTarget;

static inline int history_slots(const RaftWorld *world) {
    return FIRST_BAT_SLOT + world->bat_capacity;
}

/* Ends a step. */
void history_record(const Raft *raft);
/* On a client: the present becomes the creatures in the state and the bats in the frame. */
void history_adopt(const Raft *raft, const Frame *frame);

/* A target as it was `view_lag` (as in the input) ago. False unless it was there then, and the same
 * one can still be shot now. */
bool history_target(const Raft *raft, int slot, int view_lag, RaftTarget *target);
/* Takes a target that has been killed out of the present, so that it cannot be killed twice. */
void history_remove(const Raft *raft, int slot);

/* One of the spheres of its Anatomy, in the raft's frame. */
HitSphere raft_target_sphere(const RaftTarget *target, HitSphere local);
