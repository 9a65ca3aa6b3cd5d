/* tuning.h: the numbers of shared/assets/tuning/hover.json, which says what each one does.
 * Positions are in a craft's own frame, from its centre: +x right, +y up, -z forward. */
#pragma once

#include "shared/core/schema.h"

enum { HOVER_ENGINES_MAX = 6 };

/* The mode's variants, in order. */
typedef enum {
    CRAFT_KESTREL, /* two engines: the one between */
    CRAFT_COMET,   /* one big engine: fastest, and it slides */
    CRAFT_HORNET,  /* four engines: it punches out of corners */
    CRAFT_MODEL_COUNT,
} CraftModel;

typedef struct {
    float x_m; /* of the nozzle */
    float y_m;
    float z_m;
    float radius_m;
    float thrust_kn;
} EngineTuning;

typedef struct {
    float length_m;
    float width_m;
    float height_m;
    float mass_kg;
    EngineTuning engines[HOVER_ENGINES_MAX];
    int32_t engine_count;
    float top_speed_mps;
    float brake_mps2;
    float turn_radps;
    float turn_easing_per_s;
    float grip_per_s;
    float slide_recovery;
    float self_correction_per_s;
    float bounce;
} CraftTuning;

typedef struct {
    float height_m;
    float reach_m;
    float spring_per_s2;
    float damping_per_s;
    float pull_mps2;
    float fall_mps2;
    float bob_m;
    float bob_hz;
    float down_easing_per_s;
    float down_rate_radps;
    float righting_per_s2;
    float tumble_damping_per_s;
} PadTuning;

typedef struct {
    float yaw_response_per_s;
    float centring_boost;
    float slow_turn_boost;
    float brake_turn_boost;
    float stray_free_rad;
    float stray_fade_rad;
    float engine_steering;
    float coast_drag_per_s;
    float reverse_mps;
    float wall_friction;
    float wall_drag_per_s;
    float wall_deflection_per_m;
    float contact_spin_per_m;
} HandlingTuning;

typedef struct {
    float respawn_after_s;
    float respawn_speed_mps;
    float respawn_shield_s;
    float grid_gap_m;
    float idle_after_s;
    float idle_distance_m;
    float slowest_pace_mps;
    float wind_down_s;
} RaceTuning;

typedef struct {
    float feeler_s;
    float feeler_spread_rad;
    float feeler_weight;
    float narrow_calming;
    float waypoint_s;
    float waypoint_weight;
    float corner_pace;
    float apex_s;
    float apex_pull;
    float passing_room_m;
    float novice_pace;
    float novice_wander;
} BotTuning;

typedef struct {
    CraftTuning kestrel;
    CraftTuning comet;
    CraftTuning hornet;
    PadTuning pads;
    HandlingTuning handling;
    RaceTuning race;
    BotTuning bots;
} HoverTuning;

extern const Schema hover_tuning_schema;

static inline const CraftTuning *hover_craft_tuning(const HoverTuning *tuning, CraftModel model) {
    const CraftTuning *const models[] = {&tuning->kestrel, &tuning->comet, &tuning->hornet};
    return models[model];
}
