/* audio.h: positional sound through OpenAL. With no sound device every call still works, silently.
 * Make sounds at load time; playing them allocates nothing. */
#pragma once

#include "client/audio/music.h"
#include "client/audio/synth.h"
#include "shared/core/error.h"
#include "shared/core/vector.h"

enum { AUDIO_CHANNELS = 2 };

typedef struct Audio Audio;

/* A zeroed Sound or Voice is none, and every function takes that. */
typedef struct {
    unsigned buffer;
} Sound;

typedef struct {
    int slot;
} Voice;

/* How and where something sounds. */
typedef struct {
    float gain;
    float pitch; /* 1 as it was made; 0 also means 1 */
    /* Full gain within this distance of `position`, and fading beyond. At 0 it has no place, and
     * sounds in the listener's head. */
    float range_m;
    Vec3 position;
    Vec3 velocity; /* for the Doppler effect */
} Emitter;

/* The default device, or silence. Only one Audio may be open at a time. */
Audio *audio_open(void);
Audio *audio_open_silent(void);
/* Plays into audio_render rather than a device. NULL on failure. */
Audio *audio_open_loopback(Error *error);
/* Takes NULL. */
void audio_close(Audio *audio);
bool audio_is_silent(const Audio *audio);
/* The next frames of a loopback device at SAMPLE_HZ, as pairs of left and right. */
void audio_render(Audio *audio, float *frames, int frame_count);

/* For headphones: places sounds above and behind as well. False if the device cannot. */
bool audio_use_hrtf(Audio *audio);
/* Each is 0 to 1, and starts at 1. The first scales the other two. */
void audio_set_volume(Audio *audio, float volume);
void audio_set_music_volume(Audio *audio, float volume);
void audio_set_effects_volume(Audio *audio, float volume);
void audio_set_listener(Audio *audio, Vec3 position, Quat rotation, Vec3 velocity);

/* For this frame. Of several requests, the most energetic wins. */
void audio_ask_for_music(Audio *audio, Music music);
/* Ends a frame: plays what was asked for in it, or else the menu's tune. There is no music until
 * the first call. Returns what it chose. */
Music audio_update_music(Audio *audio);

/* Frees the samples:  audio_add(audio, synth_once(tones, COUNT_OF(tones))) */
Sound audio_add(Audio *audio, Samples samples);
/* Stops whatever is playing it. */
void audio_remove(Audio *audio, Sound sound);

/* Once. When too many play, the oldest gives way. */
void audio_play(Audio *audio, Sound sound, const Emitter *emitter);
/* In a loop, and silent until audio_steer gives it a gain. None if too many are playing. */
Voice audio_start(Audio *audio, Sound sound);
void audio_steer(Audio *audio, Voice voice, const Emitter *emitter);
/* Gives a voice another loop of the same length, which goes on from the same place in it. */
void audio_exchange(Audio *audio, Voice voice, Sound sound);
void audio_stop(Audio *audio, Voice voice);
/* Silences every loop until it is next steered: for when a view is no longer drawn. */
void audio_hush(Audio *audio);
