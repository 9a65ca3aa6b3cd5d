/* The leaderboards of the server or the hub: a list of them, and the chosen one. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define LIST_WIDTH 420.0f
#define LABEL_ROW_HEIGHT 54.0f

enum { FILTERS = 3, LISTED_MAX = 200 };

typedef struct {
    Listing listing;
    int first_row;
    char chosen[ID_SIZE];
    BoardPanel panel;
    int asked;
    int period;
    int around_me;
    int live_only;
} Boards;

static void load_board(App *app, Boards *boards) {
    BoardQuery query = {(Asked)boards->asked, (Period)boards->period, boards->around_me,
                        boards->live_only};
    if (boards->chosen[0]) {
        board_panel_load(&boards->panel, app, boards->chosen, &query);
    }
}

static void load_list(App *app, Boards *boards) {
    listing_close(&boards->listing);
    listing_ask(&boards->listing, request_start(app->visit.requests, (Asked)boards->asked,
                                                "/api/v1/boards?limit=%d", LISTED_MAX));
}

static void choose(App *app, Boards *boards, const BoardLabel *label) {
    text_copy(boards->chosen, sizeof boards->chosen, label->id);
    load_board(app, boards);
}

bool is_board_of_room(const Visit *visit, const BoardLabel *label) {
    const RoomPlan *plan = &visit->status.room.plan;
    const Mode *mode = visit_mode(visit);
    return mode && text_equal(label->mode, plan->mode) && text_equal(label->course, plan->course) &&
           text_equal(label->title, mode->measures[0].title);
}

/* The first board of the room's own course, or else the first of all. */
static void choose_first(App *app, Boards *boards, const cJSON *items) {
    BoardLabel label;
    int index = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, items) {
        board_read_label(item, &label);
        if (is_board_of_room(&app->visit, &label)) {
            boards->first_row = index;
            choose(app, boards, &label);
            return;
        }
        index++;
    }
    board_read_label(items->child, &label);
    choose(app, boards, &label);
}

static void show_label(App *app, Boards *boards, Rect rect, const BoardLabel *label) {
    Ui *ui = &app->ui;
    bool current = text_equal(label->id, boards->chosen);
    if (current) {
        ui_prefer(ui);
    }
    Touch touch = ui_row(ui, rect, current);
    if (touch.chosen) {
        choose(app, boards, label);
    }
    Colour dim = touch.focused ? UI_TEXT : UI_DIM;
    rect = rect_inset(rect, UI_PADDING, UI_GAP);
    Rect top = rect_cut_top(&rect, 0.5f * rect.height, 0.0f);
    top.width -= ui_text(ui, top, TYPE_CAPTION, dim, ALIGN_RIGHT, label->mode_title) + UI_GAP;
    ui_text(ui, top, TYPE_STRONG, UI_TEXT, ALIGN_LEFT,
            course_phrase(label->mode, label->course).text);
    char detail[PHRASE_SIZE];
    text_format(detail, sizeof detail, "%s · %s", label->title, label->rules);
    ui_text(ui, rect, TYPE_BODY, dim, ALIGN_LEFT, detail);
}

static void show_list(App *app, Boards *boards, Rect rect) {
    Ui *ui = &app->ui;
    rect.height =
        min_float(rect.height, listing_height(&boards->listing, "boards", 1, LABEL_ROW_HEIGHT));
    Rect inside = ui_panel(ui, rect, NULL);
    const cJSON *items = listing_items(&boards->listing, ui, inside, "boards",
                                       "There are no boards yet. Finish a game to open one.");
    if (!items) {
        return;
    }
    if (!boards->chosen[0]) {
        choose_first(app, boards, items);
    }
    List list =
        ui_list(ui, inside, LABEL_ROW_HEIGHT, cJSON_GetArraySize(items), &boards->first_row);
    for (int i = list.first; i < list.end; i++) {
        BoardLabel label;
        board_read_label(cJSON_GetArrayItem(items, i), &label);
        show_label(app, boards, list_row(&list, i), &label);
    }
}

static void show_source(App *app, Boards *boards, Rect row) {
    static const char *const sources[] = {[ASK_SERVER] = "This server", [ASK_HUB] = "The hub"};
    Ui *ui = &app->ui;
    Rect back = rect_cut_left(&row, 0.4f * row.width, UI_GAP);
    if (ui_button(ui, back, "Back") || ui_take_back(ui)) {
        app_pop(app);
    }
    if (app->options->hub && ui_cycle(ui, row, sources, COUNT_OF(sources), &boards->asked)) {
        boards->chosen[0] = '\0';
        board_panel_close(&boards->panel);
        load_list(app, boards);
    }
}

static void show_filters(App *app, Boards *boards, Rect row) {
    static const char *const periods[PERIOD_COUNT] = {"All time", "This week", "Today"};
    static const char *const spans[] = {"Top ten", "Around me"};
    static const char *const kinds[] = {"All runs", "Live runs"};
    Ui *ui = &app->ui;
    float width = (row.width + UI_GAP) / FILTERS - UI_GAP;
    bool changed =
        ui_cycle(ui, rect_cut_left(&row, width, UI_GAP), periods, PERIOD_COUNT, &boards->period);
    changed |= ui_cycle(ui, rect_cut_left(&row, width, UI_GAP), spans, COUNT_OF(spans),
                        &boards->around_me);
    changed |= ui_cycle(ui, row, kinds, COUNT_OF(kinds), &boards->live_only);
    if (changed) {
        load_board(app, boards);
    }
}

static void show_boards(App *app, void *state) {
    Boards *boards = state;
    const char *source = boards->asked == ASK_HUB ? app->options->hub : server_title(&app->visit);
    Rect page = ui_page(&app->ui, 0.1f, "Leaderboards", source);
    Rect left = rect_cut_left(&page, LIST_WIDTH, UI_GUTTER);
    show_source(app, boards, rect_cut_top(&left, UI_BUTTON_HEIGHT, 2.0f * UI_GAP));
    show_list(app, boards, left);
    if (boards->chosen[0]) {
        show_filters(app, boards, rect_cut_top(&page, UI_BUTTON_HEIGHT, 2.0f * UI_GAP));
        board_panel_show(&boards->panel, app, page);
    }
    ui_menu_hints(&app->ui, "Back");
}

static void close_boards(App *app, void *state) {
    (void)app;
    Boards *boards = state;
    listing_close(&boards->listing);
    board_panel_close(&boards->panel);
}

const Screen boards_screen = {"boards", sizeof(Boards), .show = show_boards, .close = close_boards};

void boards_screen_open(App *app, const char *board) {
    Boards *boards = app_push(app, &boards_screen);
    text_copy(boards->chosen, sizeof boards->chosen, board);
    load_list(app, boards);
    load_board(app, boards);
}
