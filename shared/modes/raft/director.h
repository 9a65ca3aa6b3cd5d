/* director.h: plays the script: moves the raft, sends each wave and swarm, and ends the voyage. */
#pragma once

#include "shared/modes/raft/swarm.h"

void director_start(const Raft *raft);
/* Jumps to a place in the script, ahead of the present one. */
void director_seek(const Raft *raft, int32_t clock);
void director_step(const Raft *raft);
SwarmCall director_swarm(const Raft *raft);
bool director_over(const Raft *raft);
