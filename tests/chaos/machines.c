/* The game server and the hub, put together as server/process does, and the way between them. */
#include "tests/chaos/state.h"

#include "server/scores/service.h"
#include "server/scores/store.h"
#include "server/state.h"

#include <unistd.h>

enum { REBOOT_S = 3, HUB_UPDATES_MAX = 100, WRAP_WITHIN = 8 };
static const char HUB_URL[] = "http://hub.invalid";

/* --- The way to the hub --- */

static bool is_alive(const Machine *machine) {
    return machine->scores && !disk_has_crashed(machine->disk);
}

static Reply ask_hub(Chaos *chaos, Bytes request) {
    Machine *hub = &chaos->hub;
    Now now = machine_now(chaos, hub);
    Buffer body = {0};
    Reply reply;
    buffer_assign(&body, request);
    Upload *upload = scores_upload(hub->scores, SIGNED_RUN, body, now);
    for (int updates = 0; !upload_take_reply(upload, &reply); updates++) {
        chaos_expect(chaos, updates < HUB_UPDATES_MAX, "the hub never answers");
        scores_update(hub->scores, now);
    }
    upload_release(upload);
    return reply;
}

static bool exchange(void *context, const HubRequest *request, HubReply *answer, Error *error) {
    Chaos *chaos = context;
    if (!is_alive(&chaos->host)) {
        return error_set(error, "the caller is dead");
    }
    if (!is_alive(&chaos->hub) || chaos->ticks < chaos->hub_away_until_tick) {
        chaos->tally.counts[COUNT_HUB_CALLS_FAILED]++;
        return error_set(error, "no route to the hub");
    }
    Reply reply = ask_hub(chaos, request->body);
    bool arrives = is_alive(&chaos->hub) && chaos->ticks >= chaos->hub_deaf_until_tick;
    if (arrives) {
        reply_print(&reply);
        *answer = (HubReply){reply.status, reply.retry_after_s, reply.body};
        reply.body = (Buffer){0};
    }
    reply_free(&reply);
    chaos->tally.counts[COUNT_HUB_REPLIES_LOST] += !arrives;
    return arrives || error_set(error, "the connection was cut");
}

/* --- Starting and stopping --- */

/* Only a disk that is failing excuses a start that does. */
static void note_failed_start(Chaos *chaos, Machine *machine, const Error *error) {
    chaos_expect(chaos, disk_is_full(machine->disk) || disk_has_crashed(machine->disk),
                 "the %s does not start: %s", machine->name, error->text);
    chaos_note(chaos, "start_failed", error->text);
}

static bool open_scores(Chaos *chaos, Machine *machine) {
    Error error;
    machine->scores =
        scores_open(&(ScoresDef){.data_folder = disk_folder(machine->disk),
                                 .name = machine->name,
                                 .settings = &machine->settings,
                                 .identity = machine->identity,
                                 .library = chaos->library,
                                 .log = chaos->log,
                                 .jobs = JOBS_INLINE,
                                 .hub = {chaos, exchange},
                                 .disk_can_vanish = chaos->def.in_a_pod && machine == &chaos->host,
                                 .now = machine_now(chaos, machine)},
                    &error);
    if (!machine->scores) {
        note_failed_start(chaos, machine, &error);
    }
    return machine->scores != NULL;
}

/* Returns whether it ended in order, with everything saved. */
static bool close_scores(Chaos *chaos, Machine *machine, ChaosCount crashes) {
    bool saved = scores_close(machine->scores);
    bool crashed = disk_has_crashed(machine->disk);
    machine->scores = NULL;
    machine->boot_tick = chaos_within(chaos, REBOOT_S);
    chaos->tally.counts[crashes] += crashed;
    chaos_expect(chaos, saved || crashed || disk_is_full(machine->disk), "a game is lost");
    if (crashed) {
        chaos->log_cursor = log_end(chaos->log); /* the dead say nothing */
    }
    chaos_note(chaos, crashed ? "crashed" : "stopped", machine->name);
    disk_recover(machine->disk);
    return saved && !crashed;
}

static void lose_scores(Chaos *chaos) {
    Path path;
    text_format(path.text, PATH_SIZE, "%s/" STORE_FILE_NAME, disk_folder(chaos->host.disk));
    unlink(path.text);
    text_format(path.text, PATH_SIZE, "%s/" STORE_FILE_NAME "-wal", disk_folder(chaos->host.disk));
    unlink(path.text);
    chaos->debts.game_count = 0;
    chaos->debts.last_inspected_game = 0;
    chaos->tally.counts[COUNT_DISKS_VANISHED]++;
}

void host_stop(Chaos *chaos) {
    bool crashed = disk_has_crashed(chaos->host.disk);
    if (crashed) {
        network_sever_all(chaos->network);
    }
    venue_close(chaos->venue);
    if (chaos->server) {
        chaos->tally.counts[COUNT_REJOINS] += (int)server_counters(chaos->server).rejoins;
        server_destroy(chaos->server);
    }
    chaos->venue = NULL;
    chaos->server = NULL;
    watch_host_stop(chaos, close_scores(chaos, &chaos->host, COUNT_SERVER_CRASHES));
    if (crashed && chaos->def.in_a_pod) {
        lose_scores(chaos);
    }
}

/* As if the server had been up for years. */
static void age_counters(Chaos *chaos) {
    Server *server = chaos->server;
    server->last_player_id = UINT32_MAX - (uint32_t)random_below(&chaos->random, WRAP_WITHIN);
    server->last_room_id = UINT32_MAX - (uint32_t)random_below(&chaos->random, WRAP_WITHIN);
    server->last_game = UINT32_MAX - (uint32_t)random_below(&chaos->random, WRAP_WITHIN);
    server->last_ticket = UINT32_MAX - (uint32_t)random_below(&chaos->random, WRAP_WITHIN);
}

static bool start_host(Chaos *chaos) {
    Machine *host = &chaos->host;
    Error error;
    if (!open_scores(chaos, host)) {
        return false;
    }
    network_sever_all(chaos->network); /* nobody heard those who called meanwhile */
    chaos->server = server_create(&(ServerDef){.policy = &chaos->policy,
                                               .transport = network_server(chaos->network),
                                               .library = chaos->library,
                                               .jobs = JOBS_INLINE,
                                               .identity = host->identity,
                                               .entropy = chaos_entropy(chaos),
                                               .scorekeeper = watched_scorekeeper(chaos),
                                               .log = chaos->log});
    if (random_chance(&chaos->random, 0.25f)) {
        age_counters(chaos);
    }
    VenueDef venue = {chaos->server, &chaos->plan, disk_folder(host->disk), "",
                      machine_now(chaos, host)};
    chaos->venue = venue_open(&venue, &error);
    if (!chaos->venue) {
        note_failed_start(chaos, host, &error);
    }
    return chaos->venue != NULL;
}

static void tick_host(Chaos *chaos) {
    Machine *host = &chaos->host;
    bool failed = !host->scores && chaos->ticks >= host->boot_tick && !start_host(chaos);
    if (!failed && is_alive(host)) {
        scores_update(host->scores, machine_now(chaos, host));
        server_tick(chaos->server, machine_now(chaos, host));
    }
    if (failed || disk_has_crashed(host->disk)) {
        host_stop(chaos);
    }
}

static void tick_hub(Chaos *chaos) {
    Machine *hub = &chaos->hub;
    bool failed = !hub->scores && chaos->ticks >= hub->boot_tick && !open_scores(chaos, hub);
    if (is_alive(hub)) {
        scores_update(hub->scores, machine_now(chaos, hub));
    }
    if (failed || disk_has_crashed(hub->disk)) {
        close_scores(chaos, hub, COUNT_HUB_CRASHES);
    }
}

void machines_tick(Chaos *chaos) {
    tick_host(chaos);
    tick_hub(chaos);
}

static Machine machine_named(Chaos *chaos, const char *name) {
    return (Machine){name, disk_create(), identity_generate(chaos_entropy(chaos)),
                     scores_settings_defaults()};
}

void machines_open(Chaos *chaos) {
    chaos->host = machine_named(chaos, "server");
    chaos->hub = machine_named(chaos, "hub");
    text_copy(chaos->host.settings.hub_url, HUB_URL_SIZE, HUB_URL);
    text_copy(chaos->hub.settings.trusted_keys, TRUSTED_KEYS_SIZE,
              key_text(&chaos->host.identity.key).text);
    /* Waits are short, so that a minute sees each of them run out. */
    chaos->host.settings.hub_retry_max_s = 4;
    chaos->policy = policy_defaults();
    chaos->policy.seat_hold_s = 6;
    chaos->policy.ready_wait_s = 3;
    chaos->policy.load_wait_s = 3;
    chaos->policy.results_s = 8;
    chaos->plan.arena_count = 1;
    chaos->plan.arenas[0] = (ArenaPlan){ARENA,
                                        "raft",
                                        "brief",
                                        .width_m = 4,
                                        .length_m = 5,
                                        .stations = {{"red"}, {"green"}},
                                        .station_count = STATIONS};
}

void machines_close(Chaos *chaos) {
    host_stop(chaos);
    close_scores(chaos, &chaos->hub, COUNT_HUB_CRASHES);
    disk_destroy(chaos->host.disk);
    disk_destroy(chaos->hub.disk);
}
