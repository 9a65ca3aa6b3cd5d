/* Who gets in, and what the others are told. */
#include "proto/net/line.h"
#include "tests/support/lab.h"

static void expect_refusal(Lab *lab, LabClient *client, RefusalReason reason, const char *words) {
    lab_connect(client);
    LAB_UNTIL(lab, 5, lab_status(client)->state == LINK_FAILED);
    assert_int_equal(lab_status(client)->refusal.reason, reason);
    assert_contains(lab_status(client)->failure.text, words);
}

static void expect_welcome(Lab *lab, LabClient *client) {
    lab_connect(client);
    LAB_UNTIL(lab, 5, lab_status(client)->state == LINK_ONLINE);
}

TEST(a_password_is_needed_and_guesses_are_limited) {
    Lab *lab = lab_create(1);
    text_copy(lab->policy.password, PASSWORD_SIZE, "sésame");
    LabClient *client = lab_client(lab, "Ada", CLEAN_LAN);
    expect_refusal(lab, client, REFUSED_PASSWORD, "needs a password");
    text_copy(client->def.hello.password, PASSWORD_SIZE, "sesame");
    for (int i = 0; i < lab->policy.password_attempts; i++) {
        expect_refusal(lab, client, REFUSED_PASSWORD, "is wrong");
    }
    text_copy(client->def.hello.password, PASSWORD_SIZE, "sésame");
    expect_refusal(lab, client, REFUSED_PASSWORD, "wait a minute");
    lab_run(lab, 60);
    expect_welcome(lab, client);
    lab_destroy(lab);
}

TEST(full_banned_and_closing_each_have_their_reason) {
    Lab *lab = lab_create(2);
    lab->policy.max_clients = 1;
    LabClient *ada = lab_client(lab, "Ada", CLEAN_LAN);
    LabClient *bob = lab_client(lab, "Bob", CLEAN_LAN);
    expect_welcome(lab, ada);
    expect_refusal(lab, bob, REFUSED_FULL, "full");
    expect_welcome(lab, ada);
    lab->policy.max_clients = 2;
    lab->banned = bob->def.identity.key;
    expect_refusal(lab, bob, REFUSED_BANNED, "banned");
    lab->banned = (PublicKey){0};
    server_drain(lab->server);
    expect_refusal(lab, bob, REFUSED_CLOSING, "closing");
    assert_int_equal(server_counters(lab->server).refusals[REFUSED_FULL], 1);
    lab_destroy(lab);
}

TEST(one_address_has_a_limit_of_clients) {
    Lab *lab = lab_create(3);
    lab->policy.max_clients_per_address = 1;
    LabClient *client = lab_client(lab, "Ada", CLEAN_LAN);
    expect_welcome(lab, client);
    client->def.identity = identity_generate(client->def.entropy);
    expect_refusal(lab, client, REFUSED_LIMIT, "from this address");
    lab_destroy(lab);
}

TEST(a_name_may_be_in_any_script_but_must_be_text) {
    Lab *lab = lab_create(4);
    const char *bad[] = {"", "two\nlines", "\x1b[2J", "\xFF\xFE", "1234567890123456789012345"};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        expect_refusal(lab, lab_client(lab, bad[i], CLEAN_LAN), REFUSED_NAME, "1 to 24 characters");
    }
    LabClient *client = lab_client(lab, "ليلى 🚀 日本", CLEAN_LAN);
    expect_welcome(lab, client);
    assert_string_equal(lab_player(lab, client).name, "ليلى 🚀 日本");
    lab_destroy(lab);
}

TEST(a_server_with_another_key_is_refused_before_it_learns_who_called) {
    Lab *lab = lab_create(5);
    LabClient *client = lab_client(lab, "Ada", CLEAN_LAN);
    client->def.pinned_key = &client->def.identity.key;
    lab_connect(client);
    LAB_UNTIL(lab, 5, lab_status(client)->state == LINK_FAILED);
    assert_true(lab_status(client)->key_changed);
    assert_contains(lab_status(client)->failure.text, "has changed");
    lab_run(lab, 1);
    assert_int_equal(server_player_count(lab->server), 0);
    client->def.pinned_key = &lab->identity.key;
    expect_welcome(lab, client);
    lab_destroy(lab);
}

/* Runs the lab until a bare transport has this news. */
static TransportEvent await(Lab *lab, Transport *transport, TransportNews news) {
    TransportEvent event;
    LAB_UNTIL(lab, 15, transport->receive(transport, lab->now.us, &event) && event.news == news);
    return event;
}

TEST(a_client_of_another_version_is_told_the_servers) {
    Lab *lab = lab_create(6);
    Transport *transport = lab_client(lab, "Future", CLEAN_LAN)->def.transport;
    transport->connect(transport, (Address){0});
    await(lab, transport, TRANSPORT_CONNECTED);
    transport->send(transport, 0, CHANNEL_CONTROL,
                    (Bytes){(const uint8_t *)"\x09\x00 and more", 11});
    TransportEvent answer = await(lab, transport, TRANSPORT_RECEIVED);
    assert_true(bytes_equal(answer.packet, (Bytes){(const uint8_t *)"\x01\x00", 2}));
    assert_int_equal(server_counters(lab->server).refusals[REFUSED_VERSION], 1);
    lab_destroy(lab);
}

TEST(a_client_says_which_end_is_out_of_date) {
    Lab *lab = lab_create(7);
    Network *network = network_create(1, 1);
    Transport *server = network_server(network);
    LinkDef def = lab_client(lab, "Ada", CLEAN_LAN)->def;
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
    assert_string_equal(link_status(link)->refusal.text, link_status(link)->failure.text);
    link_destroy(link);
    def.transport->destroy(def.transport);
    network_destroy(network);
    lab_destroy(lab);
}

TEST(unfinished_handshakes_neither_disturb_a_race_nor_keep_anyone_out) {
    Lab *lab = lab_create(8);
    LabClient *racer = lab_join(lab, "Ada", CLEAN_LAN, lab_race(1, 0));
    Transport *idler = lab_client(lab, "Idler", CLEAN_LAN)->def.transport;
    LAB_UNTIL(lab, 10, lab_game_tick(lab) > GO_TICK);
    for (int i = 0; i < 300; i++) {
        idler->connect(idler, (Address){0});
        lab_tick(lab);
    }
    expect_welcome(lab, lab_client(lab, "Bob", CLEAN_LAN));
    LAB_UNTIL(lab, 30, lab_saved(racer));
    assert_between(link_stats(racer->link).correction_max_m, 0, 0);
    LAB_UNTIL(lab, 11, server_counters(lab->server).abandoned_handshakes == 300);
    lab_destroy(lab);
}

TEST(a_flood_of_requests_ends_the_link_with_the_limit_named) {
    Lab *lab = lab_create(9);
    LabClient *client = lab_join(lab, "Ada", CLEAN_LAN, lab_race(2, 0));
    LAB_UNTIL(lab, 5, lab_status(client)->in_room);
    for (int i = 0; i < 1000; i++) {
        link_set_ready(client->link, i % 2);
    }
    LAB_UNTIL(lab, 5, lab_status(client)->state == LINK_FAILED);
    assert_int_equal(lab_status(client)->refusal.reason, REFUSED_LIMIT);
    lab_destroy(lab);
}

TEST(using_two_devices_at_once_is_no_flood) {
    Lab *lab = lab_create(10);
    LabClient *client = lab_join(lab, "Ada", CLEAN_LAN, lab_race(2, 0));
    for (int frame = 0; frame < 10 * TICK_HZ; frame++) {
        link_set_device(client->link, frame % 2 ? "gamepad" : "keyboard");
        link_follow(client->link, frame % 2);
        lab_tick(lab);
    }
    lab_run(lab, 1);
    assert_int_equal(lab_status(client)->state, LINK_ONLINE);
    assert_string_equal(lab_player(lab, client).device, "gamepad");
    lab_destroy(lab);
}

TEST(holding_the_key_that_changes_rooms_is_no_flood) {
    Lab *lab = lab_create(11);
    Join join = lab_race(2, 0);
    LabClient *client = lab_join(lab, "Ada", CLEAN_LAN, join);
    for (int repeat = 0; repeat < 100; repeat++) {
        text_format(join.room, sizeof join.room, "room %d", repeat);
        link_join(client->link, &join);
        lab_run(lab, 0.09);
    }
    LAB_UNTIL(lab, 2, lab_status(client)->world);
    assert_int_equal(lab_status(client)->state, LINK_ONLINE);
    assert_string_equal(lab_status(client)->room.name, join.room);
    lab_destroy(lab);
}
