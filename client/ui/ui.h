/* ui.h: menus that are described anew each frame. A widget is one call, which draws it and says
 * what the player did to it. Focus moves by geometry, so a screen lays out its widgets and is then
 * usable by keys, pad and mouse with nothing more to wire.
 *
 *     ui_begin(ui, canvas, &input, &memory, dt_s);
 *     if (ui_button(ui, rect, "Play")) ...
 *     ui_end(ui); */
#pragma once

#include "client/input/presses.h"
#include "client/render/canvas.h"

enum { UI_TARGETS_MAX = 96 };

/* What a screen keeps between frames. Zero it when the screen opens. */
typedef struct {
    Point focus; /* a widget is known by its centre */
    bool has_focus;
    bool steered; /* the player has moved the focus, or used it */
    float age_s;
} UiMemory;

typedef enum { CUE_NONE, CUE_MOVE, CUE_ACCEPT, CUE_BACK, CUE_COUNT } Cue;

/* Hears each text as it is drawn: a way to read the screen without seeing it. */
typedef struct {
    void (*hear)(void *context, Rect where, const char *text);
    void *context;
} UiReader;

typedef struct {
    UiReader reader; /* or zero; it stays from frame to frame */
    Canvas *canvas;
    MenuInput input;
    UiMemory *memory;
    Cue cue; /* the sound that this frame calls for */
    Rect targets[UI_TARGETS_MAX];
    int target_count;
    bool prefers_next;
} Ui;

typedef struct {
    bool focused;
    bool chosen;
    bool clicked; /* chosen with the mouse */
} Touch;

void ui_begin(Ui *ui, Canvas *canvas, const MenuInput *input, UiMemory *memory, float dt_s);
/* Moves the focus, if a direction was pressed that no widget took. */
void ui_end(Ui *ui);

/* After ui_end, for a device with one axis: to the widget described next (1) or before (-1). */
void ui_step_focus(Ui *ui, int step);

/* True if that is this frame's press, which is then used up. */
bool ui_take(Ui *ui, PressKind kind);
/* Escape, Backspace, or the pad's B or Start. */
bool ui_take_back(Ui *ui);
/* A click within the rectangle, which needs no focus. */
bool ui_take_click(Ui *ui, Rect rect);
Point ui_pointer(const Ui *ui);

/* The next widget has the focus until the player moves it. Without this the first one has. */
void ui_prefer(Ui *ui);
/* Makes a rectangle something that can be focused and chosen. It draws nothing. */
Touch ui_target(Ui *ui, Rect rect);

bool rect_holds(Rect rect, Point point);
Point rect_centre(Rect rect);
Rect rect_inset(Rect rect, float across, float down);
/* Each takes a strip off one side of `area`, and then `gap` more. */
Rect rect_cut_top(Rect *area, float height, float gap);
Rect rect_cut_bottom(Rect *area, float height, float gap);
Rect rect_cut_left(Rect *area, float width, float gap);
Rect rect_cut_right(Rect *area, float width, float gap);
