/* One entry of a board, to watch or to race as a ghost. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define DIALOG_WIDTH 600.0f
#define DIALOG_HEIGHT 330.0f

typedef struct {
    Asked asked;
    BoardLabel label;
    BoardEntry entry;
    RunDownload download;
    bool to_race;
    Error error;
} Offer;

static void download(App *app, Offer *offer, bool to_race) {
    char path[FETCH_PATH_SIZE];
    text_format(path, sizeof path, "/api/v1/runs/%s", offer->entry.run);
    run_download_start(&offer->download, app->visit.requests, offer->asked, path);
    offer->to_race = to_race;
    offer->error.text[0] = '\0';
}

/* In this room if it plays the run's race, and otherwise in one that does. */
static void race(App *app, Run *run) {
    Visit *visit = &app->visit;
    Join join = {.plan = run_plan(run), .seats = 1};
    const RoomPlan *here = &visit->status.room.plan;
    ghosts_choose(&app->theatre.ghosts, run);
    bool plays_it = visit_seat(visit) != NO_SEAT && text_equal(here->mode, join.plan.mode) &&
                    text_equal(here->course, join.plan.course) && here->laps == join.plan.laps;
    if (!plays_it) {
        visit_join(visit, &join);
    } else if (!ghosts_find(&app->theatre.ghosts, GHOST_CHOSEN, visit->status.world)) {
        toasts_add(&app->toasts, UI_AMBER,
                   "That run was on another version of this course, so it has no ghost here.");
    }
    app->shows_results = false;
    app->at_front = false;
    app_pop_all(app);
}

static void use(App *app, Offer *offer, Run *run) {
    if (offer->to_race) {
        race(app, run);
        return;
    }
    Layer *own = &app->layers[app->depth - 1];
    own->closing = replay_screen_open(app, run, 0.0, &offer->error);
    run_close(run);
}

static void show_choices(App *app, Offer *offer, Rect *column) {
    Ui *ui = &app->ui;
    Error unknown;
    const Mode *mode = mode_find(offer->label.mode, &unknown);
    if (!offer->entry.has_replay) {
        ui_paragraph(ui, column, UI_DIM, "There is no replay of this run to be had.");
        return;
    }
    if (mode && mode_has_ghosts(mode) && ui_next_button(ui, column, "Race its ghost")) {
        download(app, offer, true);
    }
    if (ui_next_button(ui, column, "Watch it")) {
        download(app, offer, false);
    }
}

static void show_run(App *app, void *state) {
    Offer *offer = state;
    Ui *ui = &app->ui;
    Rect inside = ui_dialog(ui, DIALOG_WIDTH, DIALOG_HEIGHT, UI_CYAN, offer->entry.name);
    Rect column = rect_cut_bottom(&inside, 3.0f * UI_BUTTON_HEIGHT + 2.0f * UI_GAP, UI_GAP);
    if (offer->error.text[0]) {
        ui_paragraph(ui, &inside, UI_RED, phrase_of_sentence(offer->error.text).text);
    } else if (offer->label.id[0]) {
        char value[TIME_TEXT_SIZE];
        char about[PHRASE_SIZE];
        measure_format(value, offer->label.unit, offer->entry.value);
        text_format(about, sizeof about, "%s of %s on %s (%s), ranked %d.", offer->label.title,
                    value, course_phrase(offer->label.mode, offer->label.course).text,
                    offer->label.rules, offer->entry.rank);
        ui_paragraph(ui, &inside, UI_TEXT, about);
    }
    Run run;
    DownloadState download =
        run_download_update(&offer->download, app->theatre.world, &run, &offer->error);
    if (download == DOWNLOAD_DONE) {
        use(app, offer, &run);
        return;
    }
    if (download == DOWNLOAD_BUSY) {
        ui_paragraph(ui, &column, UI_DIM, "Getting the replay");
        ui_progress(ui, rect_cut_top(&column, UI_GAP, 0.0f),
                    run_download_progress(&offer->download));
    } else {
        show_choices(app, offer, &column);
    }
    Rect back = {inside.x, column.y + column.height - UI_BUTTON_HEIGHT, inside.width,
                 UI_BUTTON_HEIGHT};
    if (ui_button(ui, back, "Back") || ui_take_back(ui)) {
        app_pop(app);
    }
    ui_menu_hints(ui, "Back");
}

static void close_run(App *app, void *state) {
    (void)app;
    run_download_stop(&((Offer *)state)->download);
}

const Screen run_screen = {"run", sizeof(Offer), .show = show_run, .close = close_run};

void run_screen_open(App *app, Asked asked, const BoardLabel *label, const BoardEntry *entry) {
    Offer *offer = app_push(app, &run_screen);
    *offer = (Offer){.asked = asked, .label = *label, .entry = *entry};
}

void run_screen_watch(App *app, const char *run) {
    Offer *offer = app_push(app, &run_screen);
    *offer = (Offer){.asked = ASK_SERVER, .entry = {.name = "Your run", .has_replay = true}};
    text_copy(offer->entry.run, sizeof offer->entry.run, run);
    download(app, offer, false);
}
