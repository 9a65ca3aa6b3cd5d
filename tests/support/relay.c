#include "tests/support/relay.h"

#include "proto/host/clock.h"
#include "proto/host/thread.h"
#include "proto/net/address.h"
#include "shared/core/maths.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

enum { ROUTES_MAX = 128, DATAGRAM_MAX = 8192, CAPTURE_BYTES_MAX = 16 * MIB, IDLE_MS = 20 };

/* One client, and the socket from which the server hears it. */
typedef struct {
    uint16_t client_port;
    int upstream;
} Route;

typedef struct Held {
    struct Held *next;
    int64_t due_us;
    int route;
    bool to_server;
    size_t size;
    uint8_t data[];
} Held;

struct Relay {
    int listener;
    uint16_t port;
    uint16_t server_port;
    char address[ADDRESS_TEXT_SIZE];
    pthread_t thread;
    pthread_mutex_t lock;
    bool stopping;
    bool changing_ports;
    Weather weather;
    Random random;
    Route routes[ROUTES_MAX];
    int route_count;
    Held *held; /* by due time */
    Buffer capture;
    RelayCounters counters;
};

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(LOOPBACK_HOST)}};
}

static int open_socket(void) {
    struct sockaddr_in any_port = loopback(0);
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&any_port, sizeof any_port) != 0) {
        abort();
    }
    return descriptor;
}

typedef struct {
    Relay *relay;
    int route;
    bool to_server;
} Passage;

static void hold(void *context, Bytes datagram, int64_t delay_us) {
    const Passage *passage = context;
    Held *held = memory_new(1, sizeof(Held) + datagram.size);
    *held =
        (Held){NULL, clock_now().us + delay_us, passage->route, passage->to_server, datagram.size};
    memcpy(held->data, datagram.data, datagram.size);
    Held **place = &passage->relay->held;
    while (*place && (*place)->due_us <= held->due_us) {
        place = &(*place)->next;
    }
    held->next = *place;
    *place = held;
}

static int route_for(Relay *relay, uint16_t client_port) {
    for (int route = 0; route < relay->route_count; route++) {
        if (relay->routes[route].client_port == client_port) {
            return route;
        }
    }
    if (relay->route_count == ROUTES_MAX) {
        abort();
    }
    relay->routes[relay->route_count] = (Route){client_port, open_socket()};
    return relay->route_count++;
}

/* `route` is -1 for the socket that clients send to. */
static void drain(Relay *relay, int route) {
    int descriptor = route < 0 ? relay->listener : relay->routes[route].upstream;
    for (;;) {
        uint8_t data[DATAGRAM_MAX];
        struct sockaddr_in from = {0};
        socklen_t from_size = sizeof from;
        ssize_t size =
            recvfrom(descriptor, data, sizeof data, 0, (struct sockaddr *)&from, &from_size);
        if (size <= 0) {
            return;
        }
        Passage passage = {relay, route < 0 ? route_for(relay, ntohs(from.sin_port)) : route,
                           route < 0};
        RelayCounters *counters = &relay->counters;
        counters->datagrams++;
        counters->bytes_down += route < 0 ? 0 : (uint64_t)size;
        counters->largest = (size_t)size > counters->largest ? (size_t)size : counters->largest;
        if (relay->capture.size < CAPTURE_BYTES_MAX) {
            buffer_append(&relay->capture, data, (size_t)size);
        }
        weather_carry(&relay->weather, &relay->random, (Bytes){data, (size_t)size}, hold, &passage);
    }
}

/* Returns how long until the next is due. */
static int64_t release_due(Relay *relay) {
    while (relay->held && relay->held->due_us <= clock_now().us) {
        Held *held = relay->held;
        const Route *route = &relay->routes[held->route];
        struct sockaddr_in to = loopback(held->to_server ? relay->server_port : route->client_port);
        sendto(held->to_server ? route->upstream : relay->listener, held->data, held->size, 0,
               (struct sockaddr *)&to, sizeof to);
        relay->held = held->next;
        free(held);
    }
    return relay->held ? relay->held->due_us - clock_now().us : IDLE_MS * US_PER_MS;
}

static void change_ports(Relay *relay) {
    for (int route = 0; route < relay->route_count; route++) {
        int replacement = open_socket();
        close(relay->routes[route].upstream);
        relay->routes[route].upstream = replacement;
    }
    relay->changing_ports = false;
}

static void *run(void *context) {
    Relay *relay = context;
    pthread_mutex_lock(&relay->lock);
    while (!relay->stopping) {
        if (relay->changing_ports) {
            change_ports(relay);
        }
        int count = relay->route_count + 1;
        struct pollfd sockets[ROUTES_MAX + 1] = {{relay->listener, POLLIN}};
        for (int i = 1; i < count; i++) {
            sockets[i] = (struct pollfd){relay->routes[i - 1].upstream, POLLIN};
        }
        int wait_ms = clamp_int((int)(release_due(relay) / US_PER_MS) + 1, 0, IDLE_MS);
        pthread_mutex_unlock(&relay->lock);
        poll(sockets, (nfds_t)count, wait_ms);
        pthread_mutex_lock(&relay->lock);
        for (int i = 0; i < count; i++) {
            if (sockets[i].revents) {
                drain(relay, i - 1);
            }
        }
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

Relay *relay_start(int server_port, Weather weather) {
    Relay *relay = NEW(Relay);
    struct sockaddr_in bound = {0};
    socklen_t size = sizeof bound;
    relay->listener = open_socket();
    getsockname(relay->listener, (struct sockaddr *)&bound, &size);
    relay->port = ntohs(bound.sin_port);
    relay->server_port = (uint16_t)server_port;
    relay->weather = weather;
    relay->random = random_seeded(1, 0);
    text_format(relay->address, sizeof relay->address, "127.0.0.1:%u", relay->port);
    pthread_mutex_init(&relay->lock, NULL);
    assert_true(thread_start(&relay->thread, run, relay));
    return relay;
}

void relay_stop(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    relay->stopping = true;
    pthread_mutex_unlock(&relay->lock);
    pthread_join(relay->thread, NULL);
    while (relay->held) {
        Held *next = relay->held->next;
        free(relay->held);
        relay->held = next;
    }
    for (int route = 0; route < relay->route_count; route++) {
        close(relay->routes[route].upstream);
    }
    close(relay->listener);
    buffer_free(&relay->capture);
    free(relay);
}

const char *relay_address(const Relay *relay) {
    return relay->address;
}

int relay_port(const Relay *relay) {
    return relay->port;
}

void relay_set_weather(Relay *relay, Weather weather) {
    pthread_mutex_lock(&relay->lock);
    relay->weather = weather;
    pthread_mutex_unlock(&relay->lock);
}

void relay_change_ports(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    relay->changing_ports = true;
    pthread_mutex_unlock(&relay->lock);
}

RelayCounters relay_counters(Relay *relay) {
    pthread_mutex_lock(&relay->lock);
    RelayCounters counters = relay->counters;
    pthread_mutex_unlock(&relay->lock);
    return counters;
}

bool relay_has_seen(Relay *relay, const char *text) {
    pthread_mutex_lock(&relay->lock);
    bool seen = memmem(buffer_text(&relay->capture), relay->capture.size, text, strlen(text));
    pthread_mutex_unlock(&relay->lock);
    return seen;
}
