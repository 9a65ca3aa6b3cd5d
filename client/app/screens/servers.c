/* Where to play: alone, at an address, or on a server found on the local network. */
#include "client/app/screens/screens.h"
#include "client/link/discovery.h"

#define SIDE_WIDTH 320.0f
#define SERVER_ROW_HEIGHT 56.0f

typedef struct {
    Discovery *search; /* NULL until the player asks: nothing is broadcast before */
    Error error;
    int first_row;
} Servers;

static void go_to(App *app, const char *server, const Join *join) {
    /* One server's password is none of another's business. */
    if (!text_equal(server, app->visit.server)) {
        visit_set_password(&app->visit, "");
    }
    visit_connect(&app->visit, server, join);
    app->at_front = !server[0];
    app_pop_all(app);
}

static bool go_to_address(App *app, const char *text, int detail, Error *error) {
    (void)detail;
    Address address;
    if (!text[0]) {
        return error_set(error, "type the server's name or address first");
    }
    if (!address_resolve(text, DEFAULT_GAME_PORT, &address, error)) {
        return false;
    }
    go_to(app, text, NULL);
    return true;
}

static void show_server(App *app, Rect rect, const FoundServer *server) {
    Ui *ui = &app->ui;
    const A2sInfo *info = &server->info;
    AddressText address = address_text(server->address);
    Touch touch = ui_row(ui, rect, text_equal(address.text, app->visit.server));
    Colour dim = touch.focused ? UI_TEXT : UI_DIM;
    char text[PHRASE_SIZE];
    rect = rect_inset(rect, UI_PADDING, UI_GAP);
    Rect top = rect_cut_top(&rect, 0.5f * rect.height, 0.0f);
    text_format(text, sizeof text, "%d / %d", info->players, info->players_max);
    top.width -= ui_text(ui, top, TYPE_STRONG, UI_TEXT, ALIGN_RIGHT, text) + UI_GAP;
    ui_text(ui, top, TYPE_STRONG, UI_TEXT, ALIGN_LEFT, info->name);
    text_format(text, sizeof text, "%s%.0f ms", info->password ? "password · " : "",
                (double)server->round_trip_ms);
    rect.width -= ui_text(ui, rect, TYPE_CAPTION, dim, ALIGN_RIGHT, text);
    ui_text(ui, rect, TYPE_BODY, dim, ALIGN_LEFT, address.text);
    if (touch.chosen) {
        go_to(app, address.text, NULL);
    }
}

static void show_found(App *app, Servers *servers, Rect rect) {
    Ui *ui = &app->ui;
    bool searching = servers->search && discovery_update(servers->search, app->now_us);
    int count = servers->search ? discovery_count(servers->search) : 0;
    float rows_height = SERVER_ROW_HEIGHT * ((float)count + 1.5f);
    rect.height = min_float(rect.height, UI_ROW_HEIGHT + rows_height);
    Rect inside = ui_panel(ui, rect, "On your network");
    if (searching) {
        ui_progress(ui, rect_cut_bottom(&inside, UI_GAP, UI_GAP), -1.0f);
    }
    Rect note = rect_inset(inside, UI_PADDING, UI_GAP);
    if (servers->error.text[0]) {
        ui_paragraph(ui, &note, UI_RED, phrase_of_sentence(servers->error.text).text);
    } else if (!servers->search) {
        ui_paragraph(ui, &note, UI_DIM, "Choose \"Find LAN games\" to look for servers near you.");
    } else if (count == 0) {
        ui_paragraph(ui, &note, UI_DIM,
                     searching ? "Looking..."
                               : "No server answered. To host one, run slipwake-server on any "
                                 "machine of this network.");
    }
    List list = ui_list(ui, inside, SERVER_ROW_HEIGHT, count, &servers->first_row);
    for (int i = list.first; i < list.end; i++) {
        show_server(app, list_row(&list, i), discovery_server(servers->search, i));
    }
}

static void show_servers(App *app, void *state) {
    static const Prompt address = {"Server address",
                                   "A name or an address, with :PORT if it has one.",
                                   HOST_NAME_SIZE, .submit = go_to_address};
    Servers *servers = state;
    Ui *ui = &app->ui;
    Rect page = ui_page(ui, 0.0f, "Servers", "Play with other people");
    Rect column = rect_cut_left(&page, SIDE_WIDTH, UI_GUTTER);
    if (ui_next_button(ui, &column, "Find LAN games")) {
        discovery_destroy(servers->search);
        servers->error.text[0] = '\0';
        servers->search = discovery_start(app->now_us, &servers->error);
    }
    if (ui_next_button(ui, &column, "Join by address")) {
        prompt_screen_open(app, &address, app->visit.server);
    }
    if (ui_next_button(ui, &column, "Play solo")) {
        Join join = join_for_mode("");
        go_to(app, "", &join);
    }
    if (ui_next_button(ui, &column, "Back") || ui_take_back(ui)) {
        app_pop(app);
    }
    show_found(app, servers, page);
    ui_menu_hints(ui, "Back");
}

static void close_servers(App *app, void *state) {
    (void)app;
    discovery_destroy(((Servers *)state)->search);
}

const Screen servers_screen = {"servers", sizeof(Servers), .show = show_servers,
                               .close = close_servers};
