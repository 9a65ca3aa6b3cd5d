/* avatars.h: the crew, dressed on their skeletons, with faces. */
#pragma once

#include "client/views/raft/kit.h"
#include "client/views/raft/moment.h"
#include "client/views/raft/skeleton.h"
#include "client/views/raft/stature.h"

/* Zero it to start. */
typedef struct {
    Gait gaits[RAFT_SEATS];
    Stature statures[RAFT_SEATS];
} Avatars;

/* In first person, the followed seat has its body, to look down at. */
void avatars_draw(Avatars *avatars, const Kit *kit, const Moment *moment);
