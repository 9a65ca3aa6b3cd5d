#include "client/views/tube/tube_view.h"

#include "client/views/tube/flotilla.h"
#include "client/views/tube/flume.h"
#include "client/views/tube/gauges.h"
#include "client/views/tube/lagoon.h"
#include "client/views/tube/look.h"
#include "client/views/tube/noises.h"
#include "shared/core/memory.h"

/* A key takes this long to reach full steering, so that a tap is a small move. */
#define KEY_PRESS_S 0.12f
#define KEY_RELEASE_S 0.05f
#define HARD_KNOCK_MPS 12.0f
#define BACKDROP_VOLUME 0.3f
#define HINTS_S 5.0f

static const Hint hints[] = {{"Steer", "{left right}", "{steer}"}};

static const char *const style_notes[TUBE_STYLE_COUNT] = {
    [TUBE_RING] = "The classic. They all ride alike",
    [TUBE_DUCK] = "Takes to it like water",
    [TUBE_FLAMINGO] = "Holds its head high, while the air lasts",
    [TUBE_SHARK] = "All fin and no teeth",
};

typedef struct {
    Renderer *renderer;
    Slide slide;
    Party party;
    Lens lens;
    Gauges gauges;
    Flume *flume;
    Lagoons *lagoons;
    Flotilla *flotilla;
    Noises *noises;
    double tick; /* of the followed tube, in the last frame */
    float key_steer;
} TubeView;

static void destroy(void *state) {
    TubeView *view = state;
    tube_noises_destroy(view->noises);
    flotilla_destroy(view->flotilla);
    lagoons_destroy(view->lagoons);
    flume_destroy(view->flume);
    free(view);
}

static void *create(const ViewContext *context, Error *error) {
    TubeView *view = NEW(TubeView);
    view->renderer = context->renderer;
    view->slide.world = context->world->data;
    view->lens.seat = FOLLOW_DIRECTOR;
    view->flume = flume_create(view->renderer, error);
    view->lagoons = lagoons_create(view->renderer, error);
    if (view->flume == NULL || view->lagoons == NULL) {
        destroy(view);
        return NULL;
    }
    view->flotilla = flotilla_create();
    view->noises = tube_noises_create(context->audio);
    return view;
}

static void steer(void *state, const ViewFrame *frame, const Controls *controls, Input *input) {
    TubeView *view = state;
    bool letting_go = controls->keys.x == 0.0f || controls->keys.x * view->key_steer < 0.0f;
    view->key_steer = approach(view->key_steer, controls->keys.x,
                               frame->dt_s / (letting_go ? KEY_RELEASE_S : KEY_PRESS_S));
    input->values[TUBE_INPUT_STEER] = (int16_t)round_within(
        (controls->move.x + view->key_steer) * TUBE_STEER_FULL, -TUBE_STEER_FULL, TUBE_STEER_FULL);
}

static Rumble take_event(void *state, const ViewFrame *frame, const Event *event) {
    TubeView *view = state;
    if (event->values[TUBE_EVENT_SEAT] != view->lens.seat) {
        return (Rumble){0};
    }
    if (event->kind == TUBE_EVENT_FLAT || event->kind == TUBE_EVENT_TIME_UP) {
        gauges_end_run(&view->gauges, event->kind == TUBE_EVENT_FLAT);
    }
    if (event->kind == TUBE_EVENT_TIME_UP) {
        tube_noises_play(view->noises, NOISE_TIME_UP);
    }
    static const Rumble hardest[TUBE_EVENT_COUNT] = {
        [TUBE_EVENT_WALL] = {0.5f, 0.12f},    [TUBE_EVENT_BUOY] = {0.8f, 0.15f},
        [TUBE_EVENT_CONTACT] = {0.6f, 0.12f}, [TUBE_EVENT_PUNCTURE] = {1.0f, 0.35f},
        [TUBE_EVENT_LANDING] = {0.6f, 0.25f}, [TUBE_EVENT_FLAT] = {0.7f, 0.8f},
    };
    Rumble rumble = hardest[event->kind];
    rumble.strength *= min_float((float)event->values[TUBE_EVENT_SPEED_MPS] / HARD_KNOCK_MPS, 1.0f);
    return frame->local ? rumble : (Rumble){0};
}

/* With no game to show, the water keeps its own time. */
static void follow_clock(TubeView *view, const ViewFrame *frame) {
    double before = view->tick;
    if (view->lens.seat == FOLLOW_DIRECTOR) {
        view->tick += frame->dt_s * TICK_HZ;
        return;
    }
    view->tick = frame->local ? frame->scene->own_tick : frame->scene->tick;
    for (int beat = 0; beat <= GO_TICK && !frame->backdrop; beat += TICK_HZ) {
        if (before <= beat && view->tick > beat && view->tick < beat + 0.5 * TICK_HZ) {
            tube_noises_play(view->noises, beat < GO_TICK ? NOISE_COUNT_DOWN : NOISE_GO);
        }
    }
}

static void draw(void *state, const ViewFrame *frame) {
    TubeView *view = state;
    Renderer *renderer = view->renderer;
    party_read(&view->party, frame);
    lens_follow(&view->lens, &view->party, frame);
    follow_clock(view, frame);
    Vec3 shift = slide_centre_on(&view->slide, view->lens.distance_m, view->tick);
    party_place(&view->party, &view->slide);
    lens_aim(&view->lens, &view->slide, &view->party, frame, renderer_aspect(renderer));
    flotilla_advance(view->flotilla, &view->party, shift, frame->dt_s);
    gauges_advance(&view->gauges, party_seat(&view->party, view->lens.seat), frame->dt_s);
    float volume = frame->backdrop ? BACKDROP_VOLUME : 1.0f;
    tube_noises_update(view->noises, &view->party, &view->lens, frame->dt_s > 0.0f ? volume : 0.0f);

    const Camera *camera = &view->lens.camera;
    Atmosphere atmosphere = tube_atmosphere();
    renderer_begin_scene(renderer, camera, &atmosphere, view->slide.time_s);
    flotilla_draw(view->flotilla, renderer, &view->party, &view->slide, &view->lens);
    flume_draw(view->flume, &view->slide, view->lens.distance_m);
    lagoons_draw(view->lagoons, &view->slide, camera->position);
    renderer_end_scene(renderer);
}

static void hud(void *state, const ViewFrame *frame) {
    TubeView *view = state;
    Canvas *canvas = renderer_canvas(view->renderer);
    gauges_draw(&view->gauges, canvas, &view->party, &view->slide, &view->lens, view->tick);
    if (frame->local && view->lens.seat != FOLLOW_DIRECTOR) {
        float ridden_s = (float)(view->tick - GO_TICK) * TICK_S;
        hud_prompts(canvas, hints, COUNT_OF(hints), frame->device, &frame->legend,
                    1.0f - smoothstep(HINTS_S - 1.0f, HINTS_S, ridden_s));
    }
}

static int followed(const void *state) {
    const TubeView *view = state;
    return view->lens.seat;
}

static Music music(const void *state, const ViewFrame *frame) {
    const TubeView *view = state;
    const Bather *bather = party_seat(&view->party, view->lens.seat);
    (void)frame;
    if (bather == NULL || bather->view.ended || view->tick < GO_TICK) {
        return (Music){TUNE_TUBE, ENERGY_REST};
    }
    return (Music){TUNE_TUBE, bather->view.body.holes > 0 ? ENERGY_CLIMAX : ENERGY_PLAY};
}

const ViewKind tube_view = {
    .mode_name = "tube",
    .guide = {.tagline = "An endless water slide. Dodge the red mines, and go furthest",
              .variant_title = "Tube",
              .variant_notes = style_notes,
              .hints = hints,
              .hint_count = COUNT_OF(hints)},
    .posture = POSTURE_SEATED,
    .create = create,
    .destroy = destroy,
    .steer = steer,
    .event = take_event,
    .draw = draw,
    .hud = hud,
    .followed = followed,
    .music = music,
};
