#include "client/audio/synth.h"

#include "shared/core/maths.h"
#include "shared/core/memory.h"

#define PEAK_MAX 0.95f
/* Even an instant attack takes this long, or it would click. */
#define ATTACK_MIN_S 0.002f
#define SAMPLE_S (1.0f / SAMPLE_HZ)

/* Rounds off a jump in a wave, whose sharp edge would alias. */
static float jump_correction(float phase, float step) {
    if (phase < step) {
        float after = 1.0f - phase / step;
        return -after * after;
    }
    if (phase > 1.0f - step) {
        float before = 1.0f - (1.0f - phase) / step;
        return before * before;
    }
    return 0.0f;
}

static float saw(float phase, float step) {
    return 2.0f * phase - 1.0f - jump_correction(phase, step);
}

static float oscillate(Oscillator *oscillator, Wave wave, float hz) {
    float phase = (float)oscillator->phase;
    float step = hz * SAMPLE_S;
    oscillator->phase += (double)hz / SAMPLE_HZ;
    oscillator->phase -= floor(oscillator->phase);
    switch (wave) {
    case WAVE_SINE:
        return sinf(TAU * phase);
    case WAVE_TRIANGLE:
        return 4.0f * fabsf(phase - 0.5f) - 1.0f;
    case WAVE_SAW:
        return saw(phase, step);
    case WAVE_SQUARE:
        return saw(phase, step) - saw(phase < 0.5f ? phase + 0.5f : phase - 0.5f, step);
    case WAVE_NOISE:
        break;
    }
    return random_between(&oscillator->noise, -1.0f, 1.0f);
}

static float low_pass(Oscillator *oscillator, float sample, float cutoff_hz) {
    if (cutoff_hz <= 0.0f) {
        return sample;
    }
    float turn = TAU * cutoff_hz * SAMPLE_S;
    float share = turn / (1.0f + turn);
    oscillator->poles[0] = lerp(oscillator->poles[0], sample, share);
    oscillator->poles[1] = lerp(oscillator->poles[1], oscillator->poles[0], share);
    return oscillator->poles[1];
}

/* By equal ratios, as the ear hears pitch. */
static float glide(float from_hz, float to_hz, float share) {
    return from_hz > 0.0f && to_hz > 0.0f ? from_hz * powf(to_hz / from_hz, share) : from_hz;
}

static float tremolo(const Tone *tone, float time_s) {
    if (tone->tremolo_depth <= 0.0f) {
        return 1.0f;
    }
    return 1.0f - tone->tremolo_depth * 0.5f * (1.0f - cosf(TAU * tone->tremolo_hz * time_s));
}

static float next_sample(Oscillator *oscillator, const Tone *tone, float time_s, float share) {
    float sample = oscillate(oscillator, tone->wave, glide(tone->hz, tone->end_hz, share));
    sample = low_pass(oscillator, sample, glide(tone->cutoff_hz, tone->end_cutoff_hz, share));
    return sample * tremolo(tone, time_s) * tone->gain;
}

static float envelope(const Tone *tone, float time_s) {
    float attack_s = clamp_float(tone->attack_s, ATTACK_MIN_S, 0.95f * tone->length_s);
    if (time_s < attack_s) {
        return time_s / attack_s;
    }
    float left = 1.0f - (time_s - attack_s) / (tone->length_s - attack_s);
    return left * left * left;
}

static Samples limited(Samples sound) {
    float peak = PEAK_MAX;
    for (int i = 0; i < sound.count; i++) {
        peak = max_float(peak, fabsf(sound.samples[i]));
    }
    for (int i = 0; i < sound.count; i++) {
        sound.samples[i] *= PEAK_MAX / peak;
    }
    return sound;
}

static int sample_count(float seconds) {
    return (int)(seconds * SAMPLE_HZ);
}

Samples synth_once(const Tone *tones, int tone_count) {
    Samples sound = {.count = 1};
    for (int t = 0; t < tone_count; t++) {
        int end = sample_count(tones[t].start_s) + sample_count(tones[t].length_s);
        sound.count = max_int(sound.count, end);
    }
    sound.samples = NEW_ARRAY(float, sound.count);
    for (int t = 0; t < tone_count; t++) {
        const Tone *tone = &tones[t];
        Oscillator oscillator = {.noise = random_seeded(0, (uint64_t)t)};
        float *out = sound.samples + sample_count(tone->start_s);
        for (int i = 0; i < sample_count(tone->length_s); i++) {
            float time_s = (float)i * SAMPLE_S;
            out[i] += next_sample(&oscillator, tone, time_s, time_s / tone->length_s) *
                      envelope(tone, time_s);
        }
    }
    return limited(sound);
}

static float whole_cycles(float hz, int count) {
    float length_s = (float)count * SAMPLE_S;
    return hz > 0.0f ? max_float(1.0f, roundf(hz * length_s)) / length_s : 0.0f;
}

Samples synth_loop(const Tone *tones, int tone_count, float length_s) {
    Samples sound = {.count = max_int(1, sample_count(length_s))};
    sound.samples = NEW_ARRAY(float, sound.count);
    for (int t = 0; t < tone_count; t++) {
        Tone tone = tones[t];
        tone.hz = whole_cycles(tone.hz, sound.count);
        tone.tremolo_hz = whole_cycles(tone.tremolo_hz, sound.count);
        tone.end_hz = 0.0f;
        tone.end_cutoff_hz = 0.0f;
        /* The first pass only brings the filter to where the loop's end will leave it. */
        Oscillator oscillator = {0};
        for (int pass = 0; pass < 2; pass++) {
            oscillator.noise = random_seeded(0, (uint64_t)t);
            for (int i = 0; i < sound.count; i++) {
                float sample = next_sample(&oscillator, &tone, (float)i * SAMPLE_S, 0.0f);
                sound.samples[i] += pass == 0 ? 0.0f : sample;
            }
        }
    }
    return limited(sound);
}

bool note_is_over(const Note *note) {
    return note->samples_played >= sample_count(note->tone.length_s);
}

static float note_level(const Note *note) {
    const Tone *tone = &note->tone;
    float time_s = (float)note->samples_played * SAMPLE_S;
    return note_is_over(note) ? 0.0f : tone->gain * tremolo(tone, time_s) * envelope(tone, time_s);
}

void note_play(Note *note, float *samples, int count) {
    const Tone *tone = &note->tone;
    float share = (float)note->samples_played * SAMPLE_S / tone->length_s;
    float hz = glide(tone->hz, tone->end_hz, share);
    float cutoff_hz = glide(tone->cutoff_hz, tone->end_cutoff_hz, share);
    float level = note_level(note);
    note->samples_played += count;
    float rise = (note_level(note) - level) / (float)count;
    for (int i = 0; i < count; i++) {
        float sample = oscillate(&note->oscillator, tone->wave, hz);
        samples[i] = low_pass(&note->oscillator, sample, cutoff_hz) * (level + rise * (float)i);
    }
}
