/* What Escape opens, wherever the player is. */
#include "client/app/screens/screens.h"

static void restart(Visit *visit) {
    Join join = {.plan = visit->status.room.plan, .seats = 1};
    visit_join(visit, &join);
    visit_set_ready(visit, true);
}

static void show_game_items(App *app, Rect *column) {
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    bool playing = visit_in_game(visit) && visit_seat(visit) != NO_SEAT;
    if (playing && visit_is_solo(visit)) {
        if (ui_next_button(ui, column, "Start again")) {
            restart(visit);
            app_pop(app);
        }
        if (ui_next_button(ui, column, "Back to the lobby")) {
            visit_join(visit, &(Join){.plan = visit->status.room.plan, .seats = 1});
            app_pop(app);
        }
    }
    Ghosts *ghosts = &app->theatre.ghosts;
    const World *world = visit->status.world;
    if (ghosts_find(ghosts, GHOST_OWN_BEST, world) || ghosts_find(ghosts, GHOST_CHOSEN, world)) {
        ghosts->hidden ^=
            ui_next_button(ui, column, ghosts->hidden ? "Show ghosts" : "Hide ghosts");
    }
}

static void show_room_items(App *app, Rect *column) {
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    if (!visit->status.in_room || visit_is_solo(visit) || app->options->kiosk) {
        return;
    }
    if (visit->status.room.yours && ui_next_button(ui, column, "Players")) {
        app_push(app, &players_screen);
    }
    if (ui_next_button(ui, column, "Other rooms")) {
        app_push(app, &rooms_screen);
    }
    if (ui_next_button(ui, column, "Leave this room")) {
        visit_leave(visit);
        app_pop(app);
    }
}

static void show_local_items(App *app, Rect *column) {
    const Visit *visit = &app->visit;
    const Pads *pads = devices_pads(app->devices);
    bool has_sensors = false;
    for (int i = 0; i < PADS_MAX; i++) {
        has_sensors |= pads->items[i].controller && pads->items[i].has_sensors;
    }
    if (!visit_in_game(visit) && visit_seat(visit) != NO_SEAT && !app->options->station &&
        !app->options->xr && ui_next_button(&app->ui, column, "Sign the scoreboard")) {
        app->at_front = false;
        app_pop(app);
        app_push(app, &scoreboard_screen);
    }
    if (has_sensors && !app->options->kiosk && ui_next_button(&app->ui, column, "Tilt")) {
        app_push(app, &tilt_screen);
    }
}

/* What a kiosk keeps from passers-by. */
static void show_owner_items(App *app, Rect *column) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    if (ui_next_button(ui, column, "Settings")) {
        settings_screen_open(app);
    }
    if (ui_next_button(ui, column, visit_is_solo(visit) ? "Play with others" : "Other servers")) {
        app_push(app, &servers_screen);
    }
    if (!visit_in_game(visit) && ui_next_button(ui, column, "Change your name")) {
        name_prompt_open(app);
    }
    app->shows_net_graph ^= ui_next_button(
        ui, column, app->shows_net_graph ? "Hide the net graph" : "Show the net graph");
    app->leaving |= ui_next_button(ui, column, "Quit");
}

static void show_menu(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    Visit *visit = &app->visit;
    bool in_game = visit_in_game(visit);
    bool paused = in_game && visit->status.room.paused;
    bool goes_on = in_game && !paused && !visit_is_solo(visit);
    Rect page = ui_page(ui, 0.35f, paused ? "Paused" : "Menu",
                        goes_on ? "The game goes on" : server_title(visit));
    Rect column = rect_cut_left(&page, UI_SIDE_WIDTH, UI_GUTTER);
    if (ui_next_button(ui, &column, in_game ? "Back to the game" : "Back") || ui_take_back(ui)) {
        app_pop(app);
    }
    show_game_items(app, &column);
    show_room_items(app, &column);
    if (ui_next_button(ui, &column, "Leaderboards")) {
        boards_screen_open(app, "");
    }
    show_local_items(app, &column);
    if (!app->at_front && ui_next_button(ui, &column, "Main menu")) {
        usher_to_front(app);
    }
    if (!app->options->kiosk) {
        column = rect_cut_left(&page, UI_SIDE_WIDTH, 0.0f);
        show_owner_items(app, &column);
    }
    ui_menu_hints(ui, "Back");
}

const Screen menu_screen = {.name = "menu", .show = show_menu};
