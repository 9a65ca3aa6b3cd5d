/* What the front screen gives way to when it is left alone: each mode in turn, on the best run of
 * its last played board, beside that board. Bots stand in until there is such a run. */
#include "client/app/screens/screens.h"
#include "client/input/legend.h"
#include "shared/content/library.h"

#define TURN_S 20.0f
#define DISSOLVE_S 0.6f
#define BOARD_WIDTH 440.0f
#define INVITATION_WIDTH 420.0f
#define INVITATION_HEIGHT 56.0f
#define SHADE_HEIGHT 260.0f
#define BREATHS_PER_S 0.5f

enum { LISTED_MAX = 50 };

typedef enum { STEP_ASK, STEP_LIST, STEP_BOARD, STEP_RUN, STEP_SHOW } Step;

typedef struct {
    bool begun;
    int turn;
    Step step;
    Request *list;
    BoardPanel panel;
    RunDownload download;
    Run run;
    bool recorded;
    View *view;
    float shown_s;
} Attract;

static const Mode *mode_of_turn(const Attract *attract) {
    return mode_at(attract->turn % mode_count());
}

static void close_attract(App *app, void *state) {
    Attract *attract = state;
    request_drop(&attract->list);
    board_panel_close(&attract->panel);
    run_download_stop(&attract->download);
    view_destroy(attract->view);
    run_close(&attract->run);
    audio_hush(app->audio);
}

static void next_turn(App *app, Attract *attract) {
    close_attract(app, attract);
    *attract = (Attract){.begun = true, .turn = attract->turn + 1};
}

/* A zeroed run on failure. */
static Run run_of_bots(const Mode *mode, Error *error) {
    Library *library = library_open(NULL, error);
    World *world = library ? library_load(library, mode, mode->default_course, error) : NULL;
    Run run = {world ? reel_of_bots(world) : NULL, FOLLOW_DIRECTOR};
    world_release(world);
    library_release(library);
    return run;
}

static void raise_curtain(App *app, Attract *attract) {
    Error error;
    attract->recorded = attract->run.reel != NULL;
    if (!attract->recorded) {
        attract->run = run_of_bots(mode_of_turn(attract), &error);
    }
    if (attract->run.reel) {
        audio_hush(app->audio);
        attract->view =
            view_create(reel_world(attract->run.reel), app->renderer, app->audio, &error);
    }
    attract->step = STEP_SHOW;
    if (!attract->view) {
        next_turn(app, attract);
    }
}

static void take_list(App *app, Attract *attract) {
    Error unanswered;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, answer_member(request_json(attract->list, &unanswered), "boards")) {
        BoardLabel label;
        board_read_label(item, &label);
        if (text_equal(label.title, mode_of_turn(attract)->measures[0].title)) {
            board_panel_load(&attract->panel, app, label.id, &(BoardQuery){ASK_SERVER});
            attract->step = STEP_BOARD;
            return;
        }
    }
    raise_curtain(app, attract);
}

static void take_board(App *app, Attract *attract) {
    const Board *board = &attract->panel.board;
    for (int i = 0; i < board->count; i++) {
        if (board->entries[i].has_replay) {
            char path[FETCH_PATH_SIZE];
            text_format(path, sizeof path, "/api/v1/runs/%s", board->entries[i].run);
            run_download_start(&attract->download, app->visit.requests, ASK_SERVER, path);
            attract->step = STEP_RUN;
            return;
        }
    }
    raise_curtain(app, attract);
}

static void prepare(App *app, Attract *attract) {
    Error unavailable;
    if (attract->step == STEP_ASK) {
        attract->list =
            request_start(app->visit.requests, ASK_SERVER, "/api/v1/boards?mode=%s&limit=%d",
                          mode_of_turn(attract)->name, LISTED_MAX);
        attract->step = STEP_LIST;
    } else if (attract->step == STEP_LIST && request_is_done(attract->list)) {
        take_list(app, attract);
    } else if (attract->step == STEP_BOARD && board_panel_update(&attract->panel, app)) {
        take_board(app, attract);
    } else if (attract->step == STEP_RUN &&
               run_download_update(&attract->download, app->theatre.world, &attract->run,
                                   &unavailable) != DOWNLOAD_BUSY) {
        raise_curtain(app, attract);
    }
}

/* Returns how long the turn has left. */
static float fly(App *app, Attract *attract) {
    Reel *reel = attract->run.reel;
    double first_tick = attract->recorded ? GO_TICK : 0.0;
    float length_s = TURN_S;
    if (attract->recorded) {
        length_s = min_float(length_s, ((float)reel_replay(reel)->ticks - GO_TICK) * TICK_S);
    }
    attract->shown_s += app->dt_s;
    Error damaged;
    bool plays = reel_show(reel, first_tick + (double)attract->shown_s * TICK_HZ, &damaged);
    ViewFrame frame = {
        .scene = reel_scene(reel),
        .dt_s = app->dt_s,
        .camera = CAMERA_AUTOMATIC,
        .seat = attract->run.seat,
        .backdrop = true,
        .calm = app->settings.calm,
        .laps = reel_game(reel)->sim.rules.laps,
    };
    const EventList *events = reel_events(reel);
    for (int i = 0; i < events->count; i++) {
        view_event(attract->view, &frame, &events->items[i]);
    }
    view_draw(attract->view, &frame);
    return plays ? length_s - attract->shown_s : 0.0f;
}

static void show_billing(App *app, Attract *attract) {
    Ui *ui = &app->ui;
    const Mode *mode = mode_of_turn(attract);
    const Guide *guide = guide_of_mode(mode);
    Rect bounds = canvas_bounds(ui->canvas);
    canvas_gradient_down(ui->canvas, rect_cut_bottom(&bounds, SHADE_HEIGHT, 0.0f),
                         colour_faded(UI_INK, 0.0f), UI_INK);
    Rect page = ui_marquee(ui, "");
    Rect foot = rect_cut_bottom(&page, INVITATION_HEIGHT, UI_GUTTER);
    Rect invitation = rect_cut_right(&foot, INVITATION_WIDTH, UI_GUTTER);
    float breath = 0.8f + 0.2f * cosf(2.0f * PI * BREATHS_PER_S * ui->memory->age_s);
    ui_plate(ui, invitation, true);
    ui_text(ui, invitation, TYPE_HEADING, colour_faded(UI_TEXT, breath), ALIGN_CENTRE,
            ui->input.device == DEVICE_GAMEPAD
                ? legend_spell(&ui->input.legend, DEVICE_GAMEPAD, "Press A to play").text
                : "Press Enter to play");
    ui_text(ui, foot, TYPE_SUBTITLE, UI_TEXT, ALIGN_LEFT, guide ? guide->tagline : "");
    foot.y -= UI_BUTTON_HEIGHT;
    ui_text(ui, foot, TYPE_TITLE, UI_TEXT, ALIGN_LEFT, mode->title);
    if (attract->step != STEP_SHOW) {
        return;
    }
    if (attract->recorded) {
        char credit[PHRASE_SIZE];
        text_format(credit, sizeof credit, "The record run of %s", run_name(&attract->run));
        foot.y -= UI_BUTTON_HEIGHT;
        ui_text(ui, foot, TYPE_SUBTITLE, UI_AMBER, ALIGN_LEFT, credit);
    }
    if (attract->panel.loaded) {
        board_panel_show(&attract->panel, app, rect_cut_right(&page, BOARD_WIDTH, 0.0f));
    }
}

static void show_attract(App *app, void *state) {
    Attract *attract = state;
    Ui *ui = &app->ui;
    /* Any touch ends it, and only the one that it invites does more. */
    bool accepted = ui->input.press.kind == PRESS_ACCEPT;
    ui->input = (MenuInput){.device = ui->input.device};
    if (accepted || app->usher.idle_s < ATTRACT_AFTER_S) {
        app_pop(app);
    }
    if (!attract->begun) { /* with the mode that was last played */
        const Mode *last = app->visit.standings.mode;
        while (last && mode_of_turn(attract) != last) {
            attract->turn++;
        }
        attract->begun = true;
    }
    if (accepted) {
        front_quick_play(app, mode_of_turn(attract));
    }
    prepare(app, attract);
    float left_s = TURN_S;
    if (attract->view) {
        left_s = fly(app, attract);
    } else {
        theatre_show_sky(&app->theatre);
    }
    float presence = clamp_float(min_float(attract->shown_s, left_s) / DISSOLVE_S, 0.0f, 1.0f);
    Colour veil = UI_INK;
    veil.a = 1.0f - presence;
    canvas_rect(ui->canvas, canvas_bounds(ui->canvas), veil);
    show_billing(app, attract);
    if (left_s <= 0.0f) {
        next_turn(app, attract);
    }
}

const Screen attract_screen = {"attract", sizeof(Attract), .has_own_scene = true,
                               .show = show_attract, .close = close_attract};
