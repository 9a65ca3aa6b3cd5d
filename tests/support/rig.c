#include "tests/support/rig.h"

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

static void add_news(Rig *rig, ScoreNews news) {
    assert_true(rig->news_count < RIG_NEWS_MAX);
    rig->news[rig->news_count++] = news;
}

static void record(void *context, uint64_t ticket, Buffer file) {
    Rig *rig = context;
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(&file), &replay, &error), "%s", error.text);
    assert_true(rig->replay_count < RIG_GAMES_MAX);
    rig->replays[rig->replay_count++] = file;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (!key_equal(&replay.roster.seats[seat].key, &(PublicKey){0})) {
            bool finished = replay.results.seats[seat].finished;
            Receipt receipt = {.seat = seat, .state = finished ? RECEIPT_SAVED : RECEIPT_UNRANKED};
            add_news(rig, (ScoreNews){SCORE_RECEIPT, ticket, receipt});
        }
    }
}

/* Whatever is asked for, the answer is the last replay. */
static void fetch(void *context, uint64_t ticket, const PublicKey *asker, const char *path) {
    (void)asker;
    (void)path;
    Rig *rig = context;
    ScoreNews news = {SCORE_ANSWER, ticket, .status = STATUS_OK};
    if (rig->replay_count > 0) {
        buffer_assign(&news.answer, buffer_bytes(&rig->replays[rig->replay_count - 1]));
    }
    add_news(rig, news);
}

static bool next_news(void *context, ScoreNews *news) {
    Rig *rig = context;
    if (rig->news_count == 0) {
        return false;
    }
    *news = rig->news[--rig->news_count];
    return true;
}

static bool is_banned(void *context, const PublicKey *key, uint32_t host, char why[NOTICE_SIZE]) {
    (void)host;
    text_copy(why, NOTICE_SIZE, "you are banned");
    return key_equal(key, &((Rig *)context)->banned);
}

static Library *open_library(const Rig *rig) {
    Error error;
    Library *library = library_open(rig->content.text, &error);
    assert_that(library, "%s", error.text);
    return library;
}

Rig *rig_create(uint64_t seed) {
    entropy_system();
    Rig *rig = NEW(Rig);
    Entropy entropy = {fill_seeded, &rig->random};
    rig->random = random_seeded(seed, 1);
    rig->content = test_folder();
    rig->policy = policy_defaults();
    rig->network = network_create(seed, PEERS);
    rig->identity = identity_generate(entropy);
    rig->now = (Now){START_US, START_UNIX_MS};
    circuit_write_small(&rig->content, "small");
    ServerDef def = {.policy = &rig->policy,
                     .transport = network_server(rig->network),
                     .library = open_library(rig),
                     .jobs = JOBS_INLINE,
                     .identity = rig->identity,
                     .entropy = entropy,
                     .scorekeeper = {rig, record, fetch, next_news},
                     .is_banned = is_banned,
                     .ban_context = rig};
    rig->server = server_create(&def);
    library_release(def.library);
    rig_tick(rig);
    return rig;
}

void rig_destroy(Rig *rig) {
    for (int i = 0; i < rig->client_count; i++) {
        rig_kill(&rig->clients[i]);
        rig->clients[i].def.transport->destroy(rig->clients[i].def.transport);
    }
    server_destroy(rig->server);
    network_destroy(rig->network);
    for (int i = 0; i < rig->replay_count; i++) {
        buffer_free(&rig->replays[i]);
    }
    free(rig);
}

void rig_reload(Rig *rig) {
    Library *library = open_library(rig);
    server_use_library(rig->server, library);
    library_release(library);
}

RigClient *rig_client(Rig *rig, const char *name, Weather weather) {
    assert_true(rig->client_count < RIG_CLIENTS_MAX);
    uint32_t host = FIRST_HOST + (uint32_t)rig->client_count;
    RigClient *client = &rig->clients[rig->client_count++];
    Entropy entropy = {fill_seeded, &rig->random};
    client->def = (LinkDef){.transport = network_client(rig->network, host, weather),
                            .server = {LOOPBACK_HOST, DEFAULT_GAME_PORT},
                            .identity = identity_generate(entropy),
                            .entropy = entropy,
                            .hello.autopilot = true,
                            .jobs = JOBS_INLINE};
    text_copy(client->def.hello.name, NAME_SIZE, name);
    return client;
}

void rig_connect(RigClient *client) {
    rig_kill(client);
    client->link = link_create(&client->def);
}

void rig_enter(RigClient *client, Join join) {
    rig_connect(client);
    link_join(client->link, &join);
    link_set_ready(client->link, true);
}

RigClient *rig_join(Rig *rig, const char *name, Weather weather, Join join) {
    RigClient *client = rig_client(rig, name, weather);
    rig_enter(client, join);
    return client;
}

void rig_kill(RigClient *client) {
    if (client->link) {
        network_sever(client->def.transport);
        link_destroy(client->link);
        client->link = NULL;
    }
}

Join rig_race(int players, int bots) {
    return (Join){"test", {"hover", "small", .laps = 1, .bots = bots, .players = players}, 1};
}

void rig_tick(Rig *rig) {
    for (uint64_t update = 1; update <= UPDATES_PER_TICK; update++) {
        uint64_t updates = rig->ticks * UPDATES_PER_TICK + update;
        int64_t elapsed_us = (int64_t)updates * US_PER_S / TICK_HZ / UPDATES_PER_TICK;
        rig->now = (Now){START_US + elapsed_us, START_UNIX_MS + elapsed_us / US_PER_MS};
        for (int i = 0; i < rig->client_count; i++) {
            if (rig->clients[i].link) {
                link_update(rig->clients[i].link, rig->now.us);
            }
        }
    }
    rig->ticks++;
    server_tick(rig->server, rig->now);
}

void rig_run(Rig *rig, double seconds) {
    for (int tick = 0; tick < seconds * TICK_HZ; tick++) {
        rig_tick(rig);
    }
}

const LinkStatus *rig_status(const RigClient *client) {
    return link_status(client->link);
}

int rig_seat(const RigClient *client) {
    SeatMask own = rig_status(client)->room.own;
    return own ? __builtin_ctz(own) : -1;
}

bool rig_saved(const RigClient *client) {
    int seat = rig_seat(client);
    return seat >= 0 && receipt_is_saved(&rig_status(client)->receipts[seat]);
}

const Game *rig_game(const Rig *rig) {
    return server_room_count(rig->server) > 0 ? server_room(rig->server, 0).game : NULL;
}

uint32_t rig_game_tick(const Rig *rig) {
    const Game *game = rig_game(rig);
    return game ? game->sim.tick : 0;
}

PlayerInfo rig_player(const Rig *rig, const RigClient *client) {
    for (int i = 0; i < server_player_count(rig->server); i++) {
        PlayerInfo player = server_player(rig->server, i);
        if (key_equal(&player.key, &client->def.identity.key)) {
            return player;
        }
    }
    test_fail("the server does not know %s", client->def.hello.name);
}

Replay rig_replay(const Rig *rig, int index) {
    Replay replay;
    Error error;
    assert_true(index < rig->replay_count);
    assert_that(replay_parse(buffer_bytes(&rig->replays[index]), &replay, &error) &&
                    replay_verify(&replay, &error),
                "%s", error.text);
    return replay;
}
