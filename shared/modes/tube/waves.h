/* waves.h: Gerstner waves in the track's own space, so that they are the same upside down. Each
 * moves the water in a circle: along its direction of travel, and along the track's normal.
 *
 * A whole number of each fits a section, and WAVES_PERIOD_TICKS, so neither distance nor time ever
 * grows large. The water's shader is given this same table (client/views/tube/water.c). */
#pragma once

#include "shared/modes/mode.h"

enum { WAVE_COUNT = 3, WAVES_PERIOD_S = 60, WAVES_PERIOD_TICKS = WAVES_PERIOD_S * TICK_HZ };
/* Waves start to die down this share of the way to the side, and keep this much at it. */
#define WAVES_CALM_FROM 0.4f
#define WAVES_AT_SIDE 0.25f

typedef struct {
    float across_per_m; /* these three are radians of phase */
    float along_per_m;
    float per_s;
    float height_m; /* amplitudes: up and down, and to and fro */
    float sway_m;
} GerstnerWave;

extern const GerstnerWave tube_waves[WAVE_COUNT];

/* The water around one place, at one time. */
typedef struct {
    float time_s; /* from waves_time_s */
    float scale;
    float half_width_m;
} Swell;

typedef struct {
    float across_m;
    float along_m;
    float height_m;
} WaveShift;

float waves_time_s(double tick);
/* How far the water that rests at a place has moved. */
WaveShift waves_shift(const Swell *swell, float across_m, float along_m);
/* The height of the surface over a place. */
float waves_height(const Swell *swell, float across_m, float along_m);
