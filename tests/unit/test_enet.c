/* The real transport on loopback, against ENet's traps. Time here is what the test says it is,
 * but for the relay's delay. */
#include "proto/host/clock.h"
#include "proto/net/transport.h"
#include "tests/support/relay.h"
#include "tests/support/test.h"

#include <enet/enet.h>

typedef struct {
    Transport *transport;
    int connected;
    int disconnected;
    int received[CHANNEL_COUNT];
    int peer;
    int64_t now_us;
} End;

static void service(End *end) {
    TransportEvent event;
    while (end->transport && end->transport->receive(end->transport, end->now_us + 1, &event)) {
        end->peer = event.peer;
        end->connected += event.news == TRANSPORT_CONNECTED;
        end->disconnected += event.news == TRANSPORT_DISCONNECTED;
        end->received[event.channel] += event.news == TRANSPORT_RECEIVED;
    }
}

#define UNTIL(a, b, condition)                                                                     \
    for (int64_t limit_us = clock_now().us + 60LL * US_PER_S; !(condition);) {                     \
        assert_that(clock_now().us < limit_us, "never: %s", #condition);                           \
        clock_sleep_until(clock_now().us + US_PER_MS);                                             \
        service(a);                                                                                \
        service(b);                                                                                \
    }

static End listen_on_loopback(void) {
    Error warning;
    Error error;
    Transport *transport = transport_listen(&(ListenDef){{LOOPBACK_HOST, 0}, 4}, &warning, &error);
    assert_that(transport, "%s", error.text);
    return (End){transport};
}

static End connect_through(End *server, int port) {
    End client = {transport_for_client()};
    int before = server->connected;
    client.transport->connect(client.transport, (Address){LOOPBACK_HOST, (uint16_t)port});
    UNTIL(server, &client, client.connected && server->connected > before);
    return client;
}

static TransportCounters counters_of(End *end) {
    return end->transport->counters(end->transport);
}

static void destroy(End *server, End *client) {
    server->transport->destroy(server->transport);
    client->transport->destroy(client->transport);
}

TEST(a_busy_port_is_named) {
    End server = listen_on_loopback();
    Error error;
    ListenDef same = {{LOOPBACK_HOST, server.transport->port}, 4};
    assert_null(transport_listen(&same, &(Error){0}, &error));
    assert_contains(error.text, "cannot listen on UDP 127.0.0.1:");
    assert_contains(error.text, "Address already in use");
    server.transport->destroy(server.transport);
}

TEST(a_step_in_round_trip_throttles_nothing_and_no_datagram_is_over_1200_bytes) {
    enum { PACKETS = 240 };
    static const uint8_t full[PACKET_BYTES_MAX];
    End server = listen_on_loopback();
    Relay *relay = relay_start(server.transport->port, CLEAN_LAN);
    End client = connect_through(&server, relay_port(relay));
    for (int i = 1; i <= PACKETS; i++) {
        relay_set_weather(relay, (Weather){.round_trip_ms = i < PACKETS / 2 ? 2 : 100});
        /* Reliable packets are what ENet measures the round trip by. */
        server.transport->send(server.transport, server.peer, CHANNEL_CONTROL, (Bytes){full, i});
        server.transport->send(server.transport, server.peer, CHANNEL_STATE,
                               (Bytes){full, i % 2 ? sizeof full : sizeof full - i});
        server.transport->flush(server.transport);
        int64_t next_us = clock_now().us + 5 * US_PER_MS;
        UNTIL(&server, &client,
              clock_now().us > next_us && client.received[CHANNEL_STATE] > i - 20);
    }
    UNTIL(&server, &client, client.received[CHANNEL_STATE] == PACKETS);
    assert_between(relay_counters(relay).largest, PACKET_BYTES_MAX, DATAGRAM_BYTES_MAX);
    relay_stop(relay);
    destroy(&server, &client);
}

TEST(damaged_datagrams_are_counted_and_never_take_a_reliable_packets_place) {
    enum { PACKETS = 40 };
    End server = listen_on_loopback();
    Relay *relay = relay_start(server.transport->port,
                               (Weather){.altered = 1, .truncated = 0.5f, .oversized = 0.5f});
    End client = connect_through(&server, relay_port(relay));
    for (int i = 0; i < PACKETS; i++) {
        TransportEvent event;
        client.transport->send(client.transport, 0, CHANNEL_CONTROL, bytes_of_text("unharmed"));
        UNTIL(&client, &(End){0}, server.transport->receive(server.transport, 1, &event));
        assert_true(event.news == TRANSPORT_RECEIVED &&
                    bytes_equal(event.packet, bytes_of_text("unharmed")));
    }
    assert_true(counters_of(&server).errors >= PACKETS);
    relay_stop(relay);
    destroy(&server, &client);
}

static void half_open(End *server) {
    End caller = {transport_for_client()};
    uint64_t before = counters_of(server).bytes_in;
    caller.transport->connect(caller.transport, (Address){LOOPBACK_HOST, server->transport->port});
    caller.transport->flush(caller.transport);
    UNTIL(server, &(End){0}, counters_of(server).bytes_in > before);
    server->now_us += US_PER_MS;
    caller.transport->destroy(caller.transport);
}

TEST(half_open_connects_are_reset_and_keep_nobody_out) {
    enum { CONNECTS = 300 };
    End server = listen_on_loopback();
    for (int i = 0; i < CONNECTS; i++) {
        half_open(&server);
    }
    End client = connect_through(&server, server.transport->port);
    server.now_us += 4 * US_PER_S;
    service(&server);
    assert_int_equal(counters_of(&server).half_open_resets, CONNECTS);
    assert_int_equal(server.connected, 1);
    destroy(&server, &client);
}

TEST(a_goodbye_delivers_what_was_queued) {
    End server = listen_on_loopback();
    End client = connect_through(&server, server.transport->port);
    server.transport->send(server.transport, server.peer, CHANNEL_CONTROL, bytes_of_text("why"));
    server.transport->disconnect(server.transport, server.peer);
    UNTIL(&server, &client, client.disconnected);
    assert_int_equal(client.received[CHANNEL_CONTROL], 1);
    assert_int_equal(server.disconnected, 0);
    destroy(&server, &client);
}

TEST(a_client_with_a_tiny_mtu_is_turned_away) {
    End server = listen_on_loopback();
    ENetHost *host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    ENetAddress address = {ENET_HOST_TO_NET_32(LOOPBACK_HOST), server.transport->port};
    ENetEvent event = {0};
    host->checksum = enet_crc32;
    host->mtu = ENET_PROTOCOL_MINIMUM_MTU;
    enet_peer_reset(&host->peers[0]);
    enet_host_connect(host, &address, CHANNEL_COUNT, 0);
    UNTIL(&server, &(End){0},
          enet_host_service(host, &event, 0) > 0 && event.type == ENET_EVENT_TYPE_DISCONNECT);
    assert_int_equal(server.connected, 0);
    enet_host_destroy(host);
    server.transport->destroy(server.transport);
}
