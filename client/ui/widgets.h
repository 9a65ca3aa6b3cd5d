/* widgets.h: what a player can choose and change. */
#pragma once

#include "client/ui/paint.h"

bool ui_button(Ui *ui, Rect rect, const char *label);
/* Cuts a button off the top of a column. */
bool ui_next_button(Ui *ui, Rect *column, const char *label);
/* The one that most players want. It has the focus at first. */
bool ui_main_button(Ui *ui, Rect rect, const char *label);

typedef struct {
    int step;    /* -1, 0 or 1 */
    bool opened; /* chosen, other than by a click on an arrow */
} Turn;

/* A value that left and right turn. One that is not `enabled` is only shown. */
Turn ui_dial(Ui *ui, Rect rect, const char *label, const char *value, bool enabled);
/* A dial over the numbers from `low` to `high`, which wraps. True if it changed the value. */
bool ui_turn(Ui *ui, Rect rect, const char *label, const char *shown, int32_t *value, int low,
             int high, bool enabled);
/* A button that shows its value and moves to the next, leaving left and right to the focus. */
bool ui_cycle(Ui *ui, Rect rect, const char *const *names, int count, int *value);

/* The rows of a list that fit its area. */
typedef struct {
    Rect area;
    float row_height;
    int first;
    int end;
} List;

/* Scrolls by the wheel, by page, and when the focus pushes at an end. Keep `first` between frames.
 */
List ui_list(Ui *ui, Rect area, float row_height, int count, int *first);
Rect list_row(const List *list, int index);
/* Draws only what lies behind the row. `marked` sets it apart: the player's own, or the current. */
Touch ui_row(Ui *ui, Rect rect, bool marked);
void ui_row_backing(Ui *ui, Rect rect, bool marked);

/* For screens whose keys act at once: a key's name and what it does, which the mouse can click. */
bool ui_chip(Ui *ui, Rect rect, const Hint *hint);
