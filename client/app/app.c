#include "client/app/app.h"

#include "client/app/interrupt.h"
#include "client/app/report.h"
#include "client/app/screens/screens.h"
#include "client/render/picture.h"
#include "client/ui/charts.h"
#include "proto/host/clock.h"
#include "shared/core/memory.h"

#include <SDL.h>

enum {
    /* These pace the frames where the display does not. */
    GAME_FRAME_US = US_PER_S / 250,
    SOFTWARE_FRAME_US = US_PER_S / 60,
    UNSEEN_FRAME_US = US_PER_S / 15,
    UNSEEN_SHRINK = 8,
    SCREENSHOT_RUN_UP_TICKS = TICK_HZ / 2, /* for the camera to settle and trails to form */
};
#define FRAME_S_MAX 0.25f
#define FRAME_TIME_SMOOTHING 0.1f

/* --- The stack of screens --- */

const Screen *app_screen(const App *app) {
    return app->layers[app->depth - 1].screen;
}

static Layer layer_of(const Screen *screen) {
    return (Layer){.screen = screen, .state = memory_new(1, screen->state_size + 1)};
}

static void close_layer(App *app, Layer *layer) {
    if (layer->screen && layer->screen->close) {
        layer->screen->close(app, layer->state);
    }
    free(layer->state);
    *layer = (Layer){0};
}

void *app_push(App *app, const Screen *screen) {
    if (app->depth == LAYERS_MAX) {
        abort(); /* no screen leads back to itself, so none lies this deep */
    }
    app->layers[app->depth] = layer_of(screen);
    return app->layers[app->depth++].state;
}

void app_pop(App *app) {
    app->layers[app->depth - 1].closing = true;
    app->leaving |= app->depth == 1;
}

void app_pop_all(App *app) {
    for (int i = 1; i < app->depth; i++) {
        app->layers[i].closing = true;
    }
}

static void remove_closed_layers(App *app) {
    int kept = 1;
    for (int i = 1; i < app->depth; i++) {
        if (app->layers[i].closing) {
            close_layer(app, &app->layers[i]);
        } else {
            app->layers[kept++] = app->layers[i];
        }
    }
    app->depth = kept;
}

static const Screen *screen_for_visit(const App *app) {
    const Visit *visit = &app->visit;
    const LinkStatus *status = &visit->status;
    if (app->options->screen) {
        return &showcase_screen;
    }
    if (app->options->station && !app->options->xr) {
        return visit_in_game(visit) && visit_seat(visit) != NO_SEAT ? &station_play_screen
                                                                    : &station_screen;
    }
    if (status->state == LINK_FAILED) {
        return &failure_screen;
    }
    if (app->at_front) {
        return &front_screen;
    }
    if (status->state == LINK_CONNECTING || visit->joining) {
        return &waiting_screen;
    }
    if (!status->in_room) {
        return &rooms_screen;
    }
    if (visit_in_game(visit)) {
        return theatre_is_set(&app->theatre, visit) ? &play_screen : &waiting_screen;
    }
    return app->shows_results ? &results_screen : &lobby_screen;
}

static void set_lowest_screen(App *app, const Screen *screen) {
    Layer *lowest = &app->layers[0];
    if (lowest->screen == screen) {
        return;
    }
    Layer resumed = app->interrupted;
    app->interrupted = screen == &waiting_screen ? *lowest : (Layer){0};
    close_layer(app, lowest);
    *lowest = layer_of(screen);
    if (resumed.screen == screen) {
        lowest->memory = resumed.memory;
    }
    app->depth = max_int(app->depth, 1);
}

/* --- The visit --- */

void app_fail(App *app, const Error *error) {
    app->failure = *error;
    app->failed = true;
    app->leaving = true;
}

static bool nobody_can_answer(const App *app) {
    return options_unattended(app->options) || options_at_venue(app->options);
}

/* What a flag asked for cannot be had, and the player can do nothing about it from here. */
static bool failure_ends_program(const App *app) {
    const LinkStatus *status = &app->visit.status;
    bool was_refused = status->refusal.text[0] || status->key_changed;
    bool outlasts_it = app->options->kiosk && app->has_been_in_a_room;
    return !outlasts_it && (nobody_can_answer(app) || (!app->has_been_in_a_room && !was_refused));
}

static void handle_refusal(App *app) {
    const Refusal *refusal = &app->visit.status.refusal;
    bool is_first_room = !app->has_been_in_a_room && visit_is_solo(&app->visit);
    if (refusal->reason == REFUSED_ROOM && (nobody_can_answer(app) || is_first_room)) {
        Error error;
        error_set(&error, "%s", refusal->text);
        app_fail(app, &error);
    } else {
        toasts_add(&app->toasts, UI_RED, "%s", phrase_of_sentence(refusal->text).text);
    }
}

static void follow_visit(App *app) {
    Visit *visit = &app->visit;
    const Options *options = app->options;
    VisitNews news = visit_update(visit, app->now_us);
    visit_set_device(visit, app->hands.controls.device == DEVICE_GAMEPAD ? "gamepad" : "keyboard");
    Error error;
    if (!theatre_update(&app->theatre, visit, &news, &error)) {
        app_fail(app, &error);
    }
    if (!championship_update(&app->championship, visit, &news, &error)) {
        toasts_add(&app->toasts, UI_RED, "The round was not saved: %s", error.text);
    }
    if (news.refused && !news.failed) {
        handle_refusal(app);
    }
    if (news.noticed) {
        toasts_add(&app->toasts, UI_AMBER, "Operator: %s", visit->status.notice);
    }
    if (news.failed || (news.game_began && visit_seat(visit) != NO_SEAT)) {
        app_pop_all(app);
        remove_closed_layers(app);
    }
    app->has_been_in_a_room |= visit->status.world != NULL;
    app->shows_results &= !news.entered_room && !news.game_began;
    app->shows_results |= news.game_ended;
    app->at_front &= !(news.game_began && visit_seat(visit) != NO_SEAT);
    bool has_its_game = visit->games > 0 && visit_is_settled(visit, app->now_us);
    /* A game that ends before the screenshot's time leaves its results to be shown. */
    app->wants_screenshot |= has_its_game;
    app->leaving |= (news.failed && failure_ends_program(app)) || (options->once && has_its_game);
    set_lowest_screen(app, screen_for_visit(app));
}

/* --- A frame --- */

static void read_devices(App *app) {
    int pads_before = app->hands.pad_count;
    app->hands = devices_poll(app->devices, app->dt_s);
    app->leaving |= app->hands.window_closed && !app->options->kiosk;
    if (app->hands.pad_count != pads_before) {
        toasts_add(&app->toasts, UI_CYAN, "Gamepad %s",
                   app->hands.pad_count > pads_before ? "connected" : "disconnected");
    }
    PressKind press = app->options->kiosk ? PRESS_NONE : app->hands.menu.press.kind;
    app->shows_net_graph ^= press == PRESS_NET_GRAPH;
    if (press == PRESS_FULLSCREEN) {
        app->settings.fullscreen = !app->settings.fullscreen;
        preferences_save(app);
    }
}

static Grip grip_wanted(const App *app) {
    Grip grip = app_screen(app)->grip;
    if (grip == GRIP_PLAY && !app->theatre.frame.local) {
        return GRIP_MENU;
    }
    bool aims = grip == GRIP_PLAY && !app->options->autopilot && !app->options->xr &&
                app->theatre.view && view_captures_mouse(app->theatre.view);
    return aims ? GRIP_AIM : grip;
}

static void show_overlays(App *app) {
    if (app->shows_net_graph && app->has_visit) {
        LinkStats stats = visit_stats(&app->visit);
        ui_net_graph(&app->ui, &stats, app->frame_ms);
    }
    if (app->visit.status.state == LINK_RECONNECTING) {
        show_reconnecting(app);
    }
    toasts_show(&app->toasts, &app->ui, app->dt_s);
}

void app_show_screen(App *app) {
    Layer *top = &app->layers[app->depth - 1];
    usher_before_screen(app);
    ui_begin(&app->ui, renderer_canvas(app->renderer), &app->hands.menu, &top->memory, app->dt_s);
    top->screen->show(app, top->state);
    ui_end(&app->ui);
    usher_after_screen(app);
    show_overlays(app);
    chimes_play(&app->chimes, app->audio, app->ui.cue);
}

/* Frames that nobody will see only keep the camera and the effects moving. */
static PixelSize frame_size(const App *app, bool is_screenshot) {
    PixelSize size = window_size(app->window);
    if (app->offscreen && app->options->screenshot && !is_screenshot) {
        size = (PixelSize){size.width / UNSEEN_SHRINK, size.height / UNSEEN_SHRINK};
    }
    return size;
}

static void show_theatre(App *app, bool steers) {
    Controls controls[LOCAL_SEATS_MAX];
    Rumble rumbles[LOCAL_SEATS_MAX] = {0};
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        const Controls *held = hands_of(&app->hands, local);
        controls[local] =
            steers ? *held : (Controls){.device = held->device, .legend = held->legend};
    }
    if (!theatre_share(&app->theatre, &app->visit, controls, app->dt_s, rumbles)) {
        rumbles[0] = theatre_show(&app->theatre, &app->visit, controls, app->dt_s);
    }
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        devices_rumble(app->devices, local, rumbles[local]);
    }
}

static void draw(App *app, PixelSize size) {
    Layer *top = &app->layers[app->depth - 1];
    renderer_begin_frame(app->renderer, size);
    if (!top->screen->has_own_scene) {
        show_theatre(app, top->screen->grip == GRIP_PLAY);
    }
    app_show_screen(app);
    renderer_end_frame(app->renderer);
}

static void save_screenshot(App *app) {
    Picture picture = picture_take(window_size(app->window));
    Error error;
    if (!picture_save_png(&picture, app->options->screenshot, &error)) {
        app_fail(app, &error);
    }
    picture_free(&picture);
    app->leaving = true;
}

void app_begin_frame(App *app) {
    int64_t now_us = clock_now().us;
    float elapsed_s = (float)(now_us - app->now_us) / US_PER_S;
    app->now_us = now_us;
    app->dt_s = min_float(elapsed_s, FRAME_S_MAX);
    app->frame_ms = lerp(app->frame_ms, app->dt_s * MS_PER_S, FRAME_TIME_SMOOTHING);
    preferences_apply(app);
    read_devices(app);
    if (app->has_visit) {
        follow_visit(app);
        locals_update(app);
        usher_update(app);
    }
}

bool app_end_frame(App *app) {
    audio_update_music(app->audio);
    remove_closed_layers(app);
    devices_set_grip(app->devices, grip_wanted(app));
    return !app->leaving;
}

bool app_frame(App *app) {
    app_begin_frame(app);
    bool is_screenshot = app->wants_screenshot && app->options->screenshot && !app->failed;
    draw(app, frame_size(app, is_screenshot));
    if (is_screenshot) {
        save_screenshot(app);
    }
    window_present(app->window);
    return app_end_frame(app);
}

/* --- Opening and closing --- */

static bool open_window(App *app, Error *error) {
    const Options *options = app->options;
    app->window = window_open(
        &(WindowDef){"Slipwake", options->width, options->height, app->offscreen}, error);
    if (!app->window) {
        return false;
    }
    app->renderer = renderer_create(preferences_quality(app), error);
    if (!app->renderer) {
        return false;
    }
    app->audio = app->offscreen ? audio_open_silent() : audio_open();
    app->chimes = chimes_create(app->audio);
    app->devices = devices_open();
    app->theatre.renderer = app->renderer;
    app->theatre.audio = app->audio;
    locals_open(app);
    return true;
}

/* A ghost's own race fills in what the flags leave open. */
static Join first_join(const Options *options, const Run *ghost) {
    Join join = options_join(options);
    if (ghost->reel && !options->mode && !options->course) {
        RoomPlan plan = run_plan(ghost);
        memcpy(join.plan.mode, plan.mode, sizeof plan.mode);
        memcpy(join.plan.course, plan.course, sizeof plan.course);
        join.plan.laps = options->laps == MODE_DEFAULT ? plan.laps : options->laps;
        join.plan.time_limit_s = options->time_limit_s ? options->time_limit_s : plan.time_limit_s;
        join.plan.bots = options->bots == MODE_DEFAULT ? plan.bots : options->bots;
    }
    return join;
}

static bool start_playing(App *app, Run *ghost, Error *error) {
    const Options *options = app->options;
    if (ghost->reel && !mode_has_ghosts(reel_replay(ghost->reel)->mode)) {
        return error_set(error, "%s: is not a race, so it cannot be a ghost", options->ghost);
    }
    app->has_visit = true;
    app->at_front = options->kiosk || !options_choose_game(options);
    if (!visit_open(&app->visit, options, true, error)) {
        return false;
    }
    Join join = first_join(options, ghost);
    visit_connect(&app->visit, options->connect ? options->connect : "", &join);
    if (!app->visit.connection) {
        *error = app->visit.status.failure;
        return false;
    }
    if (ghost->reel) {
        ghosts_choose(&app->theatre.ghosts, ghost);
    }
    return open_window(app, error);
}

static double first_replay_tick(const Options *options) {
    if (options->screenshot) {
        return options_at_tick(options) - SCREENSHOT_RUN_UP_TICKS;
    }
    return options->at_s > 0.0 ? options_at_tick(options) : 0.0;
}

App *app_open(const Options *options, bool offscreen, Error *error) {
    App *app = NEW(App);
    app->options = options;
    app->offscreen = offscreen;
    bool is_replay = options->command == COMMAND_REPLAY;
    const char *file = is_replay ? options->subject : options->ghost;
    Run run = {0};
    bool opened =
        preferences_open(app, error) && (!file || run_read(&run, file, options->seat - 1, error));
    if (opened && is_replay) {
        opened = open_window(app, error) &&
                 replay_screen_open(app, &run, first_replay_tick(options), error);
    } else if (opened) {
        opened = start_playing(app, &run, error);
    }
    run_close(&run);
    if (!opened) {
        app_fail(app, error);
        app_close(app, error);
        return NULL;
    }
    app->now_us = clock_now().us;
    return app;
}

bool app_close(App *app, Error *error) {
    *error = app->failure;
    bool went_well = !app->failed && (!app->has_visit || visit_went_well(&app->visit, error));
    if (app->has_visit && app->options->json) {
        report_visit(&app->visit, went_well ? NULL : error);
    } else if (app->options->once && app->visit.standings.mode) {
        report_standings(&app->visit.standings);
    }
    while (app->depth > 0) {
        close_layer(app, &app->layers[--app->depth]);
    }
    theatre_close(&app->theatre);
    devices_close(app->devices);
    audio_close(app->audio);
    renderer_destroy(app->renderer);
    window_close(app->window);
    if (app->has_visit) {
        visit_close(&app->visit);
    }
    free(app);
    return went_well;
}

static int64_t frame_us(const App *app) {
    if (app->options->fps > 0) {
        return US_PER_S / app->options->fps;
    }
    if (app->offscreen || (SDL_GetWindowFlags(window_sdl(app->window)) & SDL_WINDOW_MINIMIZED)) {
        return UNSEEN_FRAME_US;
    }
    return renderer_quality(app->renderer) == QUALITY_LOW ? SOFTWARE_FRAME_US : GAME_FRAME_US;
}

bool app_run(const Options *options, bool offscreen, Error *error) {
    App *app = app_open(options, offscreen, error);
    if (!app) {
        return false;
    }
    while (app_frame(app)) {
        int64_t spare_us = app->now_us + frame_us(app) - clock_now().us;
        if (interrupt_wait(spare_us > 0 ? spare_us : 0)) {
            break;
        }
    }
    return app_close(app, error);
}
