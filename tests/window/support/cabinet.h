/* cabinet.h: the whole windowed client in the test's own process, offscreen, played as a person
 * would: by reading the screen and pressing things. Its servers are real programs.
 *
 *     Cabinet *cabinet = cabinet_open(ARGS("--laps", "1"), DEVICE_GAMEPAD);
 *     cabinet_choose(cabinet, "Start");
 *     cabinet_wait_for_screen(cabinet, &play_screen); */
#pragma once

#include "client/app/screens/screens.h"
#include "tests/support/program.h"
#include "tests/window/support/hands.h"

enum { CABINET_TEXTS_MAX = 256, CABINET_ARGUMENTS_MAX = 32 };

typedef struct {
    Rect where;
    char text[PHRASE_SIZE];
} ShownText;

typedef struct {
    App *app;
    Options options;
    const char *arguments[CABINET_ARGUMENTS_MAX];
    Path profile;
    Device device;
    VirtualPad pad;
    ShownText texts[CABINET_TEXTS_MAX]; /* of the last frame */
    int text_count;
    int64_t deadline_us;
    bool deserted;    /* until the next press; otherwise no wait, however long, counts as idle */
    bool cannot_quit; /* for a test that presses at random */
} Cabinet;

/* It has a new profile. `device` is what the presses below come from. */
Cabinet *cabinet_open(const char *const *arguments, Device device);
/* With a real window, on $DISPLAY. */
Cabinet *cabinet_open_on_display(const char *const *arguments, Device device);
/* Fails the test unless the program ends well. */
void cabinet_close(Cabinet *cabinet);

/* Fails the test if the program ends. */
void cabinet_frame(Cabinet *cabinet);
/* A frame and a pause. Fails, naming `what`, once the cabinet has been open for minutes. */
void cabinet_idle(Cabinet *cabinet, const char *what);
#define cabinet_wait_until(cabinet, condition)                                                     \
    while (!(condition)) {                                                                         \
        cabinet_idle((cabinet), #condition);                                                       \
    }
void cabinet_wait_for_screen(Cabinet *cabinet, const Screen *screen);
/* Whether some line on the screen holds this. */
bool cabinet_shows(const Cabinet *cabinet, const char *text);
void cabinet_wait_for_text(Cabinet *cabinet, const char *text);

void cabinet_press(Cabinet *cabinet, PressKind kind);
/* One direction press toward a widget. False if it has the focus already. */
bool cabinet_move_toward(Cabinet *cabinet, Rect widget, bool across_first);
/* These wait for a widget with exactly this text. The first two reach it by direction presses. */
void cabinet_focus(Cabinet *cabinet, const char *text);
void cabinet_choose(Cabinet *cabinet, const char *text);
void cabinet_click(Cabinet *cabinet, const char *text);

/* With $SLIPWAKE_PICTURES set, the window is full size and this saves it there. */
void cabinet_keep_picture(Cabinet *cabinet, const char *name);
