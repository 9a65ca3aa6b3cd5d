/* bats.h: the swarm, drawn in one call, and counted into the groups that are heard. */
#pragma once

#include "client/views/raft/kit.h"
#include "client/views/raft/moment.h"
#include "client/views/raft/wings.h"

typedef struct Bats Bats;

Bats *bats_create(const RaftWorld *world);
void bats_destroy(Bats *bats);
/* Returns where they all are, for the sound. */
WingCensus bats_draw(Bats *bats, const Kit *kit, const Moment *moment);
