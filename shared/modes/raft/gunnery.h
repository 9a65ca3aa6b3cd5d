/* gunnery.h: what triggers do. Nothing here looks at players or the deck, so no shot can harm them,
 * and neither they nor trees ever stop one. */
#pragma once

#include "shared/modes/raft/state.h"

/* Returns the items that fire in this tick, as bits. Prediction runs this too, for the flash. */
uint32_t gunnery_pull_triggers(const Raft *raft, SeatMask seats);
/* Works out what those shots, and any spray, do. */
void gunnery_resolve(const Raft *raft, uint32_t fired);

/* In grenades.c. */
void grenades_launch(const Raft *raft, const RaftItem *launcher);
void grenades_step(const Raft *raft);
