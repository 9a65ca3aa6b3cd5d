/* A hub that is down and then unreliable, and a game server that keeps being killed. */
#include "shared/core/memory.h"
#include "shared/core/random.h"
#include "tests/support/real_server.h"
#include "tests/support/scorer.h"
#include "tests/support/tcp.h"

#include <pthread.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { VENUE = 100, RUNS_WANTED = 50, RUNS_MAX = 200, FAULT_EVERY = 4, DELIVERY_KILLS = 6 };

typedef enum { FAULT_500, FAULT_REDIRECT, FAULT_NO_REPLY, FAULT_COUNT } Fault;

/* The hub's address, as the game server knows it. */
typedef struct {
    int socket;
    char url[HUB_URL_SIZE];
    HubClient client;
    const char *hub_url;
    pthread_t thread;
    atomic_int requests;
    int faults[FAULT_COUNT];
    int strays; /* requests that a followed redirect would make */
} Gate;

typedef struct {
    Gate gate;
    Scorer *venue; /* only its folders, settings and content are used */
    RealServer server;
    Random random;
    char saved[RUNS_MAX][NAME_SIZE]; /* each run has a player of its own */
    int saved_count;
    int kills;
} Outage;

/* --- The unreliable way to the hub --- */

static void pass_on(Gate *gate, Bytes body, Buffer *answer) {
    char url[HUB_URL_SIZE];
    text_format(url, sizeof url, "%s" HUB_RUNS_PATH, gate->hub_url);
    HubReply reply;
    Error error;
    if (gate->client.exchange(NULL, &(HubRequest){.url = url, .body = body}, &reply, &error)) {
        buffer_printf(answer, "HTTP/1.1 %d X\r\nContent-Length: %zu\r\n\r\n%s", reply.status,
                      reply.body.size, buffer_text(&reply.body));
        buffer_free(&reply.body);
    }
}

static void serve_one(Gate *gate, int socket) {
    Buffer request = {0};
    Buffer answer = {0};
    size_t head = tcp_read_http(socket, &request);
    if (head > 0) {
        gate->strays += !text_starts_with(buffer_text(&request), "POST " HUB_RUNS_PATH " ");
        int number = gate->requests++;
        Fault fault = number % FAULT_EVERY ? FAULT_COUNT : number / FAULT_EVERY % FAULT_COUNT;
        if (fault == FAULT_500) {
            buffer_printf(&answer, "HTTP/1.1 500 X\r\nContent-Length: 0\r\n\r\n");
        } else if (fault == FAULT_REDIRECT) {
            buffer_printf(&answer,
                          "HTTP/1.1 302 X\r\nLocation: /moved\r\nContent-Length: 0\r\n\r\n");
        } else {
            pass_on(gate, (Bytes){request.data + head, request.size - head}, &answer);
        }
        if (fault != FAULT_COUNT) {
            gate->faults[fault]++;
        }
        tcp_send(socket, fault == FAULT_NO_REPLY ? (Bytes){0} : buffer_bytes(&answer));
    }
    buffer_free(&request);
    buffer_free(&answer);
}

static void *serve(void *context) {
    Gate *gate = context;
    for (int socket; (socket = accept4(gate->socket, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        serve_one(gate, socket);
        close(socket);
    }
    return NULL;
}

/* --- Both forms --- */

static Outage *outage_begin(void) {
    Outage *outage = NEW(Outage);
    int port = 0;
    outage->gate.socket = tcp_reserve(&port);
    outage->gate.client = hub_client_curl();
    text_format(outage->gate.url, HUB_URL_SIZE, "http://127.0.0.1:%d", port);
    outage->venue = scorer_create(VENUE);
    outage->server.data = outage->venue->data;
    outage->random = random_seeded(5, 0);
    return outage;
}

static void start_server(Outage *outage) {
    real_server_start_again(&outage->server,
                            ARGS("--content", outage->venue->content.text, "--hub",
                                 outage->gate.url, "--set", "hub_retry_max_s=1"),
                            NULL);
}

static void kill_server(Outage *outage) {
    real_server_kill(&outage->server);
    outage->kills++;
}

typedef struct {
    Gate *gate;
    int requests;
} Progress;

static bool has_progressed(void *context) {
    const Progress *progress = context;
    return progress->gate->requests >= progress->requests;
}

static int times_listed(const cJSON *runs, const char *name) {
    int times = 0;
    const cJSON *run = NULL;
    cJSON_ArrayForEach(run, runs) {
        times += text_equal(json_text(run, "name"), name);
    }
    return times;
}

static cJSON *runs_at(const Gate *gate, const char *url) {
    Buffer body = {0};
    Error error;
    Hub hub = {.client = gate->client, .url = url};
    assert_that(hub_get(&hub, "/api/v1/runs?limit=200", &body, &error), "%s", error.text);
    cJSON *json = cJSON_Parse(buffer_text(&body));
    buffer_free(&body);
    return json;
}

static void expect_each_once(const Outage *outage, const RealServer *hub) {
    cJSON *there = runs_at(&outage->gate, hub->url);
    cJSON *here = runs_at(&outage->gate, outage->server.url);
    for (int i = 0; i < outage->saved_count; i++) {
        assert_int_equal(times_listed(json_member(there, "runs"), outage->saved[i]), 1);
    }
    /* Some were committed a moment before a kill, and so never reported. They arrive too. */
    int committed = cJSON_GetArraySize(json_member(here, "runs"));
    assert_int_equal(cJSON_GetArraySize(json_member(there, "runs")), committed);
    const int *faults = outage->gate.faults;
    test_figure("outage: %d runs reported saved, %d committed, each on the hub once; %d kills, "
                "%d 500s, %d redirects, %d lost replies",
                outage->saved_count, committed, outage->kills, faults[FAULT_500],
                faults[FAULT_REDIRECT], faults[FAULT_NO_REPLY]);
    cJSON_Delete(there);
    cJSON_Delete(here);
}

static void let_the_hub_return(Outage *outage) {
    Gate *gate = &outage->gate;
    start_server(outage);
    char trust[NOTICE_SIZE];
    text_format(trust, sizeof trust, "trusted_keys=%s", outage->server.key.text);
    RealServer hub =
        real_server_start(ARGS("--content", outage->venue->content.text, "--set", trust));
    gate->hub_url = hub.url;
    assert_int_equal(listen(gate->socket, SOMAXCONN), 0);
    assert_int_equal(pthread_create(&gate->thread, NULL, serve, gate), 0);

    /* Each wait is for requests that the outbox must make in any case, however fast it goes. */
    for (int kill = 1; kill <= DELIVERY_KILLS; kill++) {
        Progress progress = {gate, kill * FAULT_EVERY + random_below(&outage->random, FAULT_EVERY)};
        program_wait_until(outage->server.program, has_progressed, &progress, "more deliveries");
        usleep((useconds_t)random_below(&outage->random, 40 * US_PER_MS));
        kill_server(outage);
        start_server(outage);
    }
    real_server_wait_for(&outage->server, ARGS("outbox"), "queued: 0\nparked: 0");
    shutdown(gate->socket, SHUT_RDWR);
    pthread_join(gate->thread, NULL);

    assert_int_equal(gate->strays, 0);
    assert_true(gate->faults[FAULT_NO_REPLY] >= 2);
    expect_each_once(outage, &hub);
    real_server_free(&hub);
    real_server_free(&outage->server);
    close(gate->socket);
    scorer_free(outage->venue);
    free(outage);
}

/* --- Games that finish as fast as they can be saved --- */

enum { GAMES_PER_LIFE = 3 };

typedef struct {
    int game;
    bool saved; /* or else only finished */
} Milestone;

static void name_for(int game, char name[NAME_SIZE]) {
    text_format(name, NAME_SIZE, "Racer %d", game);
}

static void report(int pipe, int game, bool saved) {
    if (write(pipe, &(Milestone){game, saved}, sizeof(Milestone)) < 0) {
        _exit(EXIT_FAILED);
    }
}

/* In a process of its own, which then waits to be killed. */
static _Noreturn void finish_games(Outage *outage, int first, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Scorer *venue = outage->venue;
    text_copy(venue->settings.hub_url, HUB_URL_SIZE, outage->gate.url);
    ScoresDef def = {venue->data.text,
                     "Venue",
                     &venue->settings,
                     venue->identity,
                     venue->library,
                     .jobs = JOBS_THREADED,
                     .hub = outage->gate.client,
                     .now = clock_now()};
    Error error;
    Scores *scores = scores_open(&def, &error);
    if (!scores) {
        _exit(EXIT_FAILED);
    }
    Scorekeeper keeper = scores_keeper(scores);
    for (int game = first; game < first + GAMES_PER_LIFE; game++) {
        char name[NAME_SIZE];
        name_for(game, name);
        GamePlan plan = {.seed = (uint64_t)game, .players = {{game + 1, name}}};
        Buffer file = scorer_play(venue->library, &plan);
        report(pipe, game, false);
        keeper.record(keeper.context, (uint64_t)game, file);
        ScoreNews news;
        while (!keeper.next_news(keeper.context, &news)) {
            usleep(US_PER_MS);
            scores_update(scores, clock_now());
        }
        report(pipe, game, receipt_is_saved(&news.receipt));
    }
    for (;;) {
        pause();
    }
}

/* Returns the first game that did not finish. */
static int finish_some_and_die(Outage *outage, int game) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        finish_games(outage, game, ends[1]);
    }
    close(ends[1]);
    int fuse = 1 + random_below(&outage->random, 2 * GAMES_PER_LIFE);
    Milestone milestone;
    while (read(ends[0], &milestone, sizeof milestone) == sizeof milestone) {
        game = milestone.game + 1;
        if (milestone.saved) {
            name_for(milestone.game, outage->saved[outage->saved_count++]);
        }
        if (--fuse == 0) {
            usleep((useconds_t)random_below(&outage->random, 4 * US_PER_MS));
            kill(child, SIGKILL);
        }
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    close(ends[0]);
    outage->kills++;
    return game;
}

TEST(every_run_that_was_reported_saved_reaches_the_hub_exactly_once) {
    Outage *outage = outage_begin();
    for (int game = 0; outage->saved_count < RUNS_WANTED;) {
        assert_true(game + GAMES_PER_LIFE < RUNS_MAX);
        game = finish_some_and_die(outage, game);
    }
    let_the_hub_return(outage);
}

/* --- The same with real players, who take real time --- */

enum { RACERS = 12, STAGGER_US = 150 * US_PER_MS };

static void race_and_die(Outage *outage, int round) {
    start_server(outage);
    Program *clients[RACERS];
    char names[RACERS][NAME_SIZE];
    for (int i = 0; i < RACERS; i++) {
        name_for(round * RACERS + i, names[i]);
        clients[i] =
            program_start(ARGS("slipwake", "--connect", outage->server.address, "--room", names[i],
                               "--name", names[i], "--course", SMALL_COURSE, "--laps", "1",
                               "--bots", "0", "--headless", "--autopilot", "--once", "--json"),
                          NULL);
        usleep(STAGGER_US);
    }
    /* Among the finishes, with some still racing. */
    program_wait(clients[RACERS / 2 + random_below(&outage->random, RACERS / 2)]);
    usleep((useconds_t)random_below(&outage->random, STAGGER_US));
    kill_server(outage);
    for (int i = 0; i < RACERS; i++) {
        cJSON *outcome = cJSON_Parse(program_output(clients[i]));
        if (flag_in(outcome, "saved")) {
            text_copy(outage->saved[outage->saved_count++], NAME_SIZE, names[i]);
        }
        cJSON_Delete(outcome);
        program_free(clients[i]);
    }
}

TEST(the_same_holds_when_real_clients_race_on_the_real_server) {
    if (!test_full_length()) {
        skip();
    }
    Outage *outage = outage_begin();
    for (int round = 0; outage->saved_count < RUNS_WANTED; round++) {
        assert_true(round < RUNS_MAX / RACERS);
        race_and_die(outage, round);
    }
    let_the_hub_return(outage);
}
