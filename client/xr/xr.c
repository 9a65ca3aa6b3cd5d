#include "client/xr/xr.h"

#include "client/app/interrupt.h"
#include "client/xr/rig.h"

#include <SDL_video.h>

enum { ASLEEP_FRAME_US = US_PER_S / 20 };

static void draw_eyes(Rig *rig, Headset *headset) {
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        const Sheet *sheet = headset_begin_eye(headset, eye);
        if (sheet) {
            rig_draw_eye(rig, eye, sheet);
            headset_end_eye(headset, eye, eye == 0 ? rig->app->window : NULL);
        }
    }
}

static void show_asleep(const App *app) {
    Canvas *canvas = renderer_canvas(app->renderer);
    TextStyle style = hud_figure(UI_ROW_HEIGHT, UI_DIM, ALIGN_CENTRE);
    renderer_begin_frame(app->renderer, window_size(app->window));
    canvas_text(canvas, canvas_point(canvas, 0.5f, 0.5f), &style, "Put on the headset to play");
    renderer_end_frame(app->renderer);
}

/* False once the program should end. */
static bool play_frame(Rig *rig, Headset *headset) {
    HeadsetFrame frame;
    if (!headset_begin_frame(headset, &frame)) {
        return false;
    }
    RigNews news = rig_begin_frame(rig, &frame);
    for (int side = 0; side < HAND_COUNT; side++) {
        headset_buzz(headset, side, news.rumbles[side]);
    }
    if (frame.shows) {
        draw_eyes(rig, headset);
    }
    headset_end_frame(headset);
    bool going_on = rig_end_frame(rig);
    if (!frame.shows) {
        show_asleep(rig->app);
    }
    window_present(rig->app->window);
    return going_on && !interrupt_wait(frame.paced ? 0 : ASLEEP_FRAME_US);
}

static bool play(App *app, Headset *headset, Error *error) {
    if (!headset_start(headset, error)) {
        return false;
    }
    if (app->options->station && !headset_has_floor(headset)) {
        return error_set(error,
                         "the OpenXR runtime does not know where the floor is, and a station "
                         "must: run the headset's room setup");
    }
    Rig *rig = rig_create(app, error);
    if (!rig) {
        return false;
    }
    /* The headset paces the frames, and the window's display must not hold them back. */
    SDL_GL_SetSwapInterval(0);
    while (play_frame(rig, headset)) {
    }
    rig_destroy(rig);
    return true;
}

bool xr_run(const Options *options, Error *error) {
    Headset *headset = headset_open(error);
    if (!headset) {
        return false;
    }
    App *app = app_open(options, false, error);
    bool went_well = app != NULL;
    if (app) {
        bool played = play(app, headset, error);
        if (!headset_stop(headset, error) || !played) {
            app_fail(app, error);
        }
        went_well = app_close(app, error);
    }
    headset_close(headset);
    return went_well;
}
