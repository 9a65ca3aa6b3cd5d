#include "client/ui/widgets.h"

#include "client/input/legend.h"

#define DIAL_LABEL_WIDTH 96.0f
#define DIAL_ARROW_WIDTH 30.0f
#define SCROLL_BAR_WIDTH 3.0f
#define ROW_SEAM 1.0f
#define KEY_NAME_HEIGHT 16.0f

static Label name_control(const Ui *ui, const char *keyboard, const char *gamepad) {
    Device device = ui->input.device;
    return legend_spell(&ui->input.legend, device, device == DEVICE_GAMEPAD ? gamepad : keyboard);
}

bool ui_button(Ui *ui, Rect rect, const char *label) {
    Touch touch = ui_target(ui, rect);
    ui_plate(ui, rect, touch.focused);
    ui_text(ui, rect_inset(rect, UI_PADDING, 0.0f), TYPE_STRONG, UI_TEXT, ALIGN_LEFT, label);
    return touch.chosen;
}

bool ui_next_button(Ui *ui, Rect *column, const char *label) {
    return ui_button(ui, rect_cut_top(column, UI_BUTTON_HEIGHT, UI_GAP), label);
}

bool ui_main_button(Ui *ui, Rect rect, const char *label) {
    ui_prefer(ui);
    Touch touch = ui_target(ui, rect);
    ui_plate(ui, rect, touch.focused);
    Rect inside = rect_inset(rect, UI_PADDING, 0.0f);
    if (touch.focused) {
        Label key = name_control(ui, "Enter", "A");
        inside.width -= ui_text(ui, inside, TYPE_CAPTION, UI_TEXT, ALIGN_RIGHT, key.text) + UI_GAP;
    }
    ui_text(ui, inside, TYPE_HEADING, touch.focused ? UI_TEXT : UI_CYAN, ALIGN_LEFT, label);
    return touch.chosen;
}

static Turn read_turn(Ui *ui, const Touch *touch, Rect less, Rect more) {
    Turn turn = {0};
    if (touch->clicked) {
        turn.step = rect_holds(more, ui_pointer(ui)) - rect_holds(less, ui_pointer(ui));
    } else if (touch->focused) {
        turn.step = ui_take(ui, PRESS_RIGHT) - ui_take(ui, PRESS_LEFT);
    }
    turn.opened = touch->chosen && turn.step == 0;
    if (turn.step != 0) {
        ui->cue = CUE_MOVE;
    }
    return turn;
}

Turn ui_dial(Ui *ui, Rect rect, const char *label, const char *value, bool enabled) {
    Rect inside = rect;
    rect_cut_left(&inside, UI_PADDING, 0.0f);
    Rect caption = rect_cut_left(&inside, DIAL_LABEL_WIDTH, 0.0f);
    Rect less = rect_cut_left(&inside, DIAL_ARROW_WIDTH, 0.0f);
    Rect more = rect_cut_right(&inside, DIAL_ARROW_WIDTH, 0.0f);
    Touch touch = enabled ? ui_target(ui, rect) : (Touch){0};
    if (enabled) {
        ui_plate(ui, rect, touch.focused);
        ui_arrow(ui, rect_centre(less), -1, touch.focused ? UI_TEXT : UI_CYAN);
        ui_arrow(ui, rect_centre(more), 1, touch.focused ? UI_TEXT : UI_CYAN);
    } else {
        canvas_rect(ui->canvas, rect, colour_faded(UI_INK, 0.8f));
    }
    ui_text(ui, caption, TYPE_CAPTION, touch.focused ? UI_TEXT : UI_DIM, ALIGN_LEFT, label);
    ui_text(ui, inside, TYPE_STRONG, enabled ? UI_TEXT : UI_DIM, ALIGN_CENTRE, value);
    return read_turn(ui, &touch, less, more);
}

bool ui_turn(Ui *ui, Rect rect, const char *label, const char *shown, int32_t *value, int low,
             int high, bool enabled) {
    Turn turn = ui_dial(ui, rect, label, shown, enabled && low < high);
    int step = turn.opened ? 1 : turn.step;
    if (step != 0) {
        int turned = clamp_int(*value, low, high) + step;
        *value = turned > high ? low : turned < low ? high : turned;
    }
    return step != 0;
}

bool ui_cycle(Ui *ui, Rect rect, const char *const *names, int count, int *value) {
    Touch touch = ui_target(ui, rect);
    if (touch.chosen) {
        *value = (*value + 1) % count;
    }
    ui_plate(ui, rect, touch.focused);
    Point arrow = rect_centre(rect_cut_right(&rect, DIAL_ARROW_WIDTH, 0.0f));
    rect_cut_left(&rect, UI_PADDING, 0.0f);
    ui_arrow(ui, arrow, 1, touch.focused ? UI_TEXT : UI_CYAN);
    ui_text(ui, rect, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, names[*value]);
    return touch.chosen;
}

Rect list_row(const List *list, int index) {
    Rect area = list->area;
    return (Rect){area.x, area.y + (float)(index - list->first) * list->row_height, area.width,
                  list->row_height};
}

/* How far this frame's press scrolls the list. */
static int read_scroll(Ui *ui, const List *list, int count) {
    Point focus = ui->memory->focus;
    bool holds_focus = rect_holds(list->area, focus);
    int rows = list->end - list->first;
    if (rect_holds(list->area, ui_pointer(ui))) {
        int wheel = ui_take(ui, PRESS_SCROLL_DOWN) - ui_take(ui, PRESS_SCROLL_UP);
        if (wheel != 0) {
            return wheel;
        }
    }
    if (list->first > 0 && rect_holds(list_row(list, list->first), focus) &&
        ui_take(ui, PRESS_UP)) {
        return -1;
    }
    if (list->end < count && rect_holds(list_row(list, list->end - 1), focus) &&
        ui_take(ui, PRESS_DOWN)) {
        return 1;
    }
    return holds_focus ? rows * (ui_take(ui, PRESS_NEXT) - ui_take(ui, PRESS_PREVIOUS)) : 0;
}

List ui_list(Ui *ui, Rect area, float row_height, int count, int *first) {
    int rows = min_int((int)(area.height / row_height), count);
    *first = clamp_int(*first, 0, count - rows);
    List list = {area, row_height, *first, *first + rows};
    if (rows == count) {
        return list;
    }
    int scroll = read_scroll(ui, &list, count);
    if (scroll != 0) {
        *first = clamp_int(*first + scroll, 0, count - rows);
        list = (List){area, row_height, *first, *first + rows};
        ui->memory->steered = true;
        ui->cue = CUE_MOVE;
    }
    Rect bar = rect_cut_right(&list.area, SCROLL_BAR_WIDTH, UI_GAP);
    canvas_rect(ui->canvas, bar, colour_faded(UI_DIM, 0.2f));
    bar.y += bar.height * (float)list.first / (float)count;
    bar.height *= (float)rows / (float)count;
    canvas_rect(ui->canvas, bar, UI_CYAN);
    return list;
}

void ui_row_backing(Ui *ui, Rect rect, bool marked) {
    canvas_rect(ui->canvas, rect_inset(rect, 0.0f, ROW_SEAM),
                marked ? colour_faded(UI_CYAN, 0.22f) : colour_faded(UI_DIM, 0.06f));
}

Touch ui_row(Ui *ui, Rect rect, bool marked) {
    Touch touch = ui_target(ui, rect);
    if (touch.focused) {
        ui_plate(ui, rect_inset(rect, 0.0f, ROW_SEAM), true);
    } else {
        ui_row_backing(ui, rect, marked);
    }
    return touch;
}

bool ui_chip(Ui *ui, Rect rect, const Hint *hint) {
    bool clicked = ui_take_click(ui, rect);
    Label key = name_control(ui, hint->keyboard, hint->gamepad);
    bool hovered = rect_holds(rect, ui_pointer(ui));
    canvas_rect(ui->canvas, rect, hovered ? colour_faded(UI_VIOLET, 0.9f) : UI_INK);
    Rect inside = rect_inset(rect, UI_GAP, UI_GAP);
    ui_text(ui, rect_cut_bottom(&inside, KEY_NAME_HEIGHT, 0.0f), TYPE_CAPTION, UI_CYAN,
            ALIGN_CENTRE, key.text);
    ui_text(ui, inside, TYPE_STRONG, UI_TEXT, ALIGN_CENTRE, hint->action);
    return clicked;
}
