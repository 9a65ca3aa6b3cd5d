#include "client/ui/toasts.h"

#include "shared/core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define TOAST_WIDTH 560.0f
#define TOAST_TOP 16.0f
#define SHORTEST_S 3.5f
#define READING_S_PER_BYTE 0.05f
#define FADE_S 0.4f

void toasts_add(Toasts *toasts, Colour accent, const char *format, ...) {
    char text[TOAST_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    Toast *toast = toasts->items;
    memmove(toast + 1, toast, (TOASTS_MAX - 1) * sizeof *toast);
    text_copy_printable(toast->text, sizeof toast->text, text);
    toast->accent = accent;
    toast->left_s = SHORTEST_S + READING_S_PER_BYTE * (float)strlen(text);
}

void toasts_show(Toasts *toasts, Ui *ui, float dt_s) {
    Rect column = canvas_bounds(ui->canvas);
    column = rect_inset(column, 0.5f * (column.width - TOAST_WIDTH), TOAST_TOP);
    for (int i = 0; i < TOASTS_MAX; i++) {
        Toast *toast = &toasts->items[i];
        toast->left_s = max_float(toast->left_s - dt_s, 0.0f);
        if (toast->left_s <= 0.0f) {
            continue;
        }
        float opacity = min_float(toast->left_s / FADE_S, 1.0f);
        float height = ui_paragraph_height(ui, TOAST_WIDTH - 2.0f * UI_PADDING, toast->text);
        Rect rect = rect_cut_top(&column, height + 2.0f * UI_GAP, UI_GAP);
        float width = ui_text_width(ui, TYPE_BODY, toast->text) + 2.0f * UI_PADDING + 1.0f;
        rect = rect_inset(rect, 0.5f * max_float(rect.width - width, 0.0f), 0.0f);
        Rect inside = rect_inset(rect, UI_PADDING, 0.0f);
        rect_cut_top(&inside, UI_GAP, 0.0f);
        canvas_rect(ui->canvas, rect, colour_faded(UI_INK, 1.1f * opacity));
        canvas_rect(ui->canvas, rect_cut_left(&rect, UI_GAP, 0.0f),
                    colour_faded(toast->accent, opacity));
        ui_paragraph(ui, &inside, colour_faded(UI_TEXT, opacity), toast->text);
    }
}
