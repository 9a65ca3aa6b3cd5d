/* Real clients and a real server, through the relay. The cases run side by side, each in its own
 * room. How timely inputs are depends on how busy the machine is, so only the full-length form
 * asserts it; tests/simulated does so exactly. */
#include "proto/host/clock.h"
#include "shared/core/maths.h"
#include "shared/core/text.h"
#include "tests/support/circuits.h"
#include "tests/support/real_server.h"
#include "tests/support/relay.h"

#define PASSWORD "open-sesame-please"
static const char PASSWORD_SETTING[] = "password=" PASSWORD;
enum { CROWD = 8, PARTY = 4, BLACKOUT_S = 10, PATH_MTU_BYTES = 1252 };

typedef struct {
    char name[NAME_SIZE];
    Path home;
    Relay *relay;
    Program *program;
} Racer;

static RealServer start_server(void) {
    Path content = test_folder();
    circuit_write_small(&content, "small");
    return real_server_start(ARGS("--content", content.text, "--set", PASSWORD_SETTING));
}

static const char *race_course(void) {
    return test_full_length() ? "normal-3" : "small";
}

static void launch(Racer *racer, const char *room, const char *mode, int players) {
    char count[NAME_SIZE];
    text_format(count, sizeof count, "%d", players);
    racer->program = program_start(
        ARGS("slipwake", "--connect", relay_address(racer->relay), "--password", PASSWORD, "--name",
             racer->name, "--room", room, "--mode", mode, "--course",
             text_equal(mode, "hover") ? race_course() : "blackwater", "--laps", "1", "--bots", "0",
             "--players", count, "--headless", "--autopilot", "--once", "--json"),
        &(ProgramDef){.home = &racer->home});
}

/* Alone in a room of the same name. */
static Racer start_alone(const RealServer *server, const char *name, Weather weather) {
    Racer racer = {.home = test_folder(), .relay = relay_start(server->port, weather)};
    text_copy(racer.name, sizeof racer.name, name);
    launch(&racer, name, "hover", 1);
    return racer;
}

static void start_many(Racer *racers, int count, Relay *relay, const char *mode) {
    for (int i = 0; i < count; i++) {
        racers[i] = (Racer){.home = test_folder(), .relay = relay};
        text_format(racers[i].name, NAME_SIZE, "%s player %d", mode, i);
        launch(&racers[i], mode, mode, count);
    }
}

/* What the log says when the racer's game starts. */
static Path start_line(const Racer *racer) {
    Path line;
    text_format(line.text, sizeof line.text, "%s: hover on %s;", racer->name, race_course());
    return line;
}

static void wait_for_race(RealServer *server, const Racer *racer) {
    program_wait_for_text(server->program, start_line(racer).text);
    if (test_full_length()) {
        real_server_wait_for(server, ARGS("room", racer->name), "playing");
    }
}

static const cJSON *finish(Racer *racer) {
    program_expect_status(racer->program, EXIT_DONE);
    const cJSON *report = program_json(racer->program);
    assert_that(json_is_true(report, "saved"), "%s: %s", racer->name,
                program_output(racer->program));
    return report;
}

static void release(Racer *racer) {
    program_free(racer->program);
    relay_stop(racer->relay);
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static void expect_same_race(RealServer *server, Racer *racer, int reconnects_least) {
    const cJSON *report = finish(racer);
    assert_true(json_is_true(report, "finished"));
    assert_true(json_number(report, "reconnects") >= reconnects_least);
    assert_int_equal(occurrences(program_errors(server->program), start_line(racer).text), 1);
    assert_int_equal(occurrences(real_server_tell(server, ARGS("runs")), racer->name), 1);
    release(racer);
}

TEST(a_blackout_a_new_port_and_a_restart_each_resume_the_race_with_one_result) {
    RealServer server = start_server();
    /* One after another, so that no race can end while a slow client is awaited. */
    Racer moved = start_alone(&server, "Moved", CLEAN_LAN);
    wait_for_race(&server, &moved);
    relay_change_ports(moved.relay);
    Racer killed = start_alone(&server, "Killed", CLEAN_LAN);
    wait_for_race(&server, &killed);
    program_signal(killed.program, SIGKILL);
    program_free(killed.program);
    launch(&killed, killed.name, "hover", 1);
    Racer dark = start_alone(&server, "Blackout", CLEAN_LAN);
    wait_for_race(&server, &dark);
    relay_set_weather(dark.relay, (Weather){.blackout = true});
    clock_sleep_until(clock_now().us + BLACKOUT_S * US_PER_S);
    relay_set_weather(dark.relay, CLEAN_LAN);

    expect_same_race(&server, &killed, 0);
    expect_same_race(&server, &moved, 1);
    expect_same_race(&server, &dark, 1);
    real_server_free(&server);
}

TEST(eight_finish_on_bad_wifi_and_a_hostile_path_shows_and_changes_nothing) {
    RealServer server = start_server();
    Weather narrow = BAD_WIFI;
    narrow.size_max = PATH_MTU_BYTES;
    Relay *wifi = relay_start(server.port, narrow);
    Racer crowd[CROWD];
    start_many(crowd, CROWD, wifi, "hover");
    Racer lone = start_alone(&server, "Lonely", narrow);
    Racer stepped = start_alone(&server, "Stepped", CLEAN_LAN);
    Racer besieged = start_alone(
        &server, "Besieged",
        (Weather){.altered = 0.3f, .truncated = 0.3f, .oversized = 0.3f, .replayed = 0.3f});
    wait_for_race(&server, &stepped);
    relay_set_weather(stepped.relay, (Weather){.round_trip_ms = 100});

    double pack_m = 0;
    for (int i = 0; i < CROWD; i++) {
        assert_true(json_is_true(finish(&crowd[i]), "finished"));
        pack_m = fmax(pack_m, json_number(finish(&crowd[i]), "correction_p99_m"));
        program_free(crowd[i].program);
    }
    double lone_m = json_number(finish(&lone), "correction_p99_m");
    double besieged_m = json_number(finish(&besieged), "correction_p99_m");
    double stepped_loss = json_number(finish(&stepped), "loss");
    assert_between(relay_counters(wifi).largest, 1, 1200);
    assert_true(relay_has_seen(wifi, "\x01"));
    assert_false(relay_has_seen(wifi, PASSWORD) || relay_has_seen(wifi, "hover player"));
    const cJSON *network = json_member(real_server_ask(&server, ARGS("status")), "network");
    double on_time = json_number(network, "inputs_on_time");
    on_time /= on_time + json_number(network, "inputs_starved");
    assert_true(json_number(network, "malformed_packets") > 100);
    if (test_full_length()) {
        test_figure("real programs on bad Wi-Fi: %.2f%% of inputs on time; 99th-percentile "
                    "correction %.3f m alone, %.3f m in a pack of 8",
                    100 * on_time, lone_m, pack_m);
        assert_between(on_time, 0.99, 1);
        assert_between(lone_m, 0, 0.05);
        assert_between(besieged_m, 0, 0);
        assert_between(stepped_loss, 0, 0.001);
    }
    relay_stop(wifi);
    release(&lone);
    release(&stepped);
    release(&besieged);
    real_server_free(&server);
}

TEST(four_play_a_whole_voyage_on_bad_wifi) {
    if (!test_full_length()) {
        skip(); /* tests/simulated/test_raft_online.c is its short form */
    }
    RealServer server = start_server();
    Relay *wifi = relay_start(server.port, BAD_WIFI);
    Racer party[PARTY];
    int64_t began_us = clock_now().us;
    start_many(party, PARTY, wifi, "raft");
    for (int i = 0; i < PARTY; i++) {
        const cJSON *report = finish(&party[i]);
        assert_between(json_number(report, "time_ms"), 600 * MS_PER_S, 720 * MS_PER_S);
        assert_true(json_number(report, "score") > 0);
    }
    RelayCounters counters = relay_counters(wifi);
    test_figure("four real clients' voyage: %s after %.0f s; %.0f B/s to each, largest datagram "
                "%zu B",
                json_text(finish(&party[0]), "outcome"),
                json_number(finish(&party[0]), "time_ms") / MS_PER_S,
                (double)counters.bytes_down / PARTY * US_PER_S /
                    (double)(clock_now().us - began_us),
                counters.largest);
    for (int i = 0; i < PARTY; i++) {
        program_free(party[i].program);
    }
    relay_stop(wifi);
    real_server_free(&server);
}
