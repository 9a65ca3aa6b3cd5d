/* timbers.h: the raft itself, for a room of any size: logs, rails and lanterns, and a deck whose
 * sections burn, char and fall in. */
#pragma once

#include "client/views/raft/effects.h"

/* The parts that never change. */
Mesh *timbers_build(const Deck *deck);
void timbers_draw(const Mesh *frame, const Kit *kit, Effects *effects, const Moment *moment);
