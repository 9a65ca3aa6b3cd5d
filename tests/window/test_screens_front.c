/* A stranger's way through the program, from the front screen. */
#include "client/app/games.h"
#include "proto/host/clock.h"
#include "shared/core/random.h"
#include "tests/support/carpet_rig.h"
#include "tests/support/circuits.h"
#include "tests/support/raft_script.h"
#include "tests/support/xvfb.h"
#include "tests/window/support/cabinet.h"

static Path short_courses(void) {
    Path content = test_folder();
    circuit_write_ring(&content, "ring");
    raft_write_short_script(&content, "short", 20);
    carpet_paint(&content, "tree", 120, DOTS({14, 0, 20}));
    return content;
}

static void turn_until(Cabinet *cabinet, const char *dial, const int32_t *value, int wanted) {
    cabinet_focus(cabinet, dial);
    for (int turns = *value - wanted; turns > 0; turns--) {
        cabinet_press(cabinet, PRESS_LEFT);
    }
    cabinet_wait_until(cabinet, *value == wanted);
}

static void set_up(Cabinet *cabinet, const char *mode, const char *course) {
    const App *app = cabinet->app;
    const RoomPlan *plan = &app->visit.status.room.plan;
    cabinet_wait_for_text(cabinet, "Quick play: ");
    cabinet_choose(cabinet, mode);
    cabinet_wait_until(cabinet, app_screen(app) == &lobby_screen &&
                                    text_equal(visit_mode(&app->visit)->title, mode) &&
                                    theatre_is_set(&app->theatre, &app->visit));
    cabinet_choose(cabinet, "Course");
    cabinet_focus(cabinet, course);
    cabinet_wait_until(cabinet, text_equal(plan->course, course) &&
                                    theatre_is_set(&app->theatre, &app->visit));
    cabinet_keep_picture(cabinet, "preview");
    cabinet_press(cabinet, PRESS_ACCEPT);
    if (plan->laps > 1) {
        turn_until(cabinet, "Laps", &plan->laps, 1);
    }
    turn_until(cabinet, "Bots", &plan->bots, 0);
}

static void hold_throttle(Cabinet *cabinet, bool held) {
    if (cabinet->device == DEVICE_GAMEPAD) {
        virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, held ? 1.0f : 0.0f);
    } else {
        hands_key(SDL_SCANCODE_UP, held);
    }
}

static void finish(Cabinet *cabinet) {
    const App *app = cabinet->app;
    cabinet_wait_for_screen(cabinet, &results_screen);
    cabinet_wait_until(cabinet, app->layers[0].memory.age_s > 1.0f);
    assert_false(app->layers[0].memory.steered); /* by the throttle, if it is still held */
    hold_throttle(cabinet, false);
    cabinet_wait_for_text(cabinet, "Saved");
    cabinet_wait_for_text(cabinet, "1 player");
}

static void pause_for_a_while(Cabinet *cabinet) {
    enum { FRAMES = 4 };
    const App *app = cabinet->app;
    cabinet_press(cabinet, PRESS_MENU);
    cabinet_wait_for_text(cabinet, "Paused");
    cabinet_keep_picture(cabinet, "pause");
    for (int i = 0; i < FRAMES; i++) {
        cabinet_idle(cabinet, "the pause");
        assert_true(app->visit.status.room.paused);
    }
    cabinet_choose(cabinet, "Back to the game");
}

static void leave_alone(Cabinet *cabinet, float for_s) {
    cabinet->deserted = true;
    cabinet->app->usher.idle_s += for_s;
    cabinet_idle(cabinet, "being left alone");
}

static void watch_attract_mode(Cabinet *cabinet) {
    App *app = cabinet->app;
    leave_alone(cabinet, ATTRACT_AFTER_S);
    cabinet_wait_for_text(cabinet, "The record run of Mira");
    assert_true(cabinet_shows(cabinet, "1 player"));
    cabinet_keep_picture(cabinet, "attract");
    cabinet_press(cabinet, PRESS_ACCEPT);
    cabinet_wait_for_screen(cabinet, &play_screen);
    assert_string_equal(app->visit.status.room.plan.mode, "carpet");
}

/* A frame in which a Joy-Con is held so. */
static void lean(Cabinet *cabinet, Stick tilt) {
    App *app = cabinet->app;
    assert_that(clock_now().us < cabinet->deadline_us, "a lean did nothing");
    clock_sleep_until(app->now_us + US_PER_S / 10);
    app->usher.idle_s = 0.0f;
    app_begin_frame(app);
    app->hands.has_tilt[0] = true;
    app->hands.tilts[0] = tilt;
    renderer_begin_frame(app->renderer, window_size(app->window));
    app_show_screen(app);
    renderer_end_frame(app->renderer);
    assert_true(app_end_frame(app));
}

static void lean_into(Cabinet *cabinet, const char *button, const Screen *screen) {
    const App *app = cabinet->app;
    cabinet_focus(cabinet, button);
    cabinet_press(cabinet, PRESS_UP);
    lean(cabinet, (Stick){0});
    lean(cabinet, (Stick){0.0f, -1.0f});
    while (app->depth == 1) {
        lean(cabinet, (Stick){1.0f, 0.0f});
    }
    assert_ptr_equal(app_screen(app), screen);
}

TEST(keys_go_from_launch_to_a_board_and_the_run_then_attracts) {
    Path content = short_courses();
    Cabinet *cabinet =
        cabinet_open(ARGS("--content", content.text, "--name", "Mira"), DEVICE_KEYBOARD);
    cabinet_wait_for_text(cabinet, "Quick play: ");
    cabinet_keep_picture(cabinet, "front");
    set_up(cabinet, "Flying carpet", "test");
    cabinet_choose(cabinet, "Start");
    finish(cabinet);
    cabinet_choose(cabinet, "Main menu");
    lean_into(cabinet, "Replays", &replays_screen);
    cabinet_wait_for_text(cabinet, "Flying carpet on test");
    cabinet_keep_picture(cabinet, "replays");
    cabinet_choose(cabinet, "Mira");
    assert_true(cabinet_shows(cabinet, "Watch it"));
    cabinet_press(cabinet, PRESS_BACK);
    cabinet_press(cabinet, PRESS_BACK);
    watch_attract_mode(cabinet);
    cabinet_close(cabinet);
}

static void expect_players_forgotten_at_the_front(Cabinet *cabinet) {
    App *app = cabinet->app;
    Pads *pads = devices_pads(app->devices);
    pads->player_count = 2;
    app->locals.spellers[0] = (Speller){.letters = "MIRA"};
    leave_alone(cabinet, ATTRACT_AFTER_S);
    cabinet_wait_until(cabinet, !app->locals.spellers[0].letters[0]);
    assert_int_equal(pads->player_count, 1);
}

TEST(a_games_name_stands_in_for_its_suffix) {
    Error error;
    const Mode *hover = mode_find("hover", &error);
    assert_string_equal(game_phrase(hover, "easy-1").text, "Hover race on easy-1");
    assert_string_equal(game_phrase(hover, "easy-1@trial").text, "Time trial on easy-1");
    assert_string_equal(game_phrase_by_name("polo", "a@trial").text, "polo on a@trial");
    assert_string_equal(course_phrase("hover", "easy-1").text, "easy-1");
    assert_string_equal(course_phrase("hover", "easy-1@trial").text, "easy-1 (Time trial)");
}

TEST(a_kiosk_starts_a_race_with_one_press_has_no_way_out_and_clears_up_after_a_deserter) {
    Cabinet *cabinet = cabinet_open(ARGS("--kiosk"), DEVICE_GAMEPAD);
    App *app = cabinet->app;
    const RoomState *room = &app->visit.status.room;
    assert_false(cabinet_shows(cabinet, "Quit") || cabinet_shows(cabinet, "Settings"));
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    cabinet_press(cabinet, PRESS_ACCEPT);
    cabinet_wait_for_screen(cabinet, &play_screen);
    for (int seat = 1; seat < SEATS_MAX; seat++) {
        assert_int_equal(room->seats[seat].seat.occupant, SEAT_BOT);
    }
    pause_for_a_while(cabinet);
    cabinet_wait_until(cabinet, !room->paused);

    cabinet_press(cabinet, PRESS_MENU);
    assert_false(cabinet_shows(cabinet, "Quit") || cabinet_shows(cabinet, "Play with others"));
    leave_alone(cabinet, KIOSK_PATIENCE_S);
    cabinet_wait_for_screen(cabinet, &attract_screen);
    cabinet_wait_until(cabinet, app->visit.status.in_room && !visit_in_game(&app->visit));
    cabinet_keep_picture(cabinet, "attract-bots");
    for (int turn = 1; test_full_length() && turn <= mode_count(); turn++) {
        cabinet_wait_for_text(cabinet, mode_at(turn % mode_count())->title);
    }
    cabinet_press(cabinet, PRESS_BACK);
    assert_ptr_equal(app_screen(app), &front_screen);
    expect_players_forgotten_at_the_front(cabinet);
    cabinet_close(cabinet);
}

TEST(a_kiosk_shows_the_results_to_one_who_only_watched_the_end_and_then_attracts) {
    if (!test_full_length()) {
        skip();
    }
    Cabinet *cabinet =
        cabinet_open(ARGS("--kiosk", "--mode", "tube", "--time-limit", "10"), DEVICE_KEYBOARD);
    App *app = cabinet->app;
    cabinet_press(cabinet, PRESS_ACCEPT);
    cabinet_wait_for_screen(cabinet, &play_screen);
    leave_alone(cabinet, KIOSK_RESULTS_S);
    cabinet_wait_until(cabinet, app_screen(app) != &play_screen);
    cabinet_idle(cabinet, "the results");
    assert_ptr_equal(app_screen(app), &results_screen);
    app->layers[0].memory.age_s += KIOSK_RESULTS_S;
    cabinet_wait_for_screen(cabinet, &attract_screen);
    cabinet_close(cabinet);
}

static void expect_no_undoing_in_a_fade(Cabinet *cabinet) {
    App *app = cabinet->app;
    cabinet_focus(cabinet, "Replays");
    hands_tap(SDL_SCANCODE_RETURN);
    hands_tap(SDL_SCANCODE_BACKSPACE);
    cabinet_frame(cabinet);
    cabinet_frame(cabinet);
    assert_ptr_equal(app_screen(app), &replays_screen);
    cabinet_press(cabinet, PRESS_BACK);
    assert_ptr_equal(app_screen(app), &front_screen);
}

static void take_the_first_offer(Cabinet *cabinet) {
    const App *app = cabinet->app;
    if (app->depth > 1) {
        cabinet_press(cabinet, PRESS_MENU);
    } else if (app->ui.target_count > 0 && !cabinet_shows(cabinet, "Cancel") &&
               !cabinet_move_toward(cabinet, app->ui.targets[0], false)) {
        cabinet_press(cabinet, PRESS_ACCEPT);
    }
    cabinet_idle(cabinet, "a game");
}

TEST(mashing_buttons_always_leaves_a_way_back_to_a_game) {
    static const PressKind presses[] = {PRESS_UP,    PRESS_DOWN,   PRESS_DOWN,   PRESS_LEFT,
                                        PRESS_RIGHT, PRESS_ACCEPT, PRESS_ACCEPT, PRESS_BACK,
                                        PRESS_MENU,  PRESS_NEXT};
    Cabinet *cabinet = cabinet_open(ARGS("--name", "Mira"), DEVICE_KEYBOARD);
    const App *app = cabinet->app;
    cabinet_wait_for_text(cabinet, "Quick play: ");
    expect_no_undoing_in_a_fade(cabinet);
    cabinet_click(cabinet, "Hover race");
    cabinet_wait_for_screen(cabinet, &lobby_screen);
    cabinet_click(cabinet, "Main menu");
    cabinet_wait_for_screen(cabinet, &front_screen);
    cabinet->cannot_quit = true;
    Random random = random_seeded(7, 0);
    for (int i = 0; i < test_length(30, 1000); i++) {
        PressKind press = presses[random_below(&random, COUNT_OF(presses))];
        /* A choice there could broadcast to the network. */
        if (press != PRESS_ACCEPT || app_screen(app) != &servers_screen) {
            cabinet_press(cabinet, press);
        }
    }
    for (int i = 0; i < 2 * LAYERS_MAX && app->depth > 1; i++) {
        cabinet_press(cabinet, PRESS_MENU);
    }
    assert_int_equal(app->depth, 1);
    while (app_screen(app) != &play_screen) {
        take_the_first_offer(cabinet);
    }
    cabinet_close(cabinet);
}

static int count_presses(Lean *lean, Stick tilt, float for_s, PressKind kind) {
    int count = 0;
    for (int tick = 0; tick < (int)(for_s * TICK_HZ); tick++) {
        PressKind press = lean_update(lean, tilt, TICK_S);
        assert_true(press == kind || press == PRESS_NONE);
        count += press == kind;
    }
    return count;
}

TEST(a_lean_repeats_its_moves_accepts_once_and_does_nothing_until_it_has_been_level) {
    Lean lean = {0};
    assert_int_equal(count_presses(&lean, (Stick){0.0f, -1.0f}, 3.0f, PRESS_DOWN), 0);
    count_presses(&lean, (Stick){0}, 0.1f, PRESS_NONE);
    assert_int_equal(count_presses(&lean, (Stick){0.0f, -1.0f}, 1.3f, PRESS_DOWN), 3);
    assert_int_equal(count_presses(&lean, (Stick){1.0f, 0.0f}, 0.9f, PRESS_ACCEPT), 0);
    assert_int_equal(count_presses(&lean, (Stick){1.0f, 0.0f}, 5.0f, PRESS_ACCEPT), 1);
    count_presses(&lean, (Stick){0}, 0.1f, PRESS_NONE);
    assert_int_equal(count_presses(&lean, (Stick){-1.0f, 0.0f}, 5.0f, PRESS_BACK), 1);
}

static void walk(const char *mode, const char *course, Device device) {
    Path content = short_courses();
    Cabinet *cabinet = cabinet_open_on_display(ARGS("--content", content.text), device);
    assert_string_equal(SDL_GetCurrentVideoDriver(), "x11");
    set_up(cabinet, mode, course);
    cabinet_choose(cabinet, "Start");
    cabinet_wait_for_screen(cabinet, &play_screen);
    hold_throttle(cabinet, true);
    finish(cabinet);
    cabinet_choose(cabinet, "Main menu");
    cabinet_wait_for_screen(cabinet, &front_screen);
    cabinet_close(cabinet);
}

TEST(under_xvfb_every_mode_is_played_from_launch_to_its_board) {
    if (!test_full_length()) {
        skip();
    }
    char display[NAME_SIZE];
    Program *xvfb = xvfb_start(display);
    setenv("DISPLAY", display, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    setenv("ALSOFT_DRIVERS", "null", true);
    walk("Hover race", "ring", DEVICE_KEYBOARD);
    walk("Flying carpet", "test", DEVICE_KEYBOARD);
    walk("The Raft", "short", DEVICE_KEYBOARD);
    walk("Tube slide", "lagoon", DEVICE_KEYBOARD);
    walk("Hover race", "ring", DEVICE_GAMEPAD);
    program_stop(xvfb);
}
