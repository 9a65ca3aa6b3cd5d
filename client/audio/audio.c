#include "client/audio/audio.h"

#include "client/audio/jukebox.h"
#include "shared/core/memory.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { SHOTS_MAX = 48, VOICES_MAX = 96, SOURCES = SHOTS_MAX + VOICES_MAX };
#define PITCH_MIN 0.1f
#define PITCH_MAX 8.0f

struct Audio {
    ALCdevice *device; /* NULL when silent */
    ALCcontext *context;
    ALuint sources[SOURCES]; /* one-shots, then voices */
    bool looping[SOURCES];
    int next_shot;
    float music_volume;
    float effects_volume;
    bool is_loopback;
    Jukebox *jukebox; /* NULL until there is music */
    Music asked;
};

Audio *audio_open_silent(void) {
    Audio *audio = NEW(Audio);
    audio->music_volume = 1.0f;
    audio->effects_volume = 1.0f;
    return audio;
}

/* Takes the device, which may be NULL, and leaves the audio silent if it will not start. */
static void start(Audio *audio, ALCdevice *device, const ALCint *attributes) {
    if (device == NULL) {
        return;
    }
    audio->context = alcCreateContext(device, attributes);
    if (audio->context == NULL) {
        alcCloseDevice(device);
        return;
    }
    audio->device = device;
    alcMakeContextCurrent(audio->context);
    alGenSources(SOURCES, audio->sources);
}

/* ALSA, JACK and OpenAL each complain on stderr of a missing device, and offer no common way to
 * stop it. Returns what restore_stderr needs. */
static int mute_stderr(void) {
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        if (saved >= 0) {
            dup2(nowhere, STDERR_FILENO);
        }
        close(nowhere);
    }
    return saved;
}

static void restore_stderr(int saved) {
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
}

Audio *audio_open(void) {
    Audio *audio = audio_open_silent();
    int saved = mute_stderr();
    start(audio, alcOpenDevice(NULL), (ALCint[]){ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0});
    restore_stderr(saved);
    return audio;
}

Audio *audio_open_loopback(Error *error) {
    static const ALCint attributes[][2] = {
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, SAMPLE_HZ},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE}, /* which would hide a mix that is too loud */
        {0, 0},
    };
    Audio *audio = audio_open_silent();
    int saved = mute_stderr();
    start(audio, alcLoopbackOpenDeviceSOFT(NULL), (const ALCint *)attributes);
    restore_stderr(saved);
    if (audio_is_silent(audio)) {
        error_set(error, "OpenAL cannot render to memory");
        audio_close(audio);
        return NULL;
    }
    audio->is_loopback = true;
    return audio;
}

void audio_close(Audio *audio) {
    if (audio != NULL && !audio_is_silent(audio)) {
        jukebox_close(audio->jukebox);
        alDeleteSources(SOURCES, audio->sources);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(audio->context);
        alcCloseDevice(audio->device);
    }
    free(audio);
}

bool audio_use_hrtf(Audio *audio) {
    const ALCint attributes[][2] = {
        {ALC_HRTF_SOFT, ALC_TRUE},
        {ALC_OUTPUT_LIMITER_SOFT, !audio->is_loopback},
        /* For a real device the list ends here. */
        {audio->is_loopback ? ALC_FORMAT_CHANNELS_SOFT : 0, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, SAMPLE_HZ},
        {0, 0},
    };
    ALCint enabled = ALC_FALSE;
    if (!audio_is_silent(audio) && alcResetDeviceSOFT(audio->device, (const ALCint *)attributes)) {
        alcGetIntegerv(audio->device, ALC_HRTF_SOFT, 1, &enabled);
    }
    return enabled;
}

bool audio_is_silent(const Audio *audio) {
    return audio->device == NULL;
}

void audio_render(Audio *audio, float *frames, int frame_count) {
    memset(frames, 0, (size_t)frame_count * AUDIO_CHANNELS * sizeof *frames);
    for (int done = 0; done < frame_count && !audio_is_silent(audio); done += JUKEBOX_FEED_FRAMES) {
        if (audio->jukebox != NULL) {
            jukebox_feed(audio->jukebox);
        }
        alcRenderSamplesSOFT(audio->device, frames + (ptrdiff_t)done * AUDIO_CHANNELS,
                             min_int(frame_count - done, JUKEBOX_FEED_FRAMES));
    }
}

void audio_set_volume(Audio *audio, float volume) {
    if (!audio_is_silent(audio)) {
        alListenerf(AL_GAIN, clamp_float(volume, 0.0f, 1.0f));
    }
}

void audio_set_music_volume(Audio *audio, float volume) {
    audio->music_volume = clamp_float(volume, 0.0f, 1.0f);
}

void audio_set_effects_volume(Audio *audio, float volume) {
    audio->effects_volume = clamp_float(volume, 0.0f, 1.0f);
}

void audio_set_listener(Audio *audio, Vec3 position, Quat rotation, Vec3 velocity) {
    if (audio_is_silent(audio)) {
        return;
    }
    Vec3 ahead = quat_rotate(rotation, VEC3_FORWARD);
    Vec3 up = quat_rotate(rotation, VEC3_UP);
    alListener3f(AL_POSITION, position.x, position.y, position.z);
    alListener3f(AL_VELOCITY, velocity.x, velocity.y, velocity.z);
    alListenerfv(AL_ORIENTATION, (ALfloat[]){ahead.x, ahead.y, ahead.z, up.x, up.y, up.z});
}

void audio_ask_for_music(Audio *audio, Music music) {
    if (music.energy >= audio->asked.energy) {
        audio->asked = music;
    }
}

Music audio_update_music(Audio *audio) {
    Music music = audio->asked;
    audio->asked = (Music){0};
    if (audio->jukebox == NULL && !audio_is_silent(audio)) {
        audio->jukebox = jukebox_open(!audio->is_loopback);
    }
    if (audio->jukebox != NULL) {
        jukebox_set_volume(audio->jukebox, audio->music_volume);
        jukebox_select(audio->jukebox, music);
    }
    return music;
}

Sound audio_add(Audio *audio, Samples samples) {
    Sound sound = {0};
    if (!audio_is_silent(audio)) {
        alGenBuffers(1, &sound.buffer);
        alBufferData(sound.buffer, AL_FORMAT_MONO_FLOAT32, samples.samples,
                     samples.count * (ALsizei)sizeof(float), SAMPLE_HZ);
    }
    free(samples.samples);
    return sound;
}

static void load(ALuint source, Sound sound) {
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, (ALint)sound.buffer);
}

void audio_remove(Audio *audio, Sound sound) {
    if (sound.buffer == 0) {
        return;
    }
    for (int i = 0; i < SOURCES; i++) {
        ALint buffer = 0;
        alGetSourcei(audio->sources[i], AL_BUFFER, &buffer);
        if ((ALuint)buffer == sound.buffer) {
            load(audio->sources[i], (Sound){0});
        }
    }
    alDeleteBuffers(1, &sound.buffer);
}

static void place(const Audio *audio, ALuint source, const Emitter *emitter) {
    bool placed = emitter->range_m > 0.0f;
    Vec3 position = placed ? emitter->position : VEC3_ZERO;
    Vec3 velocity = placed ? emitter->velocity : VEC3_ZERO;
    float pitch = emitter->pitch > 0.0f ? emitter->pitch : 1.0f;
    alSourcef(source, AL_GAIN, audio->effects_volume * max_float(emitter->gain, 0.0f));
    alSourcef(source, AL_PITCH, clamp_float(pitch, PITCH_MIN, PITCH_MAX));
    alSourcei(source, AL_SOURCE_RELATIVE, !placed);
    alSourcef(source, AL_REFERENCE_DISTANCE, placed ? emitter->range_m : 1.0f);
    alSource3f(source, AL_POSITION, position.x, position.y, position.z);
    alSource3f(source, AL_VELOCITY, velocity.x, velocity.y, velocity.z);
}

void audio_play(Audio *audio, Sound sound, const Emitter *emitter) {
    if (sound.buffer == 0) {
        return;
    }
    ALuint source = audio->sources[audio->next_shot];
    audio->next_shot = (audio->next_shot + 1) % SHOTS_MAX;
    load(source, sound);
    place(audio, source, emitter);
    alSourcePlay(source);
}

Voice audio_start(Audio *audio, Sound sound) {
    for (int slot = SHOTS_MAX; sound.buffer != 0 && slot < SOURCES; slot++) {
        if (!audio->looping[slot]) {
            ALuint source = audio->sources[slot];
            audio->looping[slot] = true;
            load(source, sound);
            place(audio, source, &(Emitter){0});
            alSourcei(source, AL_LOOPING, AL_TRUE);
            alSourcePlay(source);
            return (Voice){slot};
        }
    }
    return (Voice){0};
}

void audio_steer(Audio *audio, Voice voice, const Emitter *emitter) {
    if (audio->looping[voice.slot]) {
        place(audio, audio->sources[voice.slot], emitter);
    }
}

void audio_exchange(Audio *audio, Voice voice, Sound sound) {
    if (audio->looping[voice.slot]) {
        ALuint source = audio->sources[voice.slot];
        ALint offset = 0;
        alGetSourcei(source, AL_SAMPLE_OFFSET, &offset);
        load(source, sound);
        alSourcei(source, AL_SAMPLE_OFFSET, offset);
        alSourcePlay(source);
    }
}

void audio_stop(Audio *audio, Voice voice) {
    if (audio->looping[voice.slot]) {
        audio->looping[voice.slot] = false;
        load(audio->sources[voice.slot], (Sound){0});
    }
}

void audio_hush(Audio *audio) {
    for (int slot = SHOTS_MAX; slot < SOURCES; slot++) {
        audio_steer(audio, (Voice){slot}, &(Emitter){0});
    }
}
