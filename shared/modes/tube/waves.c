#include "shared/modes/tube/waves.h"

#include "shared/modes/tube/section.h"

/* So many to a section, and so many to pass in a period. */
#define ALONG(count) (TAU * (count) / SLIDE_SECTION_M)
#define PASSING(count) (TAU * (count) / WAVES_PERIOD_S)

const GerstnerWave tube_waves[WAVE_COUNT] = {
    {0.10f, ALONG(26), PASSING(29), 0.15f, 0.30f},
    {-0.55f, ALONG(43), PASSING(47), 0.08f, 0.12f},
    {0.80f, ALONG(61), PASSING(73), 0.045f, 0.06f},
};

float waves_time_s(double tick) {
    return (float)((tick - WAVES_PERIOD_TICKS * floor(tick / WAVES_PERIOD_TICKS)) / TICK_HZ);
}

WaveShift waves_shift(const Swell *swell, float across_m, float along_m) {
    float calm = smoothstep(WAVES_CALM_FROM, 1.0f, fabsf(across_m) / swell->half_width_m);
    float strength = swell->scale * lerp(1.0f, WAVES_AT_SIDE, calm);
    WaveShift shift = {0};
    for (int i = 0; i < WAVE_COUNT; i++) {
        const GerstnerWave *wave = &tube_waves[i];
        float phase = wave->across_per_m * across_m + wave->along_per_m * along_m -
                      wave->per_s * swell->time_s;
        float number =
            sqrtf(wave->across_per_m * wave->across_per_m + wave->along_per_m * wave->along_per_m);
        float sway = strength * wave->sway_m * maths_cos(phase) / number;
        shift.across_m += sway * wave->across_per_m;
        shift.along_m += sway * wave->along_per_m;
        shift.height_m += strength * wave->height_m * maths_sin(phase);
    }
    return shift;
}

/* The water over a place has come from a little way off. One step back finds where, closely. */
float waves_height(const Swell *swell, float across_m, float along_m) {
    WaveShift guess = waves_shift(swell, across_m, along_m);
    return waves_shift(swell, across_m - guess.across_m, along_m - guess.along_m).height_m;
}
