#include "client/views/tube/noises.h"

#include "shared/core/memory.h"

enum { TONES_MAX = 7 };
typedef enum { LOOP_WATER, LOOP_WIND, LOOP_HISS, LOOP_COUNT } Loop;
#define LOOP_S 3.0f
#define RANGE_M 10.0f
#define CUE_GAIN 0.6f
#define FAST_MPS 40.0f

/* Tones that are left out have no gain. */
typedef struct {
    Tone tones[TONES_MAX];
} Recipe;

/* A note of a steel drum. */
#define PAN(pitch_hz, at_s, ring_s)                                                                \
    {                                                                                              \
        .wave = WAVE_TRIANGLE, .gain = 0.4f, .hz = (pitch_hz), .start_s = (at_s),                  \
        .attack_s = 0.004f, .length_s = (ring_s), .tremolo_hz = 9, .tremolo_depth = 0.25f          \
    }
#define GLIDE(shape, level, from_hz, to_hz, at_s, for_s)                                           \
    {                                                                                              \
        .wave = (shape), .gain = (level), .hz = (from_hz), .end_hz = (to_hz), .start_s = (at_s),   \
        .length_s = (for_s)                                                                        \
    }
#define GUSH(level, from_hz, to_hz, rise_s, for_s)                                                 \
    {                                                                                              \
        .wave = WAVE_NOISE, .gain = (level), .attack_s = (rise_s), .length_s = (for_s),            \
        .cutoff_hz = (from_hz), .end_cutoff_hz = (to_hz)                                           \
    }

static const Recipe loops[LOOP_COUNT] = {
    [LOOP_WATER] = {{{.wave = WAVE_NOISE,
                      .gain = 1.1f,
                      .cutoff_hz = 600,
                      .tremolo_hz = 2.3f,
                      .tremolo_depth = 0.3f},
                     {.wave = WAVE_NOISE,
                      .gain = 0.4f,
                      .cutoff_hz = 3200,
                      .tremolo_hz = 7,
                      .tremolo_depth = 0.4f}}},
    [LOOP_WIND] = {{{.wave = WAVE_NOISE, .gain = 1.6f, .cutoff_hz = 450}}},
    [LOOP_HISS] =
        {{{.wave = WAVE_NOISE, .gain = 0.5f, .cutoff_hz = 11000},
          {.wave = WAVE_SINE, .gain = 0.12f, .hz = 2300, .tremolo_hz = 17, .tremolo_depth = 0.7f}}},
};

static const Recipe cues[NOISE_COUNT] = {
    /* Rubber: a thump that springs back up. */
    [MOMENT_KNOCK] = {{GLIDE(WAVE_SINE, 0.7f, 150, 70, 0, 0.14f),
                       GLIDE(WAVE_TRIANGLE, 0.4f, 130, 330, 0.03f, 0.28f),
                       GUSH(0.4f, 3500, 600, 0, 0.25f)}},
    [MOMENT_POP] = {{GUSH(1.0f, 12000, 3000, 0, 0.09f),
                     GLIDE(WAVE_SQUARE, 0.35f, 900, 110, 0, 0.1f),
                     GUSH(0.45f, 11000, 5000, 0.05f, 0.7f)}},
    /* The pump, under a rising chord. */
    [MOMENT_JUMP] = {{GUSH(0.5f, 700, 5000, 0.25f, 0.7f), GLIDE(WAVE_SINE, 0.2f, 260, 900, 0, 0.6f),
                      PAN(523, 0, 0.4f), PAN(659, 0.1f, 0.4f), PAN(784, 0.2f, 0.4f),
                      PAN(1047, 0.32f, 1.0f)}},
    [MOMENT_SPLASH] = {{GUSH(1.0f, 6000, 500, 0.02f, 1.0f),
                        GLIDE(WAVE_SINE, 0.6f, 120, 45, 0, 0.3f),
                        GLIDE(WAVE_SINE, 0.12f, 500, 1100, 0.25f, 0.08f),
                        GLIDE(WAVE_SINE, 0.1f, 700, 1500, 0.4f, 0.07f)}},
    /* The last of the air, as a raspberry. */
    [MOMENT_FLAT] = {{{.wave = WAVE_SAW,
                       .gain = 0.6f,
                       .hz = 260,
                       .end_hz = 48,
                       .length_s = 1.5f,
                       .cutoff_hz = 1600,
                       .tremolo_hz = 26,
                       .tremolo_depth = 0.85f},
                      PAN(392, 0.5f, 0.4f),
                      PAN(370, 0.8f, 0.4f),
                      PAN(311, 1.1f, 0.9f)}},
    [NOISE_COUNT_DOWN] = {{PAN(523, 0, 0.5f), PAN(1046, 0, 0.2f)}},
    [NOISE_GO] = {{PAN(1047, 0, 1.0f), PAN(1319, 0, 0.9f), GUSH(0.6f, 900, 4000, 0.2f, 1.0f)}},
    [NOISE_TIME_UP] = {{PAN(784, 0, 0.3f), PAN(784, 0.15f, 0.3f), PAN(880, 0.3f, 0.3f),
                        PAN(1047, 0.5f, 1.5f), PAN(659, 0.5f, 1.5f), PAN(262, 0.5f, 1.5f)}},
};

struct Noises {
    Audio *audio;
    Sound cues[NOISE_COUNT];
    Sound loops[LOOP_COUNT];
    Voice voices[LOOP_COUNT];
    float volume;
};

static int tones_in(const Recipe *recipe) {
    int count = TONES_MAX;
    while (recipe->tones[count - 1].gain == 0.0f) {
        count--;
    }
    return count;
}

Noises *tube_noises_create(Audio *audio) {
    Noises *noises = NEW(Noises);
    noises->audio = audio;
    for (int i = 0; i < NOISE_COUNT; i++) {
        noises->cues[i] = audio_add(audio, synth_once(cues[i].tones, tones_in(&cues[i])));
    }
    for (int i = 0; i < LOOP_COUNT; i++) {
        noises->loops[i] =
            audio_add(audio, synth_loop(loops[i].tones, tones_in(&loops[i]), LOOP_S));
        noises->voices[i] = audio_start(audio, noises->loops[i]);
    }
    return noises;
}

void tube_noises_destroy(Noises *noises) {
    if (noises == NULL) {
        return;
    }
    for (int i = 0; i < LOOP_COUNT; i++) {
        audio_stop(noises->audio, noises->voices[i]);
        audio_remove(noises->audio, noises->loops[i]);
    }
    for (int i = 0; i < NOISE_COUNT; i++) {
        audio_remove(noises->audio, noises->cues[i]);
    }
    free(noises);
}

static void steer_loops(const Noises *noises, const Bather *followed) {
    TubeBody body = followed != NULL ? followed->view.body : (TubeBody){0};
    bool airborne = followed != NULL && followed->airborne;
    float pace = min_float(body.speed_mps / FAST_MPS, 1.0f);
    float carving = pace * fabsf(body.steer);
    float leaking = tube_is_flat(&body) ? 0.0f : min_float((float)body.holes, 3.0f);
    Emitter emitters[LOOP_COUNT] = {
        [LOOP_WATER] = {.gain = airborne ? 0.02f : 0.08f + 0.2f * pace + 0.1f * carving,
                        .pitch = 0.7f + 0.6f * pace + 0.3f * carving},
        [LOOP_WIND] = {.gain = pace * pace * (airborne ? 0.4f : 0.12f), .pitch = 0.8f + pace},
        [LOOP_HISS] = {.gain = 0.09f * leaking, .pitch = lerp(0.55f, 1.2f, body.air)},
    };
    for (int i = 0; i < LOOP_COUNT; i++) {
        emitters[i].gain *= noises->volume;
        audio_steer(noises->audio, noises->voices[i], &emitters[i]);
    }
}

static void play_moments(const Noises *noises, const Bather *bather, bool followed) {
    for (int moment = 0; moment < MOMENT_COUNT; moment++) {
        /* Four jingles at each jump would be three too many. */
        if (bather->just[moment] && (followed || moment != MOMENT_JUMP)) {
            float strength = moment == MOMENT_KNOCK ? bather->view.body.squash : 1.0f;
            Emitter emitter = {.gain = CUE_GAIN * strength * noises->volume,
                               .range_m = RANGE_M,
                               .position = bather->position,
                               .velocity = bather->velocity};
            audio_play(noises->audio, noises->cues[moment], &emitter);
        }
    }
}

void tube_noises_update(Noises *noises, const Party *party, const Lens *lens, float volume) {
    noises->volume = volume;
    audio_set_listener(noises->audio, lens->camera.position, lens->camera.rotation, lens->velocity);
    steer_loops(noises, party_seat(party, lens->seat));
    for (int seat = 0; seat < TUBE_SEATS; seat++) {
        if (party->bathers[seat].near) {
            play_moments(noises, &party->bathers[seat], seat == lens->seat);
        }
    }
}

void tube_noises_play(Noises *noises, Noise noise) {
    audio_play(noises->audio, noises->cues[noise], &(Emitter){.gain = CUE_GAIN * noises->volume});
}
