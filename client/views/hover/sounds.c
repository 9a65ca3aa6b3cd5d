#include "client/views/hover/sounds.h"

#include "client/views/hover/engines.h"
#include "shared/core/memory.h"

enum { TONES_MAX = 6 };
#define LOOP_S 1.0f
#define CUE_RANGE_M 14.0f
/* Leaves room for a pile-up on top of eight engines and the music. */
#define CUE_GAIN 0.6f

/* Tones that are left out have no gain and no length. */
typedef struct {
    Tone tones[TONES_MAX];
} Recipe;

static const Tone wind = {.wave = WAVE_NOISE, .gain = 1.6f, .cutoff_hz = 700};
static const Tone scrape[] = {
    {.wave = WAVE_NOISE, .gain = 0.7f, .cutoff_hz = 6000, .tremolo_hz = 37, .tremolo_depth = 0.7f},
    {.wave = WAVE_SAW, .gain = 0.12f, .hz = 1730, .tremolo_hz = 13, .tremolo_depth = 0.9f},
};

#define BELL(pitch_hz, at_s, ring_s)                                                               \
    {                                                                                              \
        .wave = WAVE_SQUARE, .gain = 0.3f, .hz = (pitch_hz), .start_s = (at_s),                    \
        .length_s = (ring_s), .cutoff_hz = 5000, .end_cutoff_hz = 700                              \
    }

static const Recipe cues[CUE_COUNT] = {
    [CUE_COUNT_DOWN] = {{BELL(440, 0, 0.45f)}},
    [CUE_GO] = {{BELL(880, 0, 1.1f), BELL(1319, 0, 0.9f)}},
    [CUE_GATE] = {{{.wave = WAVE_NOISE,
                    .gain = 0.9f,
                    .attack_s = 0.03f,
                    .length_s = 0.4f,
                    .cutoff_hz = 3500,
                    .end_cutoff_hz = 300}}},
    [CUE_LAP] = {{BELL(659, 0, 0.4f), BELL(988, 0.11f, 0.7f)}},
    [CUE_BEST_LAP] = {{BELL(659, 0, 0.4f), BELL(831, 0.09f, 0.4f), BELL(988, 0.18f, 0.4f),
                       BELL(1319, 0.27f, 0.9f)}},
    [CUE_FINISH] = {{BELL(523, 0, 0.4f), BELL(659, 0.13f, 0.4f), BELL(784, 0.26f, 0.4f),
                     BELL(1047, 0.42f, 1.8f), BELL(784, 0.42f, 1.8f), BELL(262, 0.42f, 1.8f)}},
    [CUE_WALL] = {{{.wave = WAVE_SINE, .gain = 0.7f, .hz = 130, .end_hz = 38, .length_s = 0.32f},
                   {.wave = WAVE_NOISE,
                    .gain = 0.9f,
                    .length_s = 0.36f,
                    .cutoff_hz = 7000,
                    .end_cutoff_hz = 500}}},
    [CUE_CONTACT] = {{{.wave = WAVE_SINE, .gain = 0.5f, .hz = 170, .end_hz = 60, .length_s = 0.2f},
                      {.wave = WAVE_TRIANGLE, .gain = 0.2f, .hz = 523, .length_s = 0.35f},
                      {.wave = WAVE_TRIANGLE, .gain = 0.15f, .hz = 1370, .length_s = 0.25f},
                      {.wave = WAVE_NOISE, .gain = 0.5f, .length_s = 0.12f, .cutoff_hz = 5000}}},
    [CUE_RESPAWN] = {{{.wave = WAVE_TRIANGLE,
                       .gain = 0.5f,
                       .hz = 180,
                       .end_hz = 1500,
                       .attack_s = 0.25f,
                       .length_s = 0.7f,
                       .tremolo_hz = 24,
                       .tremolo_depth = 0.6f}}},
};

struct Sounds {
    Audio *audio;
    Sound cue_sounds[CUE_COUNT];
    Sound wind_sound;
    Sound scrape_sound;
    Engines *engines;
    Director director; /* as it last was */
    Voice wind;
    Voice scrape;
    float volume;
};

static int tone_count(const Recipe *recipe) {
    int count = 0;
    while (count < TONES_MAX && recipe->tones[count].gain > 0.0f) {
        count++;
    }
    return count;
}

Sounds *sounds_create(Audio *audio) {
    Sounds *sounds = NEW(Sounds);
    sounds->audio = audio;
    sounds->engines = engines_create(audio);
    for (int i = 0; i < CUE_COUNT; i++) {
        sounds->cue_sounds[i] = audio_add(audio, synth_once(cues[i].tones, tone_count(&cues[i])));
    }
    sounds->wind_sound = audio_add(audio, synth_loop(&wind, 1, 3.0f * LOOP_S));
    sounds->scrape_sound = audio_add(audio, synth_loop(scrape, COUNT_OF(scrape), LOOP_S));
    sounds->wind = audio_start(audio, sounds->wind_sound);
    sounds->scrape = audio_start(audio, sounds->scrape_sound);
    return sounds;
}

void sounds_destroy(Sounds *sounds) {
    if (sounds == NULL) {
        return;
    }
    Audio *audio = sounds->audio;
    engines_destroy(sounds->engines);
    audio_stop(audio, sounds->wind);
    audio_stop(audio, sounds->scrape);
    for (int i = 0; i < CUE_COUNT; i++) {
        audio_remove(audio, sounds->cue_sounds[i]);
    }
    audio_remove(audio, sounds->wind_sound);
    audio_remove(audio, sounds->scrape_sound);
    free(sounds);
}

void sounds_update(Sounds *sounds, const Racers *racers, const Director *director, float volume,
                   float dt_s) {
    sounds->volume = volume;
    sounds->director = *director;
    audio_set_listener(sounds->audio, VEC3_ZERO, QUAT_IDENTITY, VEC3_ZERO);
    engines_update(sounds->engines, racers, director, volume, dt_s);
    const Racer *followed = racers_find(racers, director->seat);
    Emitter rush = {0};
    Emitter rub = {0};
    if (followed != NULL) {
        float pace = racer_pace(followed);
        float felt = director->shot == SHOT_TRACKSIDE ? 0.0f : pace * pace;
        rush = (Emitter){.gain = 0.2f * volume * felt, .pitch = lerp(0.6f, 1.6f, pace)};
        float rubbing = followed->craft.scraping != 0 ? sqrtf(pace) : 0.0f;
        rub = racer_emitter(followed, director, 0.4f * volume * rubbing, CUE_RANGE_M);
    }
    audio_steer(sounds->audio, sounds->wind, &rush);
    audio_steer(sounds->audio, sounds->scrape, &rub);
}

void sounds_cue(Sounds *sounds, Cue cue, const Racer *racer, float gain) {
    gain *= CUE_GAIN * sounds->volume;
    Emitter emitter = racer ? racer_emitter(racer, &sounds->director, gain, CUE_RANGE_M)
                            : (Emitter){.gain = gain};
    audio_play(sounds->audio, sounds->cue_sounds[cue], &emitter);
}
