/* Real clients ride the slide over a bad network, and a real server checks and ranks them. */
#include "proto/host/files.h"
#include "proto/hub/hub.h"
#include "shared/core/text.h"
#include "tests/support/real_server.h"
#include "tests/support/relay.h"

enum { RIDERS = 2 };
static const char *const names[RIDERS] = {"Mira", "Søren"};

static Buffer get(const RealServer *server, const char *format, const char *id) {
    char path[FETCH_PATH_SIZE];
    text_format(path, sizeof path, format, id);
    Buffer body = {0};
    Error error;
    assert_that(hub_get(&(Hub){hub_client_curl(), server->url}, path, &body, &error), "%s",
                error.text);
    return body;
}

static const cJSON *entry_of(const cJSON *board, const char *name) {
    const cJSON *entries = json_member(board, "entries");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, entries) {
        if (text_equal(json_text(entry, "name"), name)) {
            return entry;
        }
    }
    test_fail("%s is not on the board", name);
}

typedef struct {
    const RealServer *server;
    const char *run;
    Buffer html;
} RunPage;

/* The server traces a run's path some time after it has saved the run. */
static bool has_map(void *context) {
    RunPage *page = context;
    buffer_free(&page->html);
    page->html = get(page->server, "/runs/%s", page->run);
    return strstr(buffer_text(&page->html), "Map of seed-7") != NULL;
}

/* The board, and a second simulation of the replay that it links to, agree with the client. */
static void expect_verified(const RealServer *server, const cJSON *report, const char *name) {
    Buffer body = get(server, "/api/v1/boards/%s", json_text(report, "board"));
    cJSON *board = cJSON_Parse(buffer_text(&body));
    const cJSON *entry = entry_of(board, name);
    assert_near(json_number(entry, "score"), json_number(report, "score"), 0);
    assert_near(json_number(entry, "distance_m"), json_number(report, "score"), 0);

    Buffer replay = get(server, "/api/v1/runs/%s/replay", json_text(entry, "run"));
    Path folder = test_folder();
    Path file = path_in(&folder, "run.replay");
    Error error;
    assert_that(files_write(file.text, buffer_bytes(&replay), FILE_ORDINARY, &error), "%s",
                error.text);
    Program *verify =
        program_run(ARGS("slipwake-server", "verify", file.text, "--json"), NULL, EXIT_DONE);
    const cJSON *results = json_member(program_json(verify), "results");
    const cJSON *seat = cJSON_GetArrayItem(results, (int)json_number(report, "seat"));
    assert_near(json_number(seat, "score"), json_number(report, "score"), 0);

    RunPage page = {server, json_text(entry, "run")};
    program_wait_until(server->program, has_map, &page, "the run's map");
    char metres[TIME_TEXT_SIZE];
    text_format(metres, sizeof metres, ">%.0f m<", json_number(report, "score"));
    assert_contains(buffer_text(&page.html), metres);
    buffer_free(&page.html);
    program_free(verify);
    buffer_free(&replay);
    cJSON_Delete(board);
    buffer_free(&body);
}

TEST(two_clients_finish_a_run_on_bad_wifi_and_the_board_has_their_distances) {
    RealServer server = real_server_start(ARGS("--set", "http_max_requests_per_min=1000000"));
    Relay *relay = relay_start(server.port, BAD_WIFI);
    const char *limit_s = test_full_length() ? "60" : "10";
    Program *riders[RIDERS];
    for (int i = 0; i < RIDERS; i++) {
        riders[i] = program_start(
            ARGS("slipwake", "--headless", "--autopilot", "--once", "--json", "--connect",
                 relay_address(relay), "--room", "splash", "--mode", "tube", "--course", "seed-7",
                 "--time-limit", limit_s, "--bots", "0", "--players", "2", "--name", names[i]),
            NULL);
    }
    for (int i = 0; i < RIDERS; i++) {
        program_expect_status(riders[i], EXIT_DONE);
        const cJSON *report = program_json(riders[i]);
        assert_true(json_is_true(report, "finished") && json_is_true(report, "saved"));
        assert_between(json_number(report, "score"), 80, 2400);
        expect_verified(&server, report, names[i]);
        test_figure("%s rode %.0f m in %s s, with corrections of %.3f m at the 99th percentile",
                    names[i], json_number(report, "score"), limit_s,
                    json_number(report, "correction_p99_m"));
        program_free(riders[i]);
    }
    relay_stop(relay);
    real_server_free(&server);
}

TEST(simulate_takes_the_daily_slide) {
    Program *program = program_run(ARGS("slipwake-server", "simulate", "--mode", "tube", "--course",
                                        "daily", "--time-limit", "10", "--json"),
                                   NULL, EXIT_DONE);
    assert_contains(json_text(program_json(program), "course"), "daily-");
    program_free(program);
}
