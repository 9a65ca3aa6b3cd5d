/* items.h: who holds what, and what becomes of things that are dropped. */
#pragma once

#include "shared/modes/raft/crew.h"

void items_start(const Raft *raft);
/* The hands of `seats`, and the items that they hold or last held. Prediction runs this too. */
void items_handle(const Raft *raft, const CrewMoves *moves, SeatMask seats);
/* Brings back to its station what has sunk, or has lain on the deck for long. */
void items_return(const Raft *raft);
/* Throws a seat's portable guns overboard. */
void items_snatch(const Raft *raft, int seat, Vec3 way);
