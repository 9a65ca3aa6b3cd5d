#include "tests/bench/support/trial.h"

#include "shared/core/text.h"
#include "tests/bench/support/usage.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum { WORDS_MAX = 32, NUMBER_SIZE = 16 };

typedef struct {
    const char *items[WORDS_MAX];
} Command;

static Command join_words(const char *const *first, const char *const *more) {
    Command command = {0};
    int count = 0;
    for (; *first; first++) {
        command.items[count++] = *first;
    }
    for (; more && *more; more++) {
        assert_true(count < WORDS_MAX - 1);
        command.items[count++] = *more;
    }
    return command;
}

RealServer trial_server(const char *const *flags) {
    return real_server_start(join_words(ARGS("--set", "max_clients=2400", "--set", "max_rooms=1000",
                                             "--set", "max_clients_per_address=2400"),
                                        flags)
                                 .items);
}

void trial_server_free(RealServer *server) {
    real_server_free(server);
    program_free(program_run(ARGS("rm", "-r", server->data.text), NULL, EXIT_DONE));
}

/* A child keeps the cores that its parent had when it was started. */
static RealServer start_server(const TrialDef *def) {
    cpu_set_t all;
    cpu_set_t one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, def->one_core ? &one : &all), 0);
    RealServer server = trial_server(def->server_flags);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    return server;
}

/* The clients stand for other machines, so they get only the CPU that the server leaves. */
static Program *start_load(const TrialDef *def, const RealServer *server) {
    char program[PATH_SIZE];
    char rooms[NUMBER_SIZE];
    text_format(program, sizeof program, "%s/slipwake-load", getenv("SLIPWAKE_BUILD"));
    text_format(rooms, sizeof rooms, "%d", def->rooms);
    Command command =
        join_words(ARGS("chrt", "--idle", "0", program, "--connect", server->address, "--mode",
                        def->mode, "--rooms", rooms, "--seconds", "3600", "--json"),
                   def->load_flags);
    Program *load = program_start(command.items, NULL);
    program_wait_for_text(load, "measuring");
    return load;
}

static void read_status(RealServer *server, Trial *trial) {
    const cJSON *status = real_server_ask(server, ARGS("status"));
    const cJSON *tick = json_member(status, "tick");
    trial->rooms = (int)json_number(status, "rooms");
    trial->ticks = (int)json_number(tick, "count") - trial->ticks;
    trial->late_ticks = (int)json_number(tick, "late") - trial->late_ticks;
    trial->p99_us = (int)json_number(tick, "p99_us");
    trial->last_second_bytes = json_number(json_member(status, "network"), "bytes_out_per_s");
    trial->load_percent = (int)json_number(tick, "load_percent");
}

static void read_report(const cJSON *report, Trial *trial) {
    trial->clients = (int)json_number(report, "clients");
    trial->dropped = (int)json_number(report, "dropped");
    trial->results = (int)json_number(report, "results");
    trial->snapshots_per_s = json_number(report, "snapshots_per_s");
    trial->bytes_down_per_s = json_number(report, "bytes_down_per_s");
    trial->bytes_up_per_s = json_number(report, "bytes_up_per_s");
    trial->own_missed_percent = json_number(report, "own_missed_percent");
    error_set(&trial->refusal, "%s", json_text(report, "refusal_reason"));
}

Trial trial_run(const TrialDef *def) {
    RealServer server = start_server(def);
    Program *load = start_load(def, &server);
    int pid = program_pid(server.program);
    Trial trial = {0};
    sleep((unsigned)def->wait_s);
    read_status(&server, &trial);
    trial.cpu_ms_per_s = usage_cpu_ms_per_s(pid, def->seconds);
    trial.resident_mib = usage_resident_mib(pid);
    read_status(&server, &trial);
    program_signal(load, SIGINT);
    program_wait(load);
    read_report(program_json(load), &trial);
    program_free(load);
    trial_server_free(&server);
    return trial;
}
