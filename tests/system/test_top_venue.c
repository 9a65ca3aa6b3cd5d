/* A venue's day from top, in tmux. Three stations are real programs. Two more are links in this
 * process that report as headsets do, so that there is someone on the floor. */
#include "client/link/connection.h"
#include "client/link/station.h"
#include "proto/host/clock.h"
#include "tests/support/terminal.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { DESKTOPS = 3, REPORT_US = 14 * US_PER_MS };

static const char venue[] =
    "{\"arenas\": [{\"name\": \"main\", \"mode\": \"raft\", \"width_m\": 4, \"length_m\": 5,"
    "\"marks\": [{\"x_m\": -1, \"z_m\": 0}, {\"x_m\": 1, \"z_m\": 0}],"
    "\"stations\": [{\"name\": \"red\"}, {\"name\": \"green\"}, {\"name\": \"blue\"},"
    "{\"name\": \"gold\"}, {\"name\": \"spare\"}]}]}";

typedef struct {
    Profile profile;
    Connection *connection;
    Vec3 head;
    atomic_bool tracked;
    pthread_t thread;
} Headset;

static void *track(void *context) {
    Headset *headset = context;
    Body body = {.parts[BODY_HEAD] = {true, headset->head, QUAT_IDENTITY}};
    while (headset->tracked) {
        link_set_body(connection_lock(headset->connection), &body, clock_now().us);
        connection_unlock(headset->connection);
        clock_sleep_until(clock_now().us + REPORT_US);
    }
    return NULL;
}

static void put_on(Headset *headset, const RealServer *server, const char *name,
                   StationReport report) {
    Error error;
    assert_that(profile_open(&headset->profile, test_folder().text, &error), "%s", error.text);
    ConnectionDef def = {server->address, &headset->profile, .hello.name = "Headset",
                         .persistent = true};
    headset->connection = connection_open(&def, &error);
    assert_that(headset->connection, "%s", error.text);
    Link *link = connection_lock(headset->connection);
    link_be_station(link, name);
    link_report(link, &report);
    connection_unlock(headset->connection);
    headset->tracked = true;
    assert_int_equal(pthread_create(&headset->thread, NULL, track, headset), 0);
}

static void lose_tracking(Headset *headset) {
    headset->tracked = false;
    pthread_join(headset->thread, NULL);
}

static bool was_told_to_realign(void *context) {
    Headset *headset = context;
    bool told = link_status(connection_lock(headset->connection))->realign_count > 0;
    connection_unlock(headset->connection);
    return told;
}

static void see_row(Terminal *terminal, const char *station, const char *player,
                    const char *state) {
    char row[2 * NAME_SIZE];
    text_format(row, sizeof row, "%-8s %-11s %s", station, player, state);
    terminal_see(terminal, row);
}

static void enrol_next(Terminal *terminal, const char *station) {
    char done[NAME_SIZE];
    text_format(done, sizeof done, "is now %s", station);
    see_row(terminal, station, "-", "asks to enrol");
    PRESS(terminal, "n", "y");
    terminal_see(terminal, done);
    PRESS(terminal, "Down");
}

/* Green is not there at first, and the form keeps what was typed until it is. */
static void start_session(Terminal *terminal, RealServer *server, Program *green) {
    PRESS(terminal, "s", "Ann", "Enter", " Bob Two ", "Enter", "Enter", "Enter", "Enter");
    PRESS(terminal, "20", "Enter", "n", "Enter", "Space", "Enter", "Enter");
    terminal_see(terminal, "not ready. green: not enrolled");
    real_server_tell(server, ARGS("enrol", "green"));
    program_wait_for_text(green, "In room main");
    terminal_see(terminal, "Bob Two                    ready");
    PRESS(terminal, "Enter");
    see_row(terminal, "green", "Bob Two", "ready");
    terminal_see(terminal, "of 20:00");
    terminal_see(terminal, "staff test");
}

static void keep_picture(Terminal *terminal) {
    Path folder;
    if (getenv("SLIPWAKE_PICTURES")) {
        clock_sleep_until(clock_now().us + 20 * US_PER_S);
        text_copy(folder.text, sizeof folder.text, getenv("SLIPWAKE_PICTURES"));
        terminal_run(terminal, ARGS("capture-pane", "-p", "-e", "-N"));
        test_write(&folder, "top-venue.txt", buffer_text(&terminal->screen));
    }
}

static void attend_to(Terminal *terminal, Headset *gold, RealServer *server) {
    terminal_see(terminal, "●blue");
    terminal_see(terminal, "7 mm  82%");
    terminal_see(terminal, "gold in main: its battery is low");
    terminal_see(terminal, "gold●");
    lose_tracking(gold);
    terminal_see(terminal, "gold×");
    PRESS(terminal, "v");
    terminal_see(terminal, "PROGRESS");
    link_call_help(connection_lock(gold->connection), true);
    connection_unlock(gold->connection);
    terminal_see(terminal, "HELP! Someone on gold");
    PRESS(terminal, "v");
    see_row(terminal, "gold", "-", "CALLS FOR HELP");
    keep_picture(terminal);
    PRESS(terminal, "a");
    see_row(terminal, "gold", "-", "tracking is lost");
    PRESS(terminal, "Tab", "Down", "Down", "Down", "r", "y");
    program_wait_until(server->program, was_told_to_realign, gold, "gold to be realigned");
}

static void steer_session(Terminal *terminal) {
    PRESS(terminal, "p");
    terminal_see(terminal, "paused  ");
    PRESS(terminal, "+", "3", "Enter");
    terminal_see(terminal, "of 23:00");
    see_row(terminal, "spare", "-", "ready");
    PRESS(terminal, "Tab", "h");
    terminal_see(terminal, "Move Ann to the station: spare");
    PRESS(terminal, "Enter");
    see_row(terminal, "spare", "Ann", "ready");
    PRESS(terminal, "Down", "d", "y");
    see_row(terminal, "green", "-", "ready");
    PRESS(terminal, "p");
    terminal_see(terminal, "playing  ");
    PRESS(terminal, "e", "y");
}

TEST(staff_run_a_session_by_keys) {
    static const char *const names[DESKTOPS] = {"red", "green", "spare"};
    Path folder = test_folder();
    Path setting;
    text_format(setting.text, sizeof setting.text, "venue=%s",
                test_write(&folder, "venue.json", venue).text);
    RealServer server = real_server_start(
        ARGS("--set", setting.text, "--set", "name=Swamp Arcade", "--set", "timeout_s=120"));
    Terminal terminal;
    terminal_open(&terminal, &server, "top");
    see_row(&terminal, "spare", "-", "not enrolled");
    Program *desktops[DESKTOPS];
    for (int i = 0; i < DESKTOPS; i++) {
        desktops[i] = program_start(ARGS("slipwake", "--connect", server.address, "--station",
                                         names[i], "--headless", "--autopilot"),
                                    NULL);
    }
    Headset blue = {.head = {-1.2f, 1.7f, -1.0f}};
    Headset gold = {.head = {1.2f, 1.6f, 1.2f}};
    put_on(&blue, &server, "blue", (StationReport){ALIGNMENT_GOOD, 7, 82, true});
    put_on(&gold, &server, "gold", (StationReport){ALIGNMENT_GOOD, 11, 14, true});
    enrol_next(&terminal, "red");
    see_row(&terminal, "green", "-", "asks to enrol");
    PRESS(&terminal, "Down");
    enrol_next(&terminal, "blue");
    enrol_next(&terminal, "gold");
    enrol_next(&terminal, "spare");
    see_row(&terminal, "red", "-", "ready");

    start_session(&terminal, &server, desktops[1]);
    attend_to(&terminal, &gold, &server);
    steer_session(&terminal);
    real_server_wait_for(&server, ARGS("ledger"), "\"staff test\",2,");
    terminal_run(&terminal, ARGS("resize-window", "-x", "60", "-y", "16"));
    terminal_see(&terminal, "LINK\n");
    terminal_see(&terminal, "> green");
    real_server_kill(&server);
    terminal_see(&terminal, "does not answer");
    PRESS(&terminal, "q");
    terminal_close(&terminal);
    lose_tracking(&blue);
    connection_close(blue.connection);
    connection_close(gold.connection);
    for (int i = 0; i < DESKTOPS; i++) {
        program_free(desktops[i]);
    }
    real_server_free(&server);
}
