/* Real ENet on loopback, where its clock and its sequence numbers wrap and the wall clock steps.
 * Both clocks are this program's own, and a go-between loses datagrams so that ENet must resend. */
#include "proto/host/clock.h"
#include "proto/net/transport.h"
#include "tests/support/test.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    STEP_US = 5 * US_PER_MS,
    LOSE_EVERY = 7,
    PATIENCE_S = 100,
    HOUR_S = 60 * 60,
    DAY_S = 24 * HOUR_S,
};
static const int64_t ENET_WRAP_US = (INT64_C(1) << 32) * US_PER_MS;

/* A clock is asked with no context. */
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static Now now;

Now fake_clock_now(void) __asm__("__wrap_clock_now");
int fake_gettimeofday(struct timeval *time, void *zone) __asm__("gettimeofday");

Now fake_clock_now(void) {
    return now;
}

int fake_gettimeofday(struct timeval *time, void *zone) {
    (void)zone;
    *time = (struct timeval){now.unix_ms / MS_PER_S, now.unix_ms % MS_PER_S * US_PER_MS};
    return 0;
}

typedef struct {
    Transport *transport;
    int peer; /* -1 until it is connected */
    uint32_t sent;
    uint32_t heard; /* reliably, and so in order */
    uint32_t newest_state;
} End;

typedef struct {
    End server;
    End client;
    int go_between;
    struct sockaddr_in client_address;
    int datagrams;
} Pair;

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

/* It waits a moment for the first, so that this clock cannot run away from a busy kernel. */
static void carry(Pair *pair) {
    struct sockaddr_in server = loopback(pair->server.transport->port);
    poll(&(struct pollfd){pair->go_between, POLLIN}, 1, 1);
    for (;;) {
        uint8_t data[DATAGRAM_BYTES_MAX];
        struct sockaddr_in from = {0};
        ssize_t size = recvfrom(pair->go_between, data, sizeof data, MSG_DONTWAIT,
                                (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (size < 0) {
            return;
        }
        bool downward = from.sin_port == server.sin_port;
        pair->client_address = downward ? pair->client_address : from;
        if (++pair->datagrams % LOSE_EVERY != 0) {
            sendto(pair->go_between, data, (size_t)size, 0,
                   (struct sockaddr *)(downward ? &pair->client_address : &server), sizeof server);
        }
    }
}

static void serve(End *end) {
    TransportEvent event;
    while (end->transport->receive(end->transport, now.us, &event)) {
        uint32_t number = 0;
        assert_int_not_equal(event.news, TRANSPORT_DISCONNECTED);
        end->peer = event.peer;
        if (event.news == TRANSPORT_RECEIVED) {
            memcpy(&number, event.packet.data, sizeof number);
        }
        if (number && event.channel == CHANNEL_CONTROL) {
            assert_int_equal(number, ++end->heard);
        } else if (number > end->newest_state) {
            end->newest_state = number;
        }
    }
    end->transport->flush(end->transport);
}

static void step(Pair *pair) {
    now = (Now){now.us + STEP_US, now.unix_ms + STEP_US / US_PER_MS};
    serve(&pair->client);
    serve(&pair->server);
    carry(pair);
}

#define STEP_UNTIL(pair, condition)                                                                \
    for (int64_t limit_us = now.us + (int64_t)PATIENCE_S * US_PER_S; !(condition); step(pair)) {   \
        assert_that(now.us < limit_us, "still not: %s", #condition);                               \
    }

static Pair pair_connect(int64_t start_us) {
    Error warning;
    Error error;
    ListenDef listening = {.address.host = LOOPBACK_HOST, .clients_max = 1};
    struct sockaddr_in middle = loopback(0);
    now = (Now){start_us, 1800000000000};
    Pair pair = {.server = {transport_listen(&listening, &warning, &error), -1},
                 .client = {transport_for_client(), -1},
                 .go_between = socket(AF_INET, SOCK_DGRAM, 0)};
    assert_that(pair.server.transport, "%s", error.text);
    assert_int_equal(bind(pair.go_between, (struct sockaddr *)&middle, sizeof middle), 0);
    getsockname(pair.go_between, (struct sockaddr *)&middle, &(socklen_t){sizeof middle});
    pair.client.transport->connect(pair.client.transport,
                                   (Address){LOOPBACK_HOST, ntohs(middle.sin_port)});
    STEP_UNTIL(&pair, pair.server.peer >= 0 && pair.client.peer >= 0);
    return pair;
}

static void pair_close(Pair *pair) {
    pair->client.transport->destroy(pair->client.transport);
    pair->server.transport->destroy(pair->server.transport);
    close(pair->go_between);
}

static void send_numbers(End *end, int count) {
    for (int i = 0; i < count; i++) {
        end->sent++;
        Bytes number = {(const uint8_t *)&end->sent, sizeof end->sent};
        end->transport->send(end->transport, end->peer, CHANNEL_CONTROL, number);
        end->transport->send(end->transport, end->peer, CHANNEL_STATE, number);
    }
}

/* Each end sends `burst` numbers on both channels, at each of so many steps. */
static void talk(Pair *pair, int steps, int burst) {
    for (int i = 0; i < steps; i++) {
        send_numbers(&pair->client, burst);
        send_numbers(&pair->server, burst);
        step(pair);
    }
}

static void expect_all_to_arrive(Pair *pair) {
    uint32_t last = pair->client.sent;
    STEP_UNTIL(pair, pair->client.heard >= last && pair->server.heard >= last);
    for (int tries = 0; pair->client.newest_state <= last || pair->server.newest_state <= last;) {
        assert_that(++tries < PATIENCE_S * US_PER_S / STEP_US, "no state packet gets through");
        talk(pair, 1, 1);
    }
}

TEST(a_link_outlasts_steps_of_the_wall_clock) {
    static const int64_t steps_s[] = {3 * HOUR_S, -3 * HOUR_S, -2 * DAY_S, 2 * DAY_S, 60 * DAY_S};
    Pair pair = pair_connect(US_PER_S);
    for (int i = 0; i < COUNT_OF(steps_s); i++) {
        talk(&pair, 20, 1);
        now.unix_ms += steps_s[i] * MS_PER_S;
        talk(&pair, 20, 1);
        expect_all_to_arrive(&pair);
    }
    pair_close(&pair);
}

TEST(a_link_outlasts_the_wrap_of_the_milliseconds) {
    Pair pair = pair_connect(ENET_WRAP_US - 2 * US_PER_S);
    while (now.us < ENET_WRAP_US + US_PER_S) {
        talk(&pair, 1, 1);
    }
    expect_all_to_arrive(&pair);
    pair_close(&pair);
}

TEST(a_link_outlasts_the_wrap_of_its_sequence_numbers) {
    Pair pair = pair_connect(US_PER_S);
    while (pair.client.sent < UINT16_MAX + 2000) {
        talk(&pair, 4, 200);
        expect_all_to_arrive(&pair);
    }
    pair_close(&pair);
}
