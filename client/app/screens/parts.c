#include "client/app/screens/screens.h"

#define SPINNER_WIDTH 160.0f
#define NOTE_HEIGHT 96.0f
#define RANK_WIDTH 52.0f
#define VALUE_WIDTH 110.0f
#define TAG_WIDTH 96.0f

enum { BOARD_ROWS_LEAST = 2, S_PER_MINUTE = 60, MINUTES_PER_HOUR = 60, HOURS_PER_DAY = 24 };

const char *server_title(const Visit *visit) {
    if (visit_is_solo(visit)) {
        return "Solo";
    }
    return visit->status.server_name[0] ? visit->status.server_name : visit->server;
}

Arrangement room_arrangement(const Visit *visit) {
    return (Arrangement){visit->status.room.plan, visit->status.room.locked};
}

void show_ready_button(App *app, Rect rect, const char *label) {
    int seat = visit_seat(&app->visit);
    bool ready = seat != NO_SEAT && app->visit.status.room.seats[seat].ready;
    if (ui_main_button(&app->ui, rect, ready ? "Cancel" : label)) {
        visit_set_ready(&app->visit, !ready);
    }
}

/* In place of a list's rows. */
static void show_note(Ui *ui, Rect rect, Colour colour, const char *text) {
    rect = rect_inset(rect, UI_PADDING, UI_GAP);
    ui_paragraph(ui, &rect, colour, phrase_of_sentence(text).text);
}

static void show_spinner(Ui *ui, Rect rect) {
    Point centre = rect_centre(rect);
    ui_progress(ui, (Rect){centre.x - 0.5f * SPINNER_WIDTH, centre.y, SPINNER_WIDTH, UI_GAP},
                -1.0f);
}

void listing_ask(Listing *listing, Request *request) {
    request_drop(&listing->request);
    listing->request = request;
}

const cJSON *listing_items(Listing *listing, Ui *ui, Rect rect, const char *key,
                           const char *when_empty) {
    if (request_is_done(listing->request)) {
        request_drop(&listing->answered);
        listing->answered = listing->request;
        listing->request = NULL;
    }
    if (!listing->answered) {
        show_spinner(ui, rect);
        return NULL;
    }
    Error error;
    const cJSON *answer = request_json(listing->answered, &error);
    const cJSON *items = answer_member(answer, key);
    if (!cJSON_IsArray(items) || !items->child) {
        show_note(ui, rect, answer ? UI_DIM : UI_RED, answer ? when_empty : error.text);
        return NULL;
    }
    return items;
}

float listing_height(const Listing *listing, const char *key, int columns, float row_height) {
    Error unanswered;
    const cJSON *answer = listing->answered ? request_json(listing->answered, &unanswered) : NULL;
    int rows = (cJSON_GetArraySize(answer_member(answer, key)) + columns - 1) / columns;
    return (rows > 0 ? row_height * (float)rows : NOTE_HEIGHT) + 2.0f * UI_GAP;
}

void listing_close(Listing *listing) {
    request_drop(&listing->request);
    request_drop(&listing->answered);
}

void board_panel_load(BoardPanel *panel, App *app, const char *id, const BoardQuery *query) {
    board_panel_close(panel);
    const PublicKey *me = &app->visit.player.profile.identity.key;
    panel->request = board_request(app->visit.requests, id, query, me);
    panel->asked = query->asked;
}

void board_panel_close(BoardPanel *panel) {
    request_drop(&panel->request);
    *panel = (BoardPanel){0};
}

static Phrase describe_board(const Board *board) {
    Phrase players = phrase_of_count(board->total, "player");
    if (board->resets_in_s <= 0) {
        return players;
    }
    int minutes = (board->resets_in_s - 1) / S_PER_MINUTE + 1;
    int hours = minutes / MINUTES_PER_HOUR;
    Phrase phrase;
    if (hours >= HOURS_PER_DAY) {
        text_format(phrase.text, sizeof phrase.text, "%s · resets in %d d %d h", players.text,
                    hours / HOURS_PER_DAY, hours % HOURS_PER_DAY);
    } else {
        text_format(phrase.text, sizeof phrase.text, "%s · resets in %d h %d min", players.text,
                    hours, minutes % MINUTES_PER_HOUR);
    }
    return phrase;
}

static bool show_entry(Ui *ui, Rect rect, const BoardEntry *entry, MeasureUnit unit) {
    Touch touch = ui_row(ui, rect, entry->mine);
    char figure[TIME_TEXT_SIZE];
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    text_format(figure, sizeof figure, "%d", entry->rank);
    Colour dim = touch.focused ? UI_TEXT : UI_DIM;
    ui_text(ui, rect_cut_left(&rect, RANK_WIDTH, UI_GAP), TYPE_STRONG,
            entry->rank == 1 ? UI_AMBER : dim, ALIGN_LEFT, figure);
    measure_format(figure, unit, entry->value);
    ui_text(ui, rect_cut_right(&rect, VALUE_WIDTH, UI_GAP), TYPE_STRONG, UI_TEXT, ALIGN_RIGHT,
            figure);
    if (entry->autopilot || !entry->live) {
        ui_text(ui, rect_cut_right(&rect, TAG_WIDTH, UI_GAP), TYPE_CAPTION, dim, ALIGN_RIGHT,
                entry->autopilot ? "Autopilot" : "Uploaded");
    }
    ui_text(ui, rect, entry->mine ? TYPE_STRONG : TYPE_BODY, UI_TEXT, ALIGN_LEFT, entry->name);
    return touch.chosen;
}

bool board_panel_update(BoardPanel *panel, const App *app) {
    if (!request_is_done(panel->request)) {
        return !panel->request;
    }
    const cJSON *json = request_json(panel->request, &panel->error);
    panel->loaded = json != NULL;
    board_read(json, &app->visit.player.profile.identity.key, &panel->board);
    request_drop(&panel->request);
    return true;
}

void board_panel_show(BoardPanel *panel, App *app, Rect rect) {
    Ui *ui = &app->ui;
    const Board *board = &panel->board;
    board_panel_update(panel, app);
    char caption[PHRASE_SIZE] = "Leaderboard";
    if (panel->loaded) {
        text_format(caption, sizeof caption, "%s · %s", board->label.title, board->label.rules);
    }
    float frame_height = UI_ROW_HEIGHT + UI_GUTTER + 2.0f * UI_GAP;
    float rows_max = (float)COUNT_OF(board->entries);
    float row_height = min_float((rect.height - frame_height) / rows_max, UI_BUTTON_HEIGHT);
    rect.height = frame_height + row_height * (float)max_int(board->count, BOARD_ROWS_LEAST);
    Rect inside = ui_panel(ui, rect, caption);
    if (panel->request) {
        show_spinner(ui, inside);
        return;
    }
    if (!panel->loaded) {
        show_note(ui, inside, UI_DIM, panel->error.text);
        return;
    }
    Rect footer = rect_inset(rect_cut_bottom(&inside, UI_GUTTER, 0.0f), UI_PADDING, 0.0f);
    footer.width -=
        ui_text(ui, footer, TYPE_CAPTION, UI_DIM, ALIGN_RIGHT, describe_board(board).text);
    ui_text(ui, footer, TYPE_CAPTION, UI_DIM, ALIGN_LEFT, "Leaderboard");
    if (board->count == 0) {
        show_note(ui, inside, UI_DIM, "Nobody is on this board yet.");
    }
    for (int i = 0; i < board->count; i++) {
        const BoardEntry *entry = &board->entries[i];
        if (show_entry(ui, rect_cut_top(&inside, row_height, 0.0f), entry, board->label.unit)) {
            run_screen_open(app, panel->asked, &board->label, entry);
        }
    }
}

/* The seats in turn, with the director between the last and the first. */
static int next_followed(int seat, int step, const char *const *names) {
    enum { PLACES = SEATS_MAX + 1 };
    do {
        seat = (seat + 1 + step + PLACES) % PLACES - 1;
    } while (seat != FOLLOW_DIRECTOR && !names[seat]);
    return seat;
}

void show_watching_chips(Ui *ui, Rect rect, Watching *watching, const char *const *names) {
    static const char *const cameras[CAMERA_CHOICE_COUNT] = {
        [CAMERA_PLAYER] = "Player's view",
        [CAMERA_TRACKSIDE] = "From outside",
        [CAMERA_AUTOMATIC] = "Automatic",
    };
    if (watching->seat != FOLLOW_DIRECTOR && !names[watching->seat]) {
        watching->seat = FOLLOW_DIRECTOR;
    }
    const char *name = watching->seat == FOLLOW_DIRECTOR ? "The action" : names[watching->seat];
    Rect left = rect_cut_left(&rect, 0.5f * (rect.width - UI_GAP), UI_GAP);
    bool clicked = ui_chip(ui, left, &(Hint){name, "Follow: Q E", "Follow: LB RB"});
    int step = (clicked || ui_take(ui, PRESS_NEXT)) - ui_take(ui, PRESS_PREVIOUS);
    if (step != 0) {
        watching->seat = next_followed(watching->seat, step, names);
    }
    if (ui_chip(ui, rect, &(Hint){cameras[watching->camera], "Camera: C", "Camera: Y"}) ||
        ui_take(ui, PRESS_CAMERA)) {
        watching->camera = (watching->camera + 1) % CAMERA_CHOICE_COUNT;
    }
}
