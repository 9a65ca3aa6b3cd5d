/* raft_rig.h: a raft game whose people are a test's puppets. Set `controls`, then step. */
#pragma once

#include "shared/game/game.h"
#include "shared/modes/raft/state.h"
#include "tests/support/raft_script.h"

typedef struct {
    Game *game;
    Raft raft; /* as of the next step */
    RaftControls controls[RAFT_SEATS];
    int view_lag; /* of every seat */
    int counts[RAFT_EVENT_COUNT];
    RaftEvent last[RAFT_EVENT_COUNT];
} RaftRig;

/* Items, by their place in deck.c. */
enum {
    RIG_MACHINE_GUN = 0,
    RIG_LAUNCHER = 2,
    RIG_RIFLE = 3,
    RIG_SHOTGUN = 7,
    RIG_EXTINGUISHER = 9
};

/* Takes over the caller's hold on the world, and steps through the countdown. */
RaftRig raft_rig_start(World *world, int people, uint64_t seed);
/* Ten minutes on still, open water where nothing happens, and then the boss. `tuning` may be NULL.
 */
RaftRig raft_rig_on_pond(const char *tuning, int people);
void raft_rig_destroy(RaftRig *rig);

Input raft_rig_input(const RaftRig *rig, int seat);
void raft_rig_step(RaftRig *rig, int ticks);
/* Steps until a creature is in this mood, and fails the test if that takes a minute. */
void raft_rig_await_mood(RaftRig *rig, const RaftCreature *creature, Mood mood);

/* These three use the right hand. This one puts it, with the head above it, at a place. */
void raft_rig_reach(RaftRig *rig, int seat, Vec3 place);
/* Goes to an item and takes it, which takes a few ticks. */
void raft_rig_take(RaftRig *rig, int seat, int item);
/* Turns it so that the sights of what it holds are on a point. */
void raft_rig_aim(RaftRig *rig, int seat, Vec3 point);
