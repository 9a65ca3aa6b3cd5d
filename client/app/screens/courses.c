/* Every course that the server has for the room's mode. */
#include "client/app/screens/screens.h"

enum { COLUMNS = 5 };

typedef struct {
    Listing listing;
    bool asked;
    int first_row;
} Courses;

static void show_course(App *app, Rect rect, const cJSON *item) {
    Ui *ui = &app->ui;
    Arrangement arrangement = room_arrangement(&app->visit);
    char name[NAME_SIZE];
    text_copy_printable(name, sizeof name, cJSON_IsString(item) ? item->valuestring : "");
    bool current = text_equal(name, arrangement.plan.course);
    if (current) {
        ui_prefer(ui);
    }
    if (ui_row(ui, rect, current).chosen) {
        text_copy(arrangement.plan.course, sizeof arrangement.plan.course, name);
        visit_arrange(&app->visit, &arrangement);
        app_pop(app);
    }
    ui_text(ui, rect_inset(rect, UI_PADDING, 0.0f), TYPE_STRONG, UI_TEXT, ALIGN_LEFT, name);
}

static void show_grid(App *app, Courses *courses, Rect area, const cJSON *names) {
    int rows = (cJSON_GetArraySize(names) + COLUMNS - 1) / COLUMNS;
    List list = ui_list(&app->ui, area, UI_BUTTON_HEIGHT, rows, &courses->first_row);
    const cJSON *item = cJSON_GetArrayItem(names, list.first * COLUMNS);
    for (int index = list.first; index < list.end; index++) {
        Rect row = list_row(&list, index);
        float width = (row.width + UI_GAP) / COLUMNS - UI_GAP;
        for (int column = 0; column < COLUMNS && item; column++, item = item->next) {
            show_course(app, rect_cut_left(&row, width, UI_GAP), item);
        }
    }
}

static void show_courses(App *app, void *state) {
    Courses *courses = state;
    Ui *ui = &app->ui;
    const Mode *mode = visit_mode(&app->visit);
    if (!mode) {
        app_pop(app);
        return;
    }
    if (!courses->asked) {
        courses->asked = true;
        listing_ask(&courses->listing,
                    request_start(app->visit.requests, ASK_SERVER, "/courses/%s", mode->name));
    }
    Rect page = ui_page(ui, 0.3f, "Courses", mode->title);
    Rect footer = rect_cut_bottom(&page, UI_BUTTON_HEIGHT, 2.0f * UI_GAP);
    Rect inside = ui_panel(ui, page, NULL);
    const cJSON *names =
        listing_items(&courses->listing, ui, inside, "courses", "This server lists no courses.");
    if (names) {
        show_grid(app, courses, inside, names);
    }
    if (ui_button(ui, rect_cut_left(&footer, 0.5f * UI_SIDE_WIDTH, 0.0f), "Back") ||
        ui_take_back(ui)) {
        app_pop(app);
    }
    ui_menu_hints(ui, "Back");
}

static void close_courses(App *app, void *state) {
    (void)app;
    listing_close(&((Courses *)state)->listing);
}

const Screen courses_screen = {"courses", sizeof(Courses), .show = show_courses,
                               .close = close_courses};
