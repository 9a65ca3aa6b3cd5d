#include "client/audio/composer.h"
#include "client/audio/tunes.h"
#include "shared/core/memory.h"
#include "tests/support/test.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <string.h>

enum { BLOCK_SAMPLES = AUDIO_CHANNELS * COMPOSER_BLOCK_FRAMES };
enum {
    SECOND_BLOCKS = SAMPLE_HZ / COMPOSER_BLOCK_FRAMES,
    SECOND_SAMPLES = SECOND_BLOCKS * BLOCK_SAMPLES
};

/* A new composer's first seconds, with one request for half of them and then another. */
static float *compose(Music first, Music second, int seconds) {
    Composer *composer = composer_create();
    float *frames = NEW_ARRAY(float, seconds *SECOND_SAMPLES);
    for (int i = 0; i < seconds; i++) {
        composer_play(composer, i < seconds / 2 ? first : second, frames + i * SECOND_SAMPLES,
                      SECOND_BLOCKS);
    }
    free(composer);
    return frames;
}

static float loudness(const float *samples, int count) {
    float sum = 0.0f;
    for (int i = 0; i < count; i++) {
        assert_true(fabsf(samples[i]) <= MUSIC_PEAK);
        sum += samples[i] * samples[i];
    }
    return sqrtf(sum / (float)count);
}

/* The root mean square of the difference. */
static float distance(const float *a, const float *b, int count) {
    float sum = 0.0f;
    for (int i = 0; i < count; i++) {
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return sqrtf(sum / (float)count);
}

TEST(every_part_fills_a_bar_with_marks_that_its_role_knows) {
    static const char *const marks[] = {
        [ROLE_DRUM] = ".xo", [ROLE_CHORD] = ".0123456", [ROLE_PAD] = ".x", [ROLE_MELODY] = ".xo"};
    for (int tune = 0; tune < TUNE_COUNT; tune++) {
        for (const Part *part = tune_style((Tune)tune)->parts; part->steps != NULL; part++) {
            assert_int_equal(strlen(part->steps), BAR_STEPS);
            assert_int_equal(strspn(part->steps, marks[part->role]), BAR_STEPS);
        }
    }
}

TEST(each_tune_is_its_own_and_a_modes_grows_with_energy) {
    int seconds = test_length(2, 90);
    int count = seconds * SECOND_SAMPLES;
    float *played[TUNE_COUNT];
    for (int tune = 0; tune < TUNE_COUNT; tune++) {
        Music calm = {(Tune)tune, ENERGY_REST};
        Music full = {(Tune)tune, ENERGY_CLIMAX};
        float *resting = compose(calm, calm, seconds);
        played[tune] = compose(full, full, seconds);
        float quiet = loudness(resting, count);
        float loud = loudness(played[tune], count);
        assert_between(quiet, 0.02, 0.12);
        assert_between(loud / quiet, tune == TUNE_MENU ? 1.0 : 1.05, 3.0);
        test_figure("tune %d: level %.3f at rest, and %.3f at its climax", tune, quiet, loud);
        for (int other = 0; other < tune; other++) {
            assert_between(distance(played[tune], played[other], count), 0.7 * loud, 1.0);
        }
        free(resting);
    }
    for (int tune = 0; tune < TUNE_COUNT; tune++) {
        free(played[tune]);
    }
}

TEST(another_tune_comes_in_on_the_beat_with_no_click_and_no_gap) {
    enum { SECONDS = 4, ASKED = SECONDS / 2 * SECOND_SAMPLES, GLANCE = 40 * BLOCK_SAMPLES };
    Music menu = {0};
    float *unchanged = compose(menu, menu, SECONDS);
    float beat_s = 60.0f / tune_style(TUNE_MENU)->beats_per_minute;
    for (int tune = TUNE_MENU + 1; tune < TUNE_COUNT; tune++) {
        float *changed = compose(menu, (Music){(Tune)tune, ENERGY_PLAY}, SECONDS);
        int parted = 0;
        while (changed[parted] == unchanged[parted]) {
            parted++;
            assert_true(parted < SECONDS * SECOND_SAMPLES);
        }
        assert_near((double)parted / AUDIO_CHANNELS / SAMPLE_HZ, ceilf(2.0f / beat_s) * beat_s,
                    0.003);
        assert_between(distance(changed + parted, unchanged + parted, 8), 0.0, 0.005);
        for (int at = ASKED; at < parted + SECOND_SAMPLES / 2; at += GLANCE) {
            assert_between(loudness(changed + at, GLANCE), 0.005, MUSIC_PEAK);
        }
        free(changed);
    }
    free(unchanged);
}

static float level_after_a_frame(Audio *audio) {
    audio_update_music(audio);
    audio_hear(audio, 0.05f);
    return audio_hear(audio, 0.09f).left;
}

static float level_of(float master, float music, float effects, bool hums) {
    Error error;
    Audio *audio = stage_require(audio_open_loopback(&error), &error);
    Sound hum = audio_add(audio, synth_loop(&(Tone){.gain = 0.5f, .hz = 440}, 1, 0.1f));
    audio_set_volume(audio, master);
    audio_set_music_volume(audio, music);
    audio_set_effects_volume(audio, effects);
    audio_steer(audio, audio_start(audio, hum), &(Emitter){.gain = hums ? 1.0f : 0.0f});
    float level = level_after_a_frame(audio);
    audio_remove(audio, hum);
    audio_close(audio);
    return level;
}

TEST(music_and_effects_have_a_volume_each_under_a_master) {
    float music = level_of(1.0f, 1.0f, 1.0f, false);
    float hum = level_of(1.0f, 0.0f, 1.0f, true);
    assert_between(music, 0.02, 0.2);
    assert_between(hum, 0.1, 0.4);
    assert_near(level_of(1.0f, 0.5f, 0.0f, true) / music, 0.5, 0.01);
    assert_near(level_of(0.5f, 0.5f, 1.0f, false) / music, 0.25, 0.01);
    assert_near(level_of(0.5f, 0.0f, 0.5f, true) / hum, 0.25, 0.01);
}

TEST(music_plays_on_unbroken_while_no_frame_is_drawn) {
    enum { SECONDS = 2, SETTLED = SECOND_SAMPLES / 10, COUNT = SECONDS * SECOND_SAMPLES };
    Error error;
    Audio *audio = stage_require(audio_open_loopback(&error), &error);
    float *heard = NEW_ARRAY(float, COUNT);
    audio_update_music(audio);
    audio_render(audio, heard, COUNT / AUDIO_CHANNELS);
    float *composed = compose((Music){0}, (Music){0}, SECONDS);
    assert_between(distance(heard + SETTLED, composed + SETTLED, COUNT - SETTLED), 0.0, 1e-3);
    free(heard);
    free(composed);
    audio_close(audio);
}

static Music music_of_a_frame(Show *show, float dt_s) {
    show_frame(show, dt_s);
    return audio_update_music(show->stage->audio);
}

TEST(each_view_asks_for_its_own_tune_but_not_behind_a_menu) {
    static const char *const modes[TUNE_COUNT] = {[TUNE_HOVER] = "hover",
                                                  [TUNE_CARPET] = "carpet",
                                                  [TUNE_RAFT] = "raft",
                                                  [TUNE_TUBE] = "tube"};
    Stage stage = stage_open((PixelSize){32, 18}, QUALITY_LOW);
    for (int tune = TUNE_MENU + 1; tune < TUNE_COUNT; tune++) {
        Show *show = show_open(&stage, modes[tune], NULL, 1, 1);
        show->hud = false;
        Music counting_down = music_of_a_frame(show, 0.1f);
        assert_int_equal(counting_down.tune, tune);
        assert_int_equal(counting_down.energy, ENERGY_REST);
        for (int tries = 0; music_of_a_frame(show, 0.1f).energy == ENERGY_REST; tries++) {
            assert_true(tries < 30);
            show_skip(show, 4.0f);
        }
        assert_int_equal(music_of_a_frame(show, 0.0f).energy, ENERGY_REST);
        show->frame.backdrop = true;
        assert_int_equal(music_of_a_frame(show, 0.1f).tune, TUNE_MENU);
        show_close(show);
    }
    stage_close(&stage);
}
