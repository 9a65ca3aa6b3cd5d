/* A championship's rounds at each difficulty: which are open, and how each has gone. */
#include "client/app/screens/screens.h"
#include "client/ui/charts.h"
#include "shared/content/library.h"

#define DIAL_WIDTH 420.0f
#define CARD_GAP 10.0f
#define BADGE_RADIUS 14.0f
#define LOCKED_SHADE ((Colour){0.02f, 0.01f, 0.07f, 0.62f})
enum { COLUMNS = 5, ROWS = SERIES_ROUNDS / COLUMNS };

typedef struct {
    const Mode *mode;
    const Guide *guide;
    int32_t series;
    Progress progress;
    bool readable;
    Error error;
    Library *library;
    Survey maps[SERIES_ROUNDS];
    int map_count; /* one more each frame */
} Rounds;

void championship_screen_open(App *app) {
    const Mode *mode = app->championship.mode;
    for (int i = 0; !mode && i < mode_count(); i++) {
        const Guide *guide = guide_of_mode(mode_at(i));
        mode = guide && guide->series_count > 0 ? mode_at(i) : NULL;
    }
    if (!mode) {
        return;
    }
    Rounds *rounds = app_push(app, &championship_screen);
    rounds->mode = mode;
    rounds->guide = guide_of_mode(mode);
    if (app->championship.series) {
        rounds->series = (int32_t)(app->championship.series - rounds->guide->series);
    }
    rounds->library = library_open(NULL, &rounds->error);
    rounds->readable =
        progress_read(&rounds->progress, app->visit.player.profile.folder, &rounds->error);
}

static void survey_next_round(Rounds *rounds, const Series *series) {
    if (rounds->map_count == SERIES_ROUNDS || !rounds->library) {
        return;
    }
    Error unmapped;
    RoomPlan plan = series_plan(rounds->mode, series, rounds->map_count);
    World *world = library_load(rounds->library, rounds->mode, plan.course, &unmapped);
    if (world) {
        rounds->mode->survey(world->data, &rounds->maps[rounds->map_count++]);
    }
    world_release(world);
}

static void show_result(Ui *ui, Rect line, const RoundResult *result) {
    char text[TIME_TEXT_SIZE];
    Point badge = rect_centre(rect_cut_left(&line, 2.0f * BADGE_RADIUS, UI_GAP));
    if (result->place <= MEDAL_COUNT) {
        medal_draw(ui->canvas, badge, BADGE_RADIUS, (Medal)(result->place - 1), true);
    } else {
        text_format(text, sizeof text, "%dth", result->place);
        line.x -= 2.0f * BADGE_RADIUS + UI_GAP;
        line.width += 2.0f * BADGE_RADIUS + UI_GAP;
        ui_text(ui, line, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, text);
    }
    text_format_time(text, result->time_ms);
    ui_text(ui, line, TYPE_BODY, UI_TEXT, ALIGN_RIGHT, text);
}

/* True if the player chose it. */
static bool show_card(Ui *ui, Rect card, const Rounds *rounds, const SeriesStanding *standing,
                      int round) {
    bool open = round <= standing->cleared;
    if (round == standing->cleared % SERIES_ROUNDS) {
        ui_prefer(ui);
    }
    Touch touch = open ? ui_target(ui, card) : (Touch){0};
    canvas_rect(ui->canvas, card, UI_INK);
    Rect header = rect_cut_top(&card, UI_BUTTON_HEIGHT, 0.0f);
    if (open) {
        ui_plate(ui, header, touch.focused);
    }
    char title[TIME_TEXT_SIZE];
    text_format(title, sizeof title, "Round %d", round + 1);
    ui_text(ui, header, TYPE_STRONG, open ? UI_TEXT : UI_DIM, ALIGN_CENTRE, title);
    Rect line = rect_inset(rect_cut_bottom(&card, UI_BUTTON_HEIGHT, 0.0f), UI_PADDING, 0.0f);
    if (round < rounds->map_count) {
        ui_course_map(ui, rect_inset(card, UI_PADDING, 2.0f * UI_GAP), &rounds->maps[round]);
    }
    if (standing->rounds[round].place > 0) {
        show_result(ui, line, &standing->rounds[round]);
    } else if (open) {
        ui_text(ui, line, TYPE_STRONG, UI_AMBER, ALIGN_CENTRE, "Next race");
    } else {
        canvas_rect(ui->canvas, card, LOCKED_SHADE);
        ui_text(ui, line, TYPE_BODY, UI_DIM, ALIGN_CENTRE, "Locked");
    }
    return touch.chosen;
}

static void show_cards(App *app, Rect area, const Rounds *rounds, const Series *series,
                       const SeriesStanding *standing) {
    float width = (area.width + CARD_GAP) / COLUMNS - CARD_GAP;
    float height = (area.height + CARD_GAP) / ROWS - CARD_GAP;
    for (int first = 0; first < SERIES_ROUNDS; first += COLUMNS) {
        Rect row = rect_cut_top(&area, height, CARD_GAP);
        for (int round = first; round < first + COLUMNS; round++) {
            if (show_card(&app->ui, rect_cut_left(&row, width, CARD_GAP), rounds, standing,
                          round)) {
                championship_enter(&app->championship, &app->visit, rounds->mode, series, round);
                app->at_front = false;
                app_pop_all(app);
            }
        }
    }
}

static void show_points(Ui *ui, Rect rect, const SeriesStanding *standing) {
    char text[PHRASE_SIZE];
    canvas_rect(ui->canvas, rect, UI_INK);
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    for (int trophy = MEDAL_GOLD; trophy < MEDAL_COUNT; trophy++) {
        text_format(text, sizeof text, "%d", points_for_trophy((Medal)trophy));
        rect.width -= ui_text(ui, rect, TYPE_BODY, UI_DIM, ALIGN_RIGHT, text) + UI_GAP;
        medal_draw(ui->canvas, rect_centre(rect_cut_right(&rect, 2.0f * BADGE_RADIUS, UI_GUTTER)),
                   BADGE_RADIUS, (Medal)trophy, (int)standing->trophy <= trophy);
    }
    text_format(text, sizeof text, "%d of %d rounds · %s", standing->cleared, SERIES_ROUNDS,
                phrase_of_count(standing->points, "point").text);
    ui_text(ui, rect, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, text);
}

Phrase series_rule(const Mode *mode, const Series *series) {
    Phrase rule = {"Finish to go through"};
    if (series->qualifying_place < mode->seats_max) {
        text_format(rule.text, sizeof rule.text, "Finish in the top %d to go through",
                    series->qualifying_place);
    }
    return rule;
}

/* The choice is the room's to keep, so it needs a seat in this mode. */
static void show_variant(App *app, Rect rect, const Rounds *rounds) {
    const Mode *mode = rounds->mode;
    int seat = visit_seat(&app->visit);
    if (visit_mode(&app->visit) != mode || seat == NO_SEAT || mode->variant_count == 0) {
        return;
    }
    int32_t variant = app->visit.status.room.seats[seat].seat.variant % mode->variant_count;
    char label[2 * PHRASE_SIZE];
    text_format(label, sizeof label, "%s: %s", rounds->guide->variant_title,
                phrase_of_key(mode->variants[variant]).text);
    if (ui_button(&app->ui, rect, label)) {
        visit_choose(&app->visit, (variant + 1) % mode->variant_count);
    }
}

static void show_series(App *app, Rounds *rounds, Rect page, Rect footer) {
    Ui *ui = &app->ui;
    const Series *series = &rounds->guide->series[rounds->series];
    SeriesStanding standing = series_standing(&rounds->progress, rounds->mode, series);
    survey_next_round(rounds, series);
    Rect bar = rect_cut_top(&page, UI_BUTTON_HEIGHT, CARD_GAP);
    if (ui_turn(ui, rect_cut_left(&bar, DIAL_WIDTH, CARD_GAP), "Difficulty", series->title,
                &rounds->series, 0, rounds->guide->series_count - 1, true)) {
        rounds->map_count = 0;
    }
    show_points(ui, bar, &standing);
    show_cards(app, page, rounds, series, &standing);
    show_variant(app, rect_cut_right(&footer, UI_SIDE_WIDTH, UI_GAP), rounds);
    if (standing.cleared == SERIES_ROUNDS &&
        ui_button(ui, rect_cut_left(&footer, UI_SIDE_WIDTH, 0.0f), "See the trophy")) {
        ending_screen_open(app, rounds->mode, series);
    }
}

static void show_championship(App *app, void *state) {
    Rounds *rounds = state;
    Ui *ui = &app->ui;
    const Series *series = &rounds->guide->series[rounds->series];
    char subtitle[2 * PHRASE_SIZE];
    text_format(subtitle, sizeof subtitle, "%s · %d rounds of %s · %s", rounds->mode->title,
                SERIES_ROUNDS, phrase_of_count(series->laps, "lap").text,
                series_rule(rounds->mode, series).text);
    Rect page = ui_page(ui, 0.3f, "Championship", subtitle);
    Rect footer = rect_cut_bottom(&page, UI_BUTTON_HEIGHT, CARD_GAP);
    Rect back = rect_cut_left(&footer, 0.5f * UI_SIDE_WIDTH, UI_GAP);
    if (rounds->readable) {
        show_series(app, rounds, page, footer);
    } else {
        Rect note =
            rect_inset(ui_panel(ui, page, "Your progress cannot be read"), UI_PADDING, 0.0f);
        ui_paragraph(ui, &note, UI_RED, rounds->error.text);
        ui_paragraph(ui, &note, UI_TEXT, "Mend the file, or move it away to start afresh.");
    }
    if (ui_button(ui, back, "Back") || ui_take_back(ui)) {
        app_pop(app);
    }
    ui_menu_hints(ui, "Back");
}

static void close_championship(App *app, void *state) {
    (void)app;
    library_release(((Rounds *)state)->library);
}

const Screen championship_screen = {"championship", sizeof(Rounds), .show = show_championship,
                                    .close = close_championship};
