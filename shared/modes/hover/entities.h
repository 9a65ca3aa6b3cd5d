/* entities.h: a race as the entities of a Frame, and back.
 *
 * Everybody gets each craft in track space, where it changes little from one snapshot to the next
 * and interpolates round corners. Its owner also gets the exact Body. */
#pragma once

#include "shared/modes/hover/hover.h"

extern const EntityKind hover_kinds[HOVER_KIND_COUNT];

/* These are Mode.capture, Mode.adopt and Mode.foresight. */
void entities_capture(const Sim *sim, Frame *frame);
void entities_adopt(Sim *sim, const Frame *frame, SeatMask own);
float entities_foresight(const Sim *sim, SeatMask own, int kind, int index);
