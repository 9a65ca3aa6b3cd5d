/* itinerary.h: what is left out of a script when the briefing is skipped or time is limited.
 *
 * A script falls into acts: a briefing, an encounter or the boss, each with the lulls that lead up
 * to it. An act is played whole, at its own pace, or cut. The boss's act is kept, and then as many
 * others as fit, by priority. The choice is made afresh as each act is due, so a limit that is
 * raised brings back acts that are still ahead. */
#pragma once

#include "shared/modes/mode.h"
#include "shared/modes/raft/script.h"

/* Where in the script to be, `elapsed` ticks after GO_TICK: `clock` itself, or a later place. */
int32_t itinerary_clock(const Script *script, const Rules *rules, int32_t clock, int32_t elapsed);
