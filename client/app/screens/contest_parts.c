/* What games, medals and a championship add to the lobby and the results. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define DIAL_HEIGHT 40.0f
#define MEDALS_HEIGHT 64.0f
#define MEDAL_RADIUS 18.0f

bool show_game_dial(App *app, Rect *column, RoomPlan *plan) {
    Ui *ui = &app->ui;
    const Mode *mode = visit_mode(&app->visit);
    const Guide *guide = mode ? guide_of_mode(mode) : NULL;
    if (!guide || guide->game_count == 0) {
        return false;
    }
    int32_t game = plan_game(plan);
    bool turned =
        ui_turn(ui, rect_cut_top(column, DIAL_HEIGHT, UI_GAP), "Game", guide->games[game].title,
                &game, 0, guide->game_count - 1, app->visit.status.room.yours);
    if (turned) {
        plan_set_game(plan, game);
    }
    return turned;
}

static int32_t own_best_ms(const App *app) {
    const Run *run = ghosts_find(&app->theatre.ghosts, GHOST_OWN_BEST, app->theatre.world);
    return run ? reel_replay(run->reel)->results.seats[run->seat].time_ms : 0;
}

static void show_medals(App *app, Rect *area, int32_t time_ms) {
    Ui *ui = &app->ui;
    MedalTimes medals;
    if (!theatre_is_set(&app->theatre, &app->visit) ||
        !view_medals(app->theatre.view, app->visit.status.room.plan.laps, &medals)) {
        return;
    }
    Rect strip = rect_cut_bottom(area, MEDALS_HEIGHT, UI_GAP);
    canvas_rect(ui->canvas, strip, UI_INK);
    strip = rect_inset(strip, 2.0f * UI_GAP, UI_GAP);
    float width = strip.width / MEDAL_COUNT;
    for (Medal medal = 0; medal < MEDAL_NONE; medal++) {
        Rect cell = rect_cut_left(&strip, width, 0.0f);
        bool won = medal_for_time(&medals, time_ms) <= medal;
        medal_draw(ui->canvas, rect_centre(rect_cut_left(&cell, 2.0f * MEDAL_RADIUS, UI_GAP)),
                   MEDAL_RADIUS, medal, won);
        char text[TIME_TEXT_SIZE];
        text_format(text, sizeof text, "%s%s", medal_name(medal), won ? " won" : "");
        ui_text(ui, rect_cut_top(&cell, cell.height / 2.0f, 0.0f), TYPE_CAPTION,
                medal_colour(medal), ALIGN_LEFT, text);
        text_format_time(text, medals.times_ms[medal]);
        ui_text(ui, cell, TYPE_BODY, UI_TEXT, ALIGN_LEFT, text);
    }
}

static void show_strip(Ui *ui, Rect *area, Colour colour, const char *text) {
    Rect strip = rect_cut_bottom(area, UI_ROW_HEIGHT, UI_GAP);
    canvas_rect(ui->canvas, strip, UI_INK);
    ui_text(ui, rect_inset(strip, UI_GAP, 0.0f), TYPE_BODY, colour, ALIGN_CENTRE, text);
}

void show_stakes(App *app, Rect *area) {
    const Mode *mode = visit_mode(&app->visit);
    const Guide *guide = mode ? guide_of_mode(mode) : NULL;
    int game = plan_game(&app->visit.status.room.plan);
    show_medals(app, area, own_best_ms(app));
    if (guide && game > 0) {
        show_strip(&app->ui, area, UI_TEXT, guide->games[game].note);
    }
}

void show_winnings(App *app, Rect *area) {
    const Standings *standings = &app->visit.standings;
    const Championship *championship = &app->championship;
    if (standings->seat == NO_SEAT) {
        return;
    }
    const SeatResult *result = &standings->game.results.seats[standings->seat];
    show_medals(app, area, result->finished ? result->time_ms : 0);
    if (championship->series) {
        bool through = championship_qualified(championship);
        Phrase points = phrase_of_count(points_for_place(championship->place), "point");
        char text[2 * PHRASE_SIZE];
        text_format(text, sizeof text, "%s round %d of %d · %s", championship->series->title,
                    championship->round + 1, SERIES_ROUNDS,
                    through ? points.text
                            : series_rule(championship->mode, championship->series).text);
        show_strip(&app->ui, area, through ? UI_GREEN : UI_AMBER, text);
    }
}

bool show_championship_button(App *app, Rect rect) {
    Championship *championship = &app->championship;
    if (!championship->series || !championship_qualified(championship)) {
        return false;
    }
    if (ui_main_button(&app->ui, rect, "Continue")) {
        championship_screen_open(app);
        if (championship->completed) {
            ending_screen_open(app, championship->mode, championship->series);
            championship->completed = false;
        }
    }
    return true;
}
