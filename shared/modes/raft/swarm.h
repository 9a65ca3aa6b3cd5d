/* swarm.h: the bats: how many there are, where they come from, and whom they nip. */
#pragma once

#include "shared/modes/raft/state.h"

/* What the script asks for now. With no bats, those that there are fly away. */
typedef struct {
    int bats; /* for a full party */
    float bearing;
} SwarmCall;

void swarm_step(const Raft *raft, SwarmCall call);
void swarm_kill(const Raft *raft, int bat, int seat);
