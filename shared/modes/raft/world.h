/* world.h: what Sim.world and World.data point to in a raft game. */
#pragma once

#include "shared/modes/raft/river.h"
#include "shared/modes/raft/tuning.h"

typedef struct {
    const RaftTuning *tuning;
    Script script;
    River river;
    int bat_capacity;
} RaftWorld;

/* The packed script may come from a stranger. NULL on failure. */
RaftWorld *raft_world_load(Bytes packed, const RaftTuning *tuning, Error *error);
void raft_world_destroy(RaftWorld *world);
/* SCRIPT_VERSION, and then the script. */
void raft_script_wire(Wire *wire, Script *script);

/* The raft's frame in the world at a clock. It is always level. */
RaftPose raft_world_pose(const RaftWorld *world, double clock);
