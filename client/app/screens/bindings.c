/* A table of what each key and button does, and the dialog that waits for a new one. */
#include "client/app/screens/setting_rows.h"
#include "client/input/legend.h"

#define TABLE_WIDTH 940.0f
#define CELL_WIDTH 170.0f
#define TITLE_WIDTH 120.0f
#define DIALOG_WIDTH 560.0f
#define DIALOG_HEIGHT 220.0f
/* So that someone with nothing to press, as on a rug, is not stuck. */
#define LISTEN_S 8.0f

static const struct {
    const char *title;
    const char *uses;
} actions[ACTION_COUNT] = {
    [ACTION_UP] = {"Forward", "Thrust, climb or walk"},
    [ACTION_DOWN] = {"Backward", "Brake, dive or walk"},
    [ACTION_LEFT] = {"Left", "Steer or walk"},
    [ACTION_RIGHT] = {"Right", "Steer or walk"},
    [ACTION_THRUST] = {"Throttle", "Thrust or fire, by degrees"},
    [ACTION_BRAKE] = {"Brake", "Brake or sights, by degrees"},
    [ACTION_PRIMARY] = {"Fire", "Also full thrust"},
    [ACTION_SECONDARY] = {"Sights", "Also full brake"},
    [ACTION_USE] = {"Grip", "Take or drop, on the raft"},
    [ACTION_CROUCH] = {"Duck", "On the raft"},
};

typedef struct {
    Action action;
    Slot slot;
    float waited_s;
} Listening;

static void rebind(App *app, const Listening *listening, int code) {
    Bindings *bindings = &app->settings.controls.bindings;
    Action robbed = bindings_set(bindings, listening->action, listening->slot, code);
    if (robbed != ACTION_COUNT) {
        toasts_add(&app->toasts, UI_AMBER, "Swapped with %s", actions[robbed].title);
    }
    app->ui.cue = CUE_ACCEPT;
    app_pop(app);
}

static void show_listening(App *app, void *state) {
    Listening *listening = state;
    Ui *ui = &app->ui;
    bool on_pad = listening->slot == SLOT_PAD;
    int code = on_pad ? app->hands.news.button : app->hands.key;
    listening->waited_s += app->dt_s;
    if (ui_take(ui, PRESS_MENU) || listening->waited_s > LISTEN_S) {
        app_pop(app);
    } else if (app->hands.key == SDL_SCANCODE_DELETE) {
        rebind(app, listening, UNBOUND);
    } else if (code != UNBOUND && bindings_allow(listening->slot, code)) {
        rebind(app, listening, code);
    } else if (code != UNBOUND && app->hands.key != SDL_SCANCODE_ESCAPE) {
        toasts_add(&app->toasts, UI_AMBER, "That one has a fixed use");
    }
    Rect inside =
        ui_dialog(ui, DIALOG_WIDTH, DIALOG_HEIGHT, UI_CYAN, actions[listening->action].title);
    ui_progress(ui, rect_cut_bottom(&inside, UI_GAP, UI_GAP),
                max_float(1.0f - listening->waited_s / LISTEN_S, 0.0f));
    ui_text(ui, inside, TYPE_STRONG, UI_TEXT, ALIGN_LEFT,
            on_pad ? "Press a button or a trigger on the pad" : "Press a key or a mouse button");
    static const Hint hints[] = {{"Cancel", "Esc", "Start"}, {"Clear", "Delete", "Delete"}};
    hud_prompts(ui->canvas, hints, COUNT_OF(hints), ui->input.device, &ui->input.legend, 1.0f);
}

static const Screen listening_screen = {"listening", sizeof(Listening), GRIP_LISTEN,
                                        .show = show_listening};

static void show_action(App *app, Rect row, Action action) {
    Ui *ui = &app->ui;
    Rect about = rect_cut_left(&row, row.width - SLOT_COUNT * (CELL_WIDTH + UI_GAP), UI_GAP);
    canvas_rect(ui->canvas, about, UI_INK);
    about = rect_inset(about, UI_PADDING, 0.0f);
    ui_text(ui, rect_cut_left(&about, TITLE_WIDTH, 0.0f), TYPE_STRONG, UI_TEXT, ALIGN_LEFT,
            actions[action].title);
    ui_text(ui, about, TYPE_BODY, UI_DIM, ALIGN_LEFT, actions[action].uses);
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        Rect cell = rect_cut_left(&row, CELL_WIDTH, UI_GAP);
        Touch touch = ui_target(ui, cell);
        int code = app->settings.controls.bindings.codes[action][slot];
        ui_plate(ui, cell, touch.focused);
        ui_text(ui, cell, TYPE_STRONG, code == UNBOUND ? UI_DIM : UI_TEXT, ALIGN_CENTRE,
                code == UNBOUND ? "·" : legend_name(ui->input.legend.family, slot, code).text);
        if (touch.chosen) {
            *(Listening *)app_push(app, &listening_screen) = (Listening){action, slot, 0.0f};
        }
    }
}

static void show_bindings(App *app, void *state) {
    static const char *const headings[SLOT_COUNT] = {"Key", "Other key", "Gamepad"};
    (void)state;
    Ui *ui = &app->ui;
    Rect page = ui_page(ui, 0.45f, "Keys and buttons", "Choose one, then press its new key");
    page.width = min_float(page.width, TABLE_WIDTH);
    Rect heading = rect_cut_top(&page, UI_GUTTER, 0.0f);
    for (int slot = SLOT_COUNT - 1; slot >= 0; slot--) {
        ui_text(ui, rect_cut_right(&heading, CELL_WIDTH, UI_GAP), TYPE_CAPTION, UI_TEXT,
                ALIGN_CENTRE, headings[slot]);
    }
    float height = min_float(page.height / (ACTION_COUNT + 1) - UI_GAP, UI_BUTTON_HEIGHT);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        show_action(app, rect_cut_top(&page, height, UI_GAP), action);
    }
    Rect foot = rect_cut_top(&page, height, 0.0f);
    Rect reset = rect_cut_right(&foot, CELL_WIDTH, UI_GAP);
    if (ui_button(ui, rect_cut_right(&foot, 2.0f * CELL_WIDTH + UI_GAP, 0.0f), "Back") ||
        ui_take_back(ui)) {
        app_pop(app);
    }
    if (ui_button(ui, reset, "Reset")) {
        app->settings.controls.bindings = bindings_default();
    }
    ui_menu_hints(ui, "Back");
}

const Screen bindings_screen = {"bindings", .show = show_bindings, .close = settings_page_close};
