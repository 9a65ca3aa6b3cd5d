#include "client/app/screens/setting_rows.h"

#define COLUMN_WIDTH 600.0f
#define SIDE_WIDTH_MAX 520.0f
#define NOTE_HEIGHT 108.0f
#define VALUE_WIDTH 64.0f
#define BAR_WIDTH 200.0f
#define BAR_HEIGHT 6.0f
#define KNOB_RADIUS 9.0f

SettingsPage settings_page_begin(App *app, const char *title, const char *subtitle) {
    SettingsPage page = {.ui = &app->ui, .side = ui_page(&app->ui, 0.45f, title, subtitle)};
    page.column = rect_cut_left(&page.side, COLUMN_WIDTH, UI_GUTTER);
    page.side.width = min_float(page.side.width, SIDE_WIDTH_MAX);
    page.note = rect_cut_top(&page.side, NOTE_HEIGHT, UI_GAP);
    return page;
}

void settings_page_end(App *app, SettingsPage *page) {
    if (setting_button(page, "Back", "Changes are saved as you leave.") || ui_take_back(page->ui)) {
        app_pop(app);
    }
    ui_menu_hints(page->ui, "Back");
}

void settings_page_close(App *app, void *state) {
    (void)state;
    preferences_save(app);
}

/* Leaves `inside` as the room for the value. */
static Touch show_row(SettingsPage *page, const char *label, const char *note, Rect *inside) {
    Ui *ui = page->ui;
    Rect rect = rect_cut_top(&page->column, UI_BUTTON_HEIGHT, UI_GAP);
    Touch touch = ui_target(ui, rect);
    ui_plate(ui, rect, touch.focused);
    *inside = rect_inset(rect, UI_PADDING, 0.0f);
    ui_text(ui, *inside, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, label);
    if (touch.focused) {
        Rect area = rect_inset(ui_panel(ui, page->note, NULL), UI_PADDING, UI_GAP);
        ui_paragraph(ui, &area, UI_TEXT, note);
    }
    return touch;
}

static int take_step(Ui *ui, Touch touch) {
    int step = touch.focused ? ui_take(ui, PRESS_RIGHT) - ui_take(ui, PRESS_LEFT) : 0;
    ui->cue = step != 0 ? CUE_MOVE : ui->cue;
    return step;
}

static void draw_bar(Ui *ui, Rect bar, float share, Colour colour) {
    Rect track = rect_inset(bar, 0.0f, 0.5f * (bar.height - BAR_HEIGHT));
    canvas_rect(ui->canvas, track, colour_faded(UI_DIM, 0.3f));
    track.width *= share;
    canvas_rect(ui->canvas, track, colour);
    canvas_disc(ui->canvas, (Point){track.x + track.width, rect_centre(track).y}, KNOB_RADIUS,
                colour);
}

void setting_slider(SettingsPage *page, const char *label, const char *note, float *value,
                    Scale scale) {
    Ui *ui = page->ui;
    Rect inside;
    Touch touch = show_row(page, label, note, &inside);
    Rect figure = rect_cut_right(&inside, VALUE_WIDTH, UI_PADDING);
    Rect bar = rect_cut_right(&inside, BAR_WIDTH, 0.0f);
    double span = scale.high - scale.low;
    int last = (int)round(span / scale.step);
    int step = take_step(ui, touch);
    /* A tilt can only choose, so that steps on, and round from the end. */
    if (touch.chosen && !touch.clicked) {
        step = *value > scale.high - 0.5 * scale.step ? -last : 1;
    }
    bool dragged = (touch.clicked || (touch.focused && ui->input.pointer_down)) &&
                   rect_holds(rect_inset(bar, -UI_PADDING, 0.0f), ui_pointer(ui));
    if (dragged || step != 0) {
        double share =
            dragged ? (ui_pointer(ui).x - bar.x) / bar.width : (*value - scale.low) / span;
        *value =
            (float)(scale.low + scale.step * clamp_int((int)round(share * last) + step, 0, last));
    }
    Colour colour = touch.focused ? UI_TEXT : UI_CYAN;
    draw_bar(ui, bar, (float)((*value - scale.low) / span), colour);
    char text[TIME_TEXT_SIZE];
    text_format(text, sizeof text, "%.3g%s", (double)(*value * scale.shown_scale), scale.unit);
    ui_text(ui, figure, TYPE_STRONG, colour, ALIGN_RIGHT, text);
}

void setting_choice(SettingsPage *page, const char *label, const char *note, int32_t *value,
                    const char *const *names, int count) {
    Ui *ui = page->ui;
    Rect inside;
    Touch touch = show_row(page, label, note, &inside);
    Rect dial = rect_cut_right(&inside, BAR_WIDTH + UI_PADDING + VALUE_WIDTH, 0.0f);
    Rect less = rect_cut_left(&dial, UI_GUTTER, 0.0f);
    Rect more = rect_cut_right(&dial, UI_GUTTER, 0.0f);
    int step = touch.chosen ? 1 : take_step(ui, touch);
    step = touch.clicked && rect_holds(less, ui_pointer(ui)) ? -1 : step;
    *value = (*value + step + count) % count;
    Colour colour = touch.focused ? UI_TEXT : UI_CYAN;
    ui_arrow(ui, rect_centre(less), -1, colour);
    ui_arrow(ui, rect_centre(more), 1, colour);
    ui_text(ui, dial, TYPE_STRONG, colour, ALIGN_CENTRE, names[*value]);
}

void setting_switch(SettingsPage *page, const char *label, const char *note, bool *on) {
    static const char *const names[] = {"Off", "On"};
    int32_t value = *on;
    setting_choice(page, label, note, &value, names, COUNT_OF(names));
    *on = value != 0;
}

bool setting_button(SettingsPage *page, const char *label, const char *note) {
    Rect inside;
    return show_row(page, label, note, &inside).chosen;
}

void show_stick(Ui *ui, Rect square, Stick stick) {
    Point centre = rect_centre(square);
    Rect field = rect_inset(square, KNOB_RADIUS, KNOB_RADIUS);
    float reach = 0.5f * field.height;
    canvas_rect(ui->canvas, field, colour_faded(UI_DIM, 0.16f));
    canvas_disc(ui->canvas, (Point){centre.x + stick.x * reach, centre.y - stick.y * reach},
                KNOB_RADIUS, UI_CYAN);
}
