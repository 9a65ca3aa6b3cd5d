/* tuning.h: the feel of the slide. shared/assets/tuning/tube.json says what each value does. */
#pragma once

#include "shared/core/schema.h"

/* No tuning goes faster, which bounds a run's distance and keeps a tube from skipping a mine. */
enum { TUBE_SPEED_LIMIT_MPS = 60 };

typedef struct {
    float uphill_mps2;
    float downhill_mps2;
    float first_drag_per_m;
    float last_drag_per_m;
    float slowest_mps;
    float fastest_mps;
    float steer_mps2;
    float side_drag_per_s;
    float swing;
} TubeMotionTuning;

typedef struct {
    float bounce;
    float wall_loss_per_mps;
    float hazard_loss;
    float hazard_kick_mps;
    float spin_per_mps;
    float spin_drag_per_s;
} TubeKnockTuning;

typedef struct {
    float puncture;
    float leak_per_s;
    float pump_per_s;
    float soft_drag;
} TubeAirTuning;

typedef struct {
    float wave_scale;
    float gravity_mps2;
    float spring_per_s2;
    float damping_per_s;
} TubeWaterTuning;

typedef struct {
    float lapse_chance;
    float aim_error_m;
} TubeBotTuning;

typedef struct {
    TubeMotionTuning motion;
    TubeKnockTuning knocks;
    TubeAirTuning air;
    TubeWaterTuning water;
    TubeBotTuning bots;
} TubeTuning;

extern const Schema tube_tuning_schema;
