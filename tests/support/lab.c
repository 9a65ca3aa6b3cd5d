#include "tests/support/lab.h"

#include "shared/core/memory.h"
#include "tests/support/circuits.h"

/* As in the real client, links are serviced several times a tick. */
enum { UPDATES_PER_TICK = 4, PEERS = 128, FIRST_HOST = 0x0A000001, STATUS_OK = 200 };
static const int64_t START_US = 1000LL * US_PER_S;
static const int64_t START_UNIX_MS = 1800000000000LL;

static void fill_seeded(void *context, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(context);
    }
}

static void add_news(Lab *lab, ScoreNews news) {
    assert_true(lab->news_count < LAB_NEWS_MAX);
    lab->news[lab->news_count++] = news;
}

static void record(void *context, uint64_t ticket, Buffer file) {
    Lab *lab = context;
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(&file), &replay, &error), "%s", error.text);
    assert_true(lab->replay_count < LAB_GAMES_MAX);
    lab->replays[lab->replay_count++] = file;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (!key_equal(&replay.roster.seats[seat].key, &(PublicKey){0})) {
            bool finished = replay.results.seats[seat].finished;
            Receipt receipt = {.seat = seat, .state = finished ? RECEIPT_SAVED : RECEIPT_UNRANKED};
            add_news(lab, (ScoreNews){SCORE_RECEIPT, ticket, receipt});
        }
    }
}

/* Whatever is asked for, the answer is the last replay. */
static void fetch(void *context, uint64_t ticket, const PublicKey *asker, const char *path) {
    (void)asker;
    (void)path;
    Lab *lab = context;
    ScoreNews news = {SCORE_ANSWER, ticket, .status = STATUS_OK};
    if (lab->replay_count > 0) {
        buffer_assign(&news.answer, buffer_bytes(&lab->replays[lab->replay_count - 1]));
    }
    add_news(lab, news);
}

static bool next_news(void *context, ScoreNews *news) {
    Lab *lab = context;
    if (lab->news_count == 0) {
        return false;
    }
    *news = lab->news[--lab->news_count];
    return true;
}

static bool is_banned(void *context, const PublicKey *key, uint32_t host, char why[NOTICE_SIZE]) {
    (void)host;
    text_copy(why, NOTICE_SIZE, "you are banned");
    return key_equal(key, &((Lab *)context)->banned);
}

static Library *open_library(const Lab *lab) {
    Error error;
    Library *library = library_open(lab->content.text, &error);
    assert_that(library, "%s", error.text);
    return library;
}

static void start_server(Lab *lab) {
    ServerDef def = {.policy = &lab->policy,
                     .transport = network_server(lab->network),
                     .library = open_library(lab),
                     .jobs = JOBS_INLINE,
                     .identity = lab->identity,
                     .entropy = {fill_seeded, &lab->random},
                     .scorekeeper = {lab, record, fetch, next_news},
                     .is_banned = is_banned,
                     .ban_context = lab};
    lab->server = server_create(&def);
    library_release(def.library);
}

void lab_restart_server(Lab *lab) {
    for (int i = 0; i < lab->client_count; i++) {
        network_sever(lab->clients[i].def.transport);
    }
    server_destroy(lab->server);
    lab->news_count = 0;
    start_server(lab);
}

Lab *lab_create(uint64_t seed) {
    entropy_system();
    Lab *lab = NEW(Lab);
    Entropy entropy = {fill_seeded, &lab->random};
    lab->random = random_seeded(seed, 1);
    lab->content = test_folder();
    lab->policy = policy_defaults();
    lab->network = network_create(seed, PEERS);
    lab->identity = identity_generate(entropy);
    lab->now = (Now){START_US, START_UNIX_MS};
    circuit_write_small(&lab->content, "small");
    start_server(lab);
    lab_tick(lab);
    return lab;
}

void lab_destroy(Lab *lab) {
    for (int i = 0; i < lab->client_count; i++) {
        lab_kill(&lab->clients[i]);
        lab->clients[i].def.transport->destroy(lab->clients[i].def.transport);
    }
    server_destroy(lab->server);
    network_destroy(lab->network);
    for (int i = 0; i < lab->replay_count; i++) {
        buffer_free(&lab->replays[i]);
    }
    free(lab);
}

void lab_reload(Lab *lab) {
    Library *library = open_library(lab);
    server_use_library(lab->server, library);
    library_release(library);
}

LabClient *lab_client(Lab *lab, const char *name, Weather weather) {
    assert_true(lab->client_count < LAB_CLIENTS_MAX);
    uint32_t host = FIRST_HOST + (uint32_t)lab->client_count;
    LabClient *client = &lab->clients[lab->client_count++];
    Entropy entropy = {fill_seeded, &lab->random};
    client->def = (LinkDef){.transport = network_client(lab->network, host, weather),
                            .server = {LOOPBACK_HOST, DEFAULT_GAME_PORT},
                            .identity = identity_generate(entropy),
                            .entropy = entropy,
                            .hello.autopilot = true,
                            .jobs = JOBS_INLINE};
    text_copy(client->def.hello.name, NAME_SIZE, name);
    return client;
}

void lab_connect(LabClient *client) {
    lab_kill(client);
    client->link = link_create(&client->def);
}

void lab_enter(LabClient *client, Join join) {
    lab_connect(client);
    link_join(client->link, &join);
    link_set_ready(client->link, true);
}

LabClient *lab_join(Lab *lab, const char *name, Weather weather, Join join) {
    LabClient *client = lab_client(lab, name, weather);
    lab_enter(client, join);
    return client;
}

void lab_kill(LabClient *client) {
    if (client->link) {
        network_sever(client->def.transport);
        link_destroy(client->link);
        client->link = NULL;
    }
}

Join lab_race(int players, int bots) {
    return (Join){"test", {"hover", "small", .laps = 1, .bots = bots, .players = players}, 1};
}

void lab_tick(Lab *lab) {
    for (uint64_t update = 1; update <= UPDATES_PER_TICK; update++) {
        uint64_t updates = lab->ticks * UPDATES_PER_TICK + update;
        int64_t elapsed_us = (int64_t)updates * US_PER_S / TICK_HZ / UPDATES_PER_TICK;
        lab->now = (Now){START_US + elapsed_us,
                         START_UNIX_MS + lab->calendar_shift_ms + elapsed_us / US_PER_MS};
        if (lab->before_update) {
            lab->before_update(lab->context);
        }
        for (int i = 0; i < lab->client_count; i++) {
            if (lab->clients[i].link) {
                link_update(lab->clients[i].link, lab->now.us);
            }
        }
    }
    lab->ticks++;
    server_tick(lab->server, lab->now);
}

void lab_run(Lab *lab, double seconds) {
    for (int tick = 0; tick < seconds * TICK_HZ; tick++) {
        lab_tick(lab);
    }
}

const LinkStatus *lab_status(const LabClient *client) {
    return link_status(client->link);
}

int lab_seat(const LabClient *client) {
    SeatMask own = lab_status(client)->room.own;
    return own ? __builtin_ctz(own) : -1;
}

bool lab_saved(const LabClient *client) {
    int seat = lab_seat(client);
    return seat >= 0 && receipt_is_saved(&lab_status(client)->receipts[seat]);
}

const Game *lab_game(const Lab *lab) {
    return server_room_count(lab->server) > 0 ? server_room(lab->server, 0).game : NULL;
}

uint32_t lab_game_tick(const Lab *lab) {
    const Game *game = lab_game(lab);
    return game ? game->sim.tick : 0;
}

PlayerInfo lab_player(const Lab *lab, const LabClient *client) {
    for (int i = 0; i < server_player_count(lab->server); i++) {
        PlayerInfo player = server_player(lab->server, i);
        if (key_equal(&player.key, &client->def.identity.key)) {
            return player;
        }
    }
    test_fail("the server does not know %s", client->def.hello.name);
}

Replay lab_replay(const Lab *lab, int index) {
    Replay replay;
    Error error;
    assert_true(index < lab->replay_count);
    assert_that(replay_parse(buffer_bytes(&lab->replays[index]), &replay, &error) &&
                    replay_verify(&replay, &error),
                "%s", error.text);
    return replay;
}
