/* toasts.h: short messages that show over whatever else is there, and go by themselves. */
#pragma once

#include "client/ui/paint.h"

enum { TOASTS_MAX = 3, TOAST_SIZE = 320 };

typedef struct {
    char text[TOAST_SIZE];
    Colour accent;
    float left_s;
} Toast;

/* A zeroed Toasts has none. */
typedef struct {
    Toast items[TOASTS_MAX]; /* the newest first */
} Toasts;

void toasts_add(Toasts *toasts, Colour accent, const char *format, ...) PRINTF_LIKE(3);
void toasts_show(Toasts *toasts, Ui *ui, float dt_s);
