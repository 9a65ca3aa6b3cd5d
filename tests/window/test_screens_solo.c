#include "tests/support/circuits.h"
#include "tests/support/raft_script.h"
#include "tests/support/real_server.h"
#include "tests/window/support/cabinet.h"

static const RoomState *room_of(const Cabinet *cabinet) {
    return &cabinet->app->visit.status.room;
}

static void turn(Cabinet *cabinet, const char *dial, PressKind direction, int times) {
    cabinet_focus(cabinet, dial);
    for (int i = 0; i < times; i++) {
        cabinet_press(cabinet, direction);
    }
}

static void set_up_a_lap_of_the_ring(Cabinet *cabinet) {
    const RoomState *room = room_of(cabinet);
    cabinet_wait_for_text(cabinet, " km");
    assert_true(cabinet_shows(cabinet, "Bot Drift"));
    cabinet_keep_picture(cabinet, "lobby");

    turn(cabinet, "Craft", PRESS_RIGHT, 1);
    cabinet_wait_until(cabinet, room->seats[0].seat.variant == 1);
    cabinet_choose(cabinet, "Course");
    cabinet_focus(cabinet, "ring");
    cabinet_keep_picture(cabinet, "courses");
    cabinet_press(cabinet, PRESS_ACCEPT);
    cabinet_wait_for_text(cabinet, "ring · ");
    turn(cabinet, "Laps", PRESS_LEFT, 1);
    cabinet_wait_until(cabinet, room->plan.laps == 1);
    turn(cabinet, "Bots", PRESS_RIGHT, 1);
    cabinet_wait_until(cabinet, room->plan.bots == 0);
}

static void race_to_the_results(Cabinet *cabinet) {
    const App *app = cabinet->app;
    cabinet_choose(cabinet, "Start");
    virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f);
    cabinet_wait_until(cabinet, app->theatre.live);
    assert_int_equal(app->theatre.frame.ghost_count, 0);
    cabinet_press(cabinet, PRESS_NET_GRAPH);
    assert_true(cabinet_shows(cabinet, "Round trip"));
    cabinet_keep_picture(cabinet, "net-graph");
    cabinet_press(cabinet, PRESS_NET_GRAPH);

    cabinet_wait_for_screen(cabinet, &results_screen);
    assert_true(cabinet_shows(cabinet, "Finished"));
    assert_that(cabinet->pad.rumbles > 0, "a lap along the wall gave no rumble");
    cabinet_wait_until(cabinet, app->visit.standings.receipt.state == RECEIPT_RANKED);
    cabinet_wait_for_text(cabinet, "Saved: your best is number 1");
    cabinet_wait_for_text(cabinet, "1 player");
    virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.0f);
    cabinet_wait_until(cabinet, app->layers[0].memory.age_s > 1.0f);
    cabinet_keep_picture(cabinet, "results");
}

static void watch_the_run(Cabinet *cabinet) {
    cabinet_choose(cabinet, "Watch replay");
    cabinet_wait_for_screen(cabinet, &replay_screen);
    cabinet_press(cabinet, PRESS_ACCEPT);
    assert_true(cabinet_shows(cabinet, "Play"));
    for (int i = 0; i < 40; i++) {
        if (cabinet_shows(cabinet, "Again")) {
            break;
        }
        cabinet_press(cabinet, PRESS_RIGHT);
    }
    assert_true(cabinet_shows(cabinet, "Again"));
    cabinet_press(cabinet, PRESS_LEFT);
    cabinet_press(cabinet, PRESS_UP);
    cabinet_press(cabinet, PRESS_CAMERA);
    assert_true(cabinet_shows(cabinet, "2×") && cabinet_shows(cabinet, "From outside"));
    assert_false(cabinet_shows(cabinet, "Again"));
    cabinet_keep_picture(cabinet, "replay");
    cabinet_press(cabinet, PRESS_ACCEPT);
    cabinet_wait_for_text(cabinet, "Again");
    cabinet_press(cabinet, PRESS_BACK);
}

static void race_own_best(Cabinet *cabinet) {
    const Theatre *theatre = &cabinet->app->theatre;
    cabinet_wait_until(cabinet, ghosts_find(&theatre->ghosts, GHOST_OWN_BEST, theatre->world));
    cabinet_choose(cabinet, "Play again");
    cabinet_wait_until(cabinet, theatre->live);
    assert_int_equal(theatre->frame.ghost_count, 1);
    assert_string_equal(theatre->frame.ghosts[0].name, "Your best");
    assert_near(theatre->frame.ghosts[0].scene->tick, fmax(theatre->scene.own_tick, 0.0), 1e-3);

    cabinet_press(cabinet, PRESS_MENU);
    cabinet_keep_picture(cabinet, "menu");
    cabinet_choose(cabinet, "Hide ghosts");
    assert_int_equal(theatre->frame.ghost_count, 0);
    cabinet_choose(cabinet, "Show ghosts");
    uint32_t game = room_of(cabinet)->game;
    cabinet_choose(cabinet, "Start again");
    cabinet_wait_until(cabinet, theatre->live && room_of(cabinet)->game > game);
    cabinet_press(cabinet, PRESS_MENU);
    cabinet_choose(cabinet, "Back to the lobby");
    cabinet_wait_for_text(cabinet, "Ghost: Your best");
    turn(cabinet, "Laps", PRESS_RIGHT, 1);
    cabinet_wait_until(cabinet, !cabinet_shows(cabinet, "Ghost: Your best"));
    turn(cabinet, "Laps", PRESS_LEFT, 1);
    cabinet_wait_for_text(cabinet, "Ghost: Your best");
}

static void browse_the_boards(Cabinet *cabinet) {
    cabinet_choose(cabinet, "Leaderboards");
    cabinet_wait_for_text(cabinet, "Best lap");
    cabinet_choose(cabinet, "All time");
    cabinet_wait_for_text(cabinet, "resets in");
    cabinet_keep_picture(cabinet, "boards");
    /* Back to all time, which holds the run even if the week has just ended. */
    cabinet_choose(cabinet, "This week");
    cabinet_choose(cabinet, "Today");
    cabinet_choose(cabinet, "Top ten");
    cabinet_wait_for_text(cabinet, "Mira");
    assert_false(cabinet_shows(cabinet, "Uploaded"));
    cabinet_choose(cabinet, "This server");
    cabinet_wait_for_text(cabinet, "Uploaded");
}

static void race_a_ghost_from_the_hub(Cabinet *cabinet) {
    const Theatre *theatre = &cabinet->app->theatre;
    cabinet_choose(cabinet, "Mira");
    cabinet_keep_picture(cabinet, "run");
    cabinet_choose(cabinet, "Race its ghost");
    cabinet_wait_for_text(cabinet, "Ghost: Mira");
    assert_false(cabinet_shows(cabinet, "Ghost: Your best")); /* it is the same run */
    cabinet_keep_picture(cabinet, "lobby-ghost");
    cabinet_choose(cabinet, "Start");
    cabinet_wait_until(cabinet, theatre->live);
    assert_int_equal(theatre->frame.ghost_count, 1);
    assert_string_equal(theatre->frame.ghosts[0].name, "Mira");
}

TEST(a_pad_alone_goes_from_the_lobby_to_a_race_its_replay_its_boards_and_its_ghost) {
    Path content = test_folder();
    circuit_write_ring(&content, "ring");
    RealServer hub = real_server_start(ARGS("--content", content.text));
    Cabinet *cabinet = cabinet_open(
        ARGS("--content", content.text, "--name", "Mira", "--laps", "2", "--hub", hub.url),
        DEVICE_GAMEPAD);
    set_up_a_lap_of_the_ring(cabinet);
    race_to_the_results(cabinet);
    watch_the_run(cabinet);
    race_own_best(cabinet);
    browse_the_boards(cabinet);
    race_a_ghost_from_the_hub(cabinet);
    cabinet_close(cabinet);
    real_server_free(&hub);
}

TEST(keys_change_the_mode_and_a_team_game_ends_on_its_own_results) {
    if (!test_full_length()) {
        skip();
    }
    Path content = test_folder();
    raft_write_short_script(&content, "short", 20);
    Cabinet *cabinet =
        cabinet_open(ARGS("--content", content.text, "--mode", "hover"), DEVICE_KEYBOARD);
    cabinet_wait_for_text(cabinet, " km");
    turn(cabinet, "Mode", PRESS_RIGHT, 1);
    cabinet_wait_for_text(cabinet, "blackwater · ");
    turn(cabinet, "Course", PRESS_RIGHT, 1);
    cabinet_wait_for_text(cabinet, "short · ");
    cabinet_keep_picture(cabinet, "lobby-raft");
    cabinet_choose(cabinet, "Start");
    cabinet_wait_for_screen(cabinet, &results_screen);
    assert_true(cabinet_shows(cabinet, "Defeat") && cabinet_shows(cabinet, "Fires out"));
    assert_true(cabinet_shows(cabinet, "0%"));
    cabinet_wait_for_text(cabinet, "Saved");
    cabinet_keep_picture(cabinet, "results-raft");
    cabinet_close(cabinet);
}
