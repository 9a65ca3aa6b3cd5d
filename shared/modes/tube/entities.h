/* entities.h: a run to a Frame and back. With at most four riders, everyone is sent each tube
 * exactly, and so predicts a bump as well as its own steering. */
#pragma once

#include "shared/modes/tube/tube.h"

extern const EntityKind tube_kinds[TUBE_KIND_COUNT];

/* These are the Mode's functions of the same names. */
void tube_capture(const Sim *sim, Frame *frame);
void tube_adopt(Sim *sim, const Frame *frame, SeatMask own);
float tube_foresight(const Sim *sim, SeatMask own, int kind, int index);
