/* fire.h: the deck's sections. A fire grows, chars its section until that is ruined for good, and
 * at its height may leap to a neighbour. */
#pragma once

#include "shared/modes/raft/state.h"

void fire_ignite(const Raft *raft, int section);
/* Lights one that does no harm and never spreads. */
void fire_light_drill(const Raft *raft);
void fire_end_drills(const Raft *raft);
/* A bite or a blow: `damage` is a share of what ruins a section. */
void fire_batter(const Raft *raft, int section, float damage);
/* One tick of an extinguisher's spray. */
void fire_douse(const Raft *raft, int section, int seat);
void fire_step(const Raft *raft);
/* A section to attack: one that is not ruined, if there is one. */
int fire_pick_section(const Raft *raft);
