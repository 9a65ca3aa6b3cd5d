#include "client/ui/chimes.h"

#define CHIME_GAIN 0.25f

static const Tone move[] = {
    {WAVE_TRIANGLE, .gain = 0.6f, .hz = 880.0f, .attack_s = 0.002f, .length_s = 0.05f},
};
static const Tone accept[] = {
    {WAVE_TRIANGLE, .gain = 0.6f, .hz = 660.0f, .attack_s = 0.002f, .length_s = 0.09f},
    {WAVE_TRIANGLE, .gain = 0.6f, .hz = 1320.0f, .start_s = 0.05f, .attack_s = 0.002f,
     .length_s = 0.16f},
};
static const Tone back[] = {
    {WAVE_TRIANGLE, .gain = 0.6f, .hz = 660.0f, .end_hz = 400.0f, .attack_s = 0.002f,
     .length_s = 0.12f},
};

Chimes chimes_create(Audio *audio) {
    Chimes chimes = {0};
    chimes.sounds[CUE_MOVE] = audio_add(audio, synth_once(move, COUNT_OF(move)));
    chimes.sounds[CUE_ACCEPT] = audio_add(audio, synth_once(accept, COUNT_OF(accept)));
    chimes.sounds[CUE_BACK] = audio_add(audio, synth_once(back, COUNT_OF(back)));
    return chimes;
}

void chimes_play(const Chimes *chimes, Audio *audio, Cue cue) {
    audio_play(audio, chimes->sounds[cue], &(Emitter){.gain = CHIME_GAIN});
}
