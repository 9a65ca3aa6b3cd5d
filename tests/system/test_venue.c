/* The real server, console and stations, through a session and a SIGKILL. */
#include "proto/host/clock.h"
#include "shared/core/text.h"
#include "tests/support/raft_script.h"
#include "tests/support/real_server.h"

enum { STATIONS = 2, SHORT_KILL_S = 2, FULL_KILL_S = 9 * 60 };
static const char *const names[STATIONS] = {"red", "green"};

static Path write_venue(const Path *folder, const char *course, const char *width) {
    char text[KIB];
    text_format(text, sizeof text,
                "{\"arenas\": [{\"name\": \"main\", \"mode\": \"raft\", \"course\": \"%s\",\n"
                "\"width_m\": %s, \"length_m\": 5,\n"
                "\"marks\": [{\"x_m\": -1, \"z_m\": 0}, {\"x_m\": 1, \"z_m\": 0}],\n"
                "\"stations\": [{\"name\": \"red\"}, {\"name\": \"green\"}]}]}",
                course, width);
    Path setting;
    text_format(setting.text, sizeof setting.text, "venue=%s",
                test_write(folder, "venue.json", text).text);
    return setting;
}

typedef struct {
    RealServer *server;
    double wanted_s;
    double played_s;
    bool playing;
} Watch;

static bool has_played(void *context) {
    Watch *watch = context;
    const cJSON *arena =
        cJSON_GetArrayItem(json_member(real_server_ask(watch->server, ARGS("venue")), "arenas"), 0);
    watch->played_s = json_number(json_member(arena, "session"), "played_s");
    watch->playing = text_equal(json_text(arena, "stage"), "playing");
    if (watch->wanted_s - watch->played_s > 10) {
        clock_sleep_until(clock_now().us + 5 * US_PER_S); /* no need to ask so often */
    }
    return watch->played_s >= watch->wanted_s;
}

static bool both_are_ready(void *server) {
    const char *text = real_server_tell(server, ARGS("venue"));
    const char *first = strstr(text, " ready ");
    return first && strstr(first + 1, " ready ");
}

TEST(a_session_survives_sigkill_and_ends_in_one_result_and_one_row) {
    Path content = test_folder();
    raft_write_short_script(&content, "short", 20);
    Path venue = write_venue(&content, test_full_length() ? "blackwater" : "short", "4");
    RealServer server = real_server_start(ARGS("--content", content.text, "--set", venue.text));
    Program *stations[STATIONS];
    for (int i = 0; i < STATIONS; i++) {
        char asks[NAME_SIZE];
        stations[i] = program_start(ARGS("slipwake", "--connect", server.address, "--station",
                                         names[i], "--headless", "--autopilot"),
                                    NULL);
        text_format(asks, sizeof asks, "asks to be %s", names[i]);
        program_wait_for_text(server.program, asks);
        Program *early =
            real_server_ctl(&server, ARGS("session", "main", "Ann", "Bob"), EXIT_FAILED);
        assert_contains(program_errors(early), "green: not enrolled");
        real_server_tell(&server, ARGS("enrol", names[i]));
    }
    program_wait_until(server.program, both_are_ready, &server, "both stations to be ready");
    real_server_tell(&server, ARGS("session", "main", "green:=Ann", "Bob Two"));
    Watch watch = {&server, test_length(SHORT_KILL_S, FULL_KILL_S)};
    program_wait_until(server.program, has_played, &watch, "the moment to kill");
    double killed_at_s = watch.played_s;
    real_server_kill(&server);

    char port[NAME_SIZE];
    int64_t restart_us = clock_now().us;
    text_format(port, sizeof port, "%d", server.port);
    real_server_start_again(
        &server, ARGS("--content", content.text, "--set", venue.text, "--port", port), NULL);
    watch.wanted_s = 0;
    has_played(&watch);
    program_wait_for_text(server.program, "everyone is back");
    if (test_full_length()) {
        double resumed_s = (double)(clock_now().us - restart_us) / US_PER_S;
        test_figure("SIGKILL at %.0f s: restored at %.0f s, and playing %.1f s after the restart",
                    killed_at_s, watch.played_s, resumed_s);
        assert_between(watch.played_s, killed_at_s - 2, killed_at_s + 1);
        assert_between(resumed_s, 0, 10);
    }
    real_server_wait_for(&server, ARGS("ledger"), "\"paid\",2,");
    real_server_wait_for(&server, ARGS("runs"), "Bob Two");
    assert_contains(real_server_tell(&server, ARGS("ledger")), ",1,\"'=Ann / Bob Two\"\n");
    assert_int_equal(
        cJSON_GetArraySize(json_member(real_server_ask(&server, ARGS("ledger")), "sessions")), 1);
    assert_int_equal(
        cJSON_GetArraySize(json_member(real_server_ask(&server, ARGS("runs")), "runs")), STATIONS);
    for (int i = 0; i < STATIONS; i++) {
        assert_true(program_is_running(stations[i]));
        program_free(stations[i]);
    }
    real_server_free(&server);
}

static void expect_no_start(const char *course, const char *width, const char *why) {
    Path folder = test_folder();
    Program *server = program_run(ARGS("slipwake-server", "--bind", "127.0.0.1", "--port", "0",
                                       "--set", write_venue(&folder, course, width).text),
                                  NULL, EXIT_FAILED);
    assert_contains(program_errors(server), why);
    program_free(server);
    Program *check = program_run(
        ARGS("slipwake-server", "check", path_in(&folder, "venue.json").text), NULL, EXIT_FAILED);
    assert_contains(program_errors(check), why);
    program_free(check);
}

TEST(a_venue_that_cannot_work_is_refused_with_the_cause) {
    expect_no_start("blackwater", "3", "it is 3 by 5 m, but raft's floor is 4 by 5 m");
    expect_no_start("blackwater", "1.5", "venue.json:3: this mark is outside the arena");
    expect_no_start("blakwater", "4", "try \"blackwater\"");
}
