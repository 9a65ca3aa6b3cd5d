/* setting_rows.h: the pages of settings, each a column of rows with a note beside it on the one
 * that has the focus. */
#pragma once

#include "client/app/screens/screens.h"

typedef struct {
    Ui *ui;
    Rect column;
    Rect side; /* what the note leaves free */
    Rect note;
} SettingsPage;

/* The numbers that a slider goes through, and how it writes them. */
typedef struct {
    double low, high, step;
    float shown_scale;
    const char *unit;
} Scale;

#define SCALE_SENSITIVITY ((Scale){SENSITIVITY_MIN, SENSITIVITY_MAX, 0.25, 1.0f, "×"})

SettingsPage settings_page_begin(App *app, const char *title, const char *subtitle);
/* Adds the way back. */
void settings_page_end(App *app, SettingsPage *page);
/* As a Screen's `close`. */
void settings_page_close(App *app, void *state);

void setting_slider(SettingsPage *page, const char *label, const char *note, float *value,
                    Scale scale);
void setting_choice(SettingsPage *page, const char *label, const char *note, int32_t *value,
                    const char *const *names, int count);
void setting_switch(SettingsPage *page, const char *label, const char *note, bool *on);
bool setting_button(SettingsPage *page, const char *label, const char *note);

/* A square with a dot where the stick is. */
void show_stick(Ui *ui, Rect square, Stick stick);

extern const Screen bindings_screen;
extern const Screen sticks_screen;
