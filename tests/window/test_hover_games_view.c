#include "client/views/hover/trial.h"
#include "tests/support/test.h"
#include "tests/window/support/stage.h"

/* Plays on, with a trial of the test's own following seat 0, until it has taken a split. */
static void run_to_split(Show *show, Trial *trial, Racers *racers, int sectors) {
    const HoverWorld *world = show->game->world->data;
    while (trial->sectors < sectors && !game_over(show->game)) {
        show_skip(show, 0.1f);
        racers_update(racers, world, &show->frame);
        trial_update(trial, racers, world, &show->frame, 0, show->scene.own_tick);
    }
}

TEST(a_split_is_against_the_next_medal_until_there_is_a_ghost) {
    Stage stage = stage_open((PixelSize){160, 90}, QUALITY_LOW);
    Show *show = show_open(&stage, "hover", "easy-1@trial", 1, 1);
    Trial trial = trial_create(show->game->world);
    Racers racers = {0};
    MedalTimes medals;
    assert_true(view_medals(show->view, show->frame.laps, &medals));

    run_to_split(show, &trial, &racers, 1);
    assert_string_equal(trial.against, "Bronze");
    assert_near(trial.gap_ms, -0.25 * game_results(show->game).seats[0].splits_ms[0], 200);
    assert_true(racers.pacer.present);

    SeatResult silver = {.finished = true,
                         .time_ms = medals.times_ms[MEDAL_SILVER],
                         .split_count = show->frame.laps * TRACK_SECTORS,
                         .splits_ms = {10000, 20000}};
    show->frame.ghosts[show->frame.ghost_count++] = (Ghost){&show->scene, 0, "Your best", &silver};
    run_to_split(show, &trial, &racers, 2);
    assert_string_equal(trial.against, "Your best");
    assert_near(trial.gap_ms, game_results(show->game).seats[0].splits_ms[1] - 20000, 5);
    assert_string_equal(racers.pacer.name, "Gold");
    trial_destroy(&trial);
    show_close(show);
    stage_close(&stage);
}

TEST(the_arcade_game_shows_its_obstacles_and_has_no_medals) {
    Stage stage = stage_open((PixelSize){160, 90}, QUALITY_LOW);
    const char *const courses[] = {"easy-1", "easy-1@arcade"};
    RenderStats drawn[COUNT_OF(courses)];
    for (int i = 0; i < COUNT_OF(courses); i++) {
        Show *show = show_open(&stage, "hover", courses[i], 1, 1);
        show_frame(show, TICK_S);
        drawn[i] = renderer_stats(stage.renderer);
        assert_false(view_medals(show->view, 1, &(MedalTimes){0}));
        show_close(show);
    }
    assert_between(drawn[1].instances - drawn[0].instances, 5, INFINITY);
    assert_int_equal(drawn[1].dropped, 0);
    stage_close(&stage);
}
