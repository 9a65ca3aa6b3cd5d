#include "client/ui/ui.h"

/* Sideways distance counts this many times over, so focus keeps to its row or column. */
#define SIDEWAYS_COST 8.0f
#define CENTRING_COST 0.01f
#define SAME_PLACE 0.5f

bool rect_holds(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

Point rect_centre(Rect rect) {
    return (Point){rect.x + 0.5f * rect.width, rect.y + 0.5f * rect.height};
}

Rect rect_inset(Rect rect, float across, float down) {
    return (Rect){rect.x + across, rect.y + down, rect.width - 2.0f * across,
                  rect.height - 2.0f * down};
}

Rect rect_cut_top(Rect *area, float height, float gap) {
    Rect strip = {area->x, area->y, area->width, height};
    area->y += height + gap;
    area->height -= height + gap;
    return strip;
}

Rect rect_cut_bottom(Rect *area, float height, float gap) {
    Rect strip = {area->x, area->y + area->height - height, area->width, height};
    area->height -= height + gap;
    return strip;
}

Rect rect_cut_left(Rect *area, float width, float gap) {
    Rect strip = {area->x, area->y, width, area->height};
    area->x += width + gap;
    area->width -= width + gap;
    return strip;
}

Rect rect_cut_right(Rect *area, float width, float gap) {
    Rect strip = {area->x + area->width - width, area->y, width, area->height};
    area->width -= width + gap;
    return strip;
}

void ui_begin(Ui *ui, Canvas *canvas, const MenuInput *input, UiMemory *memory, float dt_s) {
    *ui = (Ui){.reader = ui->reader, .canvas = canvas, .input = *input, .memory = memory};
    memory->age_s += dt_s;
}

bool ui_take(Ui *ui, PressKind kind) {
    if (ui->input.press.kind != kind) {
        return false;
    }
    ui->input.press.kind = PRESS_NONE;
    return true;
}

bool ui_take_back(Ui *ui) {
    bool taken = ui_take(ui, PRESS_BACK) || ui_take(ui, PRESS_MENU);
    ui->cue = taken ? CUE_BACK : ui->cue;
    return taken;
}

Point ui_pointer(const Ui *ui) {
    const MenuInput *input = &ui->input;
    Pointer at = input->press.kind == PRESS_CLICK ? input->press.at : input->pointer;
    return canvas_point(ui->canvas, at.x, at.y);
}

bool ui_take_click(Ui *ui, Rect rect) {
    if (ui->input.press.kind != PRESS_CLICK || !rect_holds(rect, ui_pointer(ui))) {
        return false;
    }
    ui->input.pointer = ui->input.press.at;
    return ui_take(ui, PRESS_CLICK);
}

void ui_prefer(Ui *ui) {
    ui->prefers_next = true;
}

static float distance_to_focus(const Ui *ui, Rect rect) {
    Point centre = rect_centre(rect);
    return hypotf(centre.x - ui->memory->focus.x, centre.y - ui->memory->focus.y);
}

static void focus_on(Ui *ui, Rect rect) {
    ui->memory->focus = rect_centre(rect);
    ui->memory->has_focus = true;
}

static void steer_to(Ui *ui, Rect rect) {
    if (distance_to_focus(ui, rect) > SAME_PLACE) {
        ui->cue = CUE_MOVE;
    }
    focus_on(ui, rect);
    ui->memory->steered = true;
}

Touch ui_target(Ui *ui, Rect rect) {
    if (ui->target_count < UI_TARGETS_MAX) {
        ui->targets[ui->target_count++] = rect;
    }
    if (!ui->memory->has_focus || (ui->prefers_next && !ui->memory->steered)) {
        focus_on(ui, rect);
    }
    ui->prefers_next = false;

    Touch touch = {.clicked = ui_take_click(ui, rect)};
    if (touch.clicked || (ui->input.pointer_moved && rect_holds(rect, ui_pointer(ui)))) {
        steer_to(ui, rect);
    }
    touch.focused = distance_to_focus(ui, rect) <= SAME_PLACE;
    touch.chosen = touch.clicked || (touch.focused && ui_take(ui, PRESS_ACCEPT));
    if (touch.chosen) {
        ui->memory->steered = true;
        ui->cue = CUE_ACCEPT;
    }
    return touch;
}

/* A rectangle turned so that the pressed direction is toward greater y. */
static Rect facing_down(Rect rect, PressKind direction) {
    if (direction == PRESS_LEFT || direction == PRESS_RIGHT) {
        rect = (Rect){rect.y, rect.x, rect.height, rect.width};
    }
    if (direction == PRESS_UP || direction == PRESS_LEFT) {
        rect.y = -rect.y - rect.height;
    }
    return rect;
}

/* INFINITY if the focus cannot go there. With `wrap`, the far end of its own line is cheapest. */
static float cost_of_move(Rect from, Rect to, bool wrap) {
    float ahead = to.y - (from.y + from.height);
    float sideways = max_float(to.x - (from.x + from.width), from.x - (to.x + to.width));
    float off_centre = CENTRING_COST * fabsf(rect_centre(to).x - rect_centre(from).x);
    if (wrap) {
        return sideways < 0.0f ? ahead + off_centre : INFINITY;
    }
    return ahead < -SAME_PLACE ? INFINITY
                               : ahead + SIDEWAYS_COST * max_float(sideways, 0.0f) + off_centre;
}

static int neighbour(const Ui *ui, int from, PressKind direction, bool wrap) {
    int best = -1;
    float best_cost = INFINITY;
    for (int i = 0; i < ui->target_count; i++) {
        float cost = cost_of_move(facing_down(ui->targets[from], direction),
                                  facing_down(ui->targets[i], direction), wrap);
        if (cost < best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

void ui_end(Ui *ui) {
    if (ui->target_count == 0) {
        return;
    }
    /* The focused widget may have moved or gone. */
    int focused = 0;
    for (int i = 1; i < ui->target_count; i++) {
        if (distance_to_focus(ui, ui->targets[i]) < distance_to_focus(ui, ui->targets[focused])) {
            focused = i;
        }
    }
    focus_on(ui, ui->targets[focused]);

    PressKind press = ui->input.press.kind;
    if (press < PRESS_UP || press > PRESS_RIGHT) {
        return;
    }
    int next = neighbour(ui, focused, press, false);
    next = next >= 0 ? next : neighbour(ui, focused, press, true);
    if (next >= 0) {
        steer_to(ui, ui->targets[next]);
    }
}

void ui_step_focus(Ui *ui, int step) {
    for (int i = 0; step != 0 && i < ui->target_count; i++) {
        if (distance_to_focus(ui, ui->targets[i]) <= SAME_PLACE) {
            steer_to(ui, ui->targets[(i + step + ui->target_count) % ui->target_count]);
            return;
        }
    }
}
