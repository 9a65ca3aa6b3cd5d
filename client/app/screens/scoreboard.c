/* The course's board, and a wheel of letters for each local player. Names are spelt before the
 * game, so nobody is hurried, and each letter counts at once in case others start it. */
#include "client/app/screens/screens.h"

#define BOARD_WIDTH 480.0f
#define CARD_HEIGHT_MAX 230.0f
#define WHEEL_PITCH 58.0f
#define NAME_SIZE_SHARE 0.6f
#define BECKON_LEAN 0.7f
#define BECKON_S 1.0f
#define PROMPT_HEIGHT 28.0f

enum { WHEEL_REACH = 5, LISTED_MAX = 200 };

typedef struct {
    Request *list;
    BoardPanel panel;
    bool has_board;
    bool opened;
} Scoreboard;

static void find_board(App *app, Scoreboard *scoreboard) {
    Error unanswered;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, answer_member(request_json(scoreboard->list, &unanswered), "boards")) {
        BoardLabel label;
        board_read_label(item, &label);
        if (!scoreboard->has_board && is_board_of_room(&app->visit, &label)) {
            scoreboard->has_board = true;
            board_panel_load(&scoreboard->panel, app, label.id, &(BoardQuery){ASK_SERVER});
        }
    }
    request_drop(&scoreboard->list);
}

static Stick lean_of(Hands *hands, int local) {
    const Controls *controls = hands_of(hands, local);
    Stick tilt = hands->tilts[local];
    if (controls->held[BUTTON_PRIMARY] || controls->held[BUTTON_SECONDARY]) {
        return (Stick){0.0f, controls->held[BUTTON_PRIMARY] ? 1.0f : -1.0f};
    }
    return (Stick){tilt.x + controls->move.x + controls->keys.x,
                   tilt.y + controls->move.y + controls->keys.y};
}

static void show_wheel(Ui *ui, Rect row, const Speller *speller) {
    float middle = rect_centre(row).x;
    for (int place = -WHEEL_REACH; place <= WHEEL_REACH; place++) {
        char letter[] = {speller_letter(speller, place), '\0'};
        const char *label = letter[0] == SPELLER_END ? "GO" : letter[0] == ' ' ? "_" : letter;
        Rect cell = {middle + ((float)place - 0.5f) * WHEEL_PITCH, row.y, WHEEL_PITCH, row.height};
        float presence = 1.0f - (float)abs(place) / (WHEEL_REACH + 2);
        if (place == 0) {
            ui_plate(ui, cell, true);
        }
        ui_text(ui, cell, TYPE_STRONG, colour_faded(UI_TEXT, presence), ALIGN_CENTRE, label);
    }
}

static void show_card(App *app, Rect rect, int local) {
    Ui *ui = &app->ui;
    const Speller *speller = &app->locals.spellers[local];
    int seat = visit_local_seat(&app->visit, local);
    Rect inside = rect_inset(ui_panel(ui, rect, NULL), UI_PADDING, UI_GAP);
    Rect name = rect_cut_top(&inside, NAME_SIZE_SHARE * inside.height, 0.0f);
    char text[PHRASE_SIZE];
    text_format(text, sizeof text, "Player %d", local + 1);
    ui_text(ui, name, TYPE_CAPTION, seat == NO_SEAT ? UI_DIM : colour_of_seat(seat), ALIGN_LEFT,
            text);
    if (speller->letters[0]) {
        text_format(text, sizeof text, "%s%s", speller->letters, speller->done ? "" : "_");
        ui_text(ui, name, TYPE_HEADING, UI_AMBER, ALIGN_CENTRE, text);
    } else if (seat != NO_SEAT) {
        ui_text(ui, name, TYPE_SUBTITLE, UI_DIM, ALIGN_CENTRE,
                app->visit.status.room.seats[seat].name);
    }
    Rect row = rect_cut_top(&inside, min_float(inside.height, WHEEL_PITCH), 0.0f);
    if (speller->done) {
        ui_text(ui, row, TYPE_STRONG, UI_GREEN, ALIGN_CENTRE, "Ready");
    } else {
        show_wheel(ui, row, speller);
    }
}

/* True once everyone has finished. */
static bool spell(App *app, int count) {
    bool done = true;
    for (int local = 0; local < count; local++) {
        Speller *speller = &app->locals.spellers[local];
        Speller before = *speller;
        speller_update(speller, lean_of(&app->hands, local), app->dt_s);
        if (before.armed && !speller->armed) {
            app->ui.cue = CUE_ACCEPT;
        } else if (before.wheel != speller->wheel) {
            app->ui.cue = CUE_MOVE;
        }
        done &= speller->done;
    }
    return done;
}

static void open_scoreboard(App *app, Scoreboard *scoreboard) {
    scoreboard->opened = true;
    /* A course has a board for each set of rules, and the last game's is the likeliest. */
    const Standings *last = &app->visit.standings;
    scoreboard->has_board =
        app->shows_results && receipt_is_saved(&last->receipt) && last->receipt.board[0] != '\0';
    if (scoreboard->has_board) {
        board_panel_load(&scoreboard->panel, app, last->receipt.board, &(BoardQuery){ASK_SERVER});
    } else {
        scoreboard->list =
            request_start(app->visit.requests, ASK_SERVER, "/api/v1/boards?limit=%d", LISTED_MAX);
    }
    visit_set_ready(&app->visit, false);
    for (int local = 0; local < LOCAL_SEATS_MAX; local++) {
        Speller *speller = &app->locals.spellers[local];
        speller->wheel = 0;
        speller->done = false;
        speller->armed = false;
    }
}

static void show_scoreboard(App *app, void *state) {
    static const Hint hints[] = {{"Turn", "{left right}", "{steer} ← →"},
                                 {"Take", "{up}", "{steer} ↑"},
                                 {"Erase", "{down}", "{steer} ↓"},
                                 {"Back", "Esc", "Start"}};
    Scoreboard *scoreboard = state;
    Ui *ui = &app->ui;
    int count = max_int(app->visit.join.seats, 1);
    if (!scoreboard->opened) {
        open_scoreboard(app, scoreboard);
    }
    if (request_is_done(scoreboard->list)) {
        find_board(app, scoreboard);
    }
    if (spell(app, count)) {
        visit_set_ready(&app->visit, true);
        app_pop(app);
    } else if (ui_take(ui, PRESS_MENU)) {
        app_pop(app);
    }
    /* The same keys spell, so they must not move about the board. */
    ui_take(ui, ui->input.press.kind);
    Rect page = ui_page(ui, 0.35f, "Scoreboard", "Spell the name to play under, then take GO");
    Rect board = rect_cut_right(&page, BOARD_WIDTH, UI_GUTTER);
    float height = min_float(page.height / (float)count - UI_GAP, CARD_HEIGHT_MAX);
    for (int local = 0; local < count; local++) {
        show_card(app, rect_cut_top(&page, height, UI_GAP), local);
    }
    if (scoreboard->has_board) {
        board_panel_show(&scoreboard->panel, app, board);
    } else if (!scoreboard->list) {
        board.height = height;
        ui_text(ui, ui_panel(ui, board, NULL), TYPE_BODY, UI_DIM, ALIGN_CENTRE,
                "Nobody is on this board yet");
    }
    hud_prompts(ui->canvas, hints, COUNT_OF(hints), ui->input.device, &ui->input.legend, 1.0f);
}

static void close_scoreboard(App *app, void *state) {
    (void)app;
    Scoreboard *scoreboard = state;
    request_drop(&scoreboard->list);
    board_panel_close(&scoreboard->panel);
}

const Screen scoreboard_screen = {"scoreboard", sizeof(Scoreboard), .show = show_scoreboard,
                                  .close = close_scoreboard};

void show_scoreboard_offer(App *app, Rect *area) {
    Ui *ui = &app->ui;
    Locals *locals = &app->locals;
    bool has_tilt = false;
    bool beckons = false;
    for (int local = 0; local < app->visit.join.seats; local++) {
        has_tilt |= app->hands.has_tilt[local];
        beckons |= app->hands.tilts[local].x > BECKON_LEAN;
    }
    /* A lean chooses whatever else has the focus. */
    has_tilt &= ui->target_count == 0 || rect_holds(ui->targets[0], ui->memory->focus);
    beckons &= has_tilt && app->usher.lean.armed;
    locals->beckoning_s = beckons ? locals->beckoning_s + app->dt_s : 0.0f;
    if (!has_tilt) {
        return;
    }
    Rect strip = rect_cut_bottom(area, PROMPT_HEIGHT, UI_GAP);
    Rect held = strip;
    held.width *= min_float(locals->beckoning_s / BECKON_S, 1.0f);
    canvas_rect(ui->canvas, strip, UI_INK);
    canvas_rect(ui->canvas, held, UI_VIOLET);
    ui_text(ui, strip, TYPE_CAPTION, UI_AMBER, ALIGN_CENTRE, "Hold a tilt to the right to play");
    if (locals->beckoning_s > BECKON_S && app->depth == 1) {
        locals->beckoning_s = 0.0f;
        app_push(app, &scoreboard_screen);
    }
}
