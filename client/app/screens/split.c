/* What lies over and between the panes of a shared screen. Each has drawn its own HUD. */
#include "client/app/screens/screens.h"
#include "client/input/legend.h"

#define SEAM_WIDTH 4.0f
#define SEAM_COLOUR RGB(0x090620)
#define TAG_HEIGHT HUD_MARGIN /* which shrinks with the pane */
#define DEVICE_WIDTH 200.0f

/* What the player should do about their controller, or NULL. */
static const char *trouble_of(App *app, int local) {
    Pads *pads = devices_pads(app->devices);
    if (pads_serve(pads, local)) {
        return pads_in_hand(pads, local) ? NULL : "Connect the controller again";
    }
    return hands_of(&app->hands, local)->legend.keys == KEYS_NONE ? "Connect a controller" : NULL;
}

static void show_tag(App *app, Rect pane, int local, int seat) {
    Ui *ui = &app->ui;
    const char *trouble = app->options->autopilot ? NULL : trouble_of(app, local);
    if (trouble) {
        Rect band = rect_inset(pane, 0.0f, 0.5f * (pane.height - UI_BUTTON_HEIGHT));
        canvas_rect(ui->canvas, band, UI_INK);
        ui_text(ui, band, TYPE_STRONG, UI_AMBER, ALIGN_CENTRE, trouble);
    }
    const char *name = app->visit.status.room.seats[seat].name;
    float scale = pane.height / canvas_bounds(ui->canvas).height;
    Type type = scale < 1.0f ? TYPE_CAPTION : TYPE_STRONG;
    Rect tag = rect_cut_bottom(&pane, min_float(TAG_HEIGHT * scale, UI_GUTTER), 0.0f);
    tag.width = ui_text_width(ui, type, name) + 2.0f * UI_PADDING;
    canvas_rect(ui->canvas, tag, UI_INK);
    ui_text(ui, tag, type, colour_of_seat(seat), ALIGN_CENTRE, name);
}

/* Three players leave a corner, which says who steers with what. */
static void show_spare_pane(App *app, Rect pane, int count) {
    Ui *ui = &app->ui;
    canvas_rect(ui->canvas, pane, SEAM_COLOUR);
    Rect inside = rect_inset(pane, 2.0f * UI_GUTTER, 2.0f * UI_GUTTER);
    ui_text(ui, rect_cut_top(&inside, UI_BUTTON_HEIGHT, UI_PADDING), TYPE_HEADING, UI_TEXT,
            ALIGN_LEFT, app->theatre.world->mode->title);
    for (int local = 0; local < count; local++) {
        int seat = visit_local_seat(&app->visit, local);
        const Controls *controls = hands_of(&app->hands, local);
        const char *steering = controls->device == DEVICE_GAMEPAD ? "{steer}" : "{left right}";
        Rect row = rect_cut_top(&inside, UI_BUTTON_HEIGHT, UI_GAP);
        ui_row_backing(ui, row, false);
        row = rect_inset(row, UI_PADDING, 0.0f);
        ui_text(ui, rect_cut_right(&row, DEVICE_WIDTH, UI_GAP), TYPE_BODY, UI_DIM, ALIGN_RIGHT,
                legend_spell(&controls->legend, controls->device, steering).text);
        if (seat != NO_SEAT) {
            ui_text(ui, row, TYPE_STRONG, colour_of_seat(seat), ALIGN_LEFT,
                    app->visit.status.room.seats[seat].name);
        }
    }
    ui_text(ui, rect_cut_top(&inside, UI_BUTTON_HEIGHT, 0.0f), TYPE_CAPTION, UI_DIM, ALIGN_LEFT,
            "A fourth can join in the lobby");
}

void show_panes(App *app) {
    Canvas *canvas = app->ui.canvas;
    int count = app->theatre.pane_count;
    Rect whole = canvas_bounds(canvas);
    if (count % 2 != 0) {
        show_spare_pane(app, pane_bounds(canvas, count, count), count);
    }
    canvas_rect(canvas, rect_inset(whole, 0.5f * (whole.width - SEAM_WIDTH), 0.0f), SEAM_COLOUR);
    if (count > 2) {
        canvas_rect(canvas, rect_inset(whole, 0.0f, 0.5f * (whole.height - SEAM_WIDTH)),
                    SEAM_COLOUR);
    }
    for (int local = 0; local < count; local++) {
        int seat = visit_local_seat(&app->visit, local);
        if (seat != NO_SEAT) {
            show_tag(app, pane_bounds(canvas, local, count), local, seat);
        }
    }
}
