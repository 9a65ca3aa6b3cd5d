/* A session outlives its server. */
#include "proto/host/files.h"
#include "server/venue/journal.h"
#include "tests/support/lab_venue.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static LabVenue *voyage_at(uint32_t tick) {
    LabVenue *place = lab_venue_create("short", 2);
    lab_venue_start(place, lab_booking(2));
    LAB_UNTIL(place->lab, 20, lab_game_tick(place->lab) == tick);
    return place;
}

static void expect_one_of_each(LabVenue *place, const char *outcome, int restores) {
    LAB_UNTIL(place->lab, 40, place->lab->replay_count > 0);
    const cJSON *rows = lab_venue_ledger(place, NULL, NULL);
    assert_int_equal(cJSON_GetArraySize(rows), 1);
    assert_string_equal(json_text(cJSON_GetArrayItem(rows, 0), "outcome"), outcome);
    assert_int_equal(json_number(cJSON_GetArrayItem(rows, 0), "restores"), restores);
    assert_int_equal(place->lab->replay_count, 1);
    assert_string_equal(lab_replay(place->lab, 0).roster.seats[1].name, "Bob");
    assert_string_equal(lab_venue_journal(place).text, "");
    lab_venue_destroy(place);
}

TEST(a_crash_restores_the_session_paused_and_it_goes_on_when_the_stations_are_back) {
    LabVenue *place = voyage_at(590);
    Lab *lab = place->lab;
    lab_venue_crash(place, NULL);
    assert_int_equal(lab_game_tick(lab), 540);
    assert_string_equal(json_text(lab_venue_arena(place), "stage"), "restored");
    LAB_UNTIL(lab, 6, lab_status(&lab->clients[RED])->station.resuming_ms > 2000);
    assert_int_equal(lab_game_tick(lab), 540);
    LAB_UNTIL(lab, 4, lab_game_tick(lab) > 540);
    lab_run(lab, 2);
    assert_between(lab_player(lab, &lab->clients[GREEN]).inputs_on_time, 100, 130);
    lab_venue_crash(place, NULL);
    expect_one_of_each(place, "lost", 2);
}

TEST(it_waits_for_a_station_that_is_missing_and_for_staff_who_had_paused_it) {
    LabVenue *place = voyage_at(400);
    lab_kill(&place->lab->clients[GREEN]);
    lab_venue_crash(place, NULL);
    lab_run(place->lab, 20);
    assert_int_equal(lab_game_tick(place->lab), 360);
    assert_true(server_pause_room(place->lab->server, "main", true, &place->error));
    lab_run(place->lab, 1);
    lab_venue_crash(place, NULL);
    lab_venue_switch_on(place, GREEN);
    lab_run(place->lab, 20);
    assert_string_equal(json_text(lab_venue_arena(place), "stage"), "paused");
    assert_true(server_pause_room(place->lab->server, "main", false, &place->error));
    expect_one_of_each(place, "lost", 2);
}

static void tear_journal(LabVenue *place) {
    Buffer file = {0};
    Path path = lab_venue_journal(place);
    assert_true(source_read(path.text, MIB, &file, &place->error));
    buffer_truncate(&file, file.size - 30);
    buffer_extend(&file, 4096);
    assert_true(files_write(path.text, buffer_bytes(&file), FILE_PRIVATE, &place->error));
    buffer_free(&file);
}

TEST(a_journal_with_a_torn_end_loses_only_its_last_second) {
    LabVenue *place = voyage_at(590);
    lab_venue_crash(place, tear_journal);
    assert_int_equal(lab_game_tick(place->lab), 480);
    LAB_UNTIL(place->lab, 20, lab_game_tick(place->lab) == 700);
    lab_venue_crash(place, NULL);
    assert_int_equal(lab_game_tick(place->lab), 660);
    expect_one_of_each(place, "lost", 2);
}

TEST(a_journal_cut_anywhere_reads_as_far_as_it_is_whole) {
    SessionRecord record = {"id", "main"};
    Buffer bytes = {0};
    Path folder = test_folder();
    Path path = test_write(&folder, "j", "");
    journal_encode(&bytes, true, &record, bytes_of_text("one"));
    size_t first = bytes.size;
    journal_encode(&bytes, false, &record, bytes_of_text("two"));
    for (size_t size = 10; size <= bytes.size; size++) {
        Journal journal;
        FILE *file = fopen(path.text, "w");
        assert_non_null(file);
        fwrite(bytes.data, 1, size, file);
        fclose(file);
        assert_true(journal_read(path.text, &journal, &(Error){0}));
        assert_string_equal(buffer_text(&journal.replay), size == bytes.size ? "onetwo"
                                                          : size >= first    ? "one"
                                                                             : "");
        buffer_free(&journal.replay);
    }
    buffer_free(&bytes);
}

TEST(a_crash_at_any_step_of_the_ending_gives_the_same_result_and_one_row) {
    for (int ticks_after = 1; ticks_after <= 4; ticks_after++) {
        LabVenue *place = voyage_at(300);
        Lab *lab = place->lab;
        assert_true(server_end_game(lab->server, "main", &place->error));
        lab_run(lab, (ticks_after + 0.5) / TICK_HZ);
        Buffer first = lab->replays[0];
        lab->replays[0] = (Buffer){0};
        lab->replay_count = 0;
        lab_venue_crash(place, NULL);
        const cJSON *rows = lab_venue_ledger(place, NULL, NULL);
        assert_int_equal(cJSON_GetArraySize(rows), 1);
        assert_null(lab_game(lab));
        /* The boards take the same bytes only once. */
        assert_true(first.size > 0 && lab->replay_count <= 1);
        assert_true(lab->replay_count == 0 ||
                    bytes_equal(buffer_bytes(&first), buffer_bytes(&lab->replays[0])));
        buffer_free(&first);
        lab_venue_destroy(place);
    }
}

static void block_journal(LabVenue *place) {
    Path journal = lab_venue_journal(place);
    assert_int_equal(rename(journal.text, path_in(&place->data, "aside").text), 0);
    assert_int_equal(mkdir(journal.text, S_IRWXU), 0);
}

static void unblock_journal(LabVenue *place) {
    Path journal = lab_venue_journal(place);
    assert_int_equal(rmdir(journal.text), 0);
    assert_int_equal(rename(path_in(&place->data, "aside").text, journal.text), 0);
}

TEST(a_result_waits_for_its_journal_so_that_a_crash_cannot_give_a_second) {
    LabVenue *place = voyage_at(300);
    Lab *lab = place->lab;
    block_journal(place);
    assert_true(server_end_game(lab->server, "main", &place->error));
    lab_run(lab, 5);
    assert_int_equal(lab->replay_count, 0);
    assert_int_equal(lab_status(&lab->clients[GREEN])->receipts[1].state, RECEIPT_DELAYED);
    lab_venue_crash(place, unblock_journal);
    expect_one_of_each(place, "lost", 1);
}

TEST(a_session_whose_journal_was_removed_still_ends_in_a_result) {
    LabVenue *place = voyage_at(300);
    assert_int_equal(unlink(lab_venue_journal(place).text), 0);
    expect_one_of_each(place, "lost", 0);
}

static void wait_overnight(LabVenue *place) {
    place->lab->calendar_shift_ms = MS_PER_DAY;
    lab_tick(place->lab);
}

TEST(a_session_from_long_ago_is_entered_as_interrupted) {
    LabVenue *place = voyage_at(590);
    lab_venue_crash(place, wait_overnight);
    assert_string_equal(json_text(lab_venue_arena(place), "stage"), "free");
    expect_one_of_each(place, "interrupted", 0);
}
