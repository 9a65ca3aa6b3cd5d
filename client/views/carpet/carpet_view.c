#include "client/views/carpet/carpet_view.h"

#include "client/render/pixel_screen.h"
#include "client/views/carpet/band.h"
#include "client/views/carpet/landscape.h"
#include "client/views/carpet/panel.h"
#include "client/views/carpet/trim.h"
#include "shared/core/memory.h"

/* Every player sees as much as in half of a split screen. Onlookers get the whole width. */
enum { PLAYER_WIDTH = 320 };
/* A key takes this long to reach full tilt, so that a tap is a small correction. */
#define KEY_PRESS_S 0.14f
#define KEY_RELEASE_S 0.05f
/* Hints stay this long into a race. */
#define HINTS_S 4.0f

static const Hint hints[] = {
    {"Steer", "{left right}", "{steer}"},
    {"Climb, dive", "{up down}", "{steer} ↑ ↓"},
};

typedef struct {
    Renderer *renderer;
    PixelScreen *screen;
    Band *band;
    Decor decor;
    Troupe troupe;
    Chase chase;
    Parade parade;
    Stick keys;
    Raster raster;
    int shown_width; /* the raster, and the border on both sides */
    Pixel shown[RASTER_HEIGHT * RASTER_WIDTH_MAX];
} CarpetView;

static void destroy(void *state) {
    CarpetView *view = state;
    band_destroy(view->band);
    decor_destroy(&view->decor);
    pixel_screen_destroy(view->screen);
    free(view);
}

static void *create(const ViewContext *context, Error *error) {
    const CarpetWorld *world = context->world->data;
    CarpetView *view = NEW(CarpetView);
    view->renderer = context->renderer;
    view->screen = pixel_screen_create(view->renderer, error);
    if (view->screen == NULL || !decor_create(&view->decor, world->level, error)) {
        destroy(view);
        return NULL;
    }
    view->band = band_create(context->audio);
    view->troupe.world = world;
    view->chase.seat = FOLLOW_DIRECTOR;
    return view;
}

static int16_t steer_axis(float *eased, float key, float stick, float dt_s) {
    bool letting_go = key == 0.0f || key * *eased < 0.0f;
    *eased = approach(*eased, key, dt_s / (letting_go ? KEY_RELEASE_S : KEY_PRESS_S));
    return (int16_t)round_within((stick + *eased) * CARPET_INPUT_FULL, -CARPET_INPUT_FULL,
                                 CARPET_INPUT_FULL);
}

static void steer(void *state, const ViewFrame *frame, const Controls *controls, Input *input) {
    Stick *keys = &((CarpetView *)state)->keys;
    input->values[CARPET_INPUT_RIGHT] =
        steer_axis(&keys->x, controls->keys.x, controls->move.x, frame->dt_s);
    input->values[CARPET_INPUT_UP] =
        steer_axis(&keys->y, controls->keys.y, controls->move.y, frame->dt_s);
}

/* The troupe has shown it and the band has played it by now. */
static Rumble take_event(void *state, const ViewFrame *frame, const Event *event) {
    static const Rumble rumbles[CARPET_EVENT_COUNT] = {
        [CARPET_EVENT_BOUNCE] = {0.8f, 0.18f},
        [CARPET_EVENT_CRASH] = {1.0f, 0.5f},
        [CARPET_EVENT_BOOST] = {0.25f, 0.1f},
        [CARPET_EVENT_FINISH] = {0.5f, 0.4f},
    };
    (void)state;
    if (!frame->local || event->values[CARPET_EVENT_SEAT] != frame->seat) {
        return (Rumble){0};
    }
    Rumble rumble = rumbles[event->kind];
    if (event->kind == CARPET_EVENT_BOUNCE) {
        rumble.strength *= (float)event->values[CARPET_BOUNCE_PERCENT] / 100.0f;
    }
    return rumble;
}

static void fit_to_frame(CarpetView *view, const ViewFrame *frame) {
    float fitting = ceilf(renderer_aspect(view->renderer) * RASTER_HEIGHT / 2.0f - 0.01f) * 2.0f;
    int shown_width = round_within(fitting, PLAYER_WIDTH, RASTER_WIDTH_MAX);
    int width = frame->local ? PLAYER_WIDTH : shown_width;
    if (width < shown_width && (shown_width != view->shown_width || width != view->raster.width)) {
        view->raster.width = shown_width;
        trim_border(&view->raster, &view->decor, width);
        raster_read(&view->raster, view->shown, shown_width);
    }
    view->shown_width = shown_width;
    view->raster.width = width;
}

static void draw(void *state, const ViewFrame *frame) {
    CarpetView *view = state;
    Raster *raster = &view->raster;
    const Lens *lens = &view->chase.lens;
    fit_to_frame(view, frame);
    troupe_update(&view->troupe, frame);
    chase_update(&view->chase, &view->troupe, frame, raster->width);
    band_play(view->band, &view->troupe, &view->chase, frame);

    landscape_draw(raster, &view->decor, lens);
    troupe_parade(&view->troupe, frame, &view->decor, lens, &view->parade);
    parade_draw(&view->parade, raster, &view->decor, lens, frame->scene, view->troupe.tick);
    trim_draw(raster, &view->chase, &view->troupe);
    raster_read(raster, view->shown + (view->shown_width - raster->width) / 2, view->shown_width);
    pixel_screen_show(view->screen, (const uint8_t *)view->shown,
                      (PixelSize){view->shown_width, RASTER_HEIGHT});
}

static void hud(void *state, const ViewFrame *frame) {
    CarpetView *view = state;
    Canvas *canvas = renderer_canvas(view->renderer);
    Rect bounds = canvas_bounds(canvas);
    float unit = min_float(bounds.width / (float)view->shown_width, bounds.height / RASTER_HEIGHT);
    Rect picture = {.width = (float)view->raster.width * unit, .height = RASTER_HEIGHT * unit};
    picture.x = bounds.x + (bounds.width - picture.width) / 2.0f;
    picture.y = bounds.y + (bounds.height - picture.height) / 2.0f;
    panel_draw(canvas, picture, &view->troupe, &view->chase, frame);
    if (frame->local) {
        float raced_s = (float)(view->troupe.tick - GO_TICK) * TICK_S;
        hud_prompts(canvas, hints, COUNT_OF(hints), frame->device, &frame->legend,
                    1.0f - smoothstep(HINTS_S - 1.0f, HINTS_S, raced_s));
    }
}

static int followed(const void *state) {
    return ((const CarpetView *)state)->chase.seat;
}

static Music music(const void *state, const ViewFrame *frame) {
    const CarpetView *view = state;
    const Performer *performer = troupe_find(&view->troupe, view->chase.seat);
    (void)frame;
    if (performer == NULL || performer->flier.finished || view->troupe.tick < GO_TICK) {
        return (Music){TUNE_CARPET, ENERGY_REST};
    }
    return (Music){TUNE_CARPET, performer->flier.boosted ? ENERGY_CLIMAX : ENERGY_PLAY};
}

const ViewKind carpet_view = {
    .mode_name = "carpet",
    .guide = {.tagline = "Tilt a rug to fly through a desert town. Rings and slipstreams are speed",
              .hints = hints,
              .hint_count = COUNT_OF(hints)},
    .create = create,
    .destroy = destroy,
    .steer = steer,
    .event = take_event,
    .draw = draw,
    .hud = hud,
    .followed = followed,
    .music = music,
};
