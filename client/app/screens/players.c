/* Who is in a room, and its maker's way to remove one of them. */
#include "client/app/screens/screens.h"

#define ROW_HEIGHT 30.0f
#define SWATCH_RADIUS 6.0f
#define STATE_WIDTH 100.0f
#define DIALOG_WIDTH 560.0f
#define DIALOG_HEIGHT 240.0f

typedef struct {
    int seat;
    char name[NAME_SIZE];
} Removal;

static void show_removal(App *app, void *state) {
    const Removal *removal = state;
    Ui *ui = &app->ui;
    Rect inside = ui_dialog(ui, DIALOG_WIDTH, DIALOG_HEIGHT, UI_AMBER, removal->name);
    ui_paragraph(ui, &inside, UI_TEXT, "Remove this player from your room?");
    rect_cut_top(&inside, UI_PADDING, 0.0f);
    const RoomSeat *seat = &app->visit.status.room.seats[removal->seat];
    /* If they have left, the seat may by now be somebody else's. */
    bool has_left = seat->seat.occupant != SEAT_PERSON || !text_equal(seat->name, removal->name);
    if (ui_next_button(ui, &inside, "Let them stay") || ui_take_back(ui) || has_left) {
        app_pop(app);
    }
    if (ui_next_button(ui, &inside, "Remove them") && !has_left) {
        visit_remove(&app->visit, removal->seat);
        app_pop(app);
    }
    ui_menu_hints(ui, "Back");
}

static const Screen removal_screen = {"removal", sizeof(Removal), .show = show_removal};

static void show_state(Ui *ui, Rect rect, const Visit *visit, const RoomSeat *seat) {
    if (seat->seat.occupant == SEAT_BOT) {
        ui_text(ui, rect, TYPE_CAPTION, UI_DIM, ALIGN_RIGHT, "Bot");
    } else if (seat->away) {
        ui_text(ui, rect, TYPE_CAPTION, UI_AMBER, ALIGN_RIGHT, "Away");
    } else if (!phase_in_game(visit->status.room.phase) && !visit_is_solo(visit)) {
        ui_text(ui, rect, TYPE_CAPTION, seat->ready ? UI_GREEN : UI_DIM, ALIGN_RIGHT,
                seat->ready ? "Ready" : "Not ready");
    }
}

static void show_seat(App *app, Rect rect, int index) {
    Ui *ui = &app->ui;
    const RoomState *room = &app->visit.status.room;
    const RoomSeat *seat = &room->seats[index];
    bool own = seat_in(room->own, index);
    Touch touch = {0};
    if (room->yours && !own && seat->seat.occupant == SEAT_PERSON) {
        touch = ui_row(ui, rect, false);
    } else {
        ui_row_backing(ui, rect, own);
    }
    if (touch.chosen) {
        Removal *removal = app_push(app, &removal_screen);
        removal->seat = index;
        text_copy(removal->name, sizeof removal->name, seat->name);
    }
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    Point swatch = rect_centre(rect_cut_left(&rect, 2.0f * SWATCH_RADIUS, 2.0f * UI_GAP));
    canvas_disc(ui->canvas, swatch, SWATCH_RADIUS, colour_of_seat(index));
    Rect state = rect_cut_right(&rect, STATE_WIDTH, UI_GAP);
    if (touch.focused) {
        ui_text(ui, state, TYPE_CAPTION, UI_TEXT, ALIGN_RIGHT, "Remove");
    } else {
        show_state(ui, state, &app->visit, seat);
    }
    ui_text(ui, rect, own ? TYPE_STRONG : TYPE_BODY, UI_TEXT, ALIGN_LEFT, seat->name);
}

/* A seat that nobody has, which a bot may take when the game starts. */
static void show_vacancy(Ui *ui, Rect rect, bool gets_bot) {
    ui_row_backing(ui, rect, false);
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    Point swatch = rect_centre(rect_cut_left(&rect, 2.0f * SWATCH_RADIUS, 2.0f * UI_GAP));
    canvas_disc(ui->canvas, swatch, SWATCH_RADIUS, colour_faded(UI_DIM, 0.3f));
    ui_text(ui, rect, TYPE_BODY, colour_faded(UI_DIM, 0.7f), ALIGN_LEFT,
            gets_bot ? "Bot" : "Empty");
}

void show_players(App *app, Rect *column, const Mode *mode) {
    const RoomState *room = &app->visit.status.room;
    char caption[PHRASE_SIZE] = "Players";
    if (room->spectators > 0) {
        text_format(caption, sizeof caption, "Players · %d watching", room->spectators);
    }
    float height = UI_ROW_HEIGHT + ROW_HEIGHT * (float)mode->seats_max + 2.0f * UI_GAP;
    Rect inside = ui_panel(&app->ui, rect_cut_top(column, height, 2.0f * UI_GAP), caption);
    int bots_to_come = phase_in_game(room->phase) ? 0 : room->plan.bots;
    for (int seat = 0; seat < mode->seats_max; seat++) {
        bots_to_come -= room->seats[seat].seat.occupant == SEAT_BOT;
    }
    for (int seat = 0; seat < mode->seats_max; seat++) {
        Rect row = rect_cut_top(&inside, ROW_HEIGHT, 0.0f);
        if (room->seats[seat].seat.occupant == SEAT_EMPTY) {
            show_vacancy(&app->ui, row, bots_to_come-- > 0);
        } else {
            show_seat(app, row, seat);
        }
    }
}

static void show_players_screen(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const Mode *mode = visit_mode(&app->visit);
    Rect page = ui_page(ui, 0.35f, "Players", "Choose one to remove them from your room");
    Rect column = rect_cut_left(&page, UI_SIDE_WIDTH, 0.0f);
    if (ui_next_button(ui, &column, "Back") || ui_take_back(ui) || !mode) {
        app_pop(app);
        return;
    }
    Arrangement arrangement = room_arrangement(&app->visit);
    if (ui_next_button(ui, &column, arrangement.locked ? "Unlock the room" : "Lock the room")) {
        arrangement.locked = !arrangement.locked;
        visit_arrange(&app->visit, &arrangement);
    }
    show_players(app, &column, mode);
    ui_menu_hints(ui, "Back");
}

const Screen players_screen = {.name = "players", .show = show_players_screen};
