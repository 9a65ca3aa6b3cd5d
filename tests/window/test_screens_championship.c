#include "tests/support/circuits.h"
#include "tests/window/support/cabinet.h"

static void record(const Path *profile, const char *prefix, int round, int place, int32_t time_ms) {
    Error error;
    RoundResult result = {"hover", .place = place, .time_ms = time_ms};
    text_format(result.course, sizeof result.course, "%s%d", prefix, round);
    assert_that(progress_record(profile->text, &result, &error), "%s", error.text);
}

static SeriesStanding standing_in(const Path *profile, int series) {
    Error error;
    Progress progress;
    const Mode *mode = mode_find("hover", &error);
    assert_that(progress_read(&progress, profile->text, &error), "%s", error.text);
    return series_standing(&progress, mode, &guide_of_mode(mode)->series[series]);
}

TEST(a_round_opens_the_next_only_from_a_qualifying_place_and_the_best_result_stays) {
    Path profile = test_folder();
    assert_int_equal(standing_in(&profile, 2).cleared, 0);
    record(&profile, "hard-", 1, 4, 90000);
    assert_int_equal(standing_in(&profile, 2).cleared, 0);
    record(&profile, "hard-", 1, 3, 95000);
    record(&profile, "hard-", 1, 8, 99000);
    SeriesStanding hard = standing_in(&profile, 2);
    assert_int_equal(hard.cleared, 1);
    assert_int_equal(hard.points, 6);
    assert_int_equal(hard.rounds[0].time_ms, 90000);
    for (int round = 1; round <= SERIES_ROUNDS; round++) {
        record(&profile, "easy-", round, 8, 99000);
        record(&profile, "normal-", round, round % 2 + 1, 99000);
    }
    assert_int_equal(standing_in(&profile, 0).cleared, SERIES_ROUNDS);
    assert_int_equal(standing_in(&profile, 0).trophy, MEDAL_NONE);
    assert_int_equal(standing_in(&profile, 1).trophy, MEDAL_GOLD);
}

TEST(progress_that_cannot_be_read_is_named_and_never_overwritten) {
    const char *const texts[] = {"{\"version\": 2, \"rounds\": []}", "{\"rounds\": [", "",
                                 "{\"rounds\": [{\"place\": 0}]}"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Path profile = test_folder();
        Path file = test_write(&profile, PROGRESS_FILE, texts[i]);
        Error error;
        assert_false(
            progress_record(profile.text, &(RoundResult){"hover", "easy-1", 1, 1}, &error));
        assert_contains(error.text, PROGRESS_FILE);
        Buffer text = {0};
        source_read_text(file.text, &text, &error);
        assert_string_equal(buffer_text(&text), texts[i]);
        buffer_free(&text);
    }
}

TEST(a_medal_is_won_by_its_own_time_or_better) {
    MedalTimes medals = {{100, 110, 125}};
    assert_int_equal(medal_for_time(&medals, 100), MEDAL_GOLD);
    assert_int_equal(medal_for_time(&medals, 101), MEDAL_SILVER);
    assert_int_equal(medal_for_time(&medals, 125), MEDAL_BRONZE);
    assert_int_equal(medal_for_time(&medals, 126), MEDAL_NONE);
    assert_int_equal(medal_for_time(&medals, 0), MEDAL_NONE);
}

static void race_by_throttle(Cabinet *cabinet) {
    virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f);
    cabinet_wait_for_screen(cabinet, &results_screen);
    virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.0f);
    cabinet_wait_until(cabinet, cabinet->app->layers[0].memory.age_s > 1.0f);
}

static void see_the_ending(Cabinet *cabinet) {
    cabinet_wait_for_text(cabinet, "Your season");
    cabinet_wait_for_text(cabinet, "Round 10");
    assert_true(cabinet_shows(cabinet, "cup of the Easy championship"));
    cabinet_keep_picture(cabinet, "ending");
    cabinet_choose(cabinet, "Continue");
    cabinet_wait_for_text(cabinet, "10 of 10 rounds");
}

TEST(a_pad_takes_up_a_saved_championship_and_reaches_its_ending) {
    Path content = test_folder();
    circuit_write_ring(&content, "easy-10");
    Cabinet *cabinet = cabinet_open(ARGS("--content", content.text), DEVICE_GAMEPAD);
    for (int round = 1; round < SERIES_ROUNDS; round++) {
        record(&cabinet->profile, "easy-", round, round % 4 + 1, 88000 + 731 * round);
    }
    cabinet_choose(cabinet, "Championship");
    cabinet_wait_for_text(cabinet, "9 of 10 rounds");
    assert_true(cabinet_shows(cabinet, "Easy"));
    for (int i = 0; i < SERIES_ROUNDS; i++) {
        cabinet_frame(cabinet);
    }
    cabinet_keep_picture(cabinet, "championship");
    if (test_full_length()) {
        cabinet_press(cabinet, PRESS_ACCEPT);
        race_by_throttle(cabinet);
        assert_true(cabinet_shows(cabinet, "Easy round 10 of 10"));
        cabinet_keep_picture(cabinet, "championship-results");
        assert_int_equal(standing_in(&cabinet->profile, 0).cleared, SERIES_ROUNDS);
        cabinet_choose(cabinet, "Continue");
    } else {
        record(&cabinet->profile, "easy-", SERIES_ROUNDS, 1, 190000);
        cabinet_choose(cabinet, "Back");
        cabinet_choose(cabinet, "Championship");
        cabinet_choose(cabinet, "See the trophy");
    }
    see_the_ending(cabinet);

    cabinet_focus(cabinet, "Difficulty");
    cabinet_press(cabinet, PRESS_RIGHT);
    cabinet_wait_for_text(cabinet, "Locked");
    cabinet_keep_picture(cabinet, "championship-locked");
    cabinet_choose(cabinet, "Round 1");
    cabinet_wait_for_screen(cabinet, &play_screen);
    assert_string_equal(cabinet->app->visit.status.room.plan.course, "normal-1");
    assert_non_null(cabinet->app->championship.series);
    cabinet_close(cabinet);
}

TEST(the_lobby_changes_the_game_and_keeps_it_from_course_to_course) {
    Cabinet *cabinet = cabinet_open(ARGS("--mode", "hover", "--course", "easy-1"), DEVICE_KEYBOARD);
    const RoomPlan *plan = &cabinet->app->visit.status.room.plan;
    cabinet_wait_for_text(cabinet, " km");
    cabinet_focus(cabinet, "Game");
    cabinet_press(cabinet, PRESS_RIGHT);
    cabinet_wait_until(cabinet, text_equal(plan->course, "easy-1@trial") && plan->bots == 0);
    cabinet_wait_for_text(cabinet, "Bronze");
    cabinet_keep_picture(cabinet, "lobby-trial");
    cabinet_focus(cabinet, "Course");
    cabinet_press(cabinet, PRESS_RIGHT);
    cabinet_wait_until(cabinet, text_equal(plan->course, "easy-2@trial"));
    cabinet_focus(cabinet, "Game");
    cabinet_press(cabinet, PRESS_RIGHT);
    cabinet_wait_until(cabinet, text_equal(plan->course, "easy-2@arcade") && plan->bots == 7);
    cabinet_close(cabinet);
}
