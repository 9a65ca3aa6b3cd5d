/* Who gets in, and what the others are told. */
#include "proto/net/line.h"
#include "tests/support/rig.h"

static void expect_refusal(Rig *rig, RigClient *client, RefusalReason reason, const char *words) {
    rig_connect(client);
    RIG_UNTIL(rig, 5, rig_status(client)->state == LINK_FAILED);
    assert_int_equal(rig_status(client)->refusal.reason, reason);
    assert_contains(rig_status(client)->failure.text, words);
}

static void expect_welcome(Rig *rig, RigClient *client) {
    rig_connect(client);
    RIG_UNTIL(rig, 5, rig_status(client)->state == LINK_ONLINE);
}

TEST(a_password_is_needed_and_guesses_are_limited) {
    Rig *rig = rig_create(1);
    text_copy(rig->policy.password, PASSWORD_SIZE, "sésame");
    RigClient *client = rig_client(rig, "Ada", CLEAN_LAN);
    expect_refusal(rig, client, REFUSED_PASSWORD, "needs a password");
    text_copy(client->def.hello.password, PASSWORD_SIZE, "sesame");
    for (int i = 0; i < rig->policy.password_attempts; i++) {
        expect_refusal(rig, client, REFUSED_PASSWORD, "is wrong");
    }
    text_copy(client->def.hello.password, PASSWORD_SIZE, "sésame");
    expect_refusal(rig, client, REFUSED_PASSWORD, "wait a minute");
    rig_run(rig, 60);
    expect_welcome(rig, client);
    rig_destroy(rig);
}

TEST(full_banned_and_closing_each_have_their_reason) {
    Rig *rig = rig_create(2);
    rig->policy.max_clients = 1;
    RigClient *ada = rig_client(rig, "Ada", CLEAN_LAN);
    RigClient *bob = rig_client(rig, "Bob", CLEAN_LAN);
    expect_welcome(rig, ada);
    expect_refusal(rig, bob, REFUSED_FULL, "full");
    expect_welcome(rig, ada);
    rig->policy.max_clients = 2;
    rig->banned = bob->def.identity.key;
    expect_refusal(rig, bob, REFUSED_BANNED, "banned");
    rig->banned = (PublicKey){0};
    server_drain(rig->server);
    expect_refusal(rig, bob, REFUSED_CLOSING, "closing");
    assert_int_equal(server_counters(rig->server).refusals[REFUSED_FULL], 1);
    rig_destroy(rig);
}

TEST(one_address_has_a_limit_of_clients) {
    Rig *rig = rig_create(3);
    rig->policy.max_clients_per_address = 1;
    RigClient *client = rig_client(rig, "Ada", CLEAN_LAN);
    expect_welcome(rig, client);
    client->def.identity = identity_generate(client->def.entropy);
    expect_refusal(rig, client, REFUSED_LIMIT, "from this address");
    rig_destroy(rig);
}

TEST(a_name_may_be_in_any_script_but_must_be_text) {
    Rig *rig = rig_create(4);
    const char *bad[] = {"", "two\nlines", "\x1b[2J", "\xFF\xFE", "1234567890123456789012345"};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        expect_refusal(rig, rig_client(rig, bad[i], CLEAN_LAN), REFUSED_NAME, "1 to 24 characters");
    }
    RigClient *client = rig_client(rig, "ليلى 🚀 日本", CLEAN_LAN);
    expect_welcome(rig, client);
    assert_string_equal(rig_player(rig, client).name, "ليلى 🚀 日本");
    rig_destroy(rig);
}

TEST(a_server_with_another_key_is_refused_before_it_learns_who_called) {
    Rig *rig = rig_create(5);
    RigClient *client = rig_client(rig, "Ada", CLEAN_LAN);
    client->def.pinned_key = &client->def.identity.key;
    rig_connect(client);
    RIG_UNTIL(rig, 5, rig_status(client)->state == LINK_FAILED);
    assert_true(rig_status(client)->key_changed);
    assert_contains(rig_status(client)->failure.text, "has changed");
    rig_run(rig, 1);
    assert_int_equal(server_player_count(rig->server), 0);
    client->def.pinned_key = &rig->identity.key;
    expect_welcome(rig, client);
    rig_destroy(rig);
}

/* Runs the rig until a bare transport has this news. */
static TransportEvent await(Rig *rig, Transport *transport, TransportNews news) {
    TransportEvent event;
    RIG_UNTIL(rig, 15, transport->receive(transport, rig->now.us, &event) && event.news == news);
    return event;
}

TEST(a_client_of_another_version_is_told_the_servers) {
    Rig *rig = rig_create(6);
    Transport *transport = rig_client(rig, "Future", CLEAN_LAN)->def.transport;
    transport->connect(transport, (Address){0});
    await(rig, transport, TRANSPORT_CONNECTED);
    transport->send(transport, 0, CHANNEL_CONTROL, (Bytes){(const uint8_t *)"\x09\x00 and more", 11});
    TransportEvent answer = await(rig, transport, TRANSPORT_RECEIVED);
    assert_true(bytes_equal(answer.packet, (Bytes){(const uint8_t *)"\x01\x00", 2}));
    assert_int_equal(server_counters(rig->server).refusals[REFUSED_VERSION], 1);
    rig_destroy(rig);
}

TEST(a_client_says_which_end_is_out_of_date) {
    Rig *rig = rig_create(7);
    Network *network = network_create(1, 1);
    Transport *server = network_server(network);
    LinkDef def = rig_client(rig, "Ada", CLEAN_LAN)->def;
    def.transport = network_client(network, 1, CLEAN_LAN);
    Link *link = link_create(&def);
    for (int64_t now_us = 1; now_us < US_PER_S; now_us += US_PER_MS) {
        TransportEvent event;
        link_update(link, now_us);
        if (server->receive(server, now_us, &event) && event.news == TRANSPORT_RECEIVED) {
            server->send(server, 0, CHANNEL_CONTROL, (Bytes){(const uint8_t *)"\x02\x00", 2});
        }
    }
    assert_contains(link_status(link)->failure.text, "version 2 and this client version 1; update "
                                                     "the client");
    link_destroy(link);
    def.transport->destroy(def.transport);
    network_destroy(network);
    rig_destroy(rig);
}

TEST(unfinished_handshakes_neither_disturb_a_race_nor_keep_anyone_out) {
    Rig *rig = rig_create(8);
    RigClient *racer = rig_join(rig, "Ada", CLEAN_LAN, rig_race(1, 0));
    Transport *idler = rig_client(rig, "Idler", CLEAN_LAN)->def.transport;
    RIG_UNTIL(rig, 10, rig_game_tick(rig) > GO_TICK);
    for (int i = 0; i < 300; i++) {
        idler->connect(idler, (Address){0});
        rig_tick(rig);
    }
    expect_welcome(rig, rig_client(rig, "Bob", CLEAN_LAN));
    RIG_UNTIL(rig, 30, rig_saved(racer));
    assert_between(link_stats(racer->link).correction_max_m, 0, 0);
    RIG_UNTIL(rig, 11, server_counters(rig->server).abandoned_handshakes == 300);
    rig_destroy(rig);
}

TEST(a_flood_of_requests_ends_the_link_with_the_limit_named) {
    Rig *rig = rig_create(9);
    RigClient *client = rig_join(rig, "Ada", CLEAN_LAN, rig_race(2, 0));
    RIG_UNTIL(rig, 5, rig_status(client)->in_room);
    for (int i = 0; i < 1000; i++) {
        link_set_ready(client->link, i % 2);
    }
    RIG_UNTIL(rig, 5, rig_status(client)->state == LINK_FAILED);
    assert_int_equal(rig_status(client)->refusal.reason, REFUSED_LIMIT);
    rig_destroy(rig);
}
