/* The settings, as a player changes them. */
#include "tests/window/support/cabinet.h"

static void tap_key(Cabinet *cabinet, SDL_Scancode key) {
    hands_tap(key);
    cabinet_frame(cabinet);
    cabinet_frame(cabinet);
}

static void rebind(Cabinet *cabinet) {
    cabinet_choose(cabinet, "Keys and buttons");
    cabinet_choose(cabinet, "W");
    cabinet_wait_for_text(cabinet, "Press a key");
    cabinet_keep_picture(cabinet, "settings-listening");
    tap_key(cabinet, SDL_SCANCODE_I);
    cabinet_choose(cabinet, "D-pad ↑");
    cabinet_wait_for_text(cabinet, "Press a button");
    virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f);
    cabinet_wait_for_text(cabinet, "Keys and buttons");
    virtual_pad_axis(&cabinet->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.0f);
    cabinet_keep_picture(cabinet, "settings-bindings");
    cabinet_press(cabinet, PRESS_BACK);
}

TEST(changes_work_at_once_and_are_saved_but_a_flag_is_not) {
    Cabinet *cabinet =
        cabinet_open(ARGS("--mode", "carpet", "--bots", "0", "--tilt", "off"), DEVICE_GAMEPAD);
    App *app = cabinet->app;
    cabinet_wait_for_screen(cabinet, &lobby_screen);
    settings_screen_open(app);
    cabinet_focus(cabinet, "Music");
    cabinet_press(cabinet, PRESS_LEFT);
    cabinet_wait_for_text(cabinet, "95%");
    cabinet_choose(cabinet, "Less motion and flashing");
    cabinet_wait_until(cabinet, app->theatre.frame.calm);
    cabinet_keep_picture(cabinet, "settings");
    rebind(cabinet);
    cabinet_choose(cabinet, "Sticks and mouse");
    cabinet_focus(cabinet, "Stick dead zone");
    cabinet_press(cabinet, PRESS_RIGHT);
    cabinet_keep_picture(cabinet, "settings-sticks");
    cabinet_press(cabinet, PRESS_BACK);
    cabinet_choose(cabinet, "Tilt");
    cabinet_focus(cabinet, "Tilt as throttle");
    cabinet_keep_picture(cabinet, "settings-tilt");
    hands_tap(SDL_SCANCODE_I);
    cabinet_frame(cabinet);
    assert_near(app->hands.controls.keys.y, 1.0, 0.0);

    Path profile = cabinet->profile;
    cabinet_close(cabinet);
    Settings kept;
    assert_true(settings_read(&kept, profile.text, &(Error){0}));
    assert_true(kept.calm && kept.controls.tilt.use == TILT_AUTO);
    assert_near(kept.volumes.music, 0.95, 0.001);
    assert_near(kept.controls.stick_dead_zone, 0.16, 0.001);
    assert_int_equal(kept.controls.bindings.codes[ACTION_UP][SLOT_KEY], SDL_SCANCODE_I);
    assert_int_equal(kept.controls.bindings.codes[ACTION_UP][SLOT_PAD], PAD_RIGHT_TRIGGER);
}

TEST(three_share_a_screen_and_one_with_nothing_to_steer_by_is_told) {
    if (!test_full_length()) {
        skip();
    }
    Cabinet *cabinet =
        cabinet_open(ARGS("--mode", "carpet", "--bots", "0", "--local", "3"), DEVICE_KEYBOARD);
    cabinet_choose(cabinet, "Start");
    cabinet_wait_for_text(cabinet, "Connect a controller");
    assert_true(cabinet_shows(cabinet, "A D") && cabinet_shows(cabinet, "← →"));
    cabinet_keep_picture(cabinet, "three-panes");
    VirtualPad pad;
    virtual_pad_plug(&pad);
    cabinet_wait_until(cabinet, !cabinet_shows(cabinet, "Connect a controller"));
    virtual_pad_unplug(&pad);
    cabinet_close(cabinet);
}
