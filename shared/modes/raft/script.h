/* script.h: a voyage as its designer writes it (docs/scripts.md): a list of legs, each with its
 * own stretch of river and its own clock. No leg refers to another, and the game keeps its place
 * in the script apart from its tick, so legs can be added, cut or skipped. */
#pragma once

#include "shared/core/error.h"
#include "shared/core/schema.h"
#include "shared/modes/raft/species.h"

enum {
    SCRIPT_VERSION = 1,
    SCRIPT_SECONDS_MAX = 30 * 60,
    LEGS_MAX = 32,
    LEG_HINTS_MAX = 8,
    LEG_WAVES_MAX = 16,
    LEG_SWARMS_MAX = 4,
    LEG_PRIORITY_MAX = 9,
    SWARM_BATS_MAX = 2000,
    LEG_TITLE_SIZE = 48,
    HINT_TEXT_SIZE = 96,
};

typedef enum { LEG_BRIEFING, LEG_LULL, LEG_ENCOUNTER, LEG_BOSS, LEG_KIND_COUNT } LegKind;

typedef enum {
    SCENERY_LANDING, /* a jetty and stilt huts */
    SCENERY_REEDS,   /* open marsh */
    SCENERY_MANGROVES,
    SCENERY_CYPRESS, /* trunks stand in the water */
    SCENERY_RUINS,   /* a drowned village */
    SCENERY_LAKE,
    SCENERY_COUNT,
} Scenery;

/* What a hint is about, for the view to point at. */
typedef enum { MARK_NOTHING, MARK_GUNS, MARK_MOUNTS, MARK_LAUNCHER, MARK_EXTINGUISHERS } HintMark;

/* Times count from the start of the leg. Bearings are clockwise from the bow. */
typedef struct {
    float at_s;
    float for_s;
    char text[HINT_TEXT_SIZE];
    int32_t mark;
} ScriptHint;

typedef struct {
    float at_s;
    float for_s; /* they come evenly over this time */
    int32_t species;
    int32_t count; /* for one player */
    float bearing_deg;
    float spread_deg; /* either side of the bearing */
} ScriptWave;

typedef struct {
    float at_s;
    float for_s;  /* losses are made up until this has passed; then the swarm leaves */
    int32_t bats; /* for four players */
    float bearing_deg;
} ScriptSwarm;

typedef struct {
    char title[LEG_TITLE_SIZE];
    int32_t kind;
    int32_t priority; /* under a time limit, higher ones are kept first */
    int32_t scenery;
    float duration_s; /* of a boss: the time there is to beat it */
    float speed_mps;
    float heading_deg; /* of the river, by the end of the leg */
    float width_m;
    float drill_fire_at_s; /* a harmless fire to practise on; 0 for none */
    int32_t hint_count;
    ScriptHint hints[LEG_HINTS_MAX];
    int32_t wave_count;
    ScriptWave waves[LEG_WAVES_MAX];
    int32_t swarm_count;
    ScriptSwarm swarms[LEG_SWARMS_MAX];
} ScriptLeg;

typedef struct {
    char title[LEG_TITLE_SIZE];
    int32_t seed; /* of the scenery */
    float ending_s;
    int32_t leg_count;
    ScriptLeg legs[LEGS_MAX];
} Script;

extern const Schema script_schema;

/* Where a script is wrong: a leg, a key of it and, if that is a list, an item (or else -1). */
typedef struct {
    int leg;
    const char *key;
    int item;
} ScriptFault;

/* Checks what the schema cannot: that values which are each in range go together. */
bool script_check(const Script *script, ScriptFault *fault, Error *error);

/* A clock counts ticks from the start of the script. */
int32_t script_ticks(float seconds);
/* With `leg_count`, the clock at the end of the last leg. */
int32_t script_leg_start(const Script *script, int leg);
/* The first leg before the start, and the last after the end. */
int script_leg_at(const Script *script, double clock);
/* Whether a clock that counts from the start of a leg is in a span of that leg. */
bool script_within(float at_s, float for_s, double leg_clock);
/* NULL while there is none to show. */
const ScriptHint *script_hint_at(const Script *script, double clock);
int script_peak_bats(const Script *script);
