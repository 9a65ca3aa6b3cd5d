/* Hover's engines, rendered to WAV files and measured from those. $SLIPWAKE_PICTURES keeps them. */
#include "client/views/hover/engines.h"
#include "client/views/hover/sounds.h"
#include "proto/host/files.h"
#include "shared/core/memory.h"
#include "tests/support/test.h"
#include "tests/window/support/measure.h"
#include "tests/window/support/stage.h"

#include <SDL.h>

enum { STEPS_PER_S = 10, STEP_FRAMES = SAMPLE_HZ / STEPS_PER_S, STEPS = 11 * STEPS_PER_S };
enum { GO_STEP = GO_TICK / TICK_HZ * STEPS_PER_S, STARTING_STEP = 7, IDLE_STEP = GO_STEP - 5 };
enum {
    FRAME_BYTES = AUDIO_CHANNELS * sizeof(float),
    SOUND_BYTES = STEPS * STEP_FRAMES * FRAME_BYTES
};
#define STEP_S (1.0f / STEPS_PER_S)

/* Floats, which unlike whole numbers can show a sample that is out of range. */
static Path write_wav(const char *name, const float *frames) {
    const uint32_t header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                               36 + SOUND_BYTES,
                               SDL_FOURCC('W', 'A', 'V', 'E'),
                               SDL_FOURCC('f', 'm', 't', ' '),
                               16,
                               3 | AUDIO_CHANNELS << 16,
                               SAMPLE_HZ,
                               SAMPLE_HZ * FRAME_BYTES,
                               FRAME_BYTES | 32 << 16,
                               SDL_FOURCC('d', 'a', 't', 'a'),
                               SOUND_BYTES};
    Buffer wav = {0};
    buffer_append(&wav, header, sizeof header);
    buffer_append(&wav, frames, SOUND_BYTES);
    Path folder = test_folder();
    const char *kept = getenv("SLIPWAKE_PICTURES");
    Path path;
    text_format(path.text, sizeof path.text, "%s/%s.wav", kept ? kept : folder.text, name);
    Error error;
    assert_that(files_write(path.text, buffer_bytes(&wav), FILE_ORDINARY, &error), "%s",
                error.text);
    buffer_free(&wav);
    return path;
}

typedef struct {
    float pace[STEPS];
    float revs[STEPS];
    float flame[STEPS];
    Hearing heard[STEPS];
    float peak;
} Run;

static void hear_wav(const Path *path, Run *run) {
    SDL_AudioSpec spec;
    Uint8 *bytes;
    Uint32 size;
    assert_non_null(SDL_LoadWAV(path->text, &spec, &bytes, &size));
    assert_int_equal(size, SOUND_BYTES);
    for (int step = 0; step < STEPS; step++) {
        const float *frames = (const float *)bytes + step * STEP_FRAMES * AUDIO_CHANNELS;
        /* Finding a pitch is slow, so only some steps have one. */
        bool pitched = step % 5 == 0 || step == STARTING_STEP;
        run->heard[step] = frames_hear(frames, pitched ? STEP_FRAMES : STEP_FRAMES / 2);
        run->peak = max_float(run->peak, run->heard[step].peak);
        run->peak = max_float(run->peak, frames_hear(frames + STEP_FRAMES, STEP_FRAMES / 2).peak);
    }
    SDL_FreeWAV(bytes);
}

/* One craft: untouched on the grid, and then driven up to speed. */
static void record(const Stage *stage, CraftModel model, Run *run) {
    Show *show = show_open(stage, "hover", "easy-1", 0, 1);
    game_set_seat(show->game, 0, (Seat){SEAT_PERSON, model});
    const HoverWorld *world = show->game->world->data;
    Sounds *sounds = sounds_create(stage->audio);
    Racers racers = {0};
    Director director = {0};
    float *frames = memory_new(1, SOUND_BYTES);
    for (int step = 0; step < STEPS; step++) {
        if (step == GO_STEP) {
            game_set_seat(show->game, 0, (Seat){SEAT_BOT, model, SKILL_MAX});
        }
        show_skip(show, STEP_S);
        show->frame.dt_s = STEP_S;
        racers_update(&racers, world, &show->frame);
        director_update(&director, world->track, &racers, &show->frame, 1.0f);
        sounds_update(sounds, &racers, &director, 1.0f, STEP_S);
        audio_render(stage->audio, frames + step * STEP_FRAMES * AUDIO_CHANNELS, STEP_FRAMES);
        run->pace[step] = racer_pace(&racers.seats[0]);
        run->revs[step] = racers.seats[0].revs;
        run->flame[step] = racers.seats[0].flame;
    }
    Path path = write_wav(hover_mode.variants[model], frames);
    hear_wav(&path, run);
    free(frames);
    sounds_destroy(sounds);
    show_close(show);
}

/* Returns the pitch that the engine would have at full revs. */
static float check_run(const Run *run) {
    const Hearing *idle = &run->heard[IDLE_STEP];
    const Hearing *racing = &run->heard[STEPS - 5];
    assert_between(run->heard[STARTING_STEP].left, 0.01, 0.3);
    assert_between(idle->left, 0.01, racing->left);
    assert_between(racing->strongest_hz / idle->strongest_hz, 2.0, 3.2);
    assert_between(run->peak, 0.1, 0.99);

    float note_hz = racing->strongest_hz / lerp(0.7f, 2.1f, run->revs[STEPS - 5]);
    for (int step = GO_STEP + 10; step < STEPS; step += 5) {
        assert_near(run->heard[step].strongest_hz / lerp(0.7f, 2.1f, run->revs[step]), note_hz,
                    0.05 * note_hz);
    }
    /* At full throttle, the rev and the flame are both short of where speed is taking them. */
    int step = GO_STEP + 15;
    float lag = lerp(run->pace[step], 1.0f, 0.25f) - run->revs[step];
    assert_between(lag, 0.01, 0.2);
    assert_near(run->flame[step], lerp(0.45f, 1.0f, run->revs[step]), 0.05);
    return 2.1f * note_hz;
}

static void assert_unlike(float a_hz, float b_hz) {
    assert_between(fabsf(log2f(a_hz / b_hz)), 0.3, INFINITY);
}

TEST(three_engines_start_idle_and_rev_with_speed_in_their_own_ways_and_never_clip) {
    Stage stage = stage_open((PixelSize){16, 9}, QUALITY_LOW);
    Run runs[CRAFT_MODEL_COUNT] = {0};
    float top_hz[CRAFT_MODEL_COUNT];
    for (int model = 0; model < CRAFT_MODEL_COUNT; model++) {
        Run *run = &runs[model];
        record(&stage, (CraftModel)model, run);
        top_hz[model] = check_run(run);
        test_figure("%s: starts at %.0f Hz, idles at %.0f, revs to %.0f; peak %.2f",
                    hover_mode.variants[model], run->heard[STARTING_STEP].strongest_hz,
                    run->heard[IDLE_STEP].strongest_hz, top_hz[model], run->peak);
        for (int other = 0; other < model; other++) {
            assert_unlike(run->heard[STARTING_STEP].strongest_hz,
                          runs[other].heard[STARTING_STEP].strongest_hz);
            assert_unlike(run->heard[IDLE_STEP].strongest_hz,
                          runs[other].heard[IDLE_STEP].strongest_hz);
            assert_unlike(top_hz[model], top_hz[other]);
        }
    }
    audio_hear(stage.audio, 0.05f);
    assert_near(audio_hear(stage.audio, 0.05f).peak, 0.0, 1e-4);
    stage_close(&stage);
}

/* From a camera that faces +x, so that +z is to its right. */
static Hearing hear_rival(Audio *audio, Vec3 position, float camera_mps) {
    CraftTuning tuning = {.top_speed_mps = 100.0f};
    Racers racers = {0};
    racers.seats[0] = (Racer){.present = true,
                              .tuning = &tuning,
                              .revs = 1.0f,
                              .craft = {.model = CRAFT_HORNET,
                                        .position = position,
                                        .velocity = {.x = 50.0f},
                                        .speed_mps = 50.0f}};
    Director director = {.seat = 1,
                         .camera.rotation = quat_look(VEC3_RIGHT, VEC3_UP),
                         .velocity = {.x = camera_mps}};
    Engines *engines = engines_create(audio);
    engines_update(engines, &racers, &director, 1.0f, STEP_S);
    Hearing heard = audio_hear(audio, 0.2f);
    engines_destroy(engines);
    return heard;
}

TEST(a_rival_is_heard_from_its_side_and_drops_in_pitch_as_it_passes) {
    Error error;
    Audio *audio = stage_require(audio_open_loopback(&error), &error);
    Hearing beside = hear_rival(audio, (Vec3){.z = 8.0f}, 0.0f);
    assert_between(beside.right, 2.0 * beside.left, 1.0);
    Hearing coming = hear_rival(audio, (Vec3){.x = -60.0f}, 0.0f);
    Hearing going = hear_rival(audio, (Vec3){.x = 60.0f}, 0.0f);
    Hearing followed = hear_rival(audio, (Vec3){.x = 60.0f}, 50.0f);
    assert_near(coming.strongest_hz / beside.strongest_hz, 343.0 / (343.0 - 50.0), 0.03);
    assert_near(going.strongest_hz / beside.strongest_hz, 343.0 / (343.0 + 50.0), 0.03);
    assert_near(followed.strongest_hz / beside.strongest_hz, 1.0, 0.02);
    assert_between(going.right, 0.001, 0.3 * beside.right);
    audio_close(audio);
}
