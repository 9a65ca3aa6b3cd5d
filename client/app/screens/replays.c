/* The server's latest runs, to watch or to race. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define LIST_WIDTH 900.0f
#define DAY_WIDTH 130.0f
#define NAME_WIDTH 220.0f
#define FIGURE_WIDTH 130.0f

enum { LISTED_MAX = 200 };

typedef struct {
    Listing listing;
    bool asked;
    int first_row;
} Replays;

static void read_run(const cJSON *run, BoardLabel *label, BoardEntry *entry) {
    const cJSON *result = cJSON_GetArrayItem(answer_member(run, "results"), 0);
    answer_id(result, "board", label->id);
    answer_text(result, "title", label->title, sizeof label->title);
    answer_text(result, "rules", label->rules, sizeof label->rules);
    answer_text(run, "mode", label->mode, sizeof label->mode);
    answer_text(run, "course", label->course, sizeof label->course);
    Error unknown;
    const Mode *mode = mode_find(label->mode, &unknown);
    text_copy(label->mode_title, sizeof label->mode_title, mode ? mode->title : label->mode);
    for (int i = 0; mode && i < mode->measure_count; i++) {
        if (text_equal(mode->measures[i].title, label->title)) {
            label->unit = mode->measures[i].unit;
        }
    }
    answer_id(run, "run", entry->run);
    answer_text(run, "name", entry->name, sizeof entry->name);
    entry->rank = answer_int(result, "rank");
    entry->value = answer_int(result, unit_name(label->unit));
    entry->has_replay = answer_flag(run, "replay") && entry->run[0];
}

static void show_run(App *app, Rect rect, const cJSON *run) {
    Ui *ui = &app->ui;
    BoardLabel label = {0};
    BoardEntry entry = {0};
    read_run(run, &label, &entry);
    Touch touch = ui_row(ui, rect, false);
    Colour dim = touch.focused ? UI_TEXT : UI_DIM;
    char text[PHRASE_SIZE];
    rect = rect_inset(rect, UI_PADDING, 0.0f);
    answer_text(run, "at", text, sizeof text);
    text[strcspn(text, "T")] = '\0';
    ui_text(ui, rect_cut_left(&rect, DAY_WIDTH, 0.0f), TYPE_BODY, dim, ALIGN_LEFT, text);
    ui_text(ui, rect_cut_left(&rect, NAME_WIDTH, UI_GAP), TYPE_STRONG, UI_TEXT, ALIGN_LEFT,
            entry.name);
    measure_format(text, label.unit, entry.value);
    ui_text(ui, rect_cut_right(&rect, FIGURE_WIDTH, UI_GAP), TYPE_STRONG,
            entry.rank == 1 ? UI_AMBER : UI_TEXT, ALIGN_RIGHT, label.id[0] ? text : "-");
    ui_text(ui, rect, TYPE_BODY, dim, ALIGN_LEFT,
            game_phrase_by_name(label.mode, label.course).text);
    if (touch.chosen) {
        run_screen_open(app, ASK_SERVER, &label, &entry);
    }
}

static void show_replays(App *app, void *state) {
    Replays *replays = state;
    Ui *ui = &app->ui;
    if (!replays->asked) {
        replays->asked = true;
        listing_ask(&replays->listing, request_start(app->visit.requests, ASK_SERVER,
                                                     "/api/v1/runs?limit=%d", LISTED_MAX));
    }
    Rect page = ui_page(ui, 0.0f, "Replays", "Watch a run again, or race its ghost");
    page.width = LIST_WIDTH;
    Rect footer = rect_cut_bottom(&page, UI_BUTTON_HEIGHT, 2.0f * UI_GAP);
    float rows_height = listing_height(&replays->listing, "runs", 1, UI_BUTTON_HEIGHT);
    page.height = min_float(page.height, UI_ROW_HEIGHT + rows_height);
    footer.y = page.y + page.height + 2.0f * UI_GAP;
    Rect inside = ui_panel(ui, page, "Latest runs");
    const cJSON *runs = listing_items(&replays->listing, ui, inside, "runs",
                                      "Finish a game, and its replay will be here.");
    List list =
        ui_list(ui, inside, UI_BUTTON_HEIGHT, cJSON_GetArraySize(runs), &replays->first_row);
    for (int i = list.first; i < list.end; i++) {
        if (i == 0) {
            ui_prefer(ui);
        }
        show_run(app, list_row(&list, i), cJSON_GetArrayItem(runs, i));
    }
    if (ui_button(ui, rect_cut_left(&footer, 0.5f * UI_SIDE_WIDTH, 0.0f), "Back") ||
        ui_take_back(ui)) {
        app_pop(app);
    }
    ui_menu_hints(ui, "Back");
}

static void close_replays(App *app, void *state) {
    (void)app;
    listing_close(&((Replays *)state)->listing);
}

const Screen replays_screen = {"replays", sizeof(Replays), .show = show_replays,
                               .close = close_replays};
