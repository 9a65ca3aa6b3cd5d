/* armoury.h: weapons, wherever they are, and what comes out of them. A flash follows from an item's
 * count of shots, which is predicted, so a player's own never waits for the server. */
#pragma once

#include "client/views/raft/effects.h"
#include "client/views/raft/noises.h"
#include "shared/modes/raft/events.h"

/* Zero it to start. */
typedef struct {
    bool started;
    int32_t shots[DECK_ITEMS];
    float flash_left_s[DECK_ITEMS];
    float recoil[DECK_ITEMS]; /* 1 at a shot, and then falling */
} Armoury;

/* Flashes and sounds the shots since the last frame. Call it before armoury_draw. */
void armoury_fire(Armoury *armoury, Effects *effects, Noises *noises, const Moment *moment);
void armoury_draw(const Armoury *armoury, const Kit *kit, Effects *effects, const Moment *moment);
/* The tracer of a RAFT_EVENT_SHOT, unless it was the local player's and has been seen already. */
void armoury_trace(Effects *effects, const Moment *moment, const RaftEvent *shot);
