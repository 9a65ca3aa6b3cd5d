/* Where the program opens: one press to play, and the way to everything else. The room behind it
 * plays the mode that was last looked at. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define COLUMN_WIDTH 330.0f
#define MAIN_BUTTON_HEIGHT 60.0f
#define BUTTON_HEIGHT 38.0f
#define CAPTION_WIDTH 420.0f
#define CARD_HEIGHT 136.0f
#define CARD_GAP 12.0f
#define CARD_STRIPE 5.0f
/* Passing over a card loads nothing. */
#define PREVIEW_AFTER_S 0.4f

typedef struct {
    const Mode *eyed;
    float eyed_s;
} Front;

static const Mode *mode_on_show(const Visit *visit) {
    Error unknown;
    const char *name = visit->joining ? visit->join.plan.mode : visit->status.room.plan.mode;
    const Mode *mode = mode_find(name, &unknown);
    return mode ? mode : mode_at(0);
}

static void go_to_mode(App *app, const Mode *mode) {
    Visit *visit = &app->visit;
    if (mode != mode_on_show(visit) || (!visit->joining && !visit->status.in_room)) {
        Join join = join_for_mode(mode->name);
        join.plan.practice = app->options->practice;
        visit_join(visit, &join);
    }
}

void front_quick_play(App *app, const Mode *mode) {
    go_to_mode(app, mode);
    visit_set_ready(&app->visit, true);
    app->at_front = false;
}

static Touch show_card(App *app, Rect rect, int index) {
    const Colour accents[] = {UI_CYAN, UI_GREEN, UI_AMBER, UI_MAGENTA};
    Ui *ui = &app->ui;
    const Mode *mode = mode_at(index);
    const Guide *guide = guide_of_mode(mode);
    Colour accent = accents[index % COUNT_OF(accents)];
    Touch touch = ui_target(ui, rect);
    ui_plate(ui, rect, touch.focused);
    if (!touch.focused) {
        float glow = mode == mode_on_show(&app->visit) ? 0.4f : 0.12f;
        canvas_gradient_down(ui->canvas, rect, colour_faded(accent, glow),
                             colour_faded(accent, 0.0f));
    }
    canvas_rect(ui->canvas, rect_cut_top(&rect, CARD_STRIPE, 0.0f), accent);
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    ui_text(ui, rect_cut_top(&rect, UI_BUTTON_HEIGHT, 0.0f), TYPE_HEADING, UI_TEXT, ALIGN_LEFT,
            mode->title);
    ui_paragraph(ui, &rect, touch.focused ? UI_TEXT : UI_DIM, guide ? guide->tagline : "");
    return touch;
}

static void show_cards(App *app, Front *front, Rect row) {
    float width = (row.width + CARD_GAP) / (float)mode_count() - CARD_GAP;
    const Mode *eyed = NULL;
    for (int i = 0; i < mode_count(); i++) {
        Touch touch = show_card(app, rect_cut_left(&row, width, CARD_GAP), i);
        eyed = touch.focused ? mode_at(i) : eyed;
        app->at_front &= !touch.chosen;
    }
    float before_s = eyed == front->eyed ? front->eyed_s : 0.0f;
    *front = (Front){eyed, before_s + app->dt_s};
    bool lingers = before_s <= PREVIEW_AFTER_S && front->eyed_s > PREVIEW_AFTER_S;
    if (eyed && (lingers || !app->at_front)) {
        go_to_mode(app, eyed);
    }
}

static bool next_button(Ui *ui, Rect *column, const char *label) {
    return ui_button(ui, rect_cut_top(column, BUTTON_HEIGHT, UI_GAP), label);
}

static void show_column(App *app, Rect column) {
    Ui *ui = &app->ui;
    bool is_kiosk = app->options->kiosk;
    if (ui_main_button(ui, rect_cut_top(&column, MAIN_BUTTON_HEIGHT, 2.0f * UI_GAP),
                       "Quick play")) {
        front_quick_play(app, mode_on_show(&app->visit));
    }
    if (!is_kiosk && next_button(ui, &column, "Championship")) {
        championship_screen_open(app);
    }
    if (!is_kiosk && next_button(ui, &column, "Play with others")) {
        app_push(app, &servers_screen);
    }
    if (next_button(ui, &column, "Leaderboards")) {
        boards_screen_open(app, "");
    }
    if (next_button(ui, &column, "Replays")) {
        app_push(app, &replays_screen);
    }
    if (!is_kiosk && next_button(ui, &column, "Settings")) {
        settings_screen_open(app);
    }
    app->leaving |= !is_kiosk && next_button(ui, &column, "Quit");
}

static void show_name(App *app, Rect column) {
    char label[PHRASE_SIZE];
    text_format(label, sizeof label, "Name: %s", app->visit.player.name);
    if (ui_button(&app->ui, rect_cut_top(&column, BUTTON_HEIGHT, 0.0f), label)) {
        name_prompt_open(app);
    }
}

static void show_front(App *app, void *state) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    Rect page = ui_marquee(ui, "Four games. One more go.");
    Rect cards = rect_cut_bottom(&page, CARD_HEIGHT, 0.0f);
    Rect caption = rect_cut_bottom(&page, UI_ROW_HEIGHT, 0.0f);
    show_column(app, rect_cut_left(&page, COLUMN_WIDTH, 0.0f));
    show_cards(app, state, cards);
    if (!app->options->kiosk) {
        show_name(app, rect_cut_right(&page, COLUMN_WIDTH, 0.0f));
    }
    if (visit->status.in_room && theatre_is_set(&app->theatre, visit)) {
        char playing[PHRASE_SIZE];
        text_format(playing, sizeof playing, "Quick play: %s",
                    game_phrase(mode_on_show(visit), visit->status.room.plan.course).text);
        caption = rect_cut_right(&caption, CAPTION_WIDTH, 0.0f);
        canvas_rect(ui->canvas, caption, UI_INK);
        ui_text(ui, rect_inset(caption, UI_PADDING, 0.0f), TYPE_STRONG, UI_TEXT, ALIGN_CENTRE,
                playing);
    } else {
        Rect bar = rect_cut_right(&caption, COLUMN_WIDTH, 0.0f);
        ui_progress(ui, rect_inset(bar, 0.0f, 0.5f * (bar.height - UI_GAP)), -1.0f);
    }
    if (ui_take(ui, PRESS_MENU)) {
        app_push(app, &menu_screen);
    }
    ui_menu_hints(ui, "Menu");
}

const Screen front_screen = {"front", sizeof(Front), .show = show_front};
