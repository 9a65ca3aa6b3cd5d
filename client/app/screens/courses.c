/* Every course that the server has for the room's mode. The room tries on the one that has the
 * focus, so the world behind and the map are its preview. */
#include "client/app/games.h"
#include "client/app/screens/screens.h"

#define GRID_WIDTH 700.0f
#define CELL_HEIGHT 38.0f
/* Passing over a course loads nothing. */
#define PREVIEW_AFTER_S 0.3f

enum { COLUMNS = 5 };

typedef struct {
    Listing listing;
    bool asked;
    int first_row;
    char kept[NAME_SIZE]; /* what going back leaves the room with */
    char tried[NAME_SIZE];
    char eyed[NAME_SIZE];
    float eyed_s;
} Courses;

static void try_on(App *app, Courses *courses, const char *name) {
    Arrangement arrangement = room_arrangement(&app->visit);
    if (!text_equal(name, courses->tried)) {
        text_copy(courses->tried, sizeof courses->tried, name);
        plan_set_course(&arrangement.plan, name);
        visit_arrange(&app->visit, &arrangement);
    }
}

/* Others in the room are spared the browsing. */
static void eye(App *app, Courses *courses, const char *name) {
    courses->eyed_s = text_equal(name, courses->eyed) ? courses->eyed_s + app->dt_s : 0.0f;
    text_copy(courses->eyed, sizeof courses->eyed, name);
    if (courses->eyed_s > PREVIEW_AFTER_S && visit_is_solo(&app->visit)) {
        try_on(app, courses, name);
    }
}

static void show_course(App *app, Courses *courses, Rect rect, const cJSON *item) {
    Ui *ui = &app->ui;
    char name[NAME_SIZE];
    text_copy_printable(name, sizeof name, cJSON_IsString(item) ? item->valuestring : "");
    bool current = text_equal(name, courses->kept);
    if (current) {
        ui_prefer(ui);
    }
    Touch touch = ui_row(ui, rect, current);
    if (touch.chosen) {
        try_on(app, courses, name);
        app_pop(app);
    } else if (touch.focused) {
        eye(app, courses, name);
    }
    ui_text(ui, rect_inset(rect, 2.0f * UI_GAP, 0.0f), TYPE_STRONG, UI_TEXT, ALIGN_LEFT, name);
}

static void show_grid(App *app, Courses *courses, Rect area, const cJSON *names) {
    int rows = (cJSON_GetArraySize(names) + COLUMNS - 1) / COLUMNS;
    List list = ui_list(&app->ui, area, CELL_HEIGHT, rows, &courses->first_row);
    const cJSON *item = cJSON_GetArrayItem(names, list.first * COLUMNS);
    for (int index = list.first; index < list.end; index++) {
        Rect row = list_row(&list, index);
        float width = (row.width + UI_GAP) / COLUMNS - UI_GAP;
        for (int column = 0; column < COLUMNS && item; column++, item = item->next) {
            show_course(app, courses, rect_cut_left(&row, width, UI_GAP), item);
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
        text_copy(courses->kept, sizeof courses->kept,
                  plan_course(&app->visit.status.room.plan).text);
        text_copy(courses->tried, sizeof courses->tried, courses->kept);
        listing_ask(&courses->listing,
                    request_start(app->visit.requests, ASK_SERVER, "/courses/%s", mode->name));
    }
    Rect page = ui_page(ui, 0.0f, "Courses", mode->title);
    show_course_preview(app, rect_cut_right(&page, UI_SIDE_WIDTH, UI_GUTTER));
    page.width = GRID_WIDTH;
    Rect footer = rect_cut_bottom(&page, UI_BUTTON_HEIGHT, 2.0f * UI_GAP);
    page.height =
        min_float(page.height, listing_height(&courses->listing, "courses", COLUMNS, CELL_HEIGHT));
    footer.y = page.y + page.height + 2.0f * UI_GAP;
    Rect inside = ui_panel(ui, page, NULL);
    const cJSON *names =
        listing_items(&courses->listing, ui, inside, "courses", "This server lists no courses.");
    if (names) {
        show_grid(app, courses, inside, names);
    }
    if (ui_button(ui, rect_cut_left(&footer, 0.5f * UI_SIDE_WIDTH, 0.0f), "Back") ||
        ui_take_back(ui)) {
        try_on(app, courses, courses->kept);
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
