/* How tilt feels, and which way each controller is mounted. */
#include "client/app/screens/setting_rows.h"

#define CARD_HEIGHT 120.0f
#define LEAVE_LEAN 0.7f
#define LEAVE_S 3.0f
#define SCALE_DEGREES ((Scale){0.0, TILT_DEAD_ZONE_DEGREES_MAX, 1.0, 1.0f, "°"})

typedef struct {
    bool learning[PADS_MAX];
    float leaving_s; /* how long a tilt has been held to the left */
} TiltState;

static void show_rows(SettingsPage *page, ControlSettings *controls) {
    static const char *const uses[] = {
        [TILT_AUTO] = "Automatic", [TILT_ON] = "On", [TILT_OFF] = "Off"};
    TiltSettings *tilt = &controls->tilt;
    setting_choice(page, "Motion steering",
                   "Automatic is for Joy-Cons, and for other pads once a stick is clicked. It "
                   "rests while you use another controller.",
                   &tilt->use, uses, COUNT_OF(uses));
    setting_slider(page, "Sensitivity", "At 1, full steering is 25° past the dead zone.",
                   &tilt->feel.sensitivity, SCALE_SENSITIVITY);
    setting_slider(page, "Dead zone", "A lean smaller than this flies straight.",
                   &tilt->feel.dead_zone_degrees, SCALE_DEGREES);
    setting_switch(page, "Tilt as throttle", "Dip the front edge to thrust, and raise it to brake.",
                   &controls->tilt_throttle);
}

static void show_pad(Ui *ui, Rect rect, const Pad *pad, const TiltFeel *feel, bool learning) {
    char caption[PHRASE_SIZE];
    text_format(caption, sizeof caption, "Player %d", pad->player + 1);
    Rect inside = rect_inset(ui_panel(ui, rect, NULL), UI_PADDING, UI_GAP);
    show_stick(ui, rect_cut_left(&inside, inside.height, UI_GAP),
               pad->tilts ? tilt_stick(&pad->tilt, feel) : (Stick){0});
    const char *advice =
        pad->tilt.levelled ? "Now dip the right edge, and hold" : "Hold it level and still";
    if (!pad->tilts || !learning) {
        advice = pad->tilts ? "The dot shows how it steers" : "Its tilt is off";
    }
    ui_text(ui, rect_cut_top(&inside, 0.5f * inside.height, 0.0f), TYPE_CAPTION, UI_DIM, ALIGN_LEFT,
            caption);
    ui_text(ui, inside, TYPE_STRONG, learning ? UI_AMBER : UI_TEXT, ALIGN_LEFT, advice);
}

/* Leans are being tried here, so they work no menu; but a rug needs a way out. */
static void leave_by_tilt(App *app, TiltState *tilt) {
    bool leans = false;
    for (int player = 0; player < PLAYERS_MAX; player++) {
        leans |= app->hands.tilts[player].x < -LEAVE_LEAN;
    }
    tilt->leaving_s = leans ? tilt->leaving_s + app->dt_s : 0.0f;
    if (tilt->leaving_s > LEAVE_S) {
        app_pop(app);
    }
}

static void show_tilt(App *app, void *state) {
    bool *learning = ((TiltState *)state)->learning;
    Pads *pads = devices_pads(app->devices);
    TiltSettings *settings = &app->settings.controls.tilt;
    SettingsPage page =
        settings_page_begin(app, "Tilt", "Dip an edge to steer. Hold it to the left to go back");
    bool begins = setting_button(&page, "Learn the mounting",
                                 "For a controller that is fixed some other way than face up and "
                                 "square. Each one with motion sensors shows below.");
    show_rows(&page, &app->settings.controls);
    settings_page_end(app, &page);
    leave_by_tilt(app, state);
    float height =
        min_float(page.side.height / (float)max_int(pads->count, 1) - UI_GAP, CARD_HEIGHT);
    for (int i = 0; i < PADS_MAX; i++) {
        Pad *pad = &pads->items[i];
        if (!pad->controller || !pad->has_sensors) {
            continue;
        }
        if (begins && pad->tilts) {
            learning[i] = true;
            pad->tilt.levelled = false;
            pad->tilt.still_s = 0.0f;
        }
        if (learning[i] && tilt_learn_right(&pad->tilt)) {
            tilt_settings_mount(settings, pad->id, pad->tilt.right);
            learning[i] = false;
        }
        show_pad(page.ui, rect_cut_top(&page.side, height, UI_GAP), pad, &settings->feel,
                 learning[i]);
    }
}

const Screen tilt_screen = {"tilt", sizeof(TiltState), .show = show_tilt,
                            .close = settings_page_close};
