/* RCON, A2S and Prometheus, with the clients that Debian ships. */
#include "proto/host/files.h"
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RCONCLT_WRONG_PASSWORD = 5 };
enum { TYPE_OUTPUT = 0, TYPE_COMMAND = 2, TYPE_LOGIN_ANSWER = 2, TYPE_LOGIN = 3, FRAMING = 10 };

static RealServer start_with_rcon(void) {
    RealServer server = {.data = test_folder()};
    real_server_start_again(&server,
                            ARGS("--set", "rcon_read_password=look", "--set", "rcon_attempts=2",
                                 "--set", "timeout_s=120", "--set", "name=Pit Stop"),
                            &(ProgramDef){.environment = ARGS("SLIPWAKE_RCON_PASSWORD=touch")});
    return server;
}

static Program *rconclt(const RealServer *server, const char *password, const char *line,
                        int status) {
    Cell target;
    text_format(target.text, CELL_SIZE, "%s@127.0.0.1:%d", password, server->rcon_port);
    return program_run(ARGS("rconclt", target.text, line),
                       &(ProgramDef){.environment = ARGS("PYTHONUTF8=1")}, status);
}

static void assert_rcon_says(const RealServer *server, const char *password, const char *line,
                             const char *part) {
    Program *client = rconclt(server, password, line, EXIT_DONE);
    assert_contains(program_output(client), part);
    program_free(client);
}

TEST(rcon_runs_commands_within_its_password_s_rights) {
    RealServer server = start_with_rcon();
    Program *player = player_join(&server, "流れ星", "pit", NULL);
    assert_rcon_says(&server, "look", "players", "流れ星");
    assert_rcon_says(&server, "look", "kick 1", "error: kick changes things");
    assert_rcon_says(&server, "touch", "kick 流れ星 don't", "kicked 流れ星");
    player_expect_refusal(player, "kicked you: don't");
    assert_contains(real_server_tell(&server, ARGS("audit")), "rcon 127.0.0.1:");

    Program *split = rconclt(&server, "look", "help --json", EXIT_DONE);
    assert_true(strlen(program_output(split)) > 4096);
    assert_non_null(json_member(program_json(split), "commands"));
    program_free(split);

    program_free(rconclt(&server, "guess", "status", RCONCLT_WRONG_PASSWORD));
    real_server_free(&server);
}

/* --- RCON, packet by packet --- */

typedef struct {
    int32_t size;
    int32_t id;
    int32_t type;
    char body[4096 + 2];
} Packet;

static void send_packet(int socket, int32_t id, int32_t type, const char *body) {
    Packet packet = {(int32_t)strlen(body) + FRAMING, id, type};
    text_copy(packet.body, sizeof packet.body, body);
    socket_send(socket, (Bytes){(const uint8_t *)&packet, sizeof packet.size + packet.size});
}

static Packet exchange(int socket, int32_t id, int32_t type, const char *body) {
    Packet packet = {0};
    send_packet(socket, id, type, body);
    assert_true(socket_read(socket, &packet.size, sizeof packet.size));
    assert_between(packet.size, FRAMING, FRAMING + 3690);
    assert_true(socket_read(socket, (char *)&packet + sizeof packet.size, packet.size));
    return packet;
}

static bool logs_in(const RealServer *server, const char *password) {
    int socket = socket_to_port(server->rcon_port);
    Packet answer = exchange(socket, 7, TYPE_LOGIN, password);
    close(socket);
    assert_int_equal(answer.type, TYPE_LOGIN_ANSWER);
    assert_true(answer.id == 7 || answer.id == -1);
    return answer.id == 7;
}

TEST(rcon_keeps_to_what_every_client_can_read) {
    RealServer server = start_with_rcon();
    int socket = socket_to_port(server.rcon_port);
    assert_int_equal(exchange(socket, 1, TYPE_LOGIN, "touch").type, TYPE_LOGIN_ANSWER);
    assert_int_equal(exchange(socket, 2, TYPE_COMMAND, "").id, 2);
    assert_int_equal(exchange(socket, 3, TYPE_OUTPUT, "").size, FRAMING);

    char line[3 * KIB];
    for (int i = 0; i < 8; i++) {
        text_format(line, sizeof line, "kick %0400d", i);
        exchange(socket, 4, TYPE_COMMAND, line);
    }
    Packet page = exchange(socket, 5, TYPE_COMMAND, "audit");
    assert_contains(page.body, "add page=2 for the next)");
    page = exchange(socket, 6, TYPE_COMMAND, "audit page=2");
    assert_contains(page.body, "(page 2 of ");

    page = exchange(socket, 7, TYPE_COMMAND, "backup ../elsewhere.db");
    assert_contains(page.body, "error: over RCON a file is a plain name");
    exchange(socket, 8, TYPE_COMMAND, "backup monday.db");
    assert_true(source_exists(path_in(&server.data, "exports/monday.db").text));

    close(socket);
    real_server_free(&server);
}

TEST(rcon_shuts_out_whoever_has_no_password_that_works) {
    RealServer server = start_with_rcon();
    int socket = socket_to_port(server.rcon_port);
    assert_int_equal(exchange(socket, 1, TYPE_COMMAND, "shutdown").id, -1);
    close(socket);

    socket = socket_to_port(server.rcon_port);
    socket_send(socket, bytes_of_text("GET / HTTP/1.0\r\n\r\n"));
    assert_false(socket_read(socket, &(char){0}, 1));
    close(socket);

    socket = socket_to_port(server.rcon_port);
    assert_int_equal(exchange(socket, 1, TYPE_LOGIN, "touch").id, 1);
    real_server_tell(&server, ARGS("set", "rcon_password", ""));
    assert_int_equal(exchange(socket, 2, TYPE_COMMAND, "shutdown").id, -1);
    close(socket);

    assert_false(logs_in(&server, ""));
    assert_true(logs_in(&server, "look"));
    assert_false(logs_in(&server, "loo"));
    assert_false(logs_in(&server, "look"));
    real_server_tell(&server, ARGS("set", "rcon_read_password", ""));
    assert_int_equal(status_number(&server, "rcon_port"), 0);
    real_server_free(&server);
}

/* --- A2S --- */

typedef struct {
    RealServer *server;
    const char *const *parts;
} Listing;

static bool quakestat_lists(void *context) {
    const Listing *listing = context;
    Program *qstat = program_run(
        ARGS("quakestat", "-raw", "|", "-P", "-R", "-a2s", listing->server->address), NULL, 0);
    bool listed = true;
    for (const char *const *part = listing->parts; *part; part++) {
        listed &= strstr(program_output(qstat), *part) != NULL;
    }
    program_free(qstat);
    return listed;
}

TEST(quakestat_lists_the_players) {
    RealServer server = start_with_rcon();
    Program *players[] = {player_join(&server, "Io", "pit", NULL),
                          player_join(&server, "Europa", "pit", NULL)};
    Listing listing = {&server, ARGS("|Pit Stop|easy-1|255|2|", "\nIo|0|", "\nEuropa|0|",
                                     "max_clients=256", server.key.text)};
    program_wait_until(server.program, quakestat_lists, &listing, "both players in quakestat");
    program_stop(players[0]);
    program_stop(players[1]);
    real_server_free(&server);
}

/* --- Prometheus --- */

static Path promtool(void) {
    const char *build = getenv("SLIPWAKE_BUILD");
    Path path;
    assert_true(files_join(path.text, build ? build : "build", "tools/promtool", &(Error){0}));
    if (!source_exists(path.text)) {
        skip();
    }
    return path;
}

static void assert_promtool_accepts(const char *const *arguments, const char *input) {
    Program *tool = program_start(arguments, &(ProgramDef){.input = input});
    assert_that(program_wait(tool) == 0, "%s%s", program_output(tool), program_errors(tool));
    program_free(tool);
}

static bool metrics_count_one_player(void *server) {
    Buffer body = {0};
    assert_int_equal(http_get_from(server, "/metrics", &body), 200);
    bool counted = strstr(buffer_text(&body), "\nslipwake_players 1\n") != NULL;
    buffer_free(&body);
    return counted;
}

TEST(promtool_accepts_the_metrics_which_name_no_player) {
    Path tool = promtool();
    RealServer server = real_server_start(ARGS("--set", "http_max_requests_per_min=1000000"));
    Program *player = player_join(&server, "Amalthea", "Valhalla", NULL);
    program_wait_until(server.program, metrics_count_one_player, &server, "a player in /metrics");
    Buffer body = {0};
    http_get_from(&server, "/metrics", &body);
    assert_promtool_accepts(ARGS(tool.text, "check", "metrics"), buffer_text(&body));
    assert_contains(buffer_text(&body), "# TYPE slipwake_tick_duration_seconds histogram");
    assert_null(strstr(buffer_text(&body), "Amalthea"));
    assert_null(strstr(buffer_text(&body), "Valhalla"));
    buffer_free(&body);
    program_stop(player);
    real_server_free(&server);
}

/* The dashboard's queries as recording rules, so that promtool parses them. */
static Path write_dashboard_queries(void) {
    Buffer text = {0};
    assert_true(source_read_text("deploy/monitoring/grafana-dashboard.json", &text, &(Error){0}));
    cJSON *dashboard = cJSON_Parse(buffer_text(&text));
    int count = 0;
    buffer_truncate(&text, 0);
    buffer_printf(&text, "groups:\n- name: dashboard\n  rules:\n");
    for (const cJSON *panel = json_member(dashboard, "panels")->child; panel; panel = panel->next) {
        for (const cJSON *query = json_member(panel, "targets")->child; query;
             query = query->next) {
            buffer_printf(&text, "  - record: q%d\n    expr: |\n      %s\n", count++,
                          json_text(query, "expr"));
        }
    }
    assert_true(count > 0);
    for (char *at = strstr((char *)text.data, "$__rate_interval"); at;
         at = strstr(at, "$__rate_")) {
        memset(at, ' ', strlen("$__rate_interval"));
        at[0] = '5';
        at[1] = 'm';
    }
    Path folder = test_folder();
    Path rules = test_write(&folder, "dashboard.yml", buffer_text(&text));
    cJSON_Delete(dashboard);
    buffer_free(&text);
    return rules;
}

TEST(promtool_accepts_the_rules_and_every_alert_fires_only_when_it_should) {
    Path tool = promtool();
    Path dashboard = write_dashboard_queries();
    assert_promtool_accepts(ARGS(tool.text, "check", "config", "deploy/monitoring/prometheus.yml"),
                            "");
    assert_promtool_accepts(ARGS(tool.text, "test", "rules", "deploy/monitoring/alerts_test.yml"),
                            "");
    assert_promtool_accepts(ARGS(tool.text, "check", "rules", dashboard.text), "");
}

typedef struct {
    RealServer *server;
    int status;
} Health;

static bool health_is(void *context) {
    const Health *health = context;
    Buffer body = {0};
    int status = http_get_from(health->server, "/healthz", &body);
    buffer_free(&body);
    return status == health->status;
}

static bool is_asleep(pid_t pid) {
    Cell text;
    text_format(text.text, CELL_SIZE, "/proc/%d/syscall", (int)pid);
    FILE *file = fopen(text.text, "r");
    if (!file) {
        return false;
    }
    bool asleep =
        fgets(text.text, CELL_SIZE, file) && strtol(text.text, NULL, 10) == SYS_clock_nanosleep;
    fclose(file);
    return asleep;
}

/* As a debugger would, stops the thread that ticks and leaves the others running. In its sleep it
 * holds no lock that they need. */
static void hold_between_ticks(pid_t pid) {
    for (int tries_left = 50;; tries_left--) {
        assert_int_equal(ptrace(PTRACE_INTERRUPT, pid, NULL, NULL), 0);
        assert_int_equal(waitpid(pid, NULL, 0), pid);
        if (is_asleep(pid) || tries_left == 0) {
            return;
        }
        assert_int_equal(ptrace(PTRACE_CONT, pid, NULL, NULL), 0);
        usleep(10 * US_PER_MS);
    }
}

static bool fails_while_held(RealServer *server, int tries) {
    bool failed = false;
    for (int i = 0; i < tries && !failed; i++) {
        usleep(100 * US_PER_MS);
        failed = health_is(&(Health){server, 503});
    }
    return failed;
}

TEST(healthz_fails_while_ticks_have_stopped) {
    RealServer server = real_server_start(
        ARGS("--set", "health_stall_s=1", "--set", "http_max_requests_per_min=1000000"));
    pid_t pid = program_pid(server.program);
    program_wait_until(server.program, health_is, &(Health){&server, 200}, "health");
    if (ptrace(PTRACE_SEIZE, pid, NULL, NULL) != 0) {
        real_server_free(&server);
        skip();
    }
    hold_between_ticks(pid);
    bool failed = fails_while_held(&server, 600);
    assert_int_equal(ptrace(PTRACE_DETACH, pid, NULL, NULL), 0);
    assert_true(failed);
    program_wait_until(server.program, health_is, &(Health){&server, 200}, "health again");
    real_server_wait_for(&server, ARGS("warnings"), "ticks_skipped");
    real_server_free(&server);
}
