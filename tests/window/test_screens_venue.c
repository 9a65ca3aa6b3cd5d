/* A venue's desktop station and its spectator screen, on a real server. */
#include "proto/host/clock.h"
#include "tests/support/raft_script.h"
#include "tests/support/real_server.h"
#include "tests/window/support/cabinet.h"

typedef struct {
    Path content;
    Path setting;
    RealServer server;
} Arcade;

/* A zone in which midnight, which empties today's board, is hours away. */
static const char *zone_setting(void) {
    enum { S_PER_HOUR = 3600, HOURS_PER_DAY = 24 };
    int64_t hour = clock_now().unix_ms / MS_PER_S / S_PER_HOUR % HOURS_PER_DAY;
    return hour < 20 ? "time_zone=UTC" : "time_zone=Asia/Tokyo";
}

static Arcade arcade_open(const char *course) {
    Arcade arcade = {.content = test_folder()};
    char text[KIB];
    raft_write_short_script(&arcade.content, "short", 20);
    text_format(
        text, sizeof text,
        "{\"arenas\": [{\"name\": \"main\", \"mode\": \"raft\", \"course\": \"%s\","
        "\"width_m\": 4, \"length_m\": 5,"
        "\"marks\": [{\"x_m\": -1, \"z_m\": 0}, {\"x_m\": 1, \"z_m\": 0}],"
        "\"stations\": [{\"name\": \"red\"}, {\"name\": \"green\"}, {\"name\": \"blue\"}]}]}",
        course);
    Path folder = test_folder();
    text_format(arcade.setting.text, PATH_SIZE, "venue=%s",
                test_write(&folder, "venue.json", text).text);
    arcade.server =
        real_server_start(ARGS("--content", arcade.content.text, "--set", arcade.setting.text,
                               "--set", "name=Swamp Arcade", "--set", zone_setting()));
    return arcade;
}

static void restart(Arcade *arcade, Cabinet *cabinet) {
    char port[NAME_SIZE];
    text_format(port, sizeof port, "%d", arcade->server.port);
    real_server_stop(&arcade->server);
    cabinet_wait_for_text(cabinet, "Reconnecting");
    real_server_start_again(&arcade->server,
                            ARGS("--content", arcade->content.text, "--set", arcade->setting.text,
                                 "--set", "name=Second Wind", "--port", port),
                            NULL);
}

static void call_for_help(Cabinet *cabinet, RealServer *server) {
    cabinet_press(cabinet, PRESS_MENU);
    cabinet_wait_for_text(cabinet, "Staff are coming");
    cabinet_keep_picture(cabinet, "station-help");
    assert_int_equal(cabinet->app->depth, 1);
    assert_contains(real_server_tell(server, ARGS("venue")), "red in main: calls for help");
}

TEST(a_station_enrols_waits_plays_and_outlasts_the_server) {
    Arcade arcade = arcade_open("blackwater");
    RealServer *server = &arcade.server;
    Cabinet *cabinet =
        cabinet_open(ARGS("--station", "red", "--connect", server->address), DEVICE_KEYBOARD);
    const LinkStatus *status = &cabinet->app->visit.status;
    cabinet_wait_for_text(cabinet, "Not enrolled yet");
    assert_true(cabinet_shows(cabinet, status->station.code));
    cabinet_keep_picture(cabinet, "station-code");
    real_server_tell(server, ARGS("enrol", "red", status->station.code));
    cabinet_wait_for_text(cabinet, "Staff will start your game");
    cabinet_wait_until(cabinet, cabinet->app->theatre.world);
    real_server_wait_for(server, ARGS("venue"), " ready ");

    real_server_tell(server, ARGS("session", "main", "Ann"));
    real_server_tell(server, ARGS("pause", "main"));
    cabinet_wait_for_text(cabinet, "Paused");
    cabinet_wait_until(cabinet, cabinet->app->theatre.frame.local);
    call_for_help(cabinet, server);
    real_server_tell(server, ARGS("resume", "main"));
    cabinet_wait_until(cabinet, !cabinet_shows(cabinet, "Paused"));

    restart(&arcade, cabinet);
    while (status->state != LINK_ONLINE ||
           !strstr(real_server_tell(server, ARGS("venue")), "main: playing")) {
        cabinet_idle(cabinet, "the session to go on");
        assert_int_equal(cabinet_shows(cabinet, "Get ready"), status->state == LINK_ONLINE &&
                                                                  status->room.paused &&
                                                                  status->station.resuming_ms > 0);
    }
    cabinet_wait_until(cabinet, !status->room.paused);
    real_server_tell(server, ARGS("answer", "red"));
    cabinet_wait_for_text(cabinet, "Esc calls for help");
    real_server_tell(server, ARGS("end", "main"));
    cabinet_wait_for_screen(cabinet, &station_screen);
    cabinet_wait_for_text(cabinet, "Ann");
    cabinet_keep_picture(cabinet, "station-results");
    cabinet_close(cabinet);
    real_server_free(server);
}

TEST(a_screen_for_no_arena_says_so) {
    Arcade arcade = arcade_open("short");
    Options options;
    Error error;
    const char *const flags[] = {"--connect", arcade.server.address,
                                 "--screen",  "mian",
                                 "--profile", arcade.content.text,
                                 "--size",    "284x160",
                                 "--quality", "low"};
    assert_true(options_parse(COUNT_OF(flags), (char *const *)flags, &options, &error));
    assert_false(app_run(&options, true, &error));
    assert_contains(error.text, "there is no arena \"mian\"");
    real_server_free(&arcade.server);
}

static bool all_are_ready(void *server) {
    return !strstr(real_server_tell(server, ARGS("venue")), "still loading");
}

TEST(a_screen_shows_the_game_its_results_and_todays_best) {
    static const char *const names[] = {"red", "green", "blue"};
    Arcade arcade = arcade_open("short");
    RealServer *server = &arcade.server;
    Program *stations[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++) {
        stations[i] = program_start(ARGS("slipwake", "--connect", server->address, "--station",
                                         names[i], "--headless", "--autopilot"),
                                    NULL);
        program_wait_for_text(stations[i], "with the code");
        real_server_tell(server, ARGS("enrol", names[i]));
        program_wait_for_text(stations[i], "In room main");
    }
    Cabinet *cabinet =
        cabinet_open(ARGS("--screen", "main", "--connect", server->address), DEVICE_KEYBOARD);
    App *app = cabinet->app;
    cabinet_wait_for_text(cabinet, "Be the first");
    program_wait_until(server->program, all_are_ready, server, "the stations to be ready");
    real_server_tell(server, ARGS("session", "main", "Ann", "Bob", "Cy"));
    real_server_tell(server, ARGS("pause", "main"));
    cabinet_wait_until(cabinet, app->theatre.live);
    assert_false(app->theatre.frame.local);
    assert_int_equal(app->theatre.frame.camera, CAMERA_AUTOMATIC);
    assert_int_equal(app->theatre.frame.seat, FOLLOW_DIRECTOR);
    cabinet_press(cabinet, PRESS_MENU);
    assert_int_equal(app->depth, 1);
    real_server_tell(server, ARGS("resume", "main"));
    cabinet_keep_picture(cabinet, "screen-game");

    real_server_wait_for(server, ARGS("runs"), "Bob");
    cabinet_wait_for_text(cabinet, "team score");
    assert_true(cabinet_shows(cabinet, "Ann") && cabinet_shows(cabinet, "Cy"));
    cabinet_keep_picture(cabinet, "screen-results");
    app->visit.standings.ended_us -= 60 * US_PER_S;
    cabinet_wait_until(cabinet,
                       cabinet_shows(cabinet, "Today's best") && cabinet_shows(cabinet, "Bob"));
    assert_true(cabinet_shows(cabinet, ", Bob") || cabinet_shows(cabinet, "Bob, "));
    cabinet_keep_picture(cabinet, "venue-screen");

    restart(&arcade, cabinet);
    cabinet_wait_for_text(cabinet, "Second Wind");
    cabinet_close(cabinet);
    for (int i = 0; i < COUNT_OF(names); i++) {
        program_free(stations[i]);
    }
    real_server_free(server);
}
