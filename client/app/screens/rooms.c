/* The rooms of a server, to join or to watch. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define SIDE_WIDTH 320.0f
#define MAIN_BUTTON_HEIGHT 60.0f
#define ROOM_ROW_HEIGHT 56.0f
#define WATCH_WIDTH 100.0f
#define REFRESH_S 2.0f

typedef struct {
    Listing listing;
    float refresh_in_s;
    int first_row;
    int32_t mode;
} Rooms;

/* A room of that name, which plays the mode's defaults if it has to be made. */
static void join_room(App *app, const char *name, const char *mode, int seats) {
    Join join = join_for_mode(mode);
    join.seats = seats;
    text_copy(join.room, sizeof join.room, name);
    visit_join(&app->visit, &join);
    app_pop_all(app);
}

static bool make_room(App *app, const char *name, int mode, Error *error) {
    if (!text_is_name(name)) {
        return error_set(error, "a room's name is 1 to %d characters, with no space at either end",
                         NAME_CHARACTERS_MAX);
    }
    join_room(app, name, mode_at(mode)->name, 1);
    return true;
}

static Phrase describe_state(const cJSON *room) {
    char phase[NAME_SIZE];
    answer_text(room, "phase", phase, sizeof phase);
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, "%s%s%s",
                answer_flag(room, "locked") ? "locked · " : "",
                answer_flag(room, "practice") ? "practice · " : "", phase);
    return phrase;
}

static void show_room(App *app, Rect rect, const cJSON *room) {
    Ui *ui = &app->ui;
    char name[NAME_SIZE];
    char mode_name[MODE_NAME_SIZE];
    char course[NAME_SIZE];
    answer_text(room, "name", name, sizeof name);
    answer_text(room, "mode", mode_name, sizeof mode_name);
    answer_text(room, "course", course, sizeof course);
    const LinkStatus *status = &app->visit.status;
    Rect watch = rect_cut_right(&rect, WATCH_WIDTH, UI_GAP);
    Touch touch = ui_row(ui, rect, status->in_room && text_equal(status->room.name, name));
    Touch watch_touch = ui_row(ui, watch, false);
    ui_text(ui, watch, TYPE_STRONG, UI_TEXT, ALIGN_CENTRE, "Watch");

    Colour dim = touch.focused ? UI_TEXT : UI_DIM;
    char text[PHRASE_SIZE];
    rect = rect_inset(rect, UI_PADDING, UI_GAP);
    Rect top = rect_cut_top(&rect, 0.5f * rect.height, 0.0f);
    text_format(text, sizeof text, "%d / %d", answer_int(room, "people"),
                answer_int(room, "seats"));
    top.width -= ui_text(ui, top, TYPE_STRONG, UI_TEXT, ALIGN_RIGHT, text) + UI_GAP;
    ui_text(ui, top, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, name);
    rect.width -= ui_text(ui, rect, TYPE_CAPTION, dim, ALIGN_RIGHT, describe_state(room).text);
    ui_text(ui, rect, TYPE_BODY, dim, ALIGN_LEFT, game_phrase_by_name(mode_name, course).text);
    if (touch.chosen || watch_touch.chosen) {
        join_room(app, name, mode_name, touch.chosen ? 1 : 0);
    }
}

static void show_list(App *app, Rooms *rooms, Rect rect) {
    Ui *ui = &app->ui;
    rooms->refresh_in_s -= app->dt_s;
    if (rooms->refresh_in_s <= 0.0f && !rooms->listing.request) {
        rooms->refresh_in_s = REFRESH_S;
        listing_ask(&rooms->listing, request_start(app->visit.requests, ASK_SERVER, "/rooms"));
    }
    float rows_height = listing_height(&rooms->listing, "rooms", 1, ROOM_ROW_HEIGHT);
    rect.height = min_float(rect.height, UI_ROW_HEIGHT + rows_height);
    Rect inside = ui_panel(ui, rect, "Choose a room to join it");
    const cJSON *items = listing_items(&rooms->listing, ui, inside, "rooms",
                                       "Nobody is playing here yet. Quick play opens a room.");
    List list = ui_list(ui, inside, ROOM_ROW_HEIGHT, cJSON_GetArraySize(items), &rooms->first_row);
    for (int i = list.first; i < list.end; i++) {
        show_room(app, list_row(&list, i), cJSON_GetArrayItem(items, i));
    }
}

static void show_rooms(App *app, void *state) {
    Rooms *rooms = state;
    Ui *ui = &app->ui;
    bool is_lowest = app->depth == 1;
    Rect page = ui_page(ui, 0.2f, "Rooms", server_title(&app->visit));
    Rect column = rect_cut_left(&page, SIDE_WIDTH, UI_GUTTER);
    const Mode *mode = mode_at(rooms->mode);
    if (ui_main_button(ui, rect_cut_top(&column, MAIN_BUTTON_HEIGHT, UI_PADDING), "Quick play")) {
        join_room(app, "", mode->name, 1);
    }
    ui_turn(ui, rect_cut_top(&column, UI_BUTTON_HEIGHT, UI_GAP), "Mode", mode->title, &rooms->mode,
            0, mode_count() - 1, true);
    if (ui_next_button(ui, &column, "Make a room")) {
        Prompt prompt = {"Name your room", "Friends find it by this name.", NAME_SIZE,
                         .submit = make_room, .detail = rooms->mode};
        prompt_screen_open(app, &prompt, "");
    }
    bool back = ui_next_button(ui, &column, is_lowest ? "Menu" : "Back") || ui_take_back(ui);
    if (back && is_lowest) {
        app_push(app, &menu_screen);
    } else if (back) {
        app_pop(app);
    }
    show_list(app, rooms, page);
    ui_menu_hints(ui, is_lowest ? "Menu" : "Back");
}

static void close_rooms(App *app, void *state) {
    (void)app;
    listing_close(&((Rooms *)state)->listing);
}

const Screen rooms_screen = {"rooms", sizeof(Rooms), .show = show_rooms, .close = close_rooms};
