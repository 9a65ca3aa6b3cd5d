/* slipwake-load against a real server. How fast either is, is for the benchmarks to say. */
#include "tests/support/brief_games.h"
#include "tests/support/real_server.h"

TEST(its_clients_drive_to_the_finish_and_play_again) {
    Path content = brief_content();
    RealServer server = real_server_start(ARGS("--content", content.text));
    Program *load = program_start(ARGS("slipwake-load", "--connect", server.address, "--rooms", "2",
                                       "--players", "3", "--course", "small", "--laps", "1",
                                       "--ranked", "--seconds", "400", "--json"),
                                  NULL);
    program_wait_for_text(load, "6 clients are playing");
    const cJSON *status = real_server_ask(&server, ARGS("status"));
    assert_int_equal(json_number(status, "rooms"), 2);
    assert_int_equal(json_number(status, "players"), 6);
    real_server_wait_for(&server, ARGS("boards"), "small");
    real_server_wait_for(&server, ARGS("rooms"), "countdown");

    program_signal(load, SIGINT);
    program_wait(load);
    const cJSON *report = program_json(load);
    assert_int_equal(json_number(report, "clients"), 6);
    assert_int_equal(json_number(report, "refused"), 0);
    assert_true(json_number(report, "finishes") >= 1);
    assert_between(json_number(report, "snapshots_per_s"), 1, 31);
    assert_between(json_number(report, "bytes_down_per_s") / json_number(report, "snapshots_per_s"),
                   40, 400);
    program_free(load);
    real_server_free(&server);
}

TEST(it_reports_those_refused_and_those_dropped) {
    RealServer server = real_server_start(ARGS("--set", "max_rooms=1"));
    Program *load =
        program_start(ARGS("slipwake-load", "--connect", server.address, "--mode", "raft", "--bots",
                           "1", "--rooms", "3", "--seconds", "400", "--json"),
                      NULL);
    program_wait_for_text(load, "3 clients are playing");
    real_server_stop(&server);
    program_expect_status(load, EXIT_FAILED);
    const cJSON *report = program_json(load);
    assert_int_equal(json_number(report, "clients"), 3);
    assert_int_equal(json_number(report, "refused"), 6);
    assert_contains(json_text(report, "refusal_reason"), "its limit of 1 rooms");
    assert_int_equal(json_number(report, "dropped"), 3);
    program_free(load);
    real_server_free(&server);
}

static void expect_wrong_usage(const char *const *arguments, const char *words) {
    Program *load = program_run(arguments, NULL, EXIT_USAGE);
    assert_contains(program_errors(load), words);
    program_free(load);
}

TEST(wrong_usage_is_named) {
    expect_wrong_usage(ARGS("slipwake-load"), "--connect");
    expect_wrong_usage(ARGS("slipwake-load", "--connect", "127.0.0.1:1", "--rooms", "0"), "rooms");
    expect_wrong_usage(ARGS("slipwake-load", "--connect", "127.0.0.1:1", "--mode", "golf"), "golf");
    expect_wrong_usage(
        ARGS("slipwake-load", "--connect", "127.0.0.1:1", "--mode", "raft", "--players", "5"),
        "raft has 4 seats");
}
