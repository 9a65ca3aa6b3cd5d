/* app.h: the program with a window. Screens lie in a stack. The lowest follows the visit
 * (front, lobby, play, results), and the player opens others over it. Only the top one is
 * shown, over the theatre. screens/screens.h lists them. */
#pragma once

#include "client/app/championship.h"
#include "client/app/locals.h"
#include "client/app/preferences.h"
#include "client/app/theatre.h"
#include "client/app/usher.h"
#include "client/input/devices.h"
#include "client/ui/chimes.h"
#include "client/ui/toasts.h"

enum { LAYERS_MAX = 8 };

typedef struct App App;

typedef struct {
    const char *name;
    size_t state_size;
    Grip grip;
    bool has_own_scene; /* the theatre is not shown behind it */
    /* Each frame: takes input and draws. The state is zero at first. */
    void (*show)(App *app, void *state);
    void (*close)(App *app, void *state); /* or NULL */
} Screen;

typedef struct {
    const Screen *screen;
    void *state;
    UiMemory memory;
    bool closing;
} Layer;

struct App {
    const Options *options;
    Settings settings;
    bool asked_fullscreen;
    GameWindow *window;
    bool offscreen;
    Renderer *renderer;
    Audio *audio;
    Chimes chimes;
    Devices *devices;
    bool has_visit; /* not while it only shows a replay */
    Visit visit;
    Theatre theatre;
    Locals locals;
    Championship championship;
    Usher usher;

    Layer layers[LAYERS_MAX];
    int depth;
    Layer interrupted; /* the lowest screen before a wait, to come back to with its focus */
    Ui ui;
    Toasts toasts;

    Hands hands;
    int64_t now_us;
    float dt_s;
    float frame_ms;
    bool shows_net_graph;
    bool at_front; /* the front screen takes the place of the lobby */
    bool shows_results;
    bool has_been_in_a_room;
    bool wants_screenshot; /* of the next frame */
    bool leaving;
    bool failed;
    Error failure;
};

/* Plays, or shows a replay, until the player leaves. */
bool app_run(const Options *options, bool offscreen, Error *error);

/* The same in steps. NULL on failure. */
App *app_open(const Options *options, bool offscreen, Error *error);
/* False once the program should end. */
bool app_frame(App *app);
/* Prints the report, if one was asked for. False if the program failed. */
bool app_close(App *app, Error *error);

/* app_frame's parts, for a headset, which draws the theatre in its own way. Between the first two
 * it may add to `hands`. */
void app_begin_frame(App *app);
/* The top screen and the toasts, on the renderer's canvas. */
void app_show_screen(App *app);
bool app_end_frame(App *app);

/* --- For screens --- */

/* Returns its state, for the caller to fill in. */
void *app_push(App *app, const Screen *screen);
/* These take effect at the end of the frame. */
void app_pop(App *app);
void app_pop_all(App *app);
const Screen *app_screen(const App *app);
/* Ends the program. */
void app_fail(App *app, const Error *error);
