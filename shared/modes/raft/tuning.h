/* tuning.h: the balance of the game. shared/assets/tuning/raft.json explains each value. */
#pragma once

#include "shared/core/error.h"
#include "shared/flock/flock.h"
#include "shared/modes/raft/deck.h"
#include "shared/modes/raft/species.h"

enum { BOSS_BATS_MAX = 64, GUN_PELLETS_MAX = 16 };

typedef struct {
    float interval_s;
    float damage;
    int32_t pellets;
    float spread_deg;
    float range_m;
} GunTuning;

typedef struct {
    float interval_s;
    float damage;
    float speed_mps;
    float splash_m;
} LauncherTuning;

typedef struct {
    float range_m;
    float cone_deg;
    float douse_s;
} ExtinguisherTuning;

typedef struct {
    float strength;
    float angle_max_deg;
    float slew_dps;
} AssistTuning;

typedef struct {
    float health; /* 0 if any hit kills it */
    float hide;
    float assist_m;
    int32_t points;
    float speed_mps;
    float windup_s;
    float harm;
} SpeciesTuning;

typedef struct {
    float grow_s;
    float ruin_s;
    float spread_s;
} FireTuning;

typedef struct {
    float health_per_player;
    float stagger_share;
    float teamwork_bonus;
    float ruin_harm;
    float fire_harm_per_s;
    int32_t bats;
} BossTuning;

typedef struct {
    int32_t fire;
    int32_t section;
    int32_t victory;
    int32_t second_left;
    int32_t streak_kills;
    float streak_s;
} ScoreTuning;

typedef struct {
    Deck deck;
    float pressure_per_player;
    float weak_point_factor;
    GunTuning machine_gun;
    GunTuning shotgun;
    GunTuning rifle;
    LauncherTuning launcher;
    ExtinguisherTuning extinguisher;
    AssistTuning assist;
    SpeciesTuning species[SPECIES_COUNT];
    FlockRules flock;
    FireTuning fire;
    BossTuning boss_fight;
    ScoreTuning score;
} RaftTuning;

extern const Schema raft_tuning_schema;

/* Checks that values which are each in range go together. */
bool raft_tuning_check(const RaftTuning *tuning, Error *error);
/* NULL for a weapon that fires no bullets. */
const GunTuning *raft_gun_tuning(const RaftTuning *tuning, Weapon weapon);
