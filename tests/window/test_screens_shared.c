/* Two people at one screen. */
#include "tests/support/carpet_rig.h"
#include "tests/window/support/cabinet.h"

static void tap_button(Cabinet *cabinet, VirtualPad *pad, SDL_GameControllerButton button) {
    virtual_pad_button(pad, button, true);
    SDL_PumpEvents();
    virtual_pad_button(pad, button, false);
    cabinet_frame(cabinet);
    cabinet_frame(cabinet);
}

static void tap_key(Cabinet *cabinet, SDL_Scancode key) {
    hands_tap(key);
    cabinet_frame(cabinet);
    cabinet_frame(cabinet);
}

static void lean_once(Cabinet *cabinet, VirtualPad *pad, float x) {
    virtual_pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    cabinet_frame(cabinet);
    virtual_pad_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.0f);
    cabinet_frame(cabinet);
}

static void open_scoreboard(Cabinet *cabinet) {
    cabinet_press(cabinet, PRESS_MENU);
    cabinet_choose(cabinet, "Sign the scoreboard");
    cabinet_wait_for_screen(cabinet, &scoreboard_screen);
}

/* "AA" by keys and "B" by the pad. */
static void sign(Cabinet *cabinet, VirtualPad *pad) {
    open_scoreboard(cabinet);
    tap_key(cabinet, SDL_SCANCODE_RIGHT);
    tap_key(cabinet, SDL_SCANCODE_UP);
    tap_key(cabinet, SDL_SCANCODE_UP);
    tap_key(cabinet, SDL_SCANCODE_LEFT);
    tap_key(cabinet, SDL_SCANCODE_UP);
    lean_once(cabinet, pad, 1.0f);
    lean_once(cabinet, pad, 1.0f);
    tap_button(cabinet, pad, SDL_CONTROLLER_BUTTON_A);
    lean_once(cabinet, pad, -1.0f);
    lean_once(cabinet, pad, -1.0f);
    tap_button(cabinet, pad, SDL_CONTROLLER_BUTTON_A);
}

static bool has_line_starting(const Cabinet *cabinet, const char *start) {
    for (int i = 0; i < cabinet->text_count; i++) {
        if (text_starts_with(cabinet->texts[i].text, start)) {
            return true;
        }
    }
    return false;
}

TEST(a_pad_joins_the_keyboard_and_both_names_reach_the_board) {
    Path content = test_folder();
    carpet_paint(&content, "tree", 120, DOTS({14, 0, 20}));
    Cabinet *cabinet = cabinet_open(
        ARGS("--content", content.text, "--mode", "carpet", "--course", "test", "--bots", "0"),
        DEVICE_KEYBOARD);
    const App *app = cabinet->app;
    VirtualPad pad;
    virtual_pad_plug(&pad);
    cabinet_wait_for_text(cabinet, "X on a pad joins");
    tap_button(cabinet, &pad, SDL_CONTROLLER_BUTTON_X);
    cabinet_wait_until(cabinet, visit_seat_count(&app->visit) == 2 &&
                                    app_screen(app) == &lobby_screen &&
                                    theatre_is_set(&app->theatre, &app->visit));
    sign(cabinet, &pad);
    cabinet_wait_for_text(cabinet, "AA · Saved");
    cabinet_wait_for_text(cabinet, "B · Saved");
    cabinet_wait_for_text(cabinet, " wins");
    cabinet_keep_picture(cabinet, "results-shared");

    cabinet_wait_until(cabinet, app->layers[0].memory.age_s > 1.0f);
    open_scoreboard(cabinet);
    cabinet_wait_until(cabinet,
                       has_line_starting(cabinet, "AA @") && has_line_starting(cabinet, "B @"));
    cabinet_keep_picture(cabinet, "scoreboard");
    virtual_pad_unplug(&pad);
    cabinet_close(cabinet);
}
