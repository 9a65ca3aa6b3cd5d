#include "tests/window/support/cabinet.h"

#include "proto/host/clock.h"
#include "shared/core/memory.h"
#include "tests/window/support/measure.h"

enum { LIFE_S = 360, IDLE_US = US_PER_S / 8, FOCUS_MOVES_MAX = 40, PICTURE_FRAMES = 4 };

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
} controls[] = {
    [PRESS_UP] = {SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    [PRESS_DOWN] = {SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [PRESS_LEFT] = {SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    [PRESS_RIGHT] = {SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [PRESS_ACCEPT] = {SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A},
    [PRESS_BACK] = {SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_B},
    [PRESS_MENU] = {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START},
    [PRESS_PREVIOUS] = {SDL_SCANCODE_PAGEUP, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    [PRESS_NEXT] = {SDL_SCANCODE_PAGEDOWN, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    [PRESS_CAMERA] = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_Y},
    [PRESS_NET_GRAPH] = {SDL_SCANCODE_F3, SDL_CONTROLLER_BUTTON_BACK},
};

static void hear_text(void *context, Rect where, const char *text) {
    Cabinet *cabinet = context;
    if (cabinet->text_count < CABINET_TEXTS_MAX) {
        ShownText *shown = &cabinet->texts[cabinet->text_count++];
        shown->where = where;
        text_copy(shown->text, sizeof shown->text, text);
    }
}

/* The private server is not beside a test program. */
static void put_build_on_path(void) {
    const char *build = getenv("SLIPWAKE_BUILD");
    Buffer path = {0};
    buffer_printf(&path, "%s:%s", build ? build : "build", getenv("PATH"));
    setenv("PATH", buffer_text(&path), true);
    buffer_free(&path);
}

static Cabinet *open_cabinet(const char *const *arguments, Device device, bool offscreen) {
    Cabinet *cabinet = NEW(Cabinet);
    cabinet->device = device;
    cabinet->profile = test_folder();
    cabinet->deadline_us = clock_now().us + (int64_t)LIFE_S * US_PER_S;
    put_build_on_path();
    setenv("XDG_RUNTIME_DIR", cabinet->profile.text, true);

    bool large = getenv("SLIPWAKE_PICTURES") != NULL;
    const char *const *common =
        ARGS("--profile", cabinet->profile.text, "--quality", large ? "high" : "low", "--size",
             large ? "1280x720" : "284x160");
    int count = 0;
    while (*common || *arguments) {
        cabinet->arguments[count++] = *common ? *common++ : *arguments++;
    }
    Error error;
    assert_that(options_parse(count, (char *const *)cabinet->arguments, &cabinet->options, &error),
                "%s", error.text);
    cabinet->app = app_open(&cabinet->options, offscreen, &error);
    assert_that(cabinet->app, "%s", error.text);
    cabinet->app->ui.reader = (UiReader){hear_text, cabinet};
    if (device == DEVICE_GAMEPAD) {
        virtual_pad_plug(&cabinet->pad);
    }
    cabinet_frame(cabinet);
    return cabinet;
}

Cabinet *cabinet_open(const char *const *arguments, Device device) {
    return open_cabinet(arguments, device, true);
}

Cabinet *cabinet_open_on_display(const char *const *arguments, Device device) {
    return open_cabinet(arguments, device, false);
}

void cabinet_close(Cabinet *cabinet) {
    Error error;
    if (cabinet->pad.joystick) {
        virtual_pad_unplug(&cabinet->pad);
    }
    assert_that(app_close(cabinet->app, &error), "%s", error.text);
    free(cabinet);
}

void cabinet_frame(Cabinet *cabinet) {
    App *app = cabinet->app;
    cabinet->text_count = 0;
    app->usher.idle_s = cabinet->deserted ? app->usher.idle_s : 0.0f;
    bool goes_on = app_frame(app) || (cabinet->cannot_quit && !app->failed);
    assert_that(goes_on, "the program ended: %s%s", app->failure.text,
                app->visit.status.failure.text);
}

static _Noreturn void fail_showing(const Cabinet *cabinet, const char *why, const char *what) {
    for (int i = 0; i < cabinet->text_count; i++) {
        fprintf(stderr, "[%s] ", cabinet->texts[i].text);
    }
    test_fail("\n^ the %s screen: %s %s", app_screen(cabinet->app)->name, why, what);
}

void cabinet_idle(Cabinet *cabinet, const char *what) {
    if (clock_now().us > cabinet->deadline_us) {
        fail_showing(cabinet, "waited in vain for", what);
    }
    clock_sleep_until(cabinet->app->now_us + IDLE_US);
    cabinet_frame(cabinet);
}

void cabinet_wait_for_screen(Cabinet *cabinet, const Screen *screen) {
    while (app_screen(cabinet->app) != screen) {
        cabinet_idle(cabinet, screen->name);
    }
    cabinet_frame(cabinet);
}

bool cabinet_shows(const Cabinet *cabinet, const char *text) {
    for (int i = 0; i < cabinet->text_count; i++) {
        if (strstr(cabinet->texts[i].text, text)) {
            return true;
        }
    }
    return false;
}

void cabinet_wait_for_text(Cabinet *cabinet, const char *text) {
    while (!cabinet_shows(cabinet, text)) {
        cabinet_idle(cabinet, text);
    }
}

static void wait_for_fade(Cabinet *cabinet) {
    cabinet_wait_until(cabinet, cabinet->app->usher.fade_s <= 0.0f);
}

void cabinet_press(Cabinet *cabinet, PressKind kind) {
    if (kind >= PRESS_ACCEPT) {
        wait_for_fade(cabinet);
    }
    if (cabinet->device == DEVICE_GAMEPAD) {
        /* Let go within the frame, or on a slow machine a direction would repeat. */
        virtual_pad_button(&cabinet->pad, controls[kind].button, true);
        SDL_PumpEvents();
        virtual_pad_button(&cabinet->pad, controls[kind].button, false);
    } else {
        hands_tap(controls[kind].key);
    }
    cabinet_frame(cabinet);
    cabinet->deserted = false;
    /* A frame shows the screen that took the press, and the next shows what came of it. */
    if (kind >= PRESS_ACCEPT) {
        cabinet_frame(cabinet);
    }
}

static Rect wait_for_widget(Cabinet *cabinet, const char *text) {
    const Ui *ui = &cabinet->app->ui;
    while (true) {
        for (int i = 0; i < cabinet->text_count; i++) {
            const ShownText *shown = &cabinet->texts[i];
            for (int target = 0; text_equal(shown->text, text) && target < ui->target_count;
                 target++) {
                if (rect_holds(ui->targets[target], rect_centre(shown->where))) {
                    return ui->targets[target];
                }
            }
        }
        cabinet_idle(cabinet, text);
    }
}

static PressKind direction_toward(Point from, Rect to, bool across_first) {
    PressKind across = from.x < to.x ? PRESS_RIGHT : from.x > to.x + to.width ? PRESS_LEFT : 0;
    PressKind along = from.y < to.y ? PRESS_DOWN : from.y > to.y + to.height ? PRESS_UP : 0;
    return across && (across_first || !along) ? across : along;
}

bool cabinet_move_toward(Cabinet *cabinet, Rect widget, bool across_first) {
    const App *app = cabinet->app;
    Point focus = app->layers[app->depth - 1].memory.focus;
    if (rect_holds(widget, focus)) {
        return false;
    }
    cabinet_press(cabinet, direction_toward(focus, widget, across_first));
    return true;
}

void cabinet_focus(Cabinet *cabinet, const char *text) {
    for (int move = 0; move < FOCUS_MOVES_MAX; move++) {
        /* Across would turn a dial, so that is tried first only if the other way has failed. */
        bool across_first = move > FOCUS_MOVES_MAX / 4;
        if (!cabinet_move_toward(cabinet, wait_for_widget(cabinet, text), across_first)) {
            return;
        }
    }
    fail_showing(cabinet, "the focus never reached", text);
}

void cabinet_choose(Cabinet *cabinet, const char *text) {
    cabinet_focus(cabinet, text);
    cabinet_press(cabinet, PRESS_ACCEPT);
}

void cabinet_click(Cabinet *cabinet, const char *text) {
    wait_for_fade(cabinet);
    Point centre = rect_centre(wait_for_widget(cabinet, text));
    Rect bounds = canvas_bounds(cabinet->app->ui.canvas);
    hands_click(window_sdl(cabinet->app->window), centre.x / bounds.width,
                centre.y / bounds.height);
    cabinet_frame(cabinet);
    cabinet_frame(cabinet);
}

void cabinet_keep_picture(Cabinet *cabinet, const char *name) {
    if (!getenv("SLIPWAKE_PICTURES")) {
        return;
    }
    for (int frame = 0; frame < PICTURE_FRAMES; frame++) {
        cabinet_idle(cabinet, name);
    }
    Picture picture = picture_take(window_size(cabinet->app->window));
    picture_keep(&picture, name);
    picture_free(&picture);
}
