/* How tilt feels, and which way each controller is mounted. */
#include "client/app/screens/screens.h"

#define CARD_HEIGHT 120.0f
#define BUBBLE_RADIUS 9.0f
#define SENSITIVITY_STEP 0.25f

typedef struct {
    bool learning[PADS_MAX];
    bool changed;
} TiltState;

static void show_dials(Ui *ui, Rect *column, TiltFeel *feel, bool *changed) {
    char shown[TIME_TEXT_SIZE];
    int low = (int)(TILT_SENSITIVITY_MIN / SENSITIVITY_STEP);
    int high = (int)(TILT_SENSITIVITY_MAX / SENSITIVITY_STEP);
    int32_t steps = round_within(feel->sensitivity / SENSITIVITY_STEP, low, high);
    text_format(shown, sizeof shown, "%.2f", (double)feel->sensitivity);
    if (ui_turn(ui, rect_cut_top(column, UI_BUTTON_HEIGHT, UI_GAP), "Sensitivity", shown, &steps,
                low, high, true)) {
        feel->sensitivity = (float)steps * SENSITIVITY_STEP;
        *changed = true;
    }
    int32_t degrees = round_within(feel->dead_zone_degrees, 0, TILT_DEAD_ZONE_DEGREES_MAX);
    text_format(shown, sizeof shown, "%g°", (double)feel->dead_zone_degrees);
    if (ui_turn(ui, rect_cut_top(column, UI_BUTTON_HEIGHT, UI_GAP), "Dead zone", shown, &degrees, 0,
                TILT_DEAD_ZONE_DEGREES_MAX, true)) {
        feel->dead_zone_degrees = (float)degrees;
        *changed = true;
    }
}

static void show_pad(Ui *ui, Rect rect, const Pad *pad, const TiltFeel *feel, bool learning) {
    char caption[PHRASE_SIZE];
    text_format(caption, sizeof caption, "Player %d", pad->player + 1);
    Rect inside = rect_inset(ui_panel(ui, rect, NULL), UI_PADDING, UI_GAP);
    Point centre = rect_centre(rect_cut_left(&inside, inside.height, UI_GUTTER));
    float reach = 0.5f * inside.height - BUBBLE_RADIUS;
    Stick lean = pad->tilts ? tilt_stick(&pad->tilt, feel) : (Stick){0};
    canvas_rect(ui->canvas, (Rect){centre.x - reach, centre.y - reach, 2.0f * reach, 2.0f * reach},
                colour_faded(UI_DIM, 0.16f));
    canvas_disc(ui->canvas, (Point){centre.x + lean.x * reach, centre.y - lean.y * reach},
                BUBBLE_RADIUS, UI_CYAN);
    const char *advice = pad->tilt.levelled ? "Now dip the right edge, and hold it there"
                                            : "Hold it level and still";
    if (!pad->tilts || !learning) {
        advice = pad->tilts ? "The dot shows how it steers" : "Click a stick to steer by tilt";
    }
    ui_text(ui, rect_cut_top(&inside, 0.5f * inside.height, 0.0f), TYPE_CAPTION, UI_DIM, ALIGN_LEFT,
            caption);
    ui_text(ui, inside, TYPE_STRONG, learning ? UI_AMBER : UI_TEXT, ALIGN_LEFT, advice);
}

static void show_tilt(App *app, void *state) {
    TiltState *tilt = state;
    Ui *ui = &app->ui;
    Pads *pads = devices_pads(app->devices);
    Rect page =
        ui_page(ui, 0.35f, "Tilt", "Dip the right edge to go right; raise the front to climb");
    Rect column = rect_cut_left(&page, UI_SIDE_WIDTH, UI_GUTTER);
    bool begins = ui_next_button(ui, &column, "Learn the mounting");
    show_dials(ui, &column, &pads->settings.feel, &tilt->changed);
    if (ui_next_button(ui, &column, "Back") || ui_take_back(ui)) {
        app_pop(app);
    }
    float height = min_float(page.height / (float)max_int(pads->count, 1) - UI_GAP, CARD_HEIGHT);
    for (int i = 0; i < PADS_MAX; i++) {
        Pad *pad = &pads->items[i];
        if (!pad->controller || !pad->has_sensors) {
            continue;
        }
        if (begins) {
            tilt->learning[i] = true;
            pad->tilt.levelled = false;
            pad->tilt.still_s = 0.0f;
        }
        if (tilt->learning[i] && tilt_learn_right(&pad->tilt)) {
            tilt_settings_mount(&pads->settings, pad->id, pad->tilt.right);
            tilt->learning[i] = false;
            tilt->changed = true;
        }
        show_pad(ui, rect_cut_top(&page, height, UI_GAP), pad, &pads->settings.feel,
                 tilt->learning[i]);
    }
    ui_menu_hints(ui, "Back");
}

static void close_tilt(App *app, void *state) {
    if (((const TiltState *)state)->changed) {
        locals_save_tilt(app);
    }
}

const Screen tilt_screen = {"tilt", sizeof(TiltState), .show = show_tilt, .close = close_tilt};
