/* state.h: a raft game in progress. Sim.state is a RaftState, followed by the flock, the bats'
 * generations and the history, whose sizes depend on the script. A Raft points at them all.
 *
 * A step (raft.c) runs these in order:
 *   crew      who is aboard, and where their heads and hands are
 *   items     taking, dropping, falling and returning
 *   gunnery   triggers, against the targets as each player saw them; grenades
 *   director  the script's clock, its waves and the ending
 *   creatures, swarm and fire
 *   history   records where every target now is */
#pragma once

#include "shared/core/random.h"
#include "shared/modes/raft/events.h"
#include "shared/modes/raft/things.h"
#include "shared/modes/raft/world.h"

typedef struct {
    RaftThings things;
    Random random;
    Input last_inputs[RAFT_SEATS];
    RaftPose frame;      /* of the raft, in the world */
    RaftPose last_frame; /* a tick ago */
    int32_t leg;
    float waves_owed[LEG_WAVES_MAX]; /* creatures that each wave of the leg has yet to send */
    float bats_owed;
    int32_t swarm_ticks; /* since the present swarm was called */
    bool grappling;      /* the boss has put out tentacles, and not yet lost them all */
    int32_t bonus;       /* the team's points for how the voyage ended */
    int32_t newest_row;  /* of the history */
} RaftState;

/* One target at one tick. */
typedef struct {
    int16_t x;
    int16_t y;
    int16_t z;
    uint16_t life; /* 0 if there was none to shoot; differs each time that the slot is used */
    uint8_t bearing;
    uint8_t open;
} Sighting;

typedef struct {
    const RaftWorld *world;
    const RaftTuning *tuning;
    const Deck *deck;
    const Rules *rules;
    uint32_t tick;
    EventList *events; /* NULL outside a real step */
    RaftState *state;
    RaftThings *things;
    Flock flock; /* in the world's frame */
    uint32_t *bat_generations;
    Sighting *history;
} Raft;

size_t raft_state_size(const RaftWorld *world);
Raft raft_of(const Sim *sim, EventList *events);
void raft_hash(const Raft *raft, Hash *hash);

/* 1 for a lone player, and more for each other one who is playing now. */
static inline float raft_pressure(const Raft *raft, float per_player) {
    return 1.0f + per_player * (float)max_int(raft->things->voyage.party - 1, 0);
}

static inline uint32_t raft_tick_in(const Raft *raft, float seconds) {
    return raft->tick + (uint32_t)script_ticks(seconds);
}

static inline float raft_between(const Raft *raft, float low, float high) {
    return random_between(&raft->state->random, low, high);
}

/* Whether shots and fires still count. */
static inline bool raft_under_way(const Raft *raft) {
    return raft->things->voyage.fate == VOYAGE_UNDER_WAY;
}
