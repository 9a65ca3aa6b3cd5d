/* Sound and picture, and the way to the controls. */
#include "client/app/screens/setting_rows.h"

#define SCALE_VOLUME ((Scale){0.0, 1.0, 0.05, 100.0f, "%"})
#define SCALE_DEAD_ZONE ((Scale){0.0, DEAD_ZONE_MAX, 0.01, 100.0f, "%"})
#define METERS_HEIGHT 230.0f

static void show_picture_rows(SettingsPage *page, Settings *settings) {
    static const char *const details[] = {"Automatic", "Low", "High"};
    setting_switch(page, "Full screen", "F11 does this at any time.", &settings->fullscreen);
    setting_choice(page, "Quality",
                   "Low suits a machine with no graphics card. A change shows when you next start "
                   "the game.",
                   &settings->quality, details, COUNT_OF(details));
    setting_switch(page, "Less motion and flashing", "Steadies the camera and the lights.",
                   &settings->calm);
}

static void show_settings(App *app, void *state) {
    (void)state;
    Volumes *volumes = &app->settings.volumes;
    SettingsPage page = settings_page_begin(app, "Settings", "Sound, picture and controls");
    setting_slider(&page, "Volume",
                   audio_is_silent(app->audio) ? "No sound device was found, so all is silent."
                                               : "Everything that you hear.",
                   &volumes->master, SCALE_VOLUME);
    setting_slider(&page, "Music", "Each mode's own tune.", &volumes->music, SCALE_VOLUME);
    setting_slider(&page, "Effects", "Engines, water, knocks and these menus.", &volumes->effects,
                   SCALE_VOLUME);
    show_picture_rows(&page, &app->settings);
    if (setting_button(&page, "Keys and buttons", "Choose what does what in a game.")) {
        app_push(app, &bindings_screen);
    }
    if (setting_button(&page, "Sticks and mouse", "Sensitivity, dead zones and the throttle.")) {
        app_push(app, &sticks_screen);
    }
    if (setting_button(&page, "Tilt", "Steer by tilting a Joy-Con, or any pad that senses it.")) {
        app_push(app, &tilt_screen);
    }
    settings_page_end(app, &page);
}

const Screen settings_screen = {"settings", .show = show_settings, .close = settings_page_close};

void settings_screen_open(App *app) {
    app_push(app, &settings_screen);
}

static void show_trigger(Ui *ui, Rect column, const char *label, float pull) {
    ui_text(ui, rect_cut_top(&column, UI_GUTTER, 0.0f), TYPE_CAPTION, UI_DIM, ALIGN_LEFT, label);
    Rect bar = rect_cut_top(&column, UI_PADDING, 0.0f);
    canvas_rect(ui->canvas, bar, colour_faded(UI_DIM, 0.16f));
    bar.width *= min_float(pull / TRIGGER_FULL, 1.0f);
    canvas_rect(ui->canvas, bar, pull >= TRIGGER_FULL ? UI_GREEN : UI_CYAN);
}

static void show_meters(Ui *ui, Rect rect, const Controls *controls) {
    Rect inside = rect_inset(ui_panel(ui, rect, "What the game gets"), UI_PADDING, UI_PADDING);
    float side = min_float(inside.height, 0.3f * inside.width);
    inside.height = side;
    show_stick(ui, rect_cut_left(&inside, side, 0.0f), controls->move);
    show_stick(ui, rect_cut_left(&inside, side, UI_PADDING), controls->look);
    show_trigger(ui, rect_cut_top(&inside, 0.5f * side, 0.0f), "Thrust", controls->right_trigger);
    show_trigger(ui, inside, "Brake", controls->left_trigger);
}

static void show_sticks(App *app, void *state) {
    (void)state;
    ControlSettings *controls = &app->settings.controls;
    SettingsPage page = settings_page_begin(app, "Sticks and mouse", "Try each change at once");
    setting_slider(&page, "Stick sensitivity",
                   "Higher is quicker near the middle. The rim is always full lock.",
                   &controls->stick_sensitivity, SCALE_SENSITIVITY);
    setting_slider(&page, "Stick dead zone", "Raise it if you drift with your thumb off the stick.",
                   &controls->stick_dead_zone, SCALE_DEAD_ZONE);
    setting_slider(&page, "Trigger dead zone",
                   "Raise it if a resting finger brakes. Full thrust stays at 80% of the pull.",
                   &controls->trigger_dead_zone, SCALE_DEAD_ZONE);
    setting_switch(&page, "Right stick as throttle",
                   "Forward thrusts and back brakes. The triggers still work.",
                   &controls->stick_throttle);
    setting_slider(&page, "Mouse sensitivity", "For looking about on the raft.",
                   &controls->mouse_sensitivity, SCALE_SENSITIVITY);
    setting_switch(&page, "Invert looking", "On the raft, pushing forward looks down.",
                   &controls->invert_look);
    if (setting_button(&page, "Reset", "Puts this page back as it was at first.")) {
        ControlSettings usual = control_settings_default();
        usual.bindings = controls->bindings;
        usual.tilt = controls->tilt;
        usual.tilt_throttle = controls->tilt_throttle;
        *controls = usual;
    }
    show_meters(page.ui, rect_cut_top(&page.side, METERS_HEIGHT, 0.0f), &app->hands.controls);
    settings_page_end(app, &page);
}

const Screen sticks_screen = {"sticks", .show = show_sticks, .close = settings_page_close};
