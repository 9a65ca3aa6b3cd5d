#include "tests/support/real_server.h"
#include "tests/window/support/cabinet.h"

static void type_and_finish(Cabinet *cabinet, const char *text) {
    cabinet_wait_for_screen(cabinet, &prompt_screen);
    hands_type(text);
    cabinet_frame(cabinet);
    cabinet_keep_picture(cabinet, "prompt");
    cabinet_press(cabinet, PRESS_ACCEPT);
}

static void give_the_password(Cabinet *cabinet) {
    cabinet_wait_for_text(cabinet, "Password needed");
    cabinet_keep_picture(cabinet, "refusal");
    cabinet_choose(cabinet, "Enter the password");
    cabinet_click(cabinet, "s");
    cabinet_click(cabinet, "x");
    cabinet_press(cabinet, PRESS_BACK);
    assert_true(cabinet_shows(cabinet, "*") && !cabinet_shows(cabinet, "**"));
    type_and_finish(cabinet, "ésame");
}

static void lock_and_remove(Cabinet *cabinet, const RealServer *server) {
    const char *const *guest_arguments =
        ARGS("slipwake", "--headless", "--connect", server->address, "--password", "sésame",
             "--room", "den", "--name", "<b>سارة</b>");
    Program *guest = program_start(guest_arguments, NULL);
    cabinet_wait_for_text(cabinet, "سارة");
    cabinet_focus(cabinet, "Room");
    cabinet_press(cabinet, PRESS_RIGHT);
    cabinet_wait_until(cabinet, cabinet->app->visit.status.room.locked);
    cabinet_keep_picture(cabinet, "lobby-online");
    Program *latecomer = program_run(guest_arguments, NULL, EXIT_FAILED);
    assert_contains(program_errors(latecomer), "is locked");
    program_free(latecomer);

    cabinet_click(cabinet, "<b>سارة</b>");
    cabinet_keep_picture(cabinet, "removal");
    cabinet_click(cabinet, "Remove them");
    program_expect_status(guest, EXIT_FAILED);
    assert_contains(program_errors(guest), "removed you");
    program_free(guest);
}

static void spectate(Cabinet *cabinet, const RealServer *server) {
    const Theatre *theatre = &cabinet->app->theatre;
    Program *racer = program_start(
        ARGS("slipwake", "--headless", "--autopilot", "--connect", server->address, "--password",
             "sésame", "--room", "grand prix", "--name", "Ada", "--laps", "20", "--bots", "2"),
        NULL);
    program_wait_for_text(racer, "Playing game");
    cabinet_click(cabinet, "Menu");
    cabinet_choose(cabinet, "Leave this room");
    cabinet_wait_for_text(cabinet, "grand prix");
    cabinet_wait_until(cabinet, !cabinet_shows(cabinet, "den"));
    cabinet_keep_picture(cabinet, "rooms");
    cabinet_click(cabinet, "Watch");
    cabinet_wait_until(cabinet, theatre->live);
    assert_false(theatre->frame.local);
    assert_true(cabinet_shows(cabinet, "The action"));
    cabinet_press(cabinet, PRESS_NEXT);
    assert_true(cabinet_shows(cabinet, "Ada"));
    assert_int_equal(view_followed(theatre->view), 0);
    cabinet_press(cabinet, PRESS_NEXT);
    assert_int_equal(view_followed(theatre->view), 1);
    program_stop(racer);
}

TEST(keys_and_mouse_give_a_password_run_a_room_and_watch_another) {
    RealServer server = real_server_start(ARGS("--set", "password=sésame"));
    Cabinet *cabinet = cabinet_open(
        ARGS("--connect", server.address, "--room", "den", "--players", "3", "--name", "Mira"),
        DEVICE_KEYBOARD);
    give_the_password(cabinet);
    cabinet_wait_for_text(cabinet, "Waiting for 2 more players");
    lock_and_remove(cabinet, &server);
    spectate(cabinet, &server);
    cabinet_close(cabinet);
    real_server_free(&server);
}

TEST(a_notice_a_lost_link_and_a_kick_are_each_shown) {
    RealServer server = real_server_start(NULL);
    Cabinet *cabinet = cabinet_open(ARGS("--connect", server.address), DEVICE_KEYBOARD);
    const Visit *visit = &cabinet->app->visit;
    cabinet_wait_for_text(cabinet, " km");
    cabinet_press(cabinet, PRESS_MENU);
    cabinet_choose(cabinet, "Change your name");
    type_and_finish(cabinet, " ");
    assert_true(cabinet_shows(cabinet, "A name is 1 to"));
    cabinet_press(cabinet, PRESS_BACK);
    type_and_finish(cabinet, "Zoë");
    cabinet_wait_until(cabinet, text_equal(visit->status.room.seats[0].name, "Zoë"));
    Player reopened;
    assert_true(player_open(&reopened, &cabinet->options, &(Error){0}));
    assert_string_equal(reopened.name, "Zoë");

    real_server_wait_for(&server, ARGS("players"), "keyboard");
    real_server_tell(&server, ARGS("say", "Closing at ten"));
    cabinet_wait_for_text(cabinet, "Closing at ten");
    program_signal(server.program, SIGSTOP);
    cabinet_wait_for_text(cabinet, "Reconnecting");
    cabinet_keep_picture(cabinet, "reconnecting");
    program_signal(server.program, SIGCONT);
    cabinet_wait_until(cabinet, visit->status.state == LINK_ONLINE);

    real_server_tell(&server, ARGS("kick", "Zoë"));
    cabinet_wait_for_text(cabinet, "You were removed");
    cabinet_choose(cabinet, "Play somewhere else");
    assert_true(cabinet_shows(cabinet, "to look for servers")); /* it has not looked unasked */
    cabinet_keep_picture(cabinet, "servers");
    cabinet_choose(cabinet, "Join by address");
    cabinet_press(cabinet, PRESS_ACCEPT);
    cabinet_wait_for_screen(cabinet, &rooms_screen);
    cabinet_choose(cabinet, "Make a room");
    type_and_finish(cabinet, "attic");
    cabinet_wait_for_text(cabinet, "Room attic on");
    cabinet_close(cabinet);
    real_server_free(&server);
}
