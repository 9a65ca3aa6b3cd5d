/* tuning.h: the carpet's part of tuning.json. shared/assets/tuning/carpet.json explains each. */
#pragma once

#include "shared/core/schema.h"

typedef struct {
    float half_width_m;
    float floor_m;
    float ceiling_m;
    float body_width_m;
    float body_height_m;
    float cruise_mps;
    float pickup_per_s;
    float ease_off_per_s;
    float low_gain_mps;
    float across_mps;
    float climb_mps;
    float response_per_s;
    float boost_gain_mps;
    float boost_s;
} FlightTuning;

typedef struct {
    float deadly_cover;
    float bounce_mps;
    float speed_kept;
    float stagger_s;
    float crash_s;
    float respawn_back_s;
    float respawn_speed_mps;
} KnockTuning;

typedef struct {
    float radius_m;
    float life_s;
    float gain_mps;
} SlipstreamTuning;

typedef struct {
    float wait_s;
    float idle_after_s;
    float slowest_pace_mps;
    float wind_down_s;
} DuelTuning;

typedef struct {
    FlightTuning flight;
    KnockTuning knocks;
    SlipstreamTuning slipstream;
    DuelTuning race;
} CarpetTuning;

extern const Schema carpet_tuning_schema;
