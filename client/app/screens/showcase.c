/* An arena's spectator screen: the game, then the party's results, then today's best. */
#include "client/app/games.h"
#include "client/app/screens/placard.h"

#define BEST_WIDTH 720.0f

enum { TURN_US = 10 * US_PER_S, BOARDS_MAX = 50, BEST_ROWS = 8 };

/* Those with the same result share a row, so that a party is one. */
typedef struct {
    Phrase names;
    int32_t value;
} BestRow;

typedef struct {
    BoardLabel label;
    BestRow rows[BEST_ROWS];
    int count;
} Best;

/* Each size of party and each time limit has a board of its own. They are listed with the last
 * played first, so they take turns up to the first that has nobody today. */
typedef struct {
    Request *list;
    Request *entries;
    int turn;
    int64_t next_turn_us;
    bool answered;
    Best best;
} Showcase;

static void close_showcase(App *app, void *state) {
    (void)app;
    Showcase *showcase = state;
    request_drop(&showcase->list);
    request_drop(&showcase->entries);
}

/* Of the boards of the mode's main measure. False if there are not so many. */
static bool find_board(const cJSON *list, const Mode *mode, int turn, BoardLabel *label) {
    const cJSON *boards = answer_member(list, "boards");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, boards) {
        board_read_label(item, label);
        if (text_equal(label->title, mode->measures[0].title) && turn-- == 0) {
            return true;
        }
    }
    return false;
}

static void read_best(const cJSON *json, Best *best) {
    board_read_label(answer_member(json, "board"), &best->label);
    const char *key = unit_name(best->label.unit);
    const cJSON *entries = answer_member(json, "entries");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, entries) {
        char name[NAME_SIZE];
        int32_t value = answer_int(entry, key);
        bool ties = best->count > 0 && best->rows[best->count - 1].value == value;
        if (!ties && best->count == BEST_ROWS) {
            return;
        }
        BestRow *row = &best->rows[ties ? best->count - 1 : best->count++];
        size_t used = strlen(row->names.text);
        answer_text(entry, "name", name, sizeof name);
        text_format(row->names.text + used, PHRASE_SIZE - used, "%s%s", ties ? ", " : "", name);
        row->value = value;
    }
}

static void take_turn(Showcase *showcase, const Best *best) {
    if (best->count > 0 || showcase->turn == 0) {
        showcase->best = *best;
        showcase->answered = true;
    } else {
        showcase->next_turn_us = 0;
    }
    showcase->turn = best->count > 0 ? showcase->turn + 1 : 0;
}

/* A request that fails leaves the last board up, and is made again at the next turn. */
static void follow_boards(Showcase *showcase, App *app, const Mode *mode) {
    Requests *requests = app->visit.requests;
    Best best = {0};
    Error ignored;
    if (request_is_done(showcase->list)) {
        const cJSON *list = request_json(showcase->list, &ignored);
        if (find_board(list, mode, showcase->turn, &best.label)) {
            showcase->entries =
                request_start(requests, ASK_SERVER, "/api/v1/boards/%s?window=day&limit=%d",
                              best.label.id, BEST_ROWS * SEATS_MAX);
        } else if (list) {
            take_turn(showcase, &best);
        }
        request_drop(&showcase->list);
    } else if (request_is_done(showcase->entries)) {
        const cJSON *entries = request_json(showcase->entries, &ignored);
        if (entries) {
            read_best(entries, &best);
            take_turn(showcase, &best);
        }
        request_drop(&showcase->entries);
    } else if (!showcase->list && !showcase->entries && app->now_us >= showcase->next_turn_us) {
        showcase->next_turn_us = app->now_us + TURN_US;
        showcase->list = request_start(requests, ASK_SERVER, "/api/v1/boards?mode=%s&limit=%d",
                                       mode->name, BOARDS_MAX);
    }
}

static void show_best(App *app, const Showcase *showcase) {
    Ui *ui = &app->ui;
    const Best *best = &showcase->best;
    int count = best->count;
    Rect page = ui_page(ui, 0.0f, "Today's best", server_title(&app->visit));
    if (!showcase->answered) {
        return;
    }
    char caption[PHRASE_SIZE];
    text_format(caption, sizeof caption, "%s · %s · %s", best->label.title,
                course_phrase(best->label.mode, best->label.course).text, best->label.rules);
    page.width = BEST_WIDTH;
    page.height = UI_ROW_HEIGHT + PLACARD_ROW_HEIGHT * (float)max_int(count, 1) + 2.0f * UI_GAP;
    Rect inside = ui_panel(ui, page, count > 0 ? caption : NULL);
    if (count == 0) {
        ui_text(ui, inside, TYPE_HEADING, UI_TEXT, ALIGN_CENTRE, "Be the first on today's board");
    }
    for (int i = 0; i < count; i++) {
        char figure[TIME_TEXT_SIZE];
        measure_format(figure, best->label.unit, best->rows[i].value);
        Rect row =
            placard_row(ui, &inside, i + 1, best->rows[i].names.text, PLACARD_FIGURE_WIDTH, false);
        ui_text(ui, row, TYPE_HEADING, UI_TEXT, ALIGN_RIGHT, figure);
    }
}

static void show_showcase(App *app, void *state) {
    Showcase *showcase = state;
    const LinkStatus *status = &app->visit.status;
    const Mode *mode = visit_mode(&app->visit);
    bool between_sessions = mode && !visit_in_game(&app->visit) && !placard_has_results(app);
    if (!between_sessions) {
        close_showcase(app, showcase);
        *showcase = (Showcase){0};
    }
    if (!mode) {
        placard_calling(app);
    } else if (status->room.yours) { /* asking for a room that was not there has made one */
        Error error;
        error_set(&error, "there is no arena \"%s\"; `slipwake-ctl venue` lists them",
                  app->options->screen);
        app_fail(app, &error);
    } else if (between_sessions) {
        follow_boards(showcase, app, mode);
        show_best(app, showcase);
    } else if (placard_has_results(app)) {
        placard_results(app);
    } else {
        placard_game(app);
        if (status->room.paused) {
            hud_banner(app->ui.canvas, "PAUSED", "", UI_AMBER, 1.0f, 2.0f);
        }
    }
}

const Screen showcase_screen = {"showcase", sizeof(Showcase), .show = show_showcase,
                                .close = close_showcase};
