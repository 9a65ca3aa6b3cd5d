/* Every thread of a venue's server and its hub at once, for ThreadSanitizer to watch: racers and a
 * station on real connections, while staff give commands, content reloads and browsers ask. */
#include "client/link/connection.h"
#include "client/link/station.h"
#include "proto/host/clock.h"
#include "proto/host/thread.h"
#include "proto/hub/hub.h"
#include "tests/fuzz/stock.h"
#include "tests/support/circuits.h"
#include "tests/support/raft_script.h"
#include "tests/support/real_server.h"

enum { RACERS = 2, STATION = RACERS, CLIENTS, BROWSING_PAUSE_US = 30 * US_PER_MS };

typedef struct {
    RealServer hub;
    RealServer game;
    Path content;
    Connection *connections[CLIENTS];
    HubClient web;
    atomic_bool closing;
    int pages_read;
    int turn;
} Rush;

static void *browse(void *context) {
    static const char *const paths[] = {"/metrics", "/healthz", "/", "/api/v1/runs", "/lobby"};
    Rush *rush = context;
    Buffer body = {0};
    for (int i = 0; !rush->closing; i++) {
        Hub site = {rush->web, i % 2 ? rush->hub.url : rush->game.url};
        rush->pages_read += hub_get(&site, paths[i % COUNT_OF(paths)], &body, &(Error){0});
        clock_sleep_until(clock_now().us + BROWSING_PAUSE_US);
    }
    buffer_free(&body);
    return NULL;
}

static void start_servers(Rush *rush) {
    Path folder = test_folder();
    char venue[PATH_SIZE];
    rush->content = test_folder();
    circuit_write_ring(&rush->content, "ring");
    raft_write_short_script(&rush->content, "short", 10);
    text_format(venue, sizeof venue, "venue=%s",
                test_write(&folder, "venue.json", STOCK_VENUE_PLAN).text);
    rush->hub =
        real_server_start(ARGS("--content", rush->content.text, "--set", "rank_autopilot=true"));
    rush->game = real_server_start(ARGS("--content", rush->content.text, "--hub", rush->hub.url,
                                        "--set", venue, "--set", "rank_autopilot=true", "--set",
                                        "log_level=debug", "--set", "timeout_s=120"));
    real_server_tell(&rush->hub, ARGS("set", "trusted_keys", rush->game.key.text));
}

static void connect_client(Rush *rush, int index) {
    Profile profile;
    Error error;
    ConnectionDef def = {rush->game.address, &profile, {.autopilot = true}, .persistent = true};
    text_format(def.hello.name, sizeof def.hello.name, "Client %d", index);
    assert_that(profile_open(&profile, test_folder().text, &error), "%s", error.text);
    rush->connections[index] = connection_open(&def, &error);
    assert_that(rush->connections[index], "%s", error.text);
    Link *link = connection_lock(rush->connections[index]);
    if (index == STATION) {
        link_be_station(link, "red");
        link_report(link, &(StationReport){ALIGNMENT_NOT_NEEDED, 0, BATTERY_UNKNOWN, true});
    } else {
        link_join(link, &(Join){"den", {"hover", "ring", .laps = 1, .players = RACERS}, 1});
        link_set_ready(link, true);
    }
    connection_unlock(rush->connections[index]);
}

/* Looks at a link as a screen does. True once the hub has ranked its result. */
static bool is_ranked(Connection *connection) {
    Link *link = connection_lock(connection);
    const LinkStatus *status = link_status(link);
    bool ranked = false;
    if (status->world) {
        Scene scene = scene_create(&status->world->layout);
        link_scene(link, clock_now().us, &scene);
        scene_destroy(&scene);
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        ranked |= status->receipts[seat].state == RECEIPT_RANKED;
    }
    connection_unlock(connection);
    return ranked;
}

static void give_next_command(Rush *rush) {
    const char *const *const commands[] = {
        ARGS("overview"),     ARGS("reload"),
        ARGS("boards"),       ARGS("set", "name", rush->turn % 2 ? "Odd" : "Even"),
        ARGS("ledger"),       ARGS("ban", "192.0.2.7", "1h"),
        ARGS("audit"),        ARGS("set", "log_format", rush->turn % 2 ? "json" : "text"),
        ARGS("outbox-retry"), ARGS("say", "Hello"),
        ARGS("log"),          ARGS("courses"),
        ARGS("venue")};
    const char *const *words = commands[rush->turn++ % COUNT_OF(commands)];
    real_server_tell(&rush->game, words);
    if (text_equal(words[0], "set")) {
        real_server_tell(&rush->hub, words);
    }
}

static bool keep_busy_until_ranked(void *context) {
    Rush *rush = context;
    give_next_command(rush);
    is_ranked(rush->connections[STATION]);
    clock_sleep_until(clock_now().us + US_PER_S / 4);
    return is_ranked(rush->connections[0]) && is_ranked(rush->connections[1]);
}

static void start_session(Rush *rush) {
    program_wait_for_text(rush->game.program, "asks to be red");
    real_server_tell(&rush->game, ARGS("enrol", "red"));
    real_server_wait_for(&rush->game, ARGS("venue"), " ready ");
    real_server_tell(&rush->game, ARGS("session", "main", "Ann"));
}

TEST(a_venue_and_its_hub_are_busy_on_every_thread) {
    Rush rush = {.web = hub_client_curl()};
    pthread_t browser;
    start_servers(&rush);
    assert_true(thread_start(&browser, browse, &rush));
    for (int i = 0; i < CLIENTS; i++) {
        connect_client(&rush, i);
    }
    start_session(&rush);
    program_wait_until(rush.game.program, keep_busy_until_ranked, &rush, "ranked results");
    real_server_tell(&rush.game, ARGS("backup", path_in(&rush.content, "copy.db").text));

    /* Both stop with their clients still at them. */
    real_server_stop(&rush.game);
    real_server_stop(&rush.hub);
    rush.closing = true;
    pthread_join(browser, NULL);
    for (int i = 0; i < CLIENTS; i++) {
        connection_close(rush.connections[i]);
    }
    real_server_free(&rush.game);
    real_server_free(&rush.hub);
    assert_true(rush.pages_read > 0);
}
