/* A real server's ticks while its rooms race: in peace, and then under a flood of submissions.
 * Each is a new, valid run, so each costs a whole check and a commit, unless the queue is full. */
#include "shared/core/memory.h"
#include "tests/support/real_server.h"
#include "tests/support/scorer.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    ROOMS = 8,
    SENDERS = 48,
    PHASE_S = 15,
    BUSY_PAUSE_US = 20 * US_PER_MS,
    SENDER_NICENESS = 19,
    PLAYER = 1
};

typedef struct {
    Hub hub;
    Identity signer;
    Replay replay;
    int64_t end_us;
    atomic_int sent;
    atomic_int accepted;
    atomic_int refused;
} Flood;

/* It pays no heed to Retry-After. */
static void *send_runs(void *context) {
    Flood *flood = context;
    /* The senders stand for other machines, so they get only the CPU that the server leaves. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), SENDER_NICENESS);
    while (clock_now().us < flood->end_us) {
        Replay replay = flood->replay;
        replay.label.started_unix_ms += flood->sent++;
        Buffer file = scorer_rewrite(&replay);
        Verdicts verdicts;
        Error error;
        hub_submit(&flood->hub, &flood->signer, "Flood", buffer_bytes(&file), 0, &verdicts, &error);
        flood->accepted += verdicts.seats[0].kind == VERDICT_ACCEPTED;
        flood->refused += verdicts.seats[0].kind == VERDICT_REFUSED;
        if (verdicts.seats[0].kind == VERDICT_LATER) {
            usleep(BUSY_PAUSE_US);
        }
        buffer_free(&file);
    }
    return NULL;
}

typedef struct {
    int count;
    int late;
    int p99_us;
} TickTotals;

static TickTotals tick_totals(RealServer *server) {
    const cJSON *tick = json_member(real_server_ask(server, ARGS("status")), "tick");
    return (TickTotals){(int)json_number(tick, "count"), (int)json_number(tick, "late"),
                        (int)json_number(tick, "p99_us")};
}

static void print_phase(const char *name, TickTotals from, TickTotals to) {
    printf("%-9s %d ticks, %d late; p99 since the start %d us\n", name, to.count - from.count,
           to.late - from.late, to.p99_us);
}

int main(void) {
    Path content;
    Library *library = scorer_library(&content);
    Buffer file = scorer_play(
        library,
        &(GamePlan){.course = "easy-1", .laps = 3, .bots = 7, .players = {{PLAYER, "Flood"}}});
    RealServer server = real_server_start(ARGS("--set", "max_key_runs_per_min=1000000", "--set",
                                               "http_max_requests_per_min=1000000"));
    for (int i = 0; i < ROOMS; i++) {
        char room[NAME_SIZE];
        text_format(room, sizeof room, "room-%d", i);
        real_server_tell(&server, ARGS("create", room, "laps=5", "bots=8"));
        real_server_wait_for(&server, ARGS("room", room), "lobby");
        real_server_tell(&server, ARGS("start", room));
    }
    TickTotals start = tick_totals(&server);
    sleep(PHASE_S);
    TickTotals peace = tick_totals(&server);

    Flood flood = {
        .hub = {.client = hub_client_curl(), .url = server.url},
        .signer = numbered_identity(PLAYER),
        .replay = scorer_parse(&file),
        .end_us = clock_now().us + (int64_t)PHASE_S * US_PER_S,
    };
    pthread_t senders[SENDERS];
    for (int i = 0; i < SENDERS; i++) {
        assert_int_equal(pthread_create(&senders[i], NULL, send_runs, &flood), 0);
    }
    for (int i = 0; i < SENDERS; i++) {
        pthread_join(senders[i], NULL);
    }
    TickTotals flooded = tick_totals(&server);
    assert_contains(real_server_tell(&server, ARGS("rooms")), "playing");
    print_phase("in peace", start, peace);
    print_phase("flooded", peace, flooded);
    printf(
        "%d senders made %d submissions: %d checked and saved, %d refused, the rest told to wait\n",
        SENDERS, flood.sent, flood.accepted, flood.refused);

    real_server_free(&server);
    program_free(program_run(ARGS("rm", "-r", server.data.text, content.text), NULL, EXIT_DONE));
    buffer_free(&file);
    library_release(library);
    return flood.accepted > 0 && flood.refused == 0 && flooded.late == peace.late ? EXIT_DONE
                                                                                  : EXIT_FAILED;
}
