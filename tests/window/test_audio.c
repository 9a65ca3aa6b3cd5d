#include "tests/support/test.h"
#include "tests/window/support/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const Tone note = {.wave = WAVE_SINE, .gain = 0.5f, .hz = 220.0f, .length_s = 0.3f};

static Audio *open_loopback(void) {
    Error error;
    Audio *audio = audio_open_loopback(&error);
    assert_that(audio != NULL, "%s", error.text);
    return audio;
}

/* Once the change has been smoothed in. */
static Hearing steered(Audio *audio, Voice voice, Emitter emitter) {
    audio_steer(audio, voice, &emitter);
    audio_hear(audio, 0.05f);
    return audio_hear(audio, 0.1f);
}

/* This comes first, because OpenAL reads its environment once. */
TEST(with_no_device_every_call_works_in_silence) {
    /* The driver that writes a file has been given none, so it fails, and OpenAL says so. */
    setenv("ALSOFT_DRIVERS", "wave", 1);
    setenv("ALSOFT_LOGLEVEL", "2", 1);
    FILE *complaints = tmpfile();
    assert_non_null(complaints);
    int saved = dup(STDERR_FILENO);
    dup2(fileno(complaints), STDERR_FILENO);
    Audio *audio = audio_open();
    fputs("!", stderr);
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_int_equal(lseek(fileno(complaints), 0, SEEK_END), 1);
    fclose(complaints);
    assert_true(audio_is_silent(audio));

    Sound sound = audio_add(audio, synth_once(&note, 1));
    Voice voice = audio_start(audio, sound);
    audio_set_volume(audio, 1.0f);
    audio_set_listener(audio, VEC3_ZERO, QUAT_IDENTITY, VEC3_ZERO);
    audio_play(audio, sound, &(Emitter){.gain = 1.0f});
    assert_near(steered(audio, voice, (Emitter){.gain = 1.0f}).peak, 0.0, 0.0);
    audio_stop(audio, voice);
    audio_remove(audio, sound);
    audio_close(audio);
}

TEST(a_voice_follows_its_gain_pitch_and_place) {
    Audio *audio = open_loopback();
    Sound sound = audio_add(audio, synth_loop(&note, 1, 0.5f));
    Voice voice = audio_start(audio, sound);
    assert_near(audio_hear(audio, 0.05f).peak, 0.0, 1e-4);

    Hearing plain = steered(audio, voice, (Emitter){.gain = 1.0f});
    assert_near(plain.strongest_hz, 220.0, 3.0);
    assert_near(plain.left, plain.right, 1e-3);
    Hearing changed = steered(audio, voice, (Emitter){.gain = 0.5f, .pitch = 1.5f});
    assert_near(changed.strongest_hz, 330.0, 4.0);
    assert_near(changed.left / plain.left, 0.5, 0.03);

    Emitter aside = {.gain = 1.0f, .range_m = 5.0f, .position = {5.0f, 0.0f, 0.0f}};
    Hearing near = steered(audio, voice, aside);
    assert_between(near.right, 2.0 * near.left, 1.0);
    aside.position.x = 20.0f;
    assert_near(steered(audio, voice, aside).right / near.right, 0.25, 0.03);
    aside.velocity.x = -80.0f;
    assert_near(steered(audio, voice, aside).strongest_hz, 220.0 * 343 / (343 - 80), 5.0);
    audio_set_listener(audio, VEC3_ZERO, quat_about(VEC3_UP, PI), VEC3_ZERO);
    Hearing turned = steered(audio, voice, aside);
    assert_between(turned.left, 2.0 * turned.right, 1.0);

    audio_hush(audio);
    assert_near(steered(audio, (Voice){0}, aside).peak, 0.0, 1e-4);
    audio_stop(audio, voice);
    audio_remove(audio, sound);
    audio_close(audio);
}

TEST(a_one_shot_ends_and_voices_can_be_reused) {
    Audio *audio = open_loopback();
    Sound sound = audio_add(audio, synth_once(&note, 1));
    audio_play(audio, sound, &(Emitter){.gain = 1.0f});
    assert_between(audio_hear(audio, 0.35f).peak, 0.15, 0.5);
    assert_near(audio_hear(audio, 0.05f).peak, 0.0, 1e-4);

    Voice last = {0};
    for (Voice voice = audio_start(audio, sound); voice.slot != 0;
         voice = audio_start(audio, sound)) {
        last = voice;
    }
    audio_stop(audio, last);
    Voice again = audio_start(audio, sound);
    assert_between(steered(audio, again, (Emitter){.gain = 1.0f}).peak, 0.01, 0.5);
    audio_remove(audio, sound);
    assert_near(steered(audio, again, (Emitter){.gain = 1.0f}).peak, 0.0, 1e-4);
    audio_close(audio);
}

TEST(sounds_never_clip_and_loops_have_no_seam) {
    Tone loud[] = {
        {WAVE_SAW, 3.0f, 101.3f, .length_s = 0.2f, .cutoff_hz = 150.0f},
        {WAVE_SINE, 2.0f, 57.7f, .length_s = 0.2f, .tremolo_hz = 7.3f, .tremolo_depth = 0.5f},
        {WAVE_NOISE, 2.0f, .length_s = 0.2f, .cutoff_hz = 100.0f}};
    Samples sounds[] = {synth_once(loud, COUNT_OF(loud)), synth_loop(loud, COUNT_OF(loud), 0.37f)};
    for (int s = 0; s < COUNT_OF(sounds); s++) {
        float peak = 0.0f;
        float jump = 0.0f;
        for (int i = 0; i < sounds[s].count; i++) {
            float sample = sounds[s].samples[i];
            peak = max_float(peak, fabsf(sample));
            jump = max_float(jump, fabsf(sounds[s].samples[(i + 1) % sounds[s].count] - sample));
        }
        assert_near(peak, 0.95, 0.001);
        assert_between(jump, 0.001, 0.03);
        free(sounds[s].samples);
    }
}
