#include "client/audio/jukebox.h"

#include "client/audio/composer.h"
#include "client/audio/synth.h"
#include "proto/host/thread.h"
#include "shared/core/memory.h"

#include <AL/al.h>
#include <AL/alext.h>
#include <stdatomic.h>
#include <time.h>

enum { BUFFERS = 8, NAP_NS = 20 * 1000 * 1000 };

struct Jukebox {
    Composer *composer;
    ALuint source;
    ALuint buffers[BUFFERS];
    int buffers_used;
    float frames[2 * JUKEBOX_FEED_FRAMES];
    bool threaded;
    pthread_t thread;
    /* Only these pass between the threads. */
    atomic_int tune;
    atomic_int energy;
    atomic_bool closing;
};

static void queue(Jukebox *jukebox, ALuint buffer) {
    Music music = {(Tune)atomic_load(&jukebox->tune), (Energy)atomic_load(&jukebox->energy)};
    composer_play(jukebox->composer, music, jukebox->frames,
                  JUKEBOX_FEED_FRAMES / COMPOSER_BLOCK_FRAMES);
    alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, jukebox->frames, sizeof jukebox->frames,
                 SAMPLE_HZ);
    alSourceQueueBuffers(jukebox->source, 1, &buffer);
}

void jukebox_feed(Jukebox *jukebox) {
    /* The state is read first, so that a source that has run dry restarts on new music alone. */
    ALint state = AL_PLAYING;
    ALint played = 0;
    alGetSourcei(jukebox->source, AL_SOURCE_STATE, &state);
    alGetSourcei(jukebox->source, AL_BUFFERS_PROCESSED, &played);
    ALuint spent[BUFFERS];
    if (played > 0) {
        alSourceUnqueueBuffers(jukebox->source, played, spent);
    }
    for (int i = 0; i < played; i++) {
        queue(jukebox, spent[i]);
    }
    while (jukebox->buffers_used < BUFFERS) {
        queue(jukebox, jukebox->buffers[jukebox->buffers_used++]);
    }
    if (state != AL_PLAYING) {
        alSourcePlay(jukebox->source);
    }
}

static void *keep_feeding(void *context) {
    Jukebox *jukebox = context;
    while (!atomic_load(&jukebox->closing)) {
        jukebox_feed(jukebox);
        nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, NULL);
    }
    return NULL;
}

Jukebox *jukebox_open(bool threaded) {
    Jukebox *jukebox = NEW(Jukebox);
    jukebox->composer = composer_create();
    alGenSources(1, &jukebox->source);
    alGenBuffers(BUFFERS, jukebox->buffers);
    alSourcei(jukebox->source, AL_SOURCE_RELATIVE, AL_TRUE);
    jukebox_set_volume(jukebox, 0.0f);
    jukebox->threaded = threaded && thread_start(&jukebox->thread, keep_feeding, jukebox);
    if (jukebox->threaded != threaded) {
        jukebox_close(jukebox);
        return NULL;
    }
    return jukebox;
}

void jukebox_close(Jukebox *jukebox) {
    if (jukebox == NULL) {
        return;
    }
    if (jukebox->threaded) {
        atomic_store(&jukebox->closing, true);
        pthread_join(jukebox->thread, NULL);
    }
    alDeleteSources(1, &jukebox->source);
    alDeleteBuffers(BUFFERS, jukebox->buffers);
    free(jukebox->composer);
    free(jukebox);
}

void jukebox_select(Jukebox *jukebox, Music music) {
    atomic_store(&jukebox->tune, (int)music.tune);
    atomic_store(&jukebox->energy, (int)music.energy);
}

void jukebox_set_volume(Jukebox *jukebox, float volume) {
    alSourcef(jukebox->source, AL_GAIN, volume);
}
