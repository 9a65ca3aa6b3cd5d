/* beasts.h: every creature but the bats, and their cries. */
#pragma once

#include "client/views/raft/effects.h"
#include "client/views/raft/noises.h"

typedef struct {
    bool exists;
    uint32_t generation;
    Mood mood;
    float health;
    float menace; /* these three as in Figure */
    float stun;
    float flash;
} BeastMemory;

/* Zero it to start. */
typedef struct {
    BeastMemory slots[RAFT_CREATURES];
} Beasts;

/* Notices new moods and wounds. Call it before beasts_draw. */
void beasts_follow(Beasts *beasts, Effects *effects, Noises *noises, const Moment *moment);
void beasts_draw(const Beasts *beasts, const Kit *kit, Effects *effects, const Moment *moment);
