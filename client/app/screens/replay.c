/* A replay, with pause, seek, speed, and a choice of seat and camera. */
#include "client/app/screens/screens.h"

#define BAR_WIDTH 640.0f
#define CHIP_HEIGHT 56.0f
#define CHIP_WIDTH 118.0f
#define TIMELINE_HEIGHT 34.0f
#define CLOCK_WIDTH 84.0f
#define HANDLE_RADIUS 7.0f
#define CONTROLS_STAY_S 4.0f
#define SEEK_TICKS (5.0 * TICK_HZ)

static const float speeds[] = {0.125f, 0.25f, 0.5f, 1.0f, 2.0f, 4.0f, 8.0f};
enum { NORMAL_SPEED = 3 };

typedef struct {
    Run run;
    View *view;
    Watching watching;
    double tick;
    int speed;
    bool paused;
    bool dragging;
    float untouched_s;
} Viewer;

static double last_tick(const Viewer *viewer) {
    return reel_replay(viewer->run.reel)->ticks;
}

static ViewFrame frame_of(const Viewer *viewer, const App *app, float dt_s) {
    const Game *game = reel_game(viewer->run.reel);
    const Roster *roster = &reel_replay(viewer->run.reel)->roster;
    ViewFrame frame = {
        .scene = reel_scene(viewer->run.reel),
        .dt_s = dt_s,
        .camera = viewer->watching.camera,
        .seat = viewer->watching.seat,
        .laps = game->sim.rules.laps,
        .calm = app->settings.calm,
        .device = app->ui.input.device,
    };
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        bool taken = game->sim.seats[seat].occupant != SEAT_EMPTY;
        frame.names[seat] = taken ? roster->seats[seat].name : NULL;
    }
    return frame;
}

static void show_clock(Ui *ui, Rect rect, Align align, double tick) {
    char time[TIME_TEXT_SIZE];
    text_format_time(time, (int64_t)(fmax(tick - GO_TICK, 0.0) * MS_PER_S / TICK_HZ));
    time[strlen(time) - 2] = '\0'; /* tenths are enough */
    ui_text(ui, rect, TYPE_BODY, UI_TEXT, align, time);
}

static void show_timeline(Ui *ui, Rect rect, Viewer *viewer) {
    canvas_rect(ui->canvas, rect, UI_INK);
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    show_clock(ui, rect_cut_left(&rect, CLOCK_WIDTH, 0.0f), ALIGN_LEFT, viewer->tick);
    show_clock(ui, rect_cut_right(&rect, CLOCK_WIDTH, 0.0f), ALIGN_RIGHT, last_tick(viewer));
    viewer->dragging = ui_take_click(ui, rect) || (viewer->dragging && ui->input.pointer_down);
    if (viewer->dragging) {
        viewer->tick = last_tick(viewer) * (ui_pointer(ui).x - rect.x) / rect.width;
    }
    float share = clamp_float((float)(viewer->tick / last_tick(viewer)), 0.0f, 1.0f);
    Rect track = rect_inset(rect, 0.0f, 0.5f * (rect.height - UI_GAP));
    ui_progress(ui, track, share);
    canvas_disc(ui->canvas, (Point){track.x + share * track.width, rect_centre(track).y},
                HANDLE_RADIUS, UI_TEXT);
}

static void show_transport(Ui *ui, Rect *row, Viewer *viewer) {
    bool ended = viewer->tick >= last_tick(viewer);
    const char *action = ended ? "Again" : viewer->paused ? "Play" : "Pause";
    if (ui_chip(ui, rect_cut_left(row, CHIP_WIDTH, UI_GAP), &(Hint){action, "Space", "A"}) ||
        ui_take(ui, PRESS_ACCEPT)) {
        viewer->paused = !ended && !viewer->paused;
        viewer->tick = ended ? 0.0 : viewer->tick;
    }
    char speed[TIME_TEXT_SIZE];
    text_format(speed, sizeof speed, "%g×", (double)speeds[viewer->speed]);
    if (ui_chip(ui, rect_cut_left(row, CHIP_WIDTH, UI_GAP),
                &(Hint){speed, "Speed: ↑↓", "Speed: ↑↓"})) {
        viewer->speed = (viewer->speed + 1) % COUNT_OF(speeds);
    }
    int faster = ui_take(ui, PRESS_UP) - ui_take(ui, PRESS_DOWN);
    viewer->speed = clamp_int(viewer->speed + faster, 0, COUNT_OF(speeds) - 1);
    viewer->tick += SEEK_TICKS * (ui_take(ui, PRESS_RIGHT) - ui_take(ui, PRESS_LEFT));
}

static void show_controls(App *app, Viewer *viewer, const ViewFrame *frame) {
    static const Hint hints[] = {{"Seek", "← →", "← →"}, {"Leave", "Esc", "B"}};
    Ui *ui = &app->ui;
    Rect bounds = canvas_bounds(ui->canvas);
    bounds = rect_inset(bounds, 0.5f * (bounds.width - BAR_WIDTH), HUD_MARGIN + UI_GUTTER);
    Rect chips = rect_cut_bottom(&bounds, CHIP_HEIGHT, UI_GAP);
    show_transport(ui, &chips, viewer);
    show_watching_chips(ui, chips, &viewer->watching, frame->names);
    Rect timeline = rect_cut_bottom(&bounds, TIMELINE_HEIGHT, 0.0f);
    Rect close = rect_cut_right(&timeline, TIMELINE_HEIGHT, UI_GAP);
    canvas_rect(ui->canvas, close, UI_INK);
    ui_text(ui, close, TYPE_STRONG, UI_TEXT, ALIGN_CENTRE, "✕");
    if (ui_take_click(ui, close)) {
        app_pop(app);
    }
    show_timeline(ui, timeline, viewer);
    hud_prompts(ui->canvas, hints, COUNT_OF(hints), ui->input.device, &ui->input.legend, 1.0f);
}

static void give_up(App *app, Error *error) {
    if (app->depth > 1) {
        toasts_add(&app->toasts, UI_RED, "This replay is damaged: %s", error->text);
        app_pop(app);
    } else {
        error_prefix(error, "%s", app->options->subject);
        app_fail(app, error);
    }
}

static void show_replay(App *app, void *state) {
    Viewer *viewer = state;
    Ui *ui = &app->ui;
    bool still = viewer->paused || viewer->dragging || viewer->tick >= last_tick(viewer);
    float dt_s = still ? 0.0f : app->dt_s * speeds[viewer->speed];
    viewer->tick = fmin(fmax(viewer->tick, 0.0) + (double)dt_s * TICK_HZ, last_tick(viewer));
    Error error;
    if (!reel_show(viewer->run.reel, viewer->tick, &error)) {
        give_up(app, &error);
        return;
    }
    ViewFrame frame = frame_of(viewer, app, dt_s);
    const EventList *events = reel_events(viewer->run.reel);
    for (int i = 0; i < events->count; i++) {
        view_event(viewer->view, &frame, &events->items[i]);
    }
    view_draw(viewer->view, &frame);
    view_hud(viewer->view, &frame);

    bool touched = ui->input.press.kind != PRESS_NONE || ui->input.pointer_moved;
    viewer->untouched_s = touched || still ? 0.0f : viewer->untouched_s + app->dt_s;
    if (ui_take_back(ui)) {
        app_pop(app);
    } else if (app->depth == 1 && app->options->screenshot) {
        app->wants_screenshot =
            viewer->tick >= fmin(options_at_tick(app->options), last_tick(viewer));
    } else if (viewer->untouched_s < CONTROLS_STAY_S) {
        show_controls(app, viewer, &frame);
    }
    app->leaving |= app->depth == 1 && app->options->once && viewer->tick >= last_tick(viewer);
}

static void close_replay(App *app, void *state) {
    (void)app;
    Viewer *viewer = state;
    view_destroy(viewer->view);
    run_close(&viewer->run);
}

const Screen replay_screen = {"replay", sizeof(Viewer), .has_own_scene = true, .show = show_replay,
                              .close = close_replay};

bool replay_screen_open(App *app, Run *run, double tick, Error *error) {
    audio_hush(app->audio);
    View *view = view_create(reel_world(run->reel), app->renderer, app->audio, error);
    if (!view) {
        return false;
    }
    Viewer *viewer = app_push(app, &replay_screen);
    *viewer = (Viewer){*run, view, {run->seat, CAMERA_PLAYER}, tick, .speed = NORMAL_SPEED};
    *run = (Run){0};
    return true;
}
