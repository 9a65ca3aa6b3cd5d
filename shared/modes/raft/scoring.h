/* scoring.h: points, streaks and results. The player who lands the last blow has the kill. */
#pragma once

#include "shared/modes/raft/state.h"

typedef enum {
    RAFT_STAT_KILLS,
    RAFT_STAT_ACCURACY, /* the percentage of shots that hit anything */
    RAFT_STAT_FIRES_OUT,
    RAFT_STAT_SHOTS,
    RAFT_STAT_COUNT,
} RaftStat;

extern const char *const raft_stats[RAFT_STAT_COUNT];
extern const Measure raft_measure;

void scoring_kill(const Raft *raft, int seat, Species species, Vec3 position);
void scoring_douse(const Raft *raft, int seat, int section);
/* Ends the seat's streak. */
void scoring_sting(const Raft *raft, int seat, Species species);
/* Adds the team's bonus, once the voyage's fate is settled. */
void scoring_ending(const Raft *raft);
void scoring_step(const Raft *raft);
void scoring_results(const Raft *raft, Results *results);
