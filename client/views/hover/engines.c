#include "client/views/hover/engines.h"

#include "shared/core/memory.h"

enum { TONES_MAX = 4 };
#define LOOP_S 1.0f
#define REV_LOW_PITCH 0.7f
#define REV_TOP_PITCH 2.1f
/* By these revs, the rev has taken over from the idle. */
#define REV_TAKES_OVER 0.35f
#define START_GAIN 0.4f
#define IDLE_GAIN 0.2f
#define RIVAL_SHARE 0.6f
/* The loops fade in between these times from the start-up. */
#define CATCHES_S 0.6f
#define RUNNING_S 1.3f
/* A craft that appears going faster than this share of its top speed is running already. */
#define STANDING_PACE 0.05f
/* Two craft of one model would otherwise sound as one, and twice as loud. */
#define DETUNE_PER_SEAT 0.011f
#define STAGGER_PER_SEAT_S 0.13f
#define ENGINE_RANGE_M 9.0f
#define TRACKSIDE_RANGE_M 24.0f

/* Tones that are left out have no gain and no length. */
static const Tone starts[CRAFT_MODEL_COUNT][TONES_MAX] = {
    /* One turbine spools up, and then the other. */
    [CRAFT_KESTREL] = {{.wave = WAVE_TRIANGLE,
                        .gain = 0.5f,
                        .hz = 90,
                        .end_hz = 1100,
                        .attack_s = 0.8f,
                        .length_s = 1.6f},
                       {.wave = WAVE_TRIANGLE,
                        .gain = 0.3f,
                        .hz = 90,
                        .end_hz = 1160,
                        .start_s = 0.25f,
                        .attack_s = 0.7f,
                        .length_s = 1.4f},
                       {.wave = WAVE_NOISE,
                        .gain = 0.7f,
                        .attack_s = 0.8f,
                        .length_s = 1.7f,
                        .cutoff_hz = 200,
                        .end_cutoff_hz = 3500}},
    /* It turns over, and catches with a boom. */
    [CRAFT_COMET] = {{.wave = WAVE_SQUARE,
                      .gain = 0.6f,
                      .hz = 34,
                      .end_hz = 62,
                      .attack_s = 0.5f,
                      .length_s = 0.9f,
                      .cutoff_hz = 600,
                      .tremolo_hz = 8,
                      .tremolo_depth = 1.0f},
                     {.wave = WAVE_SAW,
                      .gain = 0.7f,
                      .hz = 120,
                      .end_hz = 36,
                      .start_s = 0.65f,
                      .length_s = 1.1f,
                      .cutoff_hz = 900},
                     {.wave = WAVE_NOISE,
                      .gain = 0.9f,
                      .start_s = 0.65f,
                      .length_s = 0.9f,
                      .cutoff_hz = 2200,
                      .end_cutoff_hz = 150}},
    /* Four motors, each a note higher. */
    [CRAFT_HORNET] = {{.wave = WAVE_SAW,
                       .gain = 0.5f,
                       .hz = 220,
                       .end_hz = 330,
                       .length_s = 0.5f,
                       .cutoff_hz = 2500},
                      {.wave = WAVE_SAW,
                       .gain = 0.5f,
                       .hz = 277,
                       .end_hz = 415,
                       .start_s = 0.2f,
                       .length_s = 0.5f,
                       .cutoff_hz = 2500},
                      {.wave = WAVE_SAW,
                       .gain = 0.5f,
                       .hz = 330,
                       .end_hz = 494,
                       .start_s = 0.4f,
                       .length_s = 0.5f,
                       .cutoff_hz = 2500},
                      {.wave = WAVE_SAW,
                       .gain = 0.6f,
                       .hz = 520,
                       .end_hz = 116,
                       .start_s = 0.6f,
                       .attack_s = 0.1f,
                       .length_s = 1.1f,
                       .cutoff_hz = 2500,
                       .tremolo_hz = 22,
                       .tremolo_depth = 0.5f}},
};

static const Tone idles[CRAFT_MODEL_COUNT][TONES_MAX] = {
    /* A hum under a thin whine. */
    [CRAFT_KESTREL] =
        {{.wave = WAVE_TRIANGLE, .gain = 0.45f, .hz = 77},
         {.wave = WAVE_SAW, .gain = 0.14f, .hz = 78, .cutoff_hz = 500},
         {.wave = WAVE_SINE, .gain = 0.05f, .hz = 616, .tremolo_hz = 2, .tremolo_depth = 0.5f},
         {.wave = WAVE_NOISE, .gain = 0.4f, .cutoff_hz = 450}},
    /* A slow chug. */
    [CRAFT_COMET] = {{.wave = WAVE_SQUARE,
                      .gain = 0.55f,
                      .hz = 44,
                      .cutoff_hz = 380,
                      .tremolo_hz = 6,
                      .tremolo_depth = 0.75f},
                     {.wave = WAVE_NOISE,
                      .gain = 1.3f,
                      .cutoff_hz = 300,
                      .tremolo_hz = 6,
                      .tremolo_depth = 0.9f}},
    /* A purr. */
    [CRAFT_HORNET] =
        {{.wave = WAVE_SAW,
          .gain = 0.6f,
          .hz = 116,
          .cutoff_hz = 900,
          .tremolo_hz = 17,
          .tremolo_depth = 0.6f},
         {.wave = WAVE_TRIANGLE, .gain = 0.12f, .hz = 174, .tremolo_hz = 3, .tremolo_depth = 0.7f}},
};

static const Tone revs[CRAFT_MODEL_COUNT][TONES_MAX] = {
    /* Two turbines, a little out of step. */
    [CRAFT_KESTREL] = {{.wave = WAVE_SAW, .gain = 0.42f, .hz = 110, .cutoff_hz = 1100},
                       {.wave = WAVE_SAW, .gain = 0.16f, .hz = 113, .cutoff_hz = 1100},
                       {.wave = WAVE_SINE, .gain = 0.06f, .hz = 880},
                       {.wave = WAVE_NOISE, .gain = 0.5f, .cutoff_hz = 900}},
    /* A deep throb. */
    [CRAFT_COMET] = {{.wave = WAVE_SQUARE,
                      .gain = 0.42f,
                      .hz = 62,
                      .cutoff_hz = 520,
                      .tremolo_hz = 11,
                      .tremolo_depth = 0.4f},
                     {.wave = WAVE_SAW, .gain = 0.2f, .hz = 93, .cutoff_hz = 700},
                     {.wave = WAVE_NOISE, .gain = 1.0f, .cutoff_hz = 420}},
    /* A buzzing chord. */
    [CRAFT_HORNET] = {{.wave = WAVE_SAW,
                       .gain = 0.42f,
                       .hz = 165,
                       .cutoff_hz = 1900,
                       .tremolo_hz = 31,
                       .tremolo_depth = 0.35f},
                      {.wave = WAVE_SAW, .gain = 0.13f, .hz = 248, .cutoff_hz = 1900},
                      {.wave = WAVE_TRIANGLE, .gain = 0.12f, .hz = 83},
                      {.wave = WAVE_NOISE, .gain = 0.25f, .cutoff_hz = 1500}},
};

typedef struct {
    Sound start;
    Sound idle;
    Sound rev;
} Repertoire;

typedef struct {
    bool running;
    CraftModel model;
    Voice idle;
    Voice rev;
    float age_s; /* from its start-up, so negative while it waits for its turn */
    bool started;
} Engine;

struct Engines {
    Audio *audio;
    Repertoire models[CRAFT_MODEL_COUNT];
    Engine seats[SEATS_MAX];
};

static Sound add_loop(Audio *audio, const Tone *tones) {
    int count = 0;
    while (count < TONES_MAX && tones[count].gain > 0.0f) {
        count++;
    }
    return audio_add(audio, synth_loop(tones, count, LOOP_S));
}

Engines *engines_create(Audio *audio) {
    Engines *engines = NEW(Engines);
    engines->audio = audio;
    for (int i = 0; i < CRAFT_MODEL_COUNT; i++) {
        engines->models[i].start = audio_add(audio, synth_once(starts[i], TONES_MAX));
        engines->models[i].idle = add_loop(audio, idles[i]);
        engines->models[i].rev = add_loop(audio, revs[i]);
    }
    return engines;
}

static void switch_off(Audio *audio, Engine *engine) {
    audio_stop(audio, engine->idle);
    audio_stop(audio, engine->rev);
    *engine = (Engine){0};
}

void engines_destroy(Engines *engines) {
    if (engines == NULL) {
        return;
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        switch_off(engines->audio, &engines->seats[seat]);
    }
    for (int i = 0; i < CRAFT_MODEL_COUNT; i++) {
        audio_remove(engines->audio, engines->models[i].start);
        audio_remove(engines->audio, engines->models[i].idle);
        audio_remove(engines->audio, engines->models[i].rev);
    }
    free(engines);
}

Emitter racer_emitter(const Racer *racer, const Director *director, float gain, float range_m) {
    Quat to_camera = quat_inverse(director->camera.rotation);
    Vec3 offset = vec3_sub(racer->craft.position, director->camera.position);
    Vec3 closing = vec3_sub(racer->craft.velocity, director->velocity);
    return (Emitter){.gain = gain,
                     .range_m = range_m,
                     .position = quat_rotate(to_camera, offset),
                     .velocity = quat_rotate(to_camera, closing)};
}

static void switch_on(Engines *engines, Engine *engine, const Racer *racer, float wait_s) {
    const Repertoire *sounds = &engines->models[racer->craft.model];
    *engine = (Engine){.running = true, .model = racer->craft.model};
    engine->idle = audio_start(engines->audio, sounds->idle);
    engine->rev = audio_start(engines->audio, sounds->rev);
    engine->started = racer_pace(racer) > STANDING_PACE;
    engine->age_s = engine->started ? RUNNING_S : -wait_s;
}

/* `placed` has the gain and the pitch that all three of its sounds share. */
static void sound_engine(Engines *engines, Engine *engine, float racer_revs, Emitter placed) {
    Emitter emitter = placed;
    if (!engine->started && engine->age_s >= 0.0f && placed.gain > 0.0f) {
        engine->started = true;
        emitter.gain = placed.gain * START_GAIN;
        audio_play(engines->audio, engines->models[engine->model].start, &emitter);
    }
    float revving = smoothstep(0.0f, REV_TAKES_OVER, racer_revs);
    float caught = max_float(smoothstep(CATCHES_S, RUNNING_S, engine->age_s), revving);
    emitter.gain = placed.gain * caught * IDLE_GAIN * (1.0f - revving);
    emitter.pitch = placed.pitch * (1.0f + racer_revs);
    audio_steer(engines->audio, engine->idle, &emitter);
    emitter.gain = placed.gain * revving * lerp(0.16f, 0.32f, racer_revs);
    emitter.pitch = placed.pitch * lerp(REV_LOW_PITCH, REV_TOP_PITCH, racer_revs);
    audio_steer(engines->audio, engine->rev, &emitter);
}

void engines_update(Engines *engines, const Racers *racers, const Director *director, float volume,
                    float dt_s) {
    float range_m = director->shot == SHOT_TRACKSIDE ? TRACKSIDE_RANGE_M : ENGINE_RANGE_M;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Engine *engine = &engines->seats[seat];
        const Racer *racer = racers_find(racers, seat);
        if (racer == NULL || racer->jumped || racer->craft.model != engine->model) {
            switch_off(engines->audio, engine);
        }
        if (racer == NULL) {
            continue;
        }
        bool followed = seat == director->seat;
        if (!engine->running) {
            switch_on(engines, engine, racer,
                      followed ? 0.0f : STAGGER_PER_SEAT_S * (float)(seat + 1));
        }
        Emitter placed =
            racer_emitter(racer, director, followed ? volume : RIVAL_SHARE * volume, range_m);
        placed.pitch = 1.0f + DETUNE_PER_SEAT * (float)seat;
        sound_engine(engines, engine, racer->revs, placed);
        engine->age_s = min_float(engine->age_s + dt_s, RUNNING_S);
    }
}
