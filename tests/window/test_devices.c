#include "client/input/devices.h"
#include "tests/support/test.h"
#include "tests/window/support/hands.h"

#define FRAME_S 0.02f

static Devices *open_devices(void) {
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    Devices *devices = devices_open();
    devices_poll(devices, FRAME_S);
    return devices;
}

static void close_devices(Devices *devices) {
    devices_close(devices);
    SDL_Quit();
}

static Hands poll(Devices *devices) {
    return devices_poll(devices, FRAME_S);
}

static int count_presses(Devices *devices, PressKind kind, float seconds) {
    int count = 0;
    for (int frame = 0; frame < (int)(seconds / FRAME_S); frame++) {
        count += poll(devices).menu.press.kind == kind;
    }
    return count;
}

TEST(a_pad_works_from_when_it_is_plugged_in_until_it_is_pulled_out) {
    Devices *devices = open_devices();
    int real_pads = poll(devices).pad_count;
    for (int round = 0; round < 2; round++) {
        VirtualPad pad;
        virtual_pad_plug(&pad);
        assert_int_equal(poll(devices).pad_count, real_pads + 1);
        virtual_pad_axis(&pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1.0f);
        virtual_pad_button(&pad, SDL_CONTROLLER_BUTTON_A, true);
        Hands hands = poll(devices);
        assert_near(hands.controls.right_trigger, 1.0, 0.001);
        assert_true(hands.controls.pressed[BUTTON_PRIMARY]);
        assert_int_equal(hands.controls.device, DEVICE_GAMEPAD);
        assert_int_equal(hands.menu.press.kind, PRESS_ACCEPT);
        hands = poll(devices);
        assert_true(hands.controls.held[BUTTON_PRIMARY] && !hands.controls.pressed[BUTTON_PRIMARY]);

        virtual_pad_unplug(&pad);
        hands = poll(devices);
        assert_int_equal(hands.pad_count, real_pads);
        assert_near(hands.controls.right_trigger, 0.0, 0.0);
        assert_false(hands.controls.held[BUTTON_PRIMARY]);
    }
    close_devices(devices);
}

TEST(a_stick_has_a_dead_zone_and_reaches_full_with_up_as_positive) {
    Devices *devices = open_devices();
    VirtualPad pad;
    virtual_pad_plug(&pad);
    poll(devices);
    virtual_pad_axis(&pad, SDL_CONTROLLER_AXIS_LEFTX, 0.1f);
    assert_near(poll(devices).controls.move.x, 0.0, 0.0);
    virtual_pad_axis(&pad, SDL_CONTROLLER_AXIS_LEFTX, -0.55f);
    assert_near(poll(devices).controls.move.x, -0.5, 0.01);
    virtual_pad_axis(&pad, SDL_CONTROLLER_AXIS_RIGHTY, -0.96f);
    assert_near(poll(devices).controls.look.y, 1.0, 0.001);
    virtual_pad_unplug(&pad);
    close_devices(devices);
}

TEST(a_trembling_stick_moves_a_menu_once_and_a_held_one_repeats) {
    Devices *devices = open_devices();
    VirtualPad pad;
    virtual_pad_plug(&pad);
    poll(devices);
    int presses = 0;
    for (int frame = 0; frame < 10; frame++) {
        virtual_pad_axis(&pad, SDL_CONTROLLER_AXIS_LEFTY, frame % 2 ? 0.5f : 0.7f);
        presses += poll(devices).menu.press.kind == PRESS_DOWN;
    }
    assert_int_equal(presses, 1);
    assert_between(count_presses(devices, PRESS_DOWN, 1.2f), 9, 13);
    virtual_pad_unplug(&pad);
    assert_int_equal(count_presses(devices, PRESS_DOWN, 1.0f), 0);
    close_devices(devices);
}

TEST(rumble_goes_to_the_pad_in_use_and_not_while_the_keyboard_is) {
    Devices *devices = open_devices();
    VirtualPad idle;
    VirtualPad used;
    virtual_pad_plug(&idle);
    virtual_pad_plug(&used);
    poll(devices);
    virtual_pad_button(&used, SDL_CONTROLLER_BUTTON_X, true);
    poll(devices);
    devices_rumble(devices, 0, (Rumble){0.5f, 60.0f});
    devices_rumble(devices, 0, (Rumble){0.1f, 0.1f});
    assert_int_equal(idle.rumbles, 0);
    assert_int_equal(used.rumbles, 1);
    assert_near(used.last_rumble, 0.5 * UINT16_MAX, 1.0);

    hands_tap(SDL_SCANCODE_W);
    poll(devices);
    devices_rumble(devices, 0, (Rumble){1.0f, 0.1f});
    assert_int_equal(used.rumbles, 1);
    virtual_pad_unplug(&used);
    virtual_pad_unplug(&idle);
    close_devices(devices);
}

TEST(taps_between_two_frames_all_count_and_keep_their_order) {
    Devices *devices = open_devices();
    hands_tap(SDL_SCANCODE_LEFT);
    hands_tap(SDL_SCANCODE_SPACE);
    hands_tap(SDL_SCANCODE_ESCAPE);
    Hands hands = devices_poll(devices, 5.0f);
    assert_near(hands.controls.keys.x, -1.0, 0.0);
    assert_true(hands.controls.pressed[BUTTON_PRIMARY]);
    assert_int_equal(hands.menu.press.kind, PRESS_LEFT);
    hands = devices_poll(devices, 5.0f);
    assert_near(hands.controls.keys.x, 0.0, 0.0);
    assert_int_equal(hands.menu.press.kind, PRESS_ACCEPT);
    assert_int_equal(devices_poll(devices, 5.0f).menu.press.kind, PRESS_MENU);
    assert_int_equal(devices_poll(devices, 5.0f).menu.press.kind, PRESS_NONE);
    close_devices(devices);
}

TEST(a_throttle_held_through_the_finish_moves_no_menu) {
    Devices *devices = open_devices();
    devices_set_grip(devices, GRIP_PLAY);
    hands_key(SDL_SCANCODE_UP, true);
    assert_near(poll(devices).controls.keys.y, 1.0, 0.0);
    devices_set_grip(devices, GRIP_MENU);
    assert_int_equal(count_presses(devices, PRESS_UP, 2.0f), 0);
    close_devices(devices);
}

TEST(letters_are_only_letters_while_typing) {
    Devices *devices = open_devices();
    devices_set_grip(devices, GRIP_TYPING);
    hands_tap(SDL_SCANCODE_W);
    hands_tap(SDL_SCANCODE_SPACE);
    hands_type("ü");
    Press press = poll(devices).menu.press;
    assert_int_equal(press.kind, PRESS_TEXT);
    assert_string_equal(press.text, "ü");
    assert_int_equal(poll(devices).menu.press.kind, PRESS_NONE);
    close_devices(devices);
}
