/* swamp.h: the water, the banks and what grows on them, mist and fireflies. */
#pragma once

#include "client/views/raft/kit.h"
#include "client/views/raft/moment.h"

typedef struct Swamp Swamp;

Swamp *swamp_create(const RaftWorld *world);
void swamp_destroy(Swamp *swamp);
/* Before anything else that is see-through. */
void swamp_draw(const Swamp *swamp, const Kit *kit, const Moment *moment,
                const Atmosphere *atmosphere);
