/* How the game went, what became of the player's run, and its board. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define MAIN_BUTTON_HEIGHT 56.0f
#define MAIN_BUTTON_WIDTH 300.0f
#define BUTTON_WIDTH 211.0f
#define BOARD_WIDTH 480.0f
#define ROW_HEIGHT 40.0f
#define PLACE_WIDTH 30.0f
#define SWATCH_RADIUS 6.0f
#define FIGURE_WIDTH 108.0f
/* A player who is still pressing the game's buttons as it ends chooses nothing by it. */
#define SETTLE_S 0.8f

typedef struct {
    BoardPanel board;
    bool board_asked;
} ResultsState;

static void show_seat(Ui *ui, Rect rect, const Standings *standings, int seat) {
    bool own = seat == standings->seat || seat_in(standings->guests, seat);
    int32_t place = standings->game.results.seats[seat].place;
    ui_row_backing(ui, rect, own);
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    char number[TIME_TEXT_SIZE];
    text_format(number, sizeof number, "%d", place);
    ui_text(ui, rect_cut_left(&rect, PLACE_WIDTH, 0.0f), TYPE_STRONG,
            place == 1 ? UI_AMBER : UI_DIM, ALIGN_LEFT, number);
    Point swatch = rect_centre(rect_cut_left(&rect, 2.0f * SWATCH_RADIUS, 2.0f * UI_GAP));
    canvas_disc(ui->canvas, swatch, SWATCH_RADIUS, colour_of_seat(seat));
    for (int figure = standings_figure_count(standings) - 1; figure >= 0; figure--) {
        ui_text(ui, rect_cut_right(&rect, FIGURE_WIDTH, UI_GAP),
                figure == 0 ? TYPE_STRONG : TYPE_BODY, figure == 0 ? UI_TEXT : UI_DIM, ALIGN_RIGHT,
                standings_figure(standings, seat, figure).text);
    }
    ui_text(ui, rect, own ? TYPE_STRONG : TYPE_BODY, UI_TEXT, ALIGN_LEFT,
            standings->game.names[seat]);
}

static Colour receipt_colour(const Receipt *receipt) {
    switch (receipt->state) {
    case RECEIPT_SAVED:
    case RECEIPT_RANKED:
        return UI_GREEN;
    case RECEIPT_NONE:
    case RECEIPT_UNRANKED:
        return UI_DIM;
    default:
        return UI_AMBER;
    }
}

/* What became of one local player's run. False for a seat that was not theirs. */
static bool describe_run(const Visit *visit, int seat, Phrase *phrase, Colour *colour) {
    static const Receipt none = {0};
    const Standings *standings = &visit->standings;
    const Receipt *told = &visit->status.receipts[seat];
    const Receipt *receipt = told->game == standings->game.game ? told : &none;
    receipt = seat == standings->seat ? &standings->receipt : receipt;
    *colour = receipt_colour(receipt);
    *phrase = receipt_phrase(receipt);
    if (standings->guests != 0) {
        text_format(phrase->text, sizeof phrase->text, "%s · %s", standings->game.names[seat],
                    receipt_phrase(receipt).text);
    }
    return seat == standings->seat || seat_in(standings->guests, seat);
}

static void show_standings(Ui *ui, Rect rect, const Visit *visit) {
    const Standings *standings = &visit->standings;
    int seats[SEATS_MAX];
    int count = standings_order(standings, seats);
    Phrase runs[SEATS_MAX];
    Colour colours[SEATS_MAX];
    int run_count = 0;
    float note_height = 0.0f;
    for (int i = 0; i < count; i++) {
        if (describe_run(visit, seats[i], &runs[run_count], &colours[run_count])) {
            note_height += ui_paragraph_height(ui, rect.width - 2.0f * (UI_GAP + UI_PADDING),
                                               runs[run_count++].text);
        }
    }
    float height = UI_ROW_HEIGHT + ROW_HEIGHT * (float)count + note_height + 4.0f * UI_GAP;
    rect.height = min_float(rect.height, height);
    Rect inside = ui_panel(ui, rect, NULL);
    Rect header = rect_inset(rect_cut_top(&inside, UI_ROW_HEIGHT, 0.0f), UI_PADDING, 0.0f);
    for (int figure = standings_figure_count(standings) - 1; figure >= 0; figure--) {
        ui_text(ui, rect_cut_right(&header, FIGURE_WIDTH, UI_GAP), TYPE_CAPTION, UI_CYAN,
                ALIGN_RIGHT, standings_figure_title(standings, figure).text);
    }
    ui_text(ui, header, TYPE_CAPTION, UI_CYAN, ALIGN_LEFT, "This game");
    for (int i = 0; i < count; i++) {
        show_seat(ui, rect_cut_top(&inside, ROW_HEIGHT, 0.0f), standings, seats[i]);
    }
    inside = rect_inset(inside, UI_PADDING, 0.0f);
    rect_cut_top(&inside, UI_GAP, 0.0f);
    for (int i = 0; i < run_count; i++) {
        ui_paragraph(ui, &inside, colours[i], runs[i].text);
    }
}

static Phrase headline(const Standings *standings) {
    int seats[SEATS_MAX];
    Phrase phrase = standings_headline(standings);
    if (standings->guests != 0 && !standings_are_of_a_team(standings) &&
        standings_order(standings, seats) > 0) {
        text_format(phrase.text, sizeof phrase.text, "%s wins", standings->game.names[seats[0]]);
    }
    return phrase;
}

static Phrase describe_game(const App *app) {
    const Standings *standings = &app->visit.standings;
    Phrase wait = room_wait_phrase(app);
    char team[NAME_SIZE] = "";
    if (standings_are_of_a_team(standings)) {
        text_format(team, sizeof team, " · team score %d", standings->game.results.team_score);
    }
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, "%s%s%s%s",
                game_phrase(standings->mode, standings->course).text, team,
                wait.text[0] ? " · " : "", wait.text);
    return phrase;
}

static void show_buttons(App *app, Rect row) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    const Receipt *receipt = &visit->standings.receipt;
    if (visit_seat(visit) != NO_SEAT) {
        Rect first = rect_cut_left(&row, MAIN_BUTTON_WIDTH, UI_GAP);
        if (!show_championship_button(app, first)) {
            show_ready_button(app, first, "Play again");
        }
    }
    if (ui_button(ui, rect_cut_left(&row, BUTTON_WIDTH, UI_GAP),
                  visit->status.room.yours ? "Change course" : "Lobby") ||
        ui_take(ui, PRESS_BACK)) {
        app->shows_results = false;
    }
    if (receipt_is_saved(receipt) && receipt->run[0] &&
        ui_button(ui, rect_cut_left(&row, BUTTON_WIDTH, UI_GAP), "Watch replay")) {
        run_screen_watch(app, receipt->run);
    }
    if (ui_button(ui, rect_cut_left(&row, BUTTON_WIDTH, UI_GAP), "Leaderboards")) {
        boards_screen_open(app, receipt->board);
    }
    bool has_front = visit_is_solo(visit) || app->options->kiosk;
    Rect last = rect_cut_left(&row, BUTTON_WIDTH, UI_GAP);
    if (has_front && ui_button(ui, last, "Main menu")) {
        usher_to_front(app);
    } else if ((!has_front && ui_button(ui, last, "Menu")) || ui_take(ui, PRESS_MENU)) {
        app_push(app, &menu_screen);
    }
}

static void show_results(App *app, void *state) {
    ResultsState *results = state;
    Ui *ui = &app->ui;
    const Standings *standings = &app->visit.standings;
    const Receipt *receipt = &standings->receipt;
    if (ui->memory->age_s < SETTLE_S && ui->input.press.kind != PRESS_MENU) {
        ui_take(ui, ui->input.press.kind);
    }
    if (!results->board_asked && receipt_is_saved(receipt) && receipt->board[0]) {
        results->board_asked = true;
        board_panel_load(&results->board, app, receipt->board, &(BoardQuery){ASK_SERVER});
    }
    Rect page = ui_page(ui, 0.0f, headline(standings).text, describe_game(app).text);
    show_buttons(app, rect_cut_bottom(&page, MAIN_BUTTON_HEIGHT, UI_PADDING));
    Rect board = rect_cut_right(&page, BOARD_WIDTH, UI_GUTTER);
    show_scoreboard_offer(app, &page);
    show_winnings(app, &board);
    show_standings(ui, page, &app->visit);
    if (results->board_asked) {
        board_panel_show(&results->board, app, board);
    }
    ui_menu_hints(ui, "Menu");
}

static void close_results(App *app, void *state) {
    (void)app;
    board_panel_close(&((ResultsState *)state)->board);
}

const Screen results_screen = {"results", sizeof(ResultsState), .show = show_results,
                               .close = close_results};
