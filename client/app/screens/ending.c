/* The end of a championship: the trophy, and the season round by round. */
#include "client/app/screens/screens.h"
#include "shared/core/random.h"

#define TABLE_WIDTH 400.0f
#define WORDS_HEIGHT 106.0f
/* The cup is drawn in units of which this many make its height. */
#define CUP_UNITS 11.0f
#define RISE_S 1.2f
#define ROW_DELAY_S 0.15f
#define RAY_RADIANS_PER_S 0.12f
enum { CONFETTI = 110, RAYS = 14, BOWL_POINTS = 15 };

typedef struct {
    const Series *series;
    SeriesStanding standing;
} Ending;

void ending_screen_open(App *app, const Mode *mode, const Series *series) {
    Progress progress;
    Error error;
    if (!progress_read(&progress, app->visit.player.profile.folder, &error)) {
        toasts_add(&app->toasts, UI_RED, "%s", error.text);
        return;
    }
    Ending *ending = app_push(app, &ending_screen);
    *ending = (Ending){series, series_standing(&progress, mode, series)};
}

static void draw_confetti(Canvas *canvas, Rect bounds, float time_s) {
    Random random = random_seeded(1, 0);
    for (int i = 0; i < CONFETTI; i++) {
        float x = bounds.x + random_between(&random, 0.0f, bounds.width);
        float y = random_between(&random, 0.0f, bounds.height);
        float rate = random_between(&random, 0.6f, 1.4f);
        float turn = (float)i + 3.0f * rate * time_s;
        Point at = {x + 14.0f * sinf(0.5f * turn),
                    bounds.y + fmodf(y + 70.0f * rate * time_s, bounds.height)};
        canvas_line(canvas, at, (Point){at.x + 11.0f * cosf(turn), at.y + 11.0f * sinf(turn)}, 5.0f,
                    colour_of_seat(i % SEATS_MAX));
    }
}

static void draw_rays(Canvas *canvas, Point centre, float radius, Colour colour, float time_s) {
    for (int i = 0; i < RAYS; i++) {
        float from = TAU * (float)i / RAYS + RAY_RADIANS_PER_S * time_s;
        float to = from + PI / RAYS;
        Point ray[] = {centre,
                       {centre.x + radius * cosf(from), centre.y + radius * sinf(from)},
                       {centre.x + radius * cosf(to), centre.y + radius * sinf(to)}};
        canvas_polygon(canvas, ray, COUNT_OF(ray), colour_faded(colour, 0.13f));
    }
}

/* `rim` is the middle of its top. */
static void draw_cup(Canvas *canvas, Point rim, float unit, Medal trophy) {
    Colour metal = medal_colour(trophy);
    Colour shade = colour_scaled(metal, 0.7f);
    for (int side = -1; side <= 1; side += 2) {
        Point handle = {rim.x + 3.2f * unit * (float)side, rim.y + 2.3f * unit};
        canvas_arc(canvas, handle, 1.5f * unit, 0.0f, TAU, 0.45f * unit, shade);
    }
    canvas_rect(canvas, (Rect){rim.x - 0.5f * unit, rim.y + 5.0f * unit, unit, 3.5f * unit}, shade);
    Point bowl[BOWL_POINTS];
    for (int i = 0; i < BOWL_POINTS; i++) {
        float angle = PI * (float)i / (BOWL_POINTS - 1);
        bowl[i] = (Point){rim.x + 3.4f * unit * cosf(angle), rim.y + 6.0f * unit * sinf(angle)};
    }
    canvas_polygon(canvas, bowl, BOWL_POINTS, metal);
    canvas_line(canvas, (Point){rim.x - 2.6f * unit, rim.y + 0.9f * unit},
                (Point){rim.x - 2.1f * unit, rim.y + 3.4f * unit}, 0.3f * unit,
                colour_faded(COLOUR_WHITE, 0.6f));
    canvas_rounded(canvas,
                   (Rect){rim.x - 3.7f * unit, rim.y - 0.3f * unit, 7.4f * unit, 0.6f * unit},
                   0.3f * unit, colour_mix(metal, COLOUR_WHITE, 0.4f));
    canvas_rounded(canvas,
                   (Rect){rim.x - 1.8f * unit, rim.y + 8.0f * unit, 3.6f * unit, 0.9f * unit},
                   0.3f * unit, metal);
    canvas_rounded(canvas,
                   (Rect){rim.x - 2.8f * unit, rim.y + 8.8f * unit, 5.6f * unit, 1.4f * unit},
                   0.2f * unit, UI_VIOLET);
    medal_draw(canvas, (Point){rim.x, rim.y + 2.7f * unit}, 1.4f * unit, trophy, true);
}

static void show_season(Ui *ui, Rect rect, const SeriesStanding *standing, float age_s) {
    Rect inside = rect_inset(ui_panel(ui, rect, "Your season"), UI_PADDING, 0.0f);
    float height = inside.height / (SERIES_ROUNDS + 1);
    char text[PHRASE_SIZE];
    for (int round = 0; round < SERIES_ROUNDS; round++) {
        const RoundResult *result = &standing->rounds[round];
        Rect row = rect_cut_top(&inside, height, 0.0f);
        if (age_s < ROW_DELAY_S * (float)round) {
            continue;
        }
        text_format(text, sizeof text, "+%d", points_for_place(result->place));
        ui_text(ui, rect_cut_right(&row, 0.2f * row.width, 0.0f), TYPE_STRONG,
                result->place == 1 ? UI_AMBER : UI_TEXT, ALIGN_RIGHT, text);
        text_format_time(text, result->time_ms);
        ui_text(ui, row, TYPE_BODY, UI_DIM, ALIGN_RIGHT, text);
        text_format(text, sizeof text, "Round %d", round + 1);
        ui_text(ui, row, TYPE_BODY, UI_TEXT, ALIGN_LEFT, text);
    }
    ui_text(ui, inside, TYPE_SUBTITLE, UI_AMBER, ALIGN_RIGHT,
            phrase_of_count(standing->points, "point").text);
}

static void show_ending(App *app, void *state) {
    const Ending *ending = state;
    Ui *ui = &app->ui;
    Medal trophy = ending->standing.trophy;
    /* For a player who asked for calm, this is a still picture of how it ends up. */
    float age_s = app->theatre.calm ? RISE_S + ROW_DELAY_S * SERIES_ROUNDS : ui->memory->age_s;
    char subtitle[PHRASE_SIZE];
    text_format(subtitle, sizeof subtitle, "%s has won the %s cup of the %s championship",
                app->visit.player.name, trophy == MEDAL_NONE ? "Finisher's" : medal_name(trophy),
                ending->series->title);
    Rect page = ui_page(ui, 0.5f, trophy == MEDAL_GOLD ? "Champion" : "Season complete", subtitle);
    draw_confetti(ui->canvas, page, age_s);
    Rect table = rect_cut_right(&page, TABLE_WIDTH, UI_GUTTER);
    if (ui_main_button(ui, rect_cut_bottom(&table, UI_BUTTON_HEIGHT, 2.0f * UI_GAP), "Continue") ||
        ui_take_back(ui)) {
        app_pop(app);
    }
    show_season(ui, table, &ending->standing, age_s);

    Rect words = rect_inset(ui_panel(ui, rect_cut_bottom(&page, WORDS_HEIGHT, UI_GAP), NULL),
                            UI_PADDING, UI_GAP);
    ui_paragraph(ui, &words, UI_TEXT, ending->series->ending);
    if (trophy != MEDAL_GOLD) {
        text_format(subtitle, sizeof subtitle, "Race any round again: %d points win %s.",
                    points_for_trophy(trophy - 1), medal_name(trophy - 1));
        ui_paragraph(ui, &words, UI_DIM, subtitle);
    }
    Point centre = rect_centre(page);
    float unit = page.height / CUP_UNITS * lerp(0.3f, 0.9f, smoothstep(0.0f, RISE_S, age_s));
    draw_rays(ui->canvas, centre, 0.5f * page.height, medal_colour(trophy), age_s);
    draw_cup(ui->canvas, (Point){centre.x, centre.y - 5.0f * unit}, unit, trophy);
    ui_menu_hints(ui, "Back");
}

const Screen ending_screen = {"ending", sizeof(Ending), .show = show_ending};
