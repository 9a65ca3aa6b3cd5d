/* swamp.h: the water, the banks and what grows on them, mist and fireflies. */
#pragma once

#include "client/views/raft/kit.h"
#include "client/views/raft/moment.h"

typedef struct Swamp Swamp;

Swamp *swamp_create(const RaftWorld *world);
void swamp_destroy(Swamp *swamp);
/* After the solid things that hide it, and before any mesh that is see-through. */
void swamp_draw(const Swamp *swamp, const Kit *kit, const Moment *moment);
/* Mist and fireflies. Before the glow of creatures, which must not be veiled. */
void swamp_draw_air(const Kit *kit, const Moment *moment, const Atmosphere *atmosphere);
