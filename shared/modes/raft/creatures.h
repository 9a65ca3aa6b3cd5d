/* creatures.h: everything but the bats. A creature lives through a chain of moods, and each mood is
 * one move from where it is to somewhere else. Its species' Behaviour chooses the next. */
#pragma once

#include "shared/modes/raft/state.h"

enum { BOSS_SLOT = 0 };

typedef enum { BLOW_BULLET, BLOW_WEAK_POINT, BLOW_BLAST } BlowKind;

typedef struct {
    int seat;
    BlowKind kind;
    float damage; /* the weapon's, before hide and weak points */
} Blow;

typedef struct {
    /* Places it, coming from a bearing, and gives it its first mood. */
    void (*enter)(const Raft *raft, RaftCreature *creature, float bearing);
    /* Its mood has run out. */
    void (*next)(const Raft *raft, RaftCreature *creature);
    /* Optional: it has lost this share of its health to a blow, and lives. */
    void (*flinch)(const Raft *raft, RaftCreature *creature, const Blow *blow, float share);
    bool anchored; /* stays where it is in the river as the raft moves on */
    bool solid;    /* goes round trunks */
    bool flies;
} Behaviour;

/* In behaviours.c. */
const Behaviour *behaviour_of(Species species);

static inline bool creature_alive(const RaftCreature *creature) {
    return creature->exists && creature->mood < MOOD_LEAVING;
}

/* NULL if there is no room. Waves leave some for fireballs and tentacles. */
RaftCreature *creatures_spawn(const Raft *raft, Species species, float bearing);
int creatures_count(const Raft *raft, Species species);
void creatures_step(const Raft *raft);
/* Sends away all but the boss. */
void creatures_dismiss(const Raft *raft);
void creature_hurt(const Raft *raft, int slot, Blow blow);

/* For behaviours. */
typedef struct {
    Mood mood;
    float seconds;
    Vec3 to;
    CreaturePath path;
    int32_t open;
} CreatureMove;

void creature_begin(const Raft *raft, RaftCreature *creature, CreatureMove move);
/* A mood spent where it is. */
void creature_stay(const Raft *raft, RaftCreature *creature, Mood mood, float seconds,
                   int32_t open);
void creature_rise(const Raft *raft, RaftCreature *creature, Vec3 at, float depth_m, float seconds);
void creature_leave(const Raft *raft, RaftCreature *creature);
void creature_mark_section(const Raft *raft, RaftCreature *creature, int section);
/* Tells everyone that its attack has landed on its mark. */
void creature_land_blow(const Raft *raft, const RaftCreature *creature);
/* Lobs a fireball at a section. */
void creature_spit(const Raft *raft, const RaftCreature *creature, Vec3 mouth, int section);
/* On the water, this far beyond the deck's edge, or nearer if the bank is in the way. */
Vec3 creature_water(const Raft *raft, float bearing, float gap_m);
