/* Replays recorded by this build must verify under every other. `make determinism` builds those. */
#include "proto/host/files.h"
#include "shared/content/library.h"
#include "tests/support/program.h"
#include "tests/support/raft_script.h"
#include "tests/support/recording.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const builds[] = {"gcc-O0", "gcc-O3", "clang-O0", "clang-O3", "aarch64"};

static void expect_agreement(World *world, const char *course, uint32_t ticks_max) {
    Buffer file = recording_of(world, course, world->mode->seats_max, ticks_max);
    Path folder = test_folder();
    Path path = path_in(&folder, "game" REPLAY_ENDING);
    Replay replay;
    Error error;
    assert_true(replay_parse(buffer_bytes(&file), &replay, &error));
    assert_true(files_write(path.text, buffer_bytes(&file), FILE_ORDINARY, &error));
    char hash[NAME_SIZE];
    text_format(hash, sizeof hash, "%016" PRIx64 "\n", replay.state_hash);
    for (int i = 0; i < COUNT_OF(builds); i++) {
        char verifier[PATH_SIZE];
        text_format(verifier, sizeof verifier, "%s/determinism/%s/verify", getenv("SLIPWAKE_BUILD"),
                    builds[i]);
        Program *program = text_equal(builds[i], "aarch64")
                               ? program_run(ARGS("qemu-aarch64", verifier, path.text), NULL, 0)
                               : program_run(ARGS(verifier, path.text), NULL, 0);
        assert_string_equal(program_output(program), hash);
        program_free(program);
    }
    test_figure("%s on %s, %u ticks: %.16s from all %d builds", world->mode->name, course,
                replay.ticks, hash, COUNT_OF(builds));
    buffer_free(&file);
    world_release(world);
}

static void expect_course_agrees(const Mode *mode, const char *course) {
    Error error;
    Library *library = library_open(NULL, &error);
    World *world = library_load(library, mode, course, &error);
    assert_that(world, "%s", error.text);
    expect_agreement(world, course, test_length(45 * TICK_HZ, GAME_TICKS_MAX));
    library_release(library);
}

TEST(every_mode_gives_one_hash_everywhere) {
    for (int i = 0; i < mode_count(); i++) {
        expect_course_agrees(mode_at(i), mode_at(i)->default_course);
    }
}

TEST(so_do_a_hard_track_and_a_swarm_with_the_boss) {
    expect_course_agrees(mode_find("hover", &(Error){0}), "hard-10");
    expect_agreement(raft_short_world(200), "short", GAME_TICKS_MAX);
}
