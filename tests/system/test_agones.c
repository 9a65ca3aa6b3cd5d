/* Real servers with --agones, each beside a stand-in for its sidecar, and a real hub. */
#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "tests/support/agones.h"
#include "tests/support/operator_rig.h"
#include "tests/support/scorer.h"
#include "tests/support/tcp.h"

#include <sys/socket.h>
#include <unistd.h>

enum { PODS = 3, OVER_A_HEARTBEAT_US = 2500 * US_PER_MS, QUIET_TRIES = 10 };

typedef struct {
    RealServer server;
    StandIn *sidecar;
    const char *awaited_state;
    int awaited_players;
} Pod;

static Pod pod_create(void) {
    return (Pod){.server.data = test_folder(), .sidecar = stand_in_create()};
}

static void pod_start(Pod *pod, const char *const *flags) {
    real_server_start_again(&pod->server, flags,
                            &(ProgramDef){.environment = ARGS(pod->sidecar->variable)});
}

static bool is_as_awaited(void *context) {
    const Pod *pod = context;
    Cluster cluster = stand_in_look(pod->sidecar);
    return text_equal(cluster.state, pod->awaited_state) && cluster.healths > 0 &&
           cluster.counters[COUNTER_PLAYERS].count == pod->awaited_players &&
           cluster.counters[COUNTER_ROOMS].count == pod->awaited_players;
}

/* Each player here has a room of their own. */
static void pod_wait_for(Pod *pod, const char *state, int players) {
    pod->awaited_state = state;
    pod->awaited_players = players;
    program_wait_until(pod->server.program, is_as_awaited, pod, state);
}

static bool has_no_place_free(void *pod) {
    Counter players = stand_in_look(((Pod *)pod)->sidecar).counters[COUNTER_PLAYERS];
    return players.capacity == players.count;
}

static bool has_shut_down(const Pod *pod) {
    return strstr(stand_in_look(pod->sidecar).story, "/shutdown") != NULL;
}

static void pod_expect_end(Pod *pod, int status) {
    program_expect_status(pod->server.program, status);
    assert_true(has_shut_down(pod));
    real_server_kill(&pod->server);
    real_server_free(&pod->server);
    stand_in_free(pod->sidecar);
}

static void pod_stop(Pod *pod) {
    program_signal(pod->server.program, SIGTERM);
    pod_expect_end(pod, EXIT_DONE);
}

/* --- A fleet of three --- */

static HexText make_key(const Path *file, bool is_new) {
    Program *tool = program_run(ARGS("slipwake-server", "make-key", file->text, "--json"), NULL, 0);
    HexText key;
    text_copy(key.text, sizeof key.text, json_text(program_json(tool), "key"));
    assert_int_equal(json_is_true(program_json(tool), "made"), is_new);
    program_free(tool);
    return key;
}

static RealServer start_hub(const Path *content, const HexText *key) {
    char trust[PATH_SIZE];
    text_format(trust, sizeof trust, "trusted_keys=%s", key->text);
    return real_server_start(
        ARGS("--content", content->text, "--set", trust, "--set", "accept_uploads=false"));
}

static Program *start_racer(const Pod *pod, const char *name) {
    return program_start(ARGS("slipwake", "--headless", "--autopilot", "--once", "--json",
                              "--connect", pod->server.address, "--room", "one", "--course",
                              SMALL_COURSE, "--laps", "1", "--bots", "0", "--name", name),
                         NULL);
}

static void expect_saved(Program *racer) {
    program_expect_status(racer, EXIT_DONE);
    assert_true(json_is_true(program_json(racer), "saved"));
    assert_string_equal(json_text(program_json(racer), "receipt"), "ranked");
    program_free(racer);
}

static void expect_live_runs(const RealServer *hub, int count) {
    Buffer body = {0};
    assert_int_equal(http_get_from(hub, "/api/v1/runs", &body), 200);
    cJSON *json = cJSON_Parse(buffer_text(&body));
    const cJSON *runs = json_member(json, "runs");
    assert_int_equal(cJSON_GetArraySize(runs), count);
    for (const cJSON *run = runs->child; run; run = run->next) {
        assert_true(json_is_true(run, "live"));
    }
    cJSON_Delete(json);
    buffer_free(&body);
}

/* The first pod's sidecar is late and a matchmaker allocates it, the second is evicted in its
 * race, and the third's player does not wait for the hub. */
TEST(three_pods_with_one_key_lose_no_result_while_their_hub_stands_still) {
    static const char *const names[PODS] = {"Ann", "Bo", "Cy"};
    Path content;
    library_release(scorer_library(&content));
    Path secret = test_folder();
    Path key_file = path_in(&secret, "fleet.key");
    HexText key = make_key(&key_file, true);
    assert_string_equal(make_key(&key_file, false).text, key.text);
    RealServer hub = start_hub(&content, &key);
    char named_key[PATH_SIZE];
    text_format(named_key, sizeof named_key, "key_file=%s", key_file.text);

    Pod pods[PODS];
    for (int i = 0; i < PODS; i++) {
        pods[i] = pod_create();
        if (i > 0) {
            stand_in_serve(pods[i].sidecar);
        }
        pod_start(&pods[i], ARGS("--agones", "--hub", hub.url, "--content", content.text, "--set",
                                 named_key));
        assert_string_equal(pods[i].server.key.text, key.text);
    }
    real_server_wait_for(&pods[0].server, ARGS("status"), "the Agones sidecar fail");
    stand_in_serve(pods[0].sidecar);
    for (int i = 0; i < PODS; i++) {
        pod_wait_for(&pods[i], "Ready", 0);
    }
    stand_in_allocate(pods[0].sidecar);
    program_wait_for_text(pods[0].server.program, "allocated from outside");

    program_signal(hub.program, SIGSTOP);
    Program *racers[PODS];
    for (int i = 0; i < PODS; i++) {
        racers[i] = start_racer(&pods[i], names[i]);
    }
    program_wait_for_text(pods[1].server.program, "game_started");
    program_signal(pods[1].server.program, SIGTERM);
    for (int i = 0; i < PODS; i++) {
        pod_wait_for(&pods[i], "Allocated", 1);
        program_wait_for_text(racers[i], "Not saved yet: waiting for the hub");
    }
    program_signal(racers[2], SIGTERM);
    program_wait(racers[2]);
    assert_false(json_is_true(program_json(racers[2]), "saved"));
    program_free(racers[2]);
    pod_wait_for(&pods[2], "Allocated", 0);
    program_wait_for_text(pods[1].server.program, "results yet to reach the hub: 1");
    program_wait_until(pods[1].server.program, has_no_place_free, &pods[1], "a closed counter");
    assert_false(has_shut_down(&pods[1]));
    assert_string_equal(stand_in_look(pods[2].sidecar).state, "Allocated");

    program_signal(hub.program, SIGCONT);
    expect_saved(racers[0]);
    expect_saved(racers[1]);
    pod_expect_end(&pods[1], EXIT_DONE);
    pod_wait_for(&pods[2], "Ready", 0);
    expect_live_runs(&hub, PODS);
    pod_stop(&pods[0]);
    pod_stop(&pods[2]);
    real_server_free(&hub);
}

/* --- One pod --- */

TEST(health_stops_while_ticks_stand_still) {
    Pod pod = pod_create();
    stand_in_serve(pod.sidecar);
    pod_start(&pod, ARGS("--agones"));
    program_wait_for_text(pod.server.program, "without --hub no result is saved");
    program_wait_for_text(pod.server.program, "without key_file");
    pod_wait_for(&pod, "Ready", 0);
    if (!tick_thread_hold(&pod.server)) {
        pod_stop(&pod);
        skip();
    }
    /* A request that was under way may still arrive. */
    int before = -1;
    for (int tries = 0; before != stand_in_look(pod.sidecar).healths; tries++) {
        assert_true(tries < QUIET_TRIES);
        before = stand_in_look(pod.sidecar).healths;
        usleep(OVER_A_HEARTBEAT_US);
    }
    tick_thread_release(&pod.server);
    pod_stop(&pod);
}

TEST(a_sidecar_that_hangs_holds_up_no_game_and_a_drain_ends_at_its_limit) {
    Pod pod = pod_create();
    assert_int_equal(listen(pod.sidecar->socket, SOMAXCONN), 0);
    pod_start(&pod, ARGS("--agones", "--set", "drain_limit_s=1"));
    Program *player = player_join(&pod.server, "Ada", "long", NULL);
    real_server_wait_for(&pod.server, ARGS("room", "long"), "lobby");
    real_server_tell(&pod.server, ARGS("start", "long"));
    program_wait_for_text(pod.server.program, "game_started");
    program_wait_for_text(pod.server.program, "Timeout was reached");
    stand_in_serve(pod.sidecar);

    program_signal(pod.server.program, SIGTERM);
    program_wait_for_text(pod.server.program, "cut short");
    pod_expect_end(&pod, EXIT_DONE);
    program_free(player);
}

TEST(a_pod_waits_for_its_hub_until_told_twice_and_then_says_what_is_lost) {
    int port = 0;
    int closed_hub = tcp_reserve(&port);
    Scorer *before = scorer_create(1); /* the same pod, before its container restarted */
    text_format(before->settings.hub_url, HUB_URL_SIZE, "http://127.0.0.1:%d", port);
    before->hub = hub_client_curl();
    scorer_open(before);
    scorer_host(before, &(GamePlan){.players = {{2, "Ann"}}});
    scorer_close(before);

    Pod pod = pod_create();
    pod.server.data = before->data;
    stand_in_serve(pod.sidecar);
    pod_start(&pod, ARGS("--agones", "--hub", before->settings.hub_url));
    pod_wait_for(&pod, "Allocated", 0);
    program_signal(pod.server.program, SIGTERM);
    program_wait_for_text(pod.server.program, "results yet to reach the hub: 1");
    wait_for_ticks(&pod.server, 30);
    assert_false(has_shut_down(&pod));

    program_signal(pod.server.program, SIGTERM);
    program_wait_for_text(pod.server.program, "1 had not reached the hub");
    pod_expect_end(&pod, EXIT_FAILED);
    scorer_free(before);
    close(closed_hub);
}

TEST(a_secret_that_is_missing_or_damaged_never_becomes_a_new_key) {
    Path data = test_folder();
    Path file = path_in(&data, "fleet.key");
    char setting[PATH_SIZE];
    text_format(setting, sizeof setting, "key_file=%s", file.text);
    Program *server =
        program_run(ARGS("slipwake-server", "--private", "--set", setting), NULL, EXIT_FAILED);
    assert_contains(program_errors(server), "key_file: ");
    assert_false(source_exists(file.text));
    program_free(server);

    test_write(&data, "fleet.key", "hello\n");
    Program *tool = program_run(ARGS("slipwake-server", "make-key", file.text), NULL, EXIT_FAILED);
    assert_contains(program_errors(tool), "is not a Slipwake key file");
    program_free(tool);
}

/* --- The manifests --- */

enum { MANIFEST_ARGUMENTS_MAX = 32 };

typedef struct {
    Buffer text;
    char storage[MANIFEST_ARGUMENTS_MAX][PATH_SIZE];
    const char *arguments[MANIFEST_ARGUMENTS_MAX + 1];
} Manifest;

/* `swaps` are pairs: the start of an argument that names the cluster's disks or network, and what
 * ends it here. */
static Manifest *manifest_read(const char *path, const char *const *swaps) {
    Manifest *manifest = NEW(Manifest);
    Error error;
    assert_that(source_read_text(path, &manifest->text, &error), "%s", error.text);
    const char *at = buffer_text(&manifest->text);
    for (int i = 0; (at = strstr(at, " - --")); i++) {
        assert_true(i < MANIFEST_ARGUMENTS_MAX);
        at += strlen(" - ");
        char *argument = manifest->storage[i];
        text_format(argument, PATH_SIZE, "%.*s", (int)strcspn(at, "\n"), at);
        for (const char *const *swap = swaps; *swap; swap += 2) {
            if (text_starts_with(argument, swap[0])) {
                text_format(argument, PATH_SIZE, "%s%s", swap[0], swap[1]);
            }
        }
        manifest->arguments[i] = argument;
    }
    return manifest;
}

static void manifest_free(Manifest *manifest) {
    buffer_free(&manifest->text);
    free(manifest);
}

static bool has_both_capacities(void *pod) {
    Cluster cluster = stand_in_look(((Pod *)pod)->sidecar);
    return cluster.counters[COUNTER_ROOMS].capacity > 1 &&
           cluster.counters[COUNTER_PLAYERS].capacity > 1;
}

TEST(the_manifests_arguments_start_a_hub_and_a_pod_with_the_declared_capacities) {
    RealServer hub = {.data = test_folder()};
    Path key_file = path_in(&hub.data, "fleet.key");
    HexText key = make_key(&key_file, true);
    Manifest *of_hub = manifest_read(
        "deploy/agones/hub.yaml",
        ARGS("--data=", hub.data.text, "--http=", "127.0.0.1:0", "--set=trusted_keys=", key.text));
    real_server_start_again(&hub, of_hub->arguments, NULL);

    Pod pod = pod_create();
    Manifest *of_fleet = manifest_read(
        "deploy/agones/fleet.yaml", ARGS("--data=", pod.server.data.text, "--http=", "127.0.0.1:0",
                                         "--hub=", hub.url, "--set=key_file=", key_file.text));
    stand_in_serve(pod.sidecar);
    pod_start(&pod, of_fleet->arguments);
    assert_string_equal(pod.server.key.text, key.text);
    program_wait_until(pod.server.program, has_both_capacities, &pod, "both counters");
    for (int i = 0; i < COUNTER_COUNT; i++) {
        char declared[PATH_SIZE];
        text_format(declared, sizeof declared, "%s:\n          count: 0\n          capacity: %d\n",
                    counter_names[i], (int)stand_in_look(pod.sidecar).counters[i].capacity);
        assert_contains(buffer_text(&of_fleet->text), declared);
    }
    pod_stop(&pod);
    real_server_free(&hub);
    manifest_free(of_fleet);
    manifest_free(of_hub);
}
