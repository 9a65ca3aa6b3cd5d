/* boss.h: the Mire King. Each third of its health is a BossPhase, and each phase has more to do at
 * once than one player can: eyes and fires, tentacles on every side, a throat and bats. */
#pragma once

#include "shared/modes/raft/creatures.h"

/* Its Behaviour. */
void boss_enter(const Raft *raft, RaftCreature *boss, float bearing);
void boss_next(const Raft *raft, RaftCreature *boss);
void boss_flinch(const Raft *raft, RaftCreature *boss, const Blow *blow, float share);

/* What a blow's damage is multiplied by: less in a larger party, and more for each other player who
 * is hitting a weak point too. Notes that this one is. */
float boss_exposure(const Raft *raft, const Blow *blow);
/* Does nothing outside the fight. */
void boss_harm_hull(const Raft *raft, float harm);
/* Returns the voyage's fate so far. */
VoyageFate boss_step(const Raft *raft);
/* Starts its part in the ending: it sinks, or it comes for the raft. */
void boss_end(const Raft *raft);
