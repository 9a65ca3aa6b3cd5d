#include "server/process/queries.h"

#include <sodium.h>

/* A challenge is good in its own period and the next. */
#define CHALLENGE_PERIOD_US ((int64_t)30 * US_PER_S)

enum { KEY_DIGITS_SHOWN = 16, NUMBER_SIZE = 24 };
_Static_assert(QUERY_SECRET_BYTES == crypto_shorthash_KEYBYTES, "the secret keys a SipHash");

void queries_init(Queries *queries, Entropy entropy) {
    *queries = (Queries){0};
    entropy.fill(entropy.context, queries->secret, sizeof queries->secret);
}

void queries_free(Queries *queries) {
    for (int i = 0; i < COUNT_OF(queries->replies); i++) {
        buffer_free(&queries->replies[i]);
    }
}

void queries_begin_tick(Queries *queries, int64_t now_us) {
    queries->now_us = now_us;
    queries->replies_left = QUERY_REPLIES_PER_TICK_MAX;
}

static uint32_t challenge_for(const Queries *queries, uint32_t host, int periods_ago) {
    const int64_t subject[] = {host, queries->now_us / CHALLENGE_PERIOD_US - periods_ago};
    uint8_t hash[crypto_shorthash_BYTES];
    uint32_t challenge = 0;
    crypto_shorthash(hash, (const uint8_t *)subject, sizeof subject, queries->secret);
    memcpy(&challenge, hash, sizeof challenge);
    /* Askers take 0 and A2S_NO_CHALLENGE to mean none, so it is odd and positive. */
    return (challenge | 1U) & INT32_MAX;
}

void queries_answer(void *context, Address from, Bytes datagram, Buffer *reply) {
    Queries *queries = context;
    A2sRequest request;
    if (!a2s_read_request(datagram, &request) || queries->replies[request.query].size == 0) {
        return;
    }
    uint32_t challenge = challenge_for(queries, from.host, 0);
    if (request.challenge != challenge &&
        request.challenge != challenge_for(queries, from.host, 1)) {
        a2s_write_challenge(reply, challenge);
    } else if (queries->replies_left > 0) {
        queries->replies_left--;
        queries->answered++;
        buffer_assign(reply, buffer_bytes(&queries->replies[request.query]));
    }
}

/* A browser has one column for a map, so it gets that of the fullest room. */
static RoomPlan featured_plan(const Census *census) {
    RoomPlan plan = census->fullest;
    if (census->rooms == 0) {
        text_copy(plan.mode, sizeof plan.mode, mode_at(0)->name);
        text_copy(plan.course, sizeof plan.course, mode_at(0)->default_course);
    }
    return plan;
}

static void write_info(Buffer *out, const Vitals *vitals, const RoomPlan *plan) {
    A2sInfo info = {
        .folder = A2S_FOLDER,
        .title = "Slipwake",
        .players = vitals->census.players,
        .players_max = vitals->policy.max_clients,
        .password = vitals->policy.password[0] != '\0',
        .version = SLIPWAKE_VERSION,
        .port = vitals->ports.game,
    };
    /* Browsers take `bots` to be among `players`, and ours use no client's place: see the rules. */
    text_copy(info.name, sizeof info.name, vitals->policy.name);
    text_copy(info.map, sizeof info.map, plan->course);
    text_format(info.keywords, sizeof info.keywords, "protocol:%d,key:%.*s", PROTOCOL_VERSION,
                KEY_DIGITS_SHOWN, key_text(&vitals->key).text);
    a2s_write_info(out, &info);
}

static void write_players(Buffer *out, const Server *server, int count) {
    a2s_begin_players(out);
    bool fits = true;
    for (int i = 0; i < count && fits; i++) {
        PlayerInfo player = server_player(server, i);
        fits = a2s_add_player(out, player.name, player.score, player.connected_s);
    }
}

static void add_number_rule(Buffer *out, const char *name, int value) {
    char text[NUMBER_SIZE];
    text_format(text, sizeof text, "%d", value);
    a2s_add_rule(out, name, text);
}

static void write_rules(Buffer *out, const Vitals *vitals, const RoomPlan *plan) {
    Buffer modes = {0};
    for (int i = 0; i < mode_count(); i++) {
        buffer_printf(&modes, "%s%s", i ? "," : "", mode_at(i)->name);
    }
    a2s_begin_rules(out);
    a2s_add_rule(out, "mode", plan->mode);
    a2s_add_rule(out, "modes", buffer_text(&modes));
    a2s_add_rule(out, "state", vitals->draining ? "draining" : "running");
    a2s_add_rule(out, "key", key_text(&vitals->key).text);
    add_number_rule(out, "players", vitals->census.players);
    add_number_rule(out, "max_clients", vitals->policy.max_clients);
    add_number_rule(out, "rooms", vitals->census.rooms);
    add_number_rule(out, "max_rooms", vitals->policy.max_rooms);
    add_number_rule(out, "bots", vitals->census.bots);
    add_number_rule(out, "tick_hz", TICK_HZ);
    buffer_free(&modes);
}

void queries_refresh(Queries *queries, const Server *server, const Vitals *vitals, A2sShows shows) {
    for (int i = 0; i < COUNT_OF(queries->replies); i++) {
        buffer_truncate(&queries->replies[i], 0);
    }
    if (shows != A2S_SHOWS_NOTHING) {
        RoomPlan plan = featured_plan(&vitals->census);
        write_info(&queries->replies[A2S_INFO], vitals, &plan);
        write_players(&queries->replies[A2S_PLAYERS], server,
                      shows == A2S_SHOWS_ALL ? server_player_count(server) : 0);
        write_rules(&queries->replies[A2S_RULES], vitals, &plan);
    }
}
