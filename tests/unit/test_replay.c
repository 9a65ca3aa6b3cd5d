#include "proto/replay/format.h"
#include "shared/content/library.h"
#include "tests/support/circuits.h"
#include "tests/support/recording.h"

static Buffer small_race(int seats) {
    Path content = test_folder();
    Error error;
    circuit_write_small(&content, "small");
    Library *library = library_open(content.text, &error);
    World *world = library_load(library, mode_find("hover", &error), "small", &error);
    Buffer file = recording_of(world, "small", seats, GAME_TICKS_MAX);
    world_release(world);
    library_release(library);
    return file;
}

static bool verifies(const Buffer *file, Error *error) {
    Replay replay;
    return replay_parse(buffer_bytes(file), &replay, error) && replay_verify(&replay, error);
}

static Replay parsed(const Buffer *file) {
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(file), &replay, &error), "%s", error.text);
    return replay;
}

TEST(a_recorded_race_verifies_and_is_compact) {
    Buffer file = small_race(8);
    Replay replay = parsed(&file);
    assert_true(verifies(&file, &(Error){0}));
    assert_true(replay.complete && replay.results.seats[0].finished);
    assert_string_equal(replay.roster.seats[0].name, "Ada");
    assert_between((double)replay.blocks.size / replay.ticks, 0.1, 3);
    buffer_free(&file);
}

TEST(an_altered_input_is_rejected_wherever_it_is) {
    Buffer file = small_race(1);
    Replay replay = parsed(&file);
    size_t start = (size_t)(replay.blocks.data - file.data);
    for (size_t i = 0; i < replay.blocks.size; i += test_length(23, 1)) {
        file.data[start + i] ^= (uint8_t)(1 << i % 8);
        assert_that(!verifies(&file, &(Error){0}), "byte %zu was changed unnoticed", i);
        file.data[start + i] ^= (uint8_t)(1 << i % 8);
    }
    buffer_free(&file);
}

TEST(an_altered_time_is_rejected_by_name) {
    Buffer file = small_race(1);
    Replay replay = parsed(&file);
    Buffer forged = {0};
    Error error;
    buffer_append(&forged, file.data,
                  (size_t)(replay.blocks.data - file.data) + replay.blocks.size);
    Wire wire = wire_appender(&forged);
    replay.results.seats[0].time_ms--;
    replay_wire_ending(&wire, &replay);
    replay_wire_roster(&wire, &replay.roster);
    assert_false(verifies(&forged, &error));
    assert_contains(error.text, "seat 0 claims a time of");
    buffer_free(&file);
    buffer_free(&forged);
}

TEST(a_file_that_is_cut_short_foreign_or_newer_says_so) {
    Buffer file = small_race(1);
    Replay replay;
    Error error;
    for (size_t size = 0; size < file.size; size++) {
        assert_false(replay_parse((Bytes){file.data, size}, &replay, &error));
        assert_contains(error.text, size < 8 ? "not a Slipwake replay" : "cut short");
    }
    file.data[16]++;
    assert_false(verifies(&file, &error));
    assert_contains(error.text, "needs hover physics version 2");
    file.data[8]++;
    assert_false(verifies(&file, &error));
    assert_contains(error.text, "of version 2");
    buffer_free(&file);
}

TEST(a_roster_can_change_without_touching_the_game) {
    Buffer file = small_race(1);
    Replay replay = parsed(&file);
    Buffer renamed = replay_with_roster(&replay, &(Roster){.seats = {{.name = "Someone else"}}});
    assert_true(verifies(&renamed, &(Error){0}));
    assert_true(bytes_equal(parsed(&renamed).game_bytes, replay.game_bytes));
    buffer_free(&file);
    buffer_free(&renamed);
}

TEST(seeking_either_way_gives_the_same_game_as_playing) {
    Error error;
    Library *library = library_open(NULL, &error);
    World *world = library_load(library, mode_at(0), "easy-1", &error);
    Buffer file = recording_of(world, "easy-1", 3, 2000);
    Replay replay = parsed(&file);
    Playback *playback = playback_open(&replay, world, &error);
    uint64_t hashes[2001] = {game_hash(playback_game(playback))};
    for (int tick = 1; tick <= 2000; tick++) {
        assert_int_equal(playback_step(playback, &error),
                         tick < 2000 ? PLAYBACK_RUNNING : PLAYBACK_ENDED);
        hashes[tick] = game_hash(playback_game(playback));
    }
    const uint32_t ticks[] = {1999, 0, 901, 900, 1850, 7, 2000};
    for (int i = 0; i < COUNT_OF(ticks); i++) {
        assert_int_not_equal(playback_seek(playback, ticks[i], &error), PLAYBACK_FAILED);
        assert_int_equal(game_hash(playback_game(playback)), hashes[ticks[i]]);
    }
    playback_close(playback);
    buffer_free(&file);
    world_release(world);
    library_release(library);
}
