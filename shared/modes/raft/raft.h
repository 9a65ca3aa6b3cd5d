/* raft.h: one to four people defend a raft that drifts down a swamp river. docs/raft.md is the
 * game.
 *
 * Unless it says otherwise, every position is in the raft's frame, which is the physical room:
 * the origin is the middle of the deck, +x is starboard, +y is up and -z is the bow.
 *
 * A view reads world.h, picture.h and events.h, and writes controls.h. The rest starts at state.h.
 */
#pragma once

#include "shared/modes/mode.h"

enum { RAFT_SEATS = 4 };

extern const Mode raft_mode;
