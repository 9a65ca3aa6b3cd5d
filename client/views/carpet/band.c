#include "client/views/carpet/band.h"

#include "shared/core/memory.h"

enum { TONES_MAX = 7 };
/* The first cues are those of the events. */
enum { CUE_COUNT_DOWN = CARPET_EVENT_COUNT, CUE_GO, CUE_COUNT };
#define LOOP_S 1.0f
#define CUE_GAIN 0.6f
#define CUE_RANGE_M 10.0f
#define BACKDROP_VOLUME 0.3f
#define WIND_FULL_MPS 65.0f

#define PLUCK(pitch_hz, at_s, ring_s)                                                              \
    {                                                                                              \
        .wave = WAVE_SAW, .gain = 0.36f, .hz = (pitch_hz), .start_s = (at_s),                      \
        .length_s = (ring_s), .cutoff_hz = 4200, .end_cutoff_hz = 350                              \
    }
#define CHIME(pitch_hz, at_s)                                                                      \
    { .wave = WAVE_SINE, .gain = 0.3f, .hz = (pitch_hz), .start_s = (at_s), .length_s = 0.45f }
#define DRUM(pitch_hz, ring_s)                                                                     \
    { .wave = WAVE_SINE, .gain = 0.75f, .hz = (pitch_hz), .end_hz = 45, .length_s = (ring_s) }
#define HISS(from_hz, to_hz, ring_s)                                                               \
    {                                                                                              \
        .wave = WAVE_NOISE, .gain = 0.8f, .length_s = (ring_s), .cutoff_hz = (from_hz),            \
        .end_cutoff_hz = (to_hz)                                                                   \
    }

/* Tones that are left out have no gain and no length. */
static const Tone cues[CUE_COUNT][TONES_MAX] = {
    [CARPET_EVENT_BOUNCE] = {DRUM(240, 0.22f), HISS(2600, 400, 0.25f)},
    [CARPET_EVENT_CRASH] = {DRUM(120, 0.55f), HISS(7000, 250, 0.7f), PLUCK(156, 0.2f, 0.3f),
                            PLUCK(147, 0.38f, 0.5f)},
    [CARPET_EVENT_RESPAWN] = {CHIME(587, 0), CHIME(622, 0.05f), CHIME(740, 0.1f), CHIME(784, 0.15f),
                              CHIME(880, 0.2f)},
    [CARPET_EVENT_BOOST] = {CHIME(1175, 0), CHIME(1480, 0.05f), CHIME(1760, 0.1f),
                            HISS(500, 5000, 0.7f)},
    [CARPET_EVENT_FINISH] = {PLUCK(440, 0, 0.3f), PLUCK(466, 0.12f, 0.3f), PLUCK(440, 0.24f, 0.3f),
                             PLUCK(370, 0.36f, 0.3f), PLUCK(440, 0.48f, 0.3f),
                             PLUCK(587, 0.66f, 1.4f), PLUCK(294, 0.66f, 1.4f)},
    [CUE_COUNT_DOWN] = {DRUM(170, 0.25f), PLUCK(294, 0, 0.5f)},
    [CUE_GO] = {DRUM(170, 0.4f), PLUCK(587, 0, 1.0f), PLUCK(880, 0, 1.0f)},
};

static const Tone wind[] = {
    {.wave = WAVE_NOISE, .gain = 1.5f, .cutoff_hz = 600},
    /* The rug's hem, flapping. */
    {.wave = WAVE_NOISE, .gain = 0.7f, .cutoff_hz = 1100, .tremolo_hz = 12, .tremolo_depth = 1.0f},
};
static const Tone hum[] = {
    {.wave = WAVE_TRIANGLE, .gain = 0.4f, .hz = 294, .tremolo_hz = 9, .tremolo_depth = 0.4f},
    {.wave = WAVE_SINE, .gain = 0.3f, .hz = 440, .tremolo_hz = 6, .tremolo_depth = 0.4f},
};

struct Band {
    Audio *audio;
    Sound cues[CUE_COUNT];
    Sound wind_sound;
    Sound hum_sound;
    Voice wind;
    Voice hum;
    double tick;
};

Band *band_create(Audio *audio) {
    Band *band = NEW(Band);
    band->audio = audio;
    band->tick = -1.0;
    for (int cue = 0; cue < CUE_COUNT; cue++) {
        band->cues[cue] = audio_add(audio, synth_once(cues[cue], TONES_MAX));
    }
    band->wind_sound = audio_add(audio, synth_loop(wind, COUNT_OF(wind), LOOP_S));
    band->hum_sound = audio_add(audio, synth_loop(hum, COUNT_OF(hum), LOOP_S));
    band->wind = audio_start(audio, band->wind_sound);
    band->hum = audio_start(audio, band->hum_sound);
    return band;
}

void band_destroy(Band *band) {
    if (band == NULL) {
        return;
    }
    audio_stop(band->audio, band->wind);
    audio_stop(band->audio, band->hum);
    audio_remove(band->audio, band->wind_sound);
    audio_remove(band->audio, band->hum_sound);
    for (int cue = 0; cue < CUE_COUNT; cue++) {
        audio_remove(band->audio, band->cues[cue]);
    }
    free(band);
}

/* Sounds are placed from the lens, so that views side by side can share one listener. */
static void play_cues(const Band *band, const Performer *performer, const Lens *lens, bool followed,
                      float volume) {
    const CarpetFlierView *flier = &performer->flier;
    Emitter emitter = {.gain = CUE_GAIN * volume * (followed ? 1.0f : 0.5f),
                       .range_m = followed ? 0.0f : CUE_RANGE_M,
                       .position = {flier->x_m - lens->x_m, flier->y_m - lens->y_m,
                                    (float)(lens->z_m - flier->z_m)}};
    for (int event = 0; event < CARPET_EVENT_COUNT; event++) {
        if (performer->happened[event]) {
            audio_play(band->audio, band->cues[event], &emitter);
        }
    }
}

static void count_down(Band *band, double tick, float volume) {
    int second = (int)floor(tick / TICK_HZ);
    if (second == (int)floor(band->tick / TICK_HZ) + 1 && second * TICK_HZ <= GO_TICK) {
        audio_play(band->audio, band->cues[second * TICK_HZ < GO_TICK ? CUE_COUNT_DOWN : CUE_GO],
                   &(Emitter){.gain = CUE_GAIN * volume});
    }
    band->tick = tick;
}

void band_play(Band *band, const Troupe *troupe, const Chase *chase, const ViewFrame *frame) {
    float volume = frame->dt_s == 0.0f ? 0.0f : frame->backdrop ? BACKDROP_VOLUME : 1.0f;
    const Performer *followed = troupe_find(troupe, chase->seat);
    audio_set_listener(band->audio, VEC3_ZERO, QUAT_IDENTITY, VEC3_ZERO);
    for (int seat = 0; seat < CARPET_SEATS; seat++) {
        const Performer *performer = troupe_find(troupe, seat);
        if (performer) {
            play_cues(band, performer, &chase->lens, performer == followed, volume);
        }
    }
    if (followed && !frame->backdrop && volume > 0.0f) {
        count_down(band, troupe->tick, volume);
    }
    float pace = followed ? min_float(followed->flier.speed_mps / WIND_FULL_MPS, 1.0f) : 0.3f;
    float draft = followed ? followed->flier.draft : 0.0f;
    audio_steer(band->audio, band->wind,
                &(Emitter){.gain = volume * (0.04f + 0.4f * pace * pace), .pitch = 0.5f + pace});
    audio_steer(band->audio, band->hum,
                &(Emitter){.gain = volume * 0.2f * draft, .pitch = 1.0f + 0.5f * draft});
}
