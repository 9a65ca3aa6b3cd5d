#include "client/audio/tunes.h"

/* The instruments. `times` multiplies the note's frequency. */
#define DRUM(level, from_hz, to_hz, ring_s)                                                        \
    { .wave = WAVE_SINE, .gain = (level), .hz = (from_hz), .end_hz = (to_hz), .length_s = (ring_s) }
#define HISS(level, from_hz, to_hz, ring_s)                                                        \
    {                                                                                              \
        .wave = WAVE_NOISE, .gain = (level), .length_s = (ring_s), .cutoff_hz = (from_hz),         \
        .end_cutoff_hz = (to_hz)                                                                   \
    }
#define PLUCK(shape, level, times, bright_hz, ring_s)                                              \
    {                                                                                              \
        .wave = (shape), .gain = (level), .hz = (times), .length_s = (ring_s),                     \
        .cutoff_hz = (bright_hz), .end_cutoff_hz = 0.15f * (bright_hz)                             \
    }
#define BELL(shape, level, times, ring_s)                                                          \
    { .wave = (shape), .gain = (level), .hz = (times), .length_s = (ring_s) }
#define SWELL(shape, level, times, bright_hz, ring_s)                                              \
    {                                                                                              \
        .wave = (shape), .gain = (level), .hz = (times), .attack_s = 0.12f * (ring_s),             \
        .length_s = (ring_s), .cutoff_hz = (bright_hz), .tremolo_hz = 5, .tremolo_depth = 0.2f     \
    }

/* Slow and wide, in A minor. */
static const Style menu = {
    .beats_per_minute = 92,
    .key_hz = 55,
    .scale = {0, 2, 3, 5, 7, 8, 10},
    .chords = {0, 5, 2, 6, 0, 5, 3, 4},
    .parts =
        {
            {ROLE_PAD, ENERGY_REST, "x...............", SWELL(WAVE_SAW, 0.2f, 4, 1100, 5.0f), -0.4f,
             0.2f},
            {ROLE_PAD, ENERGY_REST, "x...............", SWELL(WAVE_SAW, 0.14f, 4.02f, 900, 5.0f),
             0.4f, 0.2f},
            {ROLE_CHORD, ENERGY_REST, "0.....0.0.....0.", PLUCK(WAVE_SAW, 0.6f, 1, 700, 0.9f), 0,
             0},
            {ROLE_CHORD, ENERGY_REST, "0.2.3.2.4.2.3.1.", PLUCK(WAVE_SQUARE, 0.12f, 4, 2600, 0.35f),
             0.3f, 0.7f},
            {ROLE_MELODY, ENERGY_REST, "x.....o.x...o...", BELL(WAVE_TRIANGLE, 0.26f, 8, 1.3f),
             -0.2f, 0.8f},
            {ROLE_DRUM, ENERGY_REST, "x.......x.....o.", DRUM(0.6f, 110, 35, 0.35f), 0, 0},
            {ROLE_DRUM, ENERGY_REST, "....x.......x...", HISS(0.35f, 4000, 900, 0.3f), 0, 0.4f},
        },
};

/* Four to the floor and a running bass, in E minor. */
static const Style hover = {
    .beats_per_minute = 138,
    .key_hz = 41.2f,
    .scale = {0, 2, 3, 5, 7, 8, 10},
    .chords = {0, 0, 5, 6, 0, 2, 5, 4},
    .parts =
        {
            {ROLE_PAD, ENERGY_REST, "x...............", SWELL(WAVE_SAW, 0.18f, 4, 1500, 3.4f),
             -0.4f, 0.2f},
            {ROLE_CHORD, ENERGY_REST, "0.30.30.0.30.303", PLUCK(WAVE_SAW, 0.6f, 1, 1500, 0.26f), 0,
             0},
            {ROLE_DRUM, ENERGY_PLAY, "x...x...x...x...", DRUM(0.9f, 150, 32, 0.28f), 0, 0},
            {ROLE_DRUM, ENERGY_PLAY, "....x.......x...", HISS(0.6f, 7000, 1500, 0.24f), 0, 0.2f},
            {ROLE_DRUM, ENERGY_REST, "..x...x...x...xo", HISS(0.16f, 0, 0, 0.07f), 0.3f, 0},
            {ROLE_MELODY, ENERGY_PLAY, "x..x..x.o.x.x.o.", PLUCK(WAVE_SAW, 0.36f, 8, 6000, 0.55f),
             -0.15f, 0.6f},
            {ROLE_MELODY, ENERGY_CLIMAX, "x..x..x.o.x.x.o.",
             PLUCK(WAVE_SQUARE, 0.13f, 16.06f, 7000, 0.5f), 0.3f, 0.6f},
            {ROLE_CHORD, ENERGY_CLIMAX, "0123432101234543",
             PLUCK(WAVE_SQUARE, 0.13f, 8, 4500, 0.16f), 0.5f, 0.4f},
            {ROLE_DRUM, ENERGY_CLIMAX, "oo.ooo.ooo.ooo..", HISS(0.16f, 0, 0, 0.04f), -0.4f, 0},
        },
};

/* A lute over a drone and the maqsum rhythm, in Hijaz on D. */
static const Style carpet = {
    .beats_per_minute = 116,
    .key_hz = 73.42f,
    .scale = {0, 1, 4, 5, 7, 8, 10},
    .chords = {0, 0, 1, 0, 3, 3, 6, 0},
    .parts =
        {
            {ROLE_CHORD, ENERGY_REST, "0.......2.......", SWELL(WAVE_SAW, 0.3f, 2, 800, 3.2f),
             -0.3f, 0.2f},
            {ROLE_CHORD, ENERGY_REST, "0.....0.0...2...",
             PLUCK(WAVE_TRIANGLE, 0.55f, 1, 1200, 0.5f), 0, 0},
            {ROLE_DRUM, ENERGY_PLAY, "x.......x.......", DRUM(0.85f, 130, 55, 0.4f), 0, 0},
            {ROLE_DRUM, ENERGY_REST, "..x...x.....x.oo", DRUM(0.3f, 720, 380, 0.09f), 0.3f, 0.2f},
            {ROLE_DRUM, ENERGY_PLAY, "o.xoo.xoo.xoo.xo", HISS(0.13f, 0, 0, 0.08f), -0.4f, 0},
            {ROLE_MELODY, ENERGY_PLAY, "x.xox.o.x.xoxox.", PLUCK(WAVE_SAW, 0.45f, 4, 4600, 0.45f),
             0.15f, 0.4f},
            {ROLE_MELODY, ENERGY_CLIMAX, "x.xox.o.x.xoxox.",
             SWELL(WAVE_SQUARE, 0.15f, 8, 2800, 0.45f), -0.4f, 0.5f},
            {ROLE_DRUM, ENERGY_CLIMAX, ".o.oxo.o.o.oxoxx", DRUM(0.35f, 300, 170, 0.13f), -0.2f, 0},
        },
};

/* A banjo limping through the fog, in C harmonic minor. */
static const Style raft = {
    .beats_per_minute = 84,
    .swing = 0.3f,
    .key_hz = 65.41f,
    .scale = {0, 2, 3, 5, 7, 8, 11},
    .chords = {0, 0, 3, 0, 5, 3, 4, 4},
    .parts =
        {
            {ROLE_PAD, ENERGY_REST, "x...............", SWELL(WAVE_TRIANGLE, 0.17f, 2, 900, 5.5f),
             -0.3f, 0.3f},
            {ROLE_CHORD, ENERGY_REST, "0...2...0...2..1", PLUCK(WAVE_TRIANGLE, 0.55f, 1, 900, 0.7f),
             0, 0},
            {ROLE_MELODY, ENERGY_REST, "x.......o...o...", SWELL(WAVE_SINE, 0.17f, 8, 0, 1.8f),
             -0.3f, 0.9f},
            {ROLE_CHORD, ENERGY_PLAY, ".23.12.3.23.4321", PLUCK(WAVE_SAW, 0.27f, 4, 5000, 0.28f),
             0.4f, 0.25f},
            {ROLE_DRUM, ENERGY_PLAY, "x......ox.......", DRUM(0.8f, 95, 38, 0.45f), 0, 0},
            {ROLE_DRUM, ENERGY_PLAY, "....x..o....x..o", HISS(0.4f, 3200, 1200, 0.14f), -0.2f,
             0.2f},
            {ROLE_DRUM, ENERGY_CLIMAX, "..xox.x...xox.xx", DRUM(0.55f, 170, 70, 0.25f), 0.2f, 0.1f},
            {ROLE_CHORD, ENERGY_CLIMAX, "0.00.00.0.00.0.0", PLUCK(WAVE_SAW, 0.4f, 1, 1400, 0.3f), 0,
             0},
        },
};

/* Steel pans and an off-beat strum, in G major. */
static const Style tube = {
    .beats_per_minute = 124,
    .swing = 0.1f,
    .key_hz = 49,
    .scale = {0, 2, 4, 5, 7, 9, 11},
    .chords = {0, 3, 4, 0, 5, 3, 1, 4},
    .parts =
        {
            {ROLE_PAD, ENERGY_REST, "..x..x....x..x..", PLUCK(WAVE_SQUARE, 0.12f, 4, 2800, 0.3f),
             -0.4f, 0.3f},
            {ROLE_CHORD, ENERGY_REST, "0..2..3.0..2..1.", PLUCK(WAVE_TRIANGLE, 0.7f, 1, 1500, 0.5f),
             0, 0},
            {ROLE_DRUM, ENERGY_PLAY, "x...x...x...x...", DRUM(0.7f, 130, 42, 0.22f), 0, 0},
            {ROLE_DRUM, ENERGY_PLAY, "...x..x....x..x.", HISS(0.4f, 6000, 2500, 0.11f), 0.2f, 0.1f},
            {ROLE_DRUM, ENERGY_REST, "o.xoo.xoo.xoo.xo", HISS(0.1f, 0, 0, 0.05f), 0.4f, 0},
            {ROLE_MELODY, ENERGY_PLAY, "x.ox.ox.x.ox.xo.", BELL(WAVE_SINE, 0.36f, 8, 0.55f), 0.1f,
             0.4f},
            {ROLE_MELODY, ENERGY_PLAY, "x.ox.ox.x.ox.xo.", BELL(WAVE_SINE, 0.15f, 16.1f, 0.3f),
             0.1f, 0.4f},
            {ROLE_CHORD, ENERGY_CLIMAX, "3454345434565432", BELL(WAVE_TRIANGLE, 0.14f, 8, 0.2f),
             -0.5f, 0.4f},
            {ROLE_DRUM, ENERGY_CLIMAX, "..xo...x..xo.x.x", DRUM(0.35f, 330, 220, 0.14f), -0.3f, 0},
        },
};

const Style *tune_style(Tune tune) {
    static const Style *const styles[TUNE_COUNT] = {
        [TUNE_MENU] = &menu, [TUNE_HOVER] = &hover, [TUNE_CARPET] = &carpet,
        [TUNE_RAFT] = &raft, [TUNE_TUBE] = &tube,
    };
    return styles[tune];
}
