#include "proto/host/files.h"
#include "proto/hub/hub.h"
#include "shared/core/text.h"
#include "tests/support/circuits.h"
#include "tests/support/real_server.h"

#include <stdlib.h>

enum { RACERS = 2 };
static const char *const names[RACERS] = {"Mira", "Søren"};

typedef struct {
    Path content;
    RealServer server;
    Path profiles[RACERS];
    Program *racers[RACERS];
    const cJSON *reports[RACERS];
} Race;

static Buffer get(const RealServer *server, const char *format, const char *id) {
    char path[FETCH_PATH_SIZE];
    text_format(path, sizeof path, format, id);
    Buffer body = {0};
    Error error;
    assert_that(hub_get(&(Hub){hub_client_curl(), server->url}, path, &body, &error), "%s",
                error.text);
    return body;
}

static double time_on_board(const RealServer *server, const char *board, const char *name) {
    Buffer body = get(server, "/api/v1/boards/%s", board);
    cJSON *answer = cJSON_Parse(buffer_text(&body));
    double time_ms = -1.0;
    const cJSON *entries = json_member(answer, "entries");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, entries) {
        if (text_equal(json_text(entry, "name"), name)) {
            time_ms = json_number(entry, "time_ms");
        }
    }
    cJSON_Delete(answer);
    buffer_free(&body);
    return time_ms;
}

static void start_racer(Race *race, int index, const char *course) {
    race->profiles[index] = test_folder();
    race->racers[index] =
        program_start(ARGS("slipwake", "--headless", "--autopilot", "--once", "--json", "--connect",
                           race->server.address, "--room", "duel", "--course", course, "--laps",
                           "1", "--bots", "0", "--players", "2", "--name", names[index],
                           "--profile", race->profiles[index].text),
                      NULL);
}

static void race_a_lap(Race *race, const char *course) {
    race->server = real_server_start(ARGS("--content", race->content.text));
    start_racer(race, 0, course);
    program_wait_for_text(race->racers[0], "In room duel");
    Program *spectator =
        program_start(ARGS("slipwake", "--headless", "--spectate", "--once", "--json", "--connect",
                           race->server.address, "--room", "duel"),
                      NULL);
    program_wait_for_text(spectator, "In room duel");
    start_racer(race, 1, course);

    program_expect_status(spectator, EXIT_DONE);
    const cJSON *watched = program_json(spectator);
    assert_near(json_number(watched, "seat"), -1, 0);
    assert_false(json_is_true(watched, "saved"));
    for (int i = 0; i < RACERS; i++) {
        program_expect_status(race->racers[i], EXIT_DONE);
        const cJSON *report = race->reports[i] = program_json(race->racers[i]);
        assert_true(json_is_true(report, "finished") && json_is_true(report, "saved"));
        assert_between(json_number(report, "rank"), 1, RACERS);
        assert_true(json_number(report, "snapshots") > 0);
        const cJSON *seen =
            cJSON_GetArrayItem(json_member(watched, "results"), (int)json_number(report, "seat"));
        assert_near(json_number(seen, "time_ms"), json_number(report, "time_ms"), 0);
    }
    program_free(spectator);
}

static void find_both_times_after_a_restart(Race *race) {
    real_server_stop(&race->server);
    real_server_start_again(&race->server, ARGS("--content", race->content.text), NULL);
    for (int i = 0; i < RACERS; i++) {
        const cJSON *report = race->reports[i];
        assert_near(time_on_board(&race->server, json_text(report, "board"), names[i]),
                    json_number(report, "time_ms"), 0);
    }
}

static void end_race(Race *race) {
    for (int i = 0; i < RACERS; i++) {
        program_free(race->racers[i]);
    }
    real_server_free(&race->server);
}

static void submit_to_a_hub(const Race *race, const Path *file) {
    RealServer hub = real_server_start(ARGS("--content", race->content.text));
    const char *const *submit = ARGS("slipwake", "submit", file->text, "--hub", hub.url, "--json",
                                     "--name", names[0], "--profile", race->profiles[0].text);
    Program *first = program_run(submit, NULL, EXIT_DONE);
    const cJSON *runs = json_member(program_json(first), "runs");
    assert_int_equal(cJSON_GetArraySize(runs), 1);
    const char *board = json_text(runs->child, "board");
    assert_near(time_on_board(&hub, board, names[0]), json_number(race->reports[0], "time_ms"), 0);
    assert_near(time_on_board(&hub, board, names[1]), -1, 0);
    program_free(first);
    real_server_free(&hub);

    RealServer stranger = real_server_start(NULL);
    Program *refused = program_run(ARGS("slipwake", "submit", file->text, "--hub", stranger.url,
                                        "--profile", race->profiles[0].text),
                                   NULL, EXIT_FAILED);
    assert_contains(program_errors(refused), "the hub refused it");
    program_free(refused);
    real_server_free(&stranger);
}

static void expect_picture(const Path *path) {
    Buffer picture = {0};
    Error error;
    assert_that(source_read(path->text, MIB, &picture, &error), "%s", error.text);
    assert_that(picture.size > (size_t)8 * KIB, "%zu bytes are too few to show anything",
                picture.size);
    assert_memory_equal(picture.data, "\x89PNG", 4);
    buffer_free(&picture);
}

static void play_back(const Race *race, const Path *file) {
    Program *results = program_run(ARGS("slipwake", "replay", file->text), NULL, EXIT_DONE);
    char time[TIME_TEXT_SIZE];
    text_format_time(time, (int64_t)json_number(race->reports[1], "time_ms"));
    assert_contains(program_output(results), time);
    assert_contains(program_output(results), names[1]);
    program_free(results);

    /* An empty display is none, and spares Mesa the check for leaks. */
    const ProgramDef drawing = {.display = ""};
    Path replayed = path_in(&race->content, "replay.png");
    Path raced = path_in(&race->content, "ghost.png");
    Program *viewer =
        program_start(ARGS("slipwake", "replay", file->text, "--screenshot", replayed.text, "--at",
                           "4", "--size", "284x160", "--quality", "low"),
                      &drawing);
    Program *rival = program_start(ARGS("slipwake", "--ghost", file->text, "--seat", "2",
                                        "--content", race->content.text, "--screenshot", raced.text,
                                        "--size", "284x160", "--quality", "low"),
                                   &drawing);
    submit_to_a_hub(race, file);
    program_expect_status(viewer, EXIT_DONE);
    expect_picture(&replayed);
    program_expect_status(rival, EXIT_DONE);
    expect_picture(&raced);
    assert_contains(program_errors(rival), "Ghost: Søren");
    assert_contains(program_errors(rival), "hover on ring");
    program_free(viewer);
    program_free(rival);
}

TEST(two_clients_race_a_circuit_and_their_runs_outlive_the_server) {
    Race race = {.content = test_folder()};
    circuit_write_ring(&race.content, "ring");
    race_a_lap(&race, "ring");
    find_both_times_after_a_restart(&race);

    Buffer replay = get(&race.server, "/api/v1/runs/%s/replay", json_text(race.reports[0], "run"));
    Path file = path_in(&race.content, "duel.slipreplay");
    assert_true(files_write(file.text, buffer_bytes(&replay), FILE_ORDINARY, &(Error){0}));
    buffer_free(&replay);
    play_back(&race, &file);
    end_race(&race);
}

TEST(the_same_holds_on_suzuka) {
    const char *data = getenv("SLIPWAKE_TEST_DATA");
    if (!test_full_length() || !data) {
        skip();
    }
    Race race = {.content = test_folder()};
    char source[PATH_SIZE];
    Buffer text = {0};
    text_format(source, sizeof source, "%s/circuits/Suzuka.csv", data);
    assert_true(source_read_text(source, &text, &(Error){0}));
    test_write(&race.content, "circuits/Suzuka.csv", buffer_text(&text));
    buffer_free(&text);
    race_a_lap(&race, "Suzuka");
    find_both_times_after_a_restart(&race);
    test_figure("Suzuka over UDP: %.0f ms and %.0f ms, both there after a restart",
                json_number(race.reports[0], "time_ms"), json_number(race.reports[1], "time_ms"));
    end_race(&race);
}
