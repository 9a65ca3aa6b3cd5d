#include "client/app/screens/placard.h"

#include "client/app/games.h"

#define NOTICE_WIDTH 720.0f
#define NOTICE_HEIGHT 150.0f
#define LARGE_HEIGHT 80.0f
#define RANK_WIDTH 56.0f

enum { RESULTS_STAY_US = 30 * US_PER_S };

void placard_notice(Ui *ui, Colour accent, const char *title, const char *large, const char *text) {
    Rect inside = ui_dialog(ui, NOTICE_WIDTH, NOTICE_HEIGHT + (large[0] ? LARGE_HEIGHT : 0.0f),
                            accent, title);
    if (large[0]) {
        ui_text(ui, rect_cut_top(&inside, LARGE_HEIGHT, 0.0f), TYPE_TITLE, accent, ALIGN_CENTRE,
                large);
    }
    ui_paragraph(ui, &inside, UI_TEXT, text);
}

void placard_calling(App *app) {
    if (app->visit.status.state != LINK_RECONNECTING) {
        placard_notice(&app->ui, UI_CYAN, "Calling the server", "", app->visit.server);
    }
}

void placard_game(App *app) {
    Theatre *theatre = &app->theatre;
    if (theatre->live) {
        view_hud(theatre->view, &theatre->frame);
        app->wants_screenshot |= theatre->scene.own_tick >= options_at_tick(app->options);
    }
}

bool placard_has_results(const App *app) {
    return app->shows_results && app->now_us - app->visit.standings.ended_us < RESULTS_STAY_US;
}

Rect placard_row(Ui *ui, Rect *area, int rank, const char *name, float figures_width, bool marked) {
    Rect row = rect_cut_top(area, PLACARD_ROW_HEIGHT, 0.0f);
    char number[TIME_TEXT_SIZE];
    text_format(number, sizeof number, "%d", rank);
    ui_row_backing(ui, row, marked);
    row = rect_inset(row, UI_PADDING, 0.0f);
    ui_text(ui, rect_cut_left(&row, RANK_WIDTH, 0.0f), TYPE_HEADING, rank == 1 ? UI_AMBER : UI_DIM,
            ALIGN_LEFT, number);
    Rect figures = rect_cut_right(&row, figures_width, UI_GAP);
    ui_text(ui, row, TYPE_HEADING, UI_TEXT, ALIGN_LEFT, name);
    return figures;
}

static Phrase describe_game(const Standings *standings) {
    Phrase phrase;
    if (standings_are_of_a_team(standings)) {
        text_format(phrase.text, PHRASE_SIZE, "%s · team score %d", standings->mode->title,
                    standings->game.results.team_score);
    } else {
        phrase = game_phrase(standings->mode, standings->course);
    }
    return phrase;
}

void placard_results(App *app) {
    Ui *ui = &app->ui;
    const Standings *standings = &app->visit.standings;
    int seats[SEATS_MAX];
    int count = standings_order(standings, seats);
    int figures = standings_figure_count(standings);
    Rect page =
        ui_page(ui, 0.0f, standings_headline(standings).text, describe_game(standings).text);
    page.height = UI_ROW_HEIGHT + PLACARD_ROW_HEIGHT * (float)count + 3.0f * UI_GAP;
    Rect inside = ui_panel(ui, page, NULL);
    Rect header = rect_inset(rect_cut_top(&inside, UI_ROW_HEIGHT, 0.0f), UI_PADDING, 0.0f);
    for (int figure = figures - 1; figure >= 0; figure--) {
        ui_text(ui, rect_cut_right(&header, PLACARD_FIGURE_WIDTH, 0.0f), TYPE_CAPTION, UI_CYAN,
                ALIGN_RIGHT, standings_figure_title(standings, figure).text);
    }
    for (int i = 0; i < count; i++) {
        int seat = seats[i];
        Rect row = placard_row(ui, &inside, standings->game.results.seats[seat].place,
                               standings->game.names[seat], PLACARD_FIGURE_WIDTH * (float)figures,
                               seat == standings->seat);
        for (int figure = 0; figure < figures; figure++) {
            ui_text(ui, rect_cut_left(&row, PLACARD_FIGURE_WIDTH, 0.0f), TYPE_HEADING,
                    figure == 0 ? UI_TEXT : UI_DIM, ALIGN_RIGHT,
                    standings_figure(standings, seat, figure).text);
        }
    }
}
