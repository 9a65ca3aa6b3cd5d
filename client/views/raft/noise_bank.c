#include "client/views/raft/noise_bank.h"

// clang-format off
/* Gain, start, attack, length, and the cutoff at each end. */
#define HISS(gain, start, attack, length, from, to) \
    {WAVE_NOISE, gain, 0, 0, start, attack, length, from, to, 0, 0}
/* Wave, gain, the pitch at each end, start, length. */
#define NOTE(wave, gain, from, to, start, length) \
    {WAVE_##wave, gain, from, to, start, 0, length, 2400, 0, 0, 0}
/* Wave, gain, the pitch at each end, attack, length, cutoff, and a flutter's rate and depth. */
#define CRY(wave, gain, from, to, attack, length, cutoff, flutter, depth) \
    {WAVE_##wave, gain, from, to, 0, attack, length, cutoff, 0, flutter, depth}
/* Wave, gain, pitch, cutoff, and a flutter's rate and depth. */
#define DRONE(wave, gain, hz, cutoff, flutter, depth) \
    {WAVE_##wave, gain, hz, 0, 0, 0, 0, cutoff, 0, flutter, depth}

const NoiseRecipe noise_bank[NOISE_COUNT] = {
    [NOISE_MACHINE_GUN] = {0.26f, 1.2f, 0, {HISS(1.1f, 0, 0, 0.2f, 5000, 500), NOTE(SINE, 0.7f, 150, 45, 0, 0.14f)}},
    [NOISE_LAUNCHER] = {0.34f, 1.2f, 0, {NOTE(SINE, 0.9f, 260, 55, 0, 0.3f), HISS(0.8f, 0, 0, 0.3f, 1400, 200)}},
    [NOISE_SHOTGUN] = {0.36f, 1.2f, 0, {HISS(1.3f, 0, 0, 0.45f, 5500, 250), NOTE(SINE, 0.7f, 120, 35, 0, 0.25f),
                                        HISS(0.3f, 0.3f, 0, 0.04f, 3500, 0), HISS(0.35f, 0.41f, 0, 0.04f, 5000, 0)}},
    [NOISE_RIFLE] = {0.23f, 1.2f, 0, {HISS(1, 0, 0, 0.16f, 9000, 900), NOTE(TRIANGLE, 0.55f, 280, 80, 0, 0.09f)}},
    [NOISE_BLAST] = {0.42f, 9, 0, {HISS(2.2f, 0, 0, 1.3f, 2200, 70), NOTE(SINE, 0.7f, 85, 26, 0, 0.8f)}},
    [NOISE_SPLASH] = {0.24f, 6, 0, {HISS(1, 0, 0.04f, 0.7f, 1500, 5000), NOTE(SINE, 0.3f, 180, 420, 0, 0.15f)}},
    [NOISE_PLOP] = {0.1f, 4, 0, {NOTE(SINE, 0.6f, 420, 1100, 0, 0.07f), HISS(0.5f, 0, 0.01f, 0.16f, 4500, 0)}},
    [NOISE_RICOCHET] = {0.1f, 7, 0, {NOTE(SINE, 1, 3100, 1700, 0, 0.2f), HISS(0.5f, 0, 0, 0.03f, 9000, 0)}},
    [NOISE_SQUELCH] = {0.26f, 8, 0, {NOTE(SAW, 0.5f, 240, 50, 0, 0.35f), HISS(1, 0, 0, 0.25f, 1800, 300)}},
    [NOISE_SQUEAK] = {0.12f, 5, 0, {NOTE(SINE, 2, 5200, 2600, 0, 0.1f)}},
    [NOISE_CRUNCH] = {0.34f, 2.5f, 0, {HISS(1.2f, 0, 0, 0.35f, 2600, 300), NOTE(TRIANGLE, 0.7f, 110, 45, 0, 0.3f),
                                       HISS(0.6f, 0.09f, 0, 0.08f, 4200, 0), HISS(0.4f, 0.19f, 0, 0.07f, 3200, 0)}},
    [NOISE_KINDLE] = {0.3f, 2.5f, 0, {HISS(2, 0, 0.12f, 0.8f, 250, 1600)}},
    [NOISE_SIZZLE] = {0.16f, 2.5f, 0, {HISS(0.9f, 0, 0.03f, 0.8f, 9000, 4000)}},
    [NOISE_CLACK] = {0.2f, 1.2f, 0, {HISS(0.8f, 0, 0, 0.04f, 4000, 0), HISS(1, 0.08f, 0, 0.05f, 6500, 0),
                                     NOTE(TRIANGLE, 0.4f, 330, 180, 0.08f, 0.06f)}},
    [NOISE_GROWL] = {0.34f, 5, 0, {CRY(SAW, 1, 62, 88, 0.3f, 1.5f, 800, 24, 0.8f), HISS(0.35f, 0.1f, 0.5f, 1.3f, 3000, 0)}},
    [NOISE_WAIL] = {0.13f, 6, 0, {CRY(SINE, 0.6f, 520, 1250, 1.1f, 1.9f, 0, 7, 0.5f), CRY(SINE, 0.35f, 790, 1840, 1.1f, 1.9f, 0, 9, 0.6f)}},
    [NOISE_CROAK] = {0.26f, 11, 0, {CRY(SQUARE, 0.9f, 105, 190, 0.6f, 1.3f, 1000, 13, 1)}},
    [NOISE_SCREECH] = {0.17f, 9, 0, {CRY(SAW, 0.6f, 1500, 950, 0.08f, 1, 5000, 42, 0.6f), CRY(SAW, 0.4f, 1590, 1040, 0.1f, 0.9f, 5000, 31, 0.7f)}},
    [NOISE_BELLOW] = {0.3f, 10, 0, {CRY(SAW, 0.7f, 73, 98, 0.6f, 1.8f, 600, 5, 0.2f), CRY(SAW, 0.5f, 110, 147, 0.6f, 1.8f, 700, 6, 0.2f)}},
    [NOISE_CREAK] = {0.22f, 5, 0, {CRY(SAW, 1, 24, 70, 1.1f, 1.7f, 1500, 0, 0)}},
    [NOISE_RUMBLE] = {0.32f, 16, 0, {CRY(SAW, 0.8f, 40, 75, 1.4f, 2.1f, 450, 11, 0.6f), HISS(1, 0, 1.5f, 2.1f, 200, 1800)}},
    [NOISE_ROAR] = {0.4f, 18, 0, {CRY(SAW, 0.7f, 110, 48, 0.3f, 2.6f, 1300, 27, 0.6f), CRY(SAW, 0.5f, 163, 67, 0.4f, 2.4f, 1500, 19, 0.6f),
                                  HISS(1, 0, 0.3f, 2.4f, 1800, 250)}},
    [NOISE_WHOOSH] = {0.22f, 7, 0, {HISS(1.4f, 0, 0.18f, 0.6f, 500, 2600)}},
    [NOISE_WEAK_HIT] = {0.05f, 0, 0, {NOTE(SINE, 1.3f, 1760, 0, 0, 0.07f)}},
    [NOISE_KILL] = {0.09f, 0, 0, {NOTE(TRIANGLE, 0.7f, 880, 0, 0, 0.12f), NOTE(TRIANGLE, 0.9f, 1319, 0, 0.06f, 0.25f)}},
    [NOISE_STING] = {0.18f, 0, 0, {NOTE(SQUARE, 0.6f, 420, 130, 0, 0.25f), HISS(0.5f, 0, 0, 0.08f, 6000, 0)}},
    [NOISE_DRUMS] = {0.26f, 0, 0, {NOTE(SINE, 0.8f, 120, 55, 0, 0.4f), NOTE(SINE, 0.7f, 120, 55, 0.24f, 0.4f),
                                   NOTE(SINE, 0.9f, 95, 42, 0.48f, 0.9f), NOTE(SAW, 0.2f, 147, 0, 0.48f, 1.2f)}},
    [NOISE_FANFARE] = {0.24f, 0, 0, {NOTE(SAW, 0.4f, 294, 0, 0, 0.5f), NOTE(SAW, 0.4f, 370, 0, 0.2f, 0.5f), NOTE(SAW, 0.35f, 440, 0, 0.4f, 2),
                                     NOTE(SAW, 0.35f, 587, 0, 0.7f, 2.4f), NOTE(TRIANGLE, 0.3f, 740, 0, 0.7f, 2.4f)}},
    [NOISE_DIRGE] = {0.24f, 0, 0, {NOTE(SAW, 0.4f, 147, 0, 0, 1.2f), NOTE(SAW, 0.4f, 139, 0, 0.7f, 1.2f), NOTE(SAW, 0.5f, 104, 92, 1.4f, 3)}},
    [NOISE_FIRE] = {0.16f, 1.5f, 2, {DRONE(NOISE, 2.2f, 0, 320, 3, 0.5f), DRONE(NOISE, 0.16f, 0, 6000, 13.5f, 1), DRONE(NOISE, 0.14f, 0, 3500, 8.5f, 1)}},
    [NOISE_SPRAY] = {0.14f, 1.2f, 1, {DRONE(NOISE, 0.9f, 0, 6000, 22, 0.12f)}},
    [NOISE_WATER] = {0.07f, 2.5f, 4, {DRONE(NOISE, 1.6f, 0, 650, 0.5f, 0.85f), DRONE(NOISE, 0.3f, 0, 2200, 1.25f, 0.9f)}},
    [NOISE_NIGHT] = {0.012f, 0, 2, {DRONE(SINE, 0.3f, 4300, 0, 17, 1), DRONE(SINE, 0.25f, 4302.5f, 0, 17, 1), DRONE(NOISE, 0.3f, 0, 5000, 0.5f, 0.5f)}},
    [NOISE_DREAD] = {0.1f, 0, 2, {DRONE(SAW, 0.6f, 36.5f, 260, 2, 0.9f), DRONE(SAW, 0.4f, 55, 320, 4, 0.7f)}},
};
// clang-format on
