#include "client/views/hover/hover_view.h"

#include "client/views/hover/city.h"
#include "client/views/hover/dashboard.h"
#include "client/views/hover/fleet.h"
#include "client/views/hover/furniture.h"
#include "client/views/hover/road.h"
#include "client/views/hover/sounds.h"
#include "client/views/hover/traffic.h"
#include "client/views/hover/trial.h"
#include "shared/core/memory.h"

/* A key takes this long to reach full lock, so that a tap is a small correction. */
#define KEY_PRESS_S 0.16f
#define KEY_RELEASE_S 0.08f
/* How much of the stick's response is cubic, which makes its middle finer. */
#define STICK_CURVE 0.4f
/* A knock at this speed is as loud and bright as they get. */
#define HARD_KNOCK_MPS 30.0f
#define BACKDROP_VOLUME 0.3f
/* Shaders' time starts again after this, before a float would lose its fractions. */
#define CLOCK_PERIOD_S 3600.0f
/* Hints stay this long into a race. */
#define HINTS_S 5.0f

static const Hint hints[] = {
    {"Thrust", "{up}", "{go}"},
    {"Steer", "{left right}", "{steer}"},
    {"Brake", "{down}", "{stop}"},
};

static const char *const craft_notes[CRAFT_MODEL_COUNT] = {
    [CRAFT_KESTREL] = "Two engines, and good at everything",
    [CRAFT_COMET] = "One big engine: the fastest, but it slides",
    [CRAFT_HORNET] = "Four engines: it grips, and punches out of corners",
};

static const GameKind games[HOVER_GAME_COUNT] = {
    [HOVER_RACE] = {"Race", "First to the line wins", "", false},
    [HOVER_TRIAL] = {"Time trial", "Beat the ghosts to win medals", HOVER_TRIAL_SUFFIX, true},
    [HOVER_ARCADE] = {"Arcade", "Weave through traffic and barriers", HOVER_ARCADE_SUFFIX, false},
};

static const Series series[] = {
    {"Easy", "easy-", 2, SEATS_MAX,
     "Ten tracks ago, nobody here knew your name. Tonight it is up in neon. Beyond the last "
     "bridge the road climbs into the hills, where Normal begins."},
    {"Normal", "normal-", 2, 5,
     "The hills and the tunnels are yours. Only one road is left, and it turns upside down: "
     "Hard is waiting."},
    {"Hard", "hard-", 2, 3,
     "Every loop, every corkscrew, every rival. The engines cool, and the whole city is lit for "
     "you. There is nobody left to chase but your own ghost."},
};

typedef struct {
    const HoverWorld *world;
    Renderer *renderer;
    Atmosphere atmosphere;
    Road *road;
    Furniture *furniture;
    City *city;
    Fleet *fleet;
    Traffic *traffic;
    Trial trial;
    Sounds *sounds;
    Racers racers;
    Director director;
    Dashboard dashboard;
    float time_s;
    double tick; /* of the followed craft, in the last frame */
    float key_steer;
} HoverView;

static void destroy(void *state) {
    HoverView *view = state;
    sounds_destroy(view->sounds);
    trial_destroy(&view->trial);
    traffic_destroy(view->traffic);
    fleet_destroy(view->fleet);
    city_destroy(view->city);
    furniture_destroy(view->furniture);
    road_destroy(view->road);
    free(view);
}

static void *create(const ViewContext *context, Error *error) {
    HoverView *view = NEW(HoverView);
    view->world = context->world->data;
    view->renderer = context->renderer;
    const Track *track = view->world->track;
    view->road = road_create(track, view->world->game == HOVER_ARCADE, view->renderer, error);
    view->city = city_create(track, view->renderer, error);
    if (view->road == NULL || view->city == NULL) {
        destroy(view);
        return NULL;
    }
    view->atmosphere = hover_atmosphere(track);
    view->furniture = furniture_create(track);
    view->traffic = traffic_create(view->world);
    view->trial = trial_create(context->world);
    view->fleet = fleet_create(view->world->tuning);
    view->sounds = sounds_create(context->audio);
    view->dashboard = dashboard_create(track);
    view->director.seat = FOLLOW_DIRECTOR;
    return view;
}

static int16_t input_value(float share) {
    return (int16_t)round_within(share * HOVER_INPUT_FULL, -HOVER_INPUT_FULL, HOVER_INPUT_FULL);
}

static void steer(void *state, const ViewFrame *frame, const Controls *controls, Input *input) {
    HoverView *view = state;
    bool letting_go = controls->keys.x == 0.0f || controls->keys.x * view->key_steer < 0.0f;
    view->key_steer = approach(view->key_steer, controls->keys.x,
                               frame->dt_s / (letting_go ? KEY_RELEASE_S : KEY_PRESS_S));
    float stick = controls->move.x;
    stick = lerp(stick, stick * stick * stick, STICK_CURVE);
    bool thrust = controls->keys.y > 0.0f || controls->held[BUTTON_PRIMARY];
    bool brake = controls->keys.y < 0.0f || controls->held[BUTTON_SECONDARY];
    input->values[HOVER_INPUT_STEER] = input_value(stick + view->key_steer);
    input->values[HOVER_INPUT_THROTTLE] =
        input_value(thrust ? 1.0f : controls->right_trigger / TRIGGER_FULL);
    input->values[HOVER_INPUT_BRAKE] =
        input_value(brake ? 1.0f : controls->left_trigger / TRIGGER_FULL);
}

static Rumble knock(HoverView *view, int seat, Cue cue, Vec3 position, int32_t speed_mps,
                    bool felt) {
    Racer *racer = &view->racers.seats[seat];
    float strength = clamp_float((float)speed_mps / HARD_KNOCK_MPS, 0.1f, 1.0f);
    racer->flash = max_float(racer->flash, strength);
    /* Along the road, for the craft may still be drawn as heading into what it hit. */
    Vec3 drift = vec3_flatten(racer->craft.velocity, racer->craft.road.right);
    fleet_sparks(view->fleet, position, drift, strength);
    sounds_cue(view->sounds, cue, racer, lerp(0.2f, 0.6f, strength));
    if (!felt) {
        return (Rumble){0};
    }
    director_shake(&view->director, strength);
    return (Rumble){lerp(0.3f, 1.0f, strength), lerp(0.08f, 0.3f, strength)};
}

static Rumble touch(HoverView *view, const int32_t *values) {
    int seat = values[HOVER_EVENT_SEAT];
    int other = values[HOVER_CONTACT_OTHER_SEAT];
    const Racer *rival = racers_find(&view->racers, other);
    if (rival == NULL) {
        return (Rumble){0};
    }
    Vec3 between = vec3_lerp(view->racers.seats[seat].craft.position, rival->craft.position, 0.5f);
    return knock(view, seat, CUE_CONTACT, between, values[HOVER_CONTACT_SPEED_MPS],
                 view->director.seat == seat || view->director.seat == other);
}

/* What only the followed craft's driver is told. */
static Rumble announce(HoverView *view, const ViewFrame *frame, const Event *event) {
    const int32_t *values = event->values;
    if (event->kind == HOVER_EVENT_CHECKPOINT) {
        sounds_cue(view->sounds, CUE_GATE, NULL, 0.35f);
    }
    if (event->kind == HOVER_EVENT_LAP && values[HOVER_LAP_NUMBER] != frame->laps) {
        bool best = values[HOVER_LAP_IS_BEST] && values[HOVER_LAP_NUMBER] > 1;
        dashboard_lap(&view->dashboard, values[HOVER_LAP_NUMBER], frame->laps,
                      values[HOVER_LAP_TIME_MS], best);
        sounds_cue(view->sounds, best ? CUE_BEST_LAP : CUE_LAP, NULL, 0.6f);
    }
    if (event->kind == HOVER_EVENT_FINISH) {
        dashboard_finish(&view->dashboard, values[HOVER_FINISH_PLACE],
                         values[HOVER_FINISH_TIME_MS]);
        MedalTimes medals;
        if (trial_medals(&view->trial, frame->laps, &medals)) {
            int32_t time_ms = values[HOVER_FINISH_TIME_MS];
            dashboard_medal(&view->dashboard, medal_for_time(&medals, time_ms), time_ms);
        }
        sounds_cue(view->sounds, CUE_FINISH, NULL, 0.6f);
        return (Rumble){0.5f, 0.4f};
    }
    return (Rumble){0};
}

static Rumble react(HoverView *view, const ViewFrame *frame, const Event *event) {
    const int32_t *values = event->values;
    int seat = values[HOVER_EVENT_SEAT];
    const Racer *racer = racers_find(&view->racers, seat);
    if (racer == NULL) {
        return (Rumble){0};
    }
    bool followed = seat == view->director.seat;
    switch (event->kind) {
    case HOVER_EVENT_WALL:
        return knock(view, seat, CUE_WALL, fleet_flank(racer, values[HOVER_WALL_SIDE]),
                     values[HOVER_WALL_SPEED_MPS], followed);
    case HOVER_EVENT_CRASH:
        return knock(view, seat,
                     values[HOVER_CRASH_OBSTACLE_KIND] == OBSTACLE_CAR ? CUE_CONTACT : CUE_WALL,
                     racer->craft.position, values[HOVER_CRASH_SPEED_MPS], followed);
    case HOVER_EVENT_CONTACT:
        return touch(view, values);
    case HOVER_EVENT_RESPAWN:
        sounds_cue(view->sounds, CUE_RESPAWN, followed ? NULL : racer, 0.5f);
        return (Rumble){0};
    case HOVER_EVENT_FINISH:
        fleet_glitter(view->fleet, racer);
        break;
    default:
        break;
    }
    return followed ? announce(view, frame, event) : (Rumble){0};
}

static Rumble take_event(void *state, const ViewFrame *frame, const Event *event) {
    Rumble rumble = react(state, frame, event);
    return frame->local ? rumble : (Rumble){0};
}

static void follow_clock(HoverView *view, const ViewFrame *frame) {
    double before = view->tick;
    const Scene *scene = frame->scene;
    view->tick = scene == NULL ? 0.0 : frame->local ? scene->own_tick : scene->tick;
    view->time_s = fmodf(view->time_s + frame->dt_s, CLOCK_PERIOD_S);

    /* The tick at which the second in progress began. */
    double beat = floor(view->tick / TICK_HZ) * TICK_HZ;
    bool struck = before <= beat && view->tick > beat && view->tick < beat + 0.5 * TICK_HZ;
    if (struck && beat <= GO_TICK && !frame->backdrop) {
        sounds_cue(view->sounds, beat < GO_TICK ? CUE_COUNT_DOWN : CUE_GO, NULL, 0.7f);
    }
}

static void draw(void *state, const ViewFrame *frame) {
    HoverView *view = state;
    Renderer *renderer = view->renderer;
    racers_update(&view->racers, view->world, frame);
    director_update(&view->director, view->world->track, &view->racers, frame,
                    renderer_aspect(renderer));
    dashboard_advance(&view->dashboard, frame->dt_s);
    float volume = frame->backdrop ? BACKDROP_VOLUME : 1.0f;
    sounds_update(view->sounds, &view->racers, &view->director, frame->dt_s > 0.0f ? volume : 0.0f,
                  frame->dt_s);
    follow_clock(view, frame);
    trial_update(&view->trial, &view->racers, view->world, frame, view->director.seat, view->tick);
    const Racer *racer = racers_find(&view->racers, view->director.seat);

    const Camera *camera = &view->director.camera;
    renderer_begin_scene(renderer, camera, &view->atmosphere, view->time_s);
    fleet_draw(view->fleet, renderer, &view->racers, camera, frame->calm ? 0.0f : view->time_s,
               frame->dt_s);
    traffic_draw(view->traffic, renderer, camera, racer ? racer->craft.road.along_m : 0.0f,
                 view->tick);
    furniture_draw(view->furniture, renderer, camera, view->tick, frame->calm);
    road_draw(view->road, renderer, camera);
    city_draw(view->city, renderer, camera, view->time_s, frame->calm);
    renderer_end_scene(renderer);
}

static void hud(void *state, const ViewFrame *frame) {
    HoverView *view = state;
    Canvas *canvas = renderer_canvas(view->renderer);
    dashboard_draw(&view->dashboard, canvas, &view->racers, &view->director, frame->laps,
                   view->tick);
    const Racer *racer = racers_find(&view->racers, view->director.seat);
    trial_draw(&view->trial, canvas, racer, frame);
    if (frame->local && racer != NULL && !racer->craft.finished) {
        /* They stay up for a player who has not yet found the throttle. */
        float raced_s =
            racer->craft.distance_m > 0.0 ? (float)(view->tick - GO_TICK) * TICK_S : 0.0f;
        hud_prompts(canvas, hints, COUNT_OF(hints), frame->device, &frame->legend,
                    1.0f - smoothstep(HINTS_S - 1.0f, HINTS_S, raced_s));
    }
}

static int followed(const void *state) {
    const HoverView *view = state;
    return view->director.seat;
}

static Music music(const void *state, const ViewFrame *frame) {
    const HoverView *view = state;
    const Racer *racer = racers_find(&view->racers, view->director.seat);
    if (racer == NULL || racer->craft.finished || view->tick < GO_TICK) {
        return (Music){TUNE_HOVER, ENERGY_REST};
    }
    bool last_lap = frame->laps > 0 && racer->craft.laps_done >= frame->laps - 1;
    return (Music){TUNE_HOVER, last_lap ? ENERGY_CLIMAX : ENERGY_PLAY};
}

static bool medals_of(const void *state, int laps, MedalTimes *medals) {
    return trial_medals(&((const HoverView *)state)->trial, laps, medals);
}

const ViewKind hover_view = {
    .mode_name = "hover",
    .guide = {.tagline = "Anti-gravity racing through a neon city",
              .variant_title = "Craft",
              .variant_notes = craft_notes,
              .games = games,
              .game_count = COUNT_OF(games),
              .series = series,
              .series_count = COUNT_OF(series),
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
    .medals = medals_of,
};
