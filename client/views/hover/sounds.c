#include "client/views/hover/sounds.h"

#include "shared/core/memory.h"

enum { TONES_MAX = 6 };
#define LOOP_S 1.0f
#define IDLE_PITCH 0.7f
#define TOP_PITCH 2.1f
/* Two craft of one model would otherwise sound as one, and twice as loud. */
#define DETUNE_PER_SEAT 0.011f
#define ENGINE_RANGE_M 9.0f
#define TRACKSIDE_RANGE_M 24.0f
#define CUE_RANGE_M 14.0f

/* Tones that are left out have no gain and no length. */
typedef struct {
    Tone tones[TONES_MAX];
} Recipe;

static const Recipe engines[CRAFT_MODEL_COUNT] = {
    /* Two turbines, a little out of step. */
    [CRAFT_KESTREL] = {{{.wave = WAVE_SAW, .gain = 0.42f, .hz = 110, .cutoff_hz = 1100},
                        {.wave = WAVE_SAW, .gain = 0.16f, .hz = 113, .cutoff_hz = 1100},
                        {.wave = WAVE_SINE, .gain = 0.06f, .hz = 880},
                        {.wave = WAVE_NOISE, .gain = 0.5f, .cutoff_hz = 900}}},
    /* A deep throb. */
    [CRAFT_COMET] = {{{.wave = WAVE_SQUARE,
                       .gain = 0.42f,
                       .hz = 62,
                       .cutoff_hz = 520,
                       .tremolo_hz = 11,
                       .tremolo_depth = 0.4f},
                      {.wave = WAVE_SAW, .gain = 0.2f, .hz = 93, .cutoff_hz = 700},
                      {.wave = WAVE_NOISE, .gain = 1.0f, .cutoff_hz = 420}}},
    /* A buzzing chord. */
    [CRAFT_HORNET] = {{{.wave = WAVE_SAW,
                        .gain = 0.42f,
                        .hz = 165,
                        .cutoff_hz = 1900,
                        .tremolo_hz = 31,
                        .tremolo_depth = 0.35f},
                       {.wave = WAVE_SAW, .gain = 0.13f, .hz = 248, .cutoff_hz = 1900},
                       {.wave = WAVE_TRIANGLE, .gain = 0.12f, .hz = 83},
                       {.wave = WAVE_NOISE, .gain = 0.25f, .cutoff_hz = 1500}}},
};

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

typedef struct {
    Voice voice;
    bool running;
    CraftModel model;
} Engine;

struct Sounds {
    Audio *audio;
    Sound engine_sounds[CRAFT_MODEL_COUNT];
    Sound cue_sounds[CUE_COUNT];
    Sound wind_sound;
    Sound scrape_sound;
    Engine engines[SEATS_MAX];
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
    for (int i = 0; i < CRAFT_MODEL_COUNT; i++) {
        sounds->engine_sounds[i] =
            audio_add(audio, synth_loop(engines[i].tones, tone_count(&engines[i]), LOOP_S));
    }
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
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        audio_stop(audio, sounds->engines[seat].voice);
    }
    audio_stop(audio, sounds->wind);
    audio_stop(audio, sounds->scrape);
    for (int i = 0; i < CRAFT_MODEL_COUNT; i++) {
        audio_remove(audio, sounds->engine_sounds[i]);
    }
    for (int i = 0; i < CUE_COUNT; i++) {
        audio_remove(audio, sounds->cue_sounds[i]);
    }
    audio_remove(audio, sounds->wind_sound);
    audio_remove(audio, sounds->scrape_sound);
    free(sounds);
}

static Emitter emitter_at(const Racer *racer, float gain, float range_m) {
    return (Emitter){.gain = gain,
                     .range_m = range_m,
                     .position = racer->craft.position,
                     .velocity = racer->craft.velocity};
}

static void update_engine(Sounds *sounds, int seat, const Racer *racer, const Director *director) {
    Engine *engine = &sounds->engines[seat];
    if (engine->running && (racer == NULL || racer->craft.model != engine->model)) {
        audio_stop(sounds->audio, engine->voice);
        *engine = (Engine){0};
    }
    if (racer == NULL) {
        return;
    }
    if (!engine->running) {
        CraftModel model = racer->craft.model;
        *engine = (Engine){audio_start(sounds->audio, sounds->engine_sounds[model]), true, model};
    }
    float gain = sounds->volume * lerp(0.14f, 0.34f, racer->revs);
    float range_m = director->shot == SHOT_TRACKSIDE ? TRACKSIDE_RANGE_M : ENGINE_RANGE_M;
    Emitter emitter = emitter_at(racer, seat == director->seat ? gain : 0.6f * gain, range_m);
    emitter.pitch =
        lerp(IDLE_PITCH, TOP_PITCH, racer->revs) * (1.0f + DETUNE_PER_SEAT * (float)seat);
    audio_steer(sounds->audio, engine->voice, &emitter);
}

void sounds_update(Sounds *sounds, const Racers *racers, const Director *director, float volume) {
    sounds->volume = volume;
    audio_set_listener(sounds->audio, director->camera.position, director->camera.rotation,
                       director->velocity);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        update_engine(sounds, seat, racers_find(racers, seat), director);
    }
    const Racer *followed = racers_find(racers, director->seat);
    Emitter rush = {0};
    Emitter rub = {0};
    if (followed != NULL) {
        float pace = racer_pace(followed);
        float felt = director->shot == SHOT_TRACKSIDE ? 0.0f : pace * pace;
        rush = (Emitter){.gain = 0.2f * volume * felt, .pitch = lerp(0.6f, 1.6f, pace)};
        float rubbing = followed->craft.scraping != 0 ? sqrtf(pace) : 0.0f;
        rub = emitter_at(followed, 0.4f * volume * rubbing, CUE_RANGE_M);
    }
    audio_steer(sounds->audio, sounds->wind, &rush);
    audio_steer(sounds->audio, sounds->scrape, &rub);
}

void sounds_cue(Sounds *sounds, Cue cue, const Racer *racer, float gain) {
    gain *= sounds->volume;
    Emitter emitter = racer ? emitter_at(racer, gain, CUE_RANGE_M) : (Emitter){.gain = gain};
    audio_play(sounds->audio, sounds->cue_sounds[cue], &emitter);
}
