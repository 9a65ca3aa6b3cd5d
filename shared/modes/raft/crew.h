/* crew.h: the people aboard: their poses, avatars and faces. */
#pragma once

#include "shared/modes/raft/state.h"

/* What one hand did in a tick. */
typedef struct {
    bool pressed; /* its grip */
    Vec3 velocity;
} HandMove;

typedef struct {
    HandMove hands[RAFT_SEATS][RAFT_HANDS];
} CrewMoves;

void crew_deal_avatars(const Raft *raft);
/* Boards and lands players as their seats fill and empty, and counts the party. */
void crew_muster(const Raft *raft, const Seat *seats, const Input inputs[SEATS_MAX]);
/* Someone who has not stirred for a long time, or has gone, holds nothing and draws no enemies. */
bool crew_playing(const RaftPlayer *player);
CrewMoves crew_move(const Raft *raft, const Input inputs[SEATS_MAX], SeatMask seats);
/* Two whose eyes meet each pull a face. */
void crew_meet_eyes(const Raft *raft);
