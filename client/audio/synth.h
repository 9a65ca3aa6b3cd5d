/* synth.h: a sound is a few tones added together. There are no recordings. */
#pragma once

#include "shared/core/random.h"

enum { SAMPLE_HZ = 44100 };

typedef enum { WAVE_SINE, WAVE_TRIANGLE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE } Wave;

/* Members left at 0 do nothing. */
typedef struct {
    Wave wave;
    float gain;
    float hz;     /* noise has no pitch */
    float end_hz; /* the pitch glides to this */
    float start_s;
    float attack_s;
    float length_s;  /* it dies away over this time */
    float cutoff_hz; /* of a low-pass filter */
    float end_cutoff_hz;
    float tremolo_hz;
    float tremolo_depth; /* 0 to 1 */
} Tone;

typedef struct {
    float *samples; /* mono, within [-1, 1]; release by free */
    int count;
} Samples;

/* As long as its last tone. A sum that would clip is scaled down. */
Samples synth_once(const Tone *tones, int tone_count);
/* Steady tones that repeat with no seam: each frequency moves to the nearest that fits `length_s`,
 * and glides and envelopes are ignored. */
Samples synth_loop(const Tone *tones, int tone_count, float length_s);

typedef struct {
    double phase; /* 0 to 1 */
    float poles[2];
    Random noise;
} Oscillator;

/* A tone that is made as it is played, for music. Set `tone`, whose `start_s` is ignored. */
typedef struct {
    Tone tone;
    Oscillator oscillator;
    int samples_played;
} Note;

bool note_is_over(const Note *note);
/* Its next samples. Glides move once a call, so ask for a few dozen at a time. */
void note_play(Note *note, float *samples, int count);
