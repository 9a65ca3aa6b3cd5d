#include "tests/support/network.h"

#include "shared/core/memory.h"

#include <assert.h>
#include <string.h>

enum { RESEND_MARGIN_US = 30 * US_PER_MS, FIRST_PORT = 40000 };
typedef enum { AT_SERVER, AT_CLIENT, END_COUNT } End;

typedef struct Parcel {
    struct Parcel *next;
    TransportNews news;
    int64_t due_us;
    size_t size;
    uint8_t data[];
} Parcel;

typedef struct Endpoint Endpoint;

typedef struct Pipe {
    struct Pipe *next;
    Address address;
    Weather weather;  /* as the client last had it */
    Endpoint *client; /* NULL once the client has closed its end */
    int peer;         /* at the server; -1 before it is accepted and after it is closed */
    bool severed;
    Parcel *parcels[END_COUNT][CHANNEL_COUNT]; /* on their way to that end */
} Pipe;

struct Endpoint {
    Transport transport;
    Network *network;
    uint32_t host;
    Weather weather;
    Pipe *pipe; /* a client's */
    Parcel *delivered;
    TransportCounters counters;
};

struct Network {
    Endpoint server;
    Random random;
    int64_t now_us;
    Pipe *pipes;
    Pipe **peers;
    uint16_t ports_used;
    size_t largest_packet;
};

static Endpoint *endpoint_of(Transport *transport) {
    return (Endpoint *)transport;
}

static End end_of(const Endpoint *endpoint) {
    return endpoint == &endpoint->network->server ? AT_SERVER : AT_CLIENT;
}

static const Weather *weather_of(const Pipe *pipe) {
    return pipe->client ? &pipe->client->weather : &pipe->weather;
}

typedef struct {
    Parcel **queue;
    TransportNews news;
    bool in_order;
    int64_t now_us;
} Posting;

static void enqueue(void *context, Bytes bytes, int64_t delay_us) {
    const Posting *posting = context;
    Parcel *parcel = memory_new(1, sizeof(Parcel) + bytes.size);
    parcel->news = posting->news;
    parcel->due_us = posting->now_us + delay_us;
    parcel->size = bytes.size;
    if (bytes.size > 0) {
        memcpy(parcel->data, bytes.data, bytes.size);
    }
    Parcel **place = posting->queue;
    while (*place && (posting->in_order || (*place)->due_us <= parcel->due_us)) {
        place = &(*place)->next;
    }
    parcel->next = *place;
    *place = parcel;
}

static void post(Network *network, Pipe *pipe, End to, Channel channel, TransportNews news,
                 Bytes bytes) {
    Posting posting = {&pipe->parcels[to][channel], news, channel != CHANNEL_STATE,
                       network->now_us};
    if (pipe->severed) {
        return;
    }
    if (posting.in_order) {
        enqueue(&posting, bytes, weather_delay_us(weather_of(pipe), &network->random));
    } else {
        weather_carry(weather_of(pipe), &network->random, bytes, enqueue, &posting);
    }
}

static Parcel *take_due(Network *network, Pipe *pipe, End end, Channel channel) {
    Parcel *parcel = pipe->parcels[end][channel];
    const Weather *weather = weather_of(pipe);
    if (!parcel || parcel->due_us > network->now_us || pipe->severed) {
        return NULL;
    }
    if (channel != CHANNEL_STATE && weather_loses(weather, &network->random)) {
        parcel->due_us = network->now_us + weather->round_trip_ms * US_PER_MS + RESEND_MARGIN_US;
        return NULL;
    }
    pipe->parcels[end][channel] = parcel->next;
    return parcel;
}

static void accept_pipe(Network *network, Pipe *pipe) {
    for (int peer = 0; pipe->peer < 0 && peer < network->server.transport.peers_max; peer++) {
        if (!network->peers[peer]) {
            network->peers[peer] = pipe;
            pipe->peer = peer;
            post(network, pipe, AT_CLIENT, CHANNEL_CONTROL, TRANSPORT_CONNECTED, (Bytes){0});
        }
    }
}

static void close_end(Network *network, Pipe *pipe, End end) {
    if (end == AT_SERVER) {
        network->peers[pipe->peer] = NULL;
        pipe->peer = -1;
    } else {
        pipe->weather = pipe->client->weather;
        pipe->client->pipe = NULL;
        pipe->client = NULL;
    }
}

static bool receive_from(Endpoint *endpoint, Pipe *pipe, TransportEvent *event) {
    Network *network = endpoint->network;
    End end = end_of(endpoint);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Parcel *parcel = take_due(network, pipe, end, channel);
        if (parcel && end == AT_SERVER && parcel->news == TRANSPORT_CONNECTED) {
            accept_pipe(network, pipe);
        }
        if (!parcel || (end == AT_SERVER && pipe->peer < 0)) {
            free(parcel);
            continue;
        }
        endpoint->delivered = parcel;
        endpoint->counters.bytes_in += parcel->size;
        *event = (TransportEvent){parcel->news, end == AT_SERVER ? pipe->peer : 0, pipe->address,
                                  channel, (Bytes){parcel->data, parcel->size}};
        if (parcel->news == TRANSPORT_DISCONNECTED) {
            close_end(network, pipe, end);
        }
        return true;
    }
    return false;
}

static bool receive(Transport *transport, int64_t now_us, TransportEvent *event) {
    Endpoint *endpoint = endpoint_of(transport);
    endpoint->network->now_us = now_us;
    free(endpoint->delivered);
    endpoint->delivered = NULL;
    if (end_of(endpoint) == AT_CLIENT) {
        return endpoint->pipe && receive_from(endpoint, endpoint->pipe, event);
    }
    for (Pipe *pipe = endpoint->network->pipes; pipe; pipe = pipe->next) {
        if (receive_from(endpoint, pipe, event)) {
            return true;
        }
    }
    return false;
}

static int connect_to(Transport *transport, Address address) {
    (void)address;
    Endpoint *client = endpoint_of(transport);
    Network *network = client->network;
    if (client->pipe) {
        close_end(network, client->pipe, AT_CLIENT);
    }
    Pipe *pipe = NEW(Pipe);
    *pipe = (Pipe){.next = network->pipes, .client = client, .peer = -1};
    pipe->address = (Address){client->host, (uint16_t)(FIRST_PORT + network->ports_used++)};
    network->pipes = pipe;
    client->pipe = pipe;
    post(network, pipe, AT_SERVER, CHANNEL_CONTROL, TRANSPORT_CONNECTED, (Bytes){0});
    return 0;
}

static Pipe *pipe_of(Endpoint *endpoint, int peer) {
    Pipe *pipe = end_of(endpoint) == AT_SERVER ? endpoint->network->peers[peer] : endpoint->pipe;
    assert(pipe);
    return pipe;
}

static End other_end(const Endpoint *endpoint) {
    return end_of(endpoint) == AT_SERVER ? AT_CLIENT : AT_SERVER;
}

static void send_packet(Transport *transport, int peer, Channel channel, Bytes packet) {
    Endpoint *endpoint = endpoint_of(transport);
    Network *network = endpoint->network;
    endpoint->counters.bytes_out += packet.size;
    if (packet.size > network->largest_packet) {
        network->largest_packet = packet.size;
    }
    post(network, pipe_of(endpoint, peer), other_end(endpoint), channel, TRANSPORT_RECEIVED,
         packet);
}

static int backlog(Transport *transport, int peer) {
    Endpoint *endpoint = endpoint_of(transport);
    Parcel **queues = pipe_of(endpoint, peer)->parcels[other_end(endpoint)];
    int count = 0;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (Parcel *parcel = queues[channel]; parcel; parcel = parcel->next) {
            count += channel != CHANNEL_STATE;
        }
    }
    return count;
}

static void disconnect(Transport *transport, int peer) {
    Endpoint *endpoint = endpoint_of(transport);
    Pipe *pipe = pipe_of(endpoint, peer);
    /* A client that hangs up resends nothing. */
    pipe->severed |= end_of(endpoint) == AT_CLIENT && endpoint->weather.blackout;
    post(endpoint->network, pipe, other_end(endpoint), CHANNEL_CONTROL, TRANSPORT_DISCONNECTED,
         (Bytes){0});
    close_end(endpoint->network, pipe, end_of(endpoint));
}

static void flush(Transport *transport) {
    (void)transport;
}

static TransportCounters counters(Transport *transport) {
    return endpoint_of(transport)->counters;
}

static void destroy_client(Transport *transport) {
    Endpoint *client = endpoint_of(transport);
    if (client->pipe) {
        close_end(client->network, client->pipe, AT_CLIENT);
    }
    free(client->delivered);
    free(client);
}

static Endpoint endpoint_on(Network *network, int peers_max) {
    Transport transport = {peers_max, 0,          receive, connect_to, send_packet,
                           backlog,   disconnect, flush,   counters,   destroy_client};
    return (Endpoint){.transport = transport, .network = network};
}

Network *network_create(uint64_t seed, int peers_max) {
    Network *network = NEW(Network);
    network->server = endpoint_on(network, peers_max);
    network->random = random_seeded(seed, 0);
    network->peers = NEW_ARRAY(Pipe *, peers_max);
    return network;
}

static void free_parcels(Parcel *parcel) {
    while (parcel) {
        Parcel *next = parcel->next;
        free(parcel);
        parcel = next;
    }
}

/* Returns the next. */
static Pipe *free_pipe(Pipe *pipe) {
    Pipe *next = pipe->next;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        free_parcels(pipe->parcels[AT_SERVER][channel]);
        free_parcels(pipe->parcels[AT_CLIENT][channel]);
    }
    free(pipe);
    return next;
}

void network_sweep(Network *network) {
    for (Pipe **place = &network->pipes; *place;) {
        if (!(*place)->client && (*place)->peer < 0) {
            *place = free_pipe(*place);
        } else {
            place = &(*place)->next;
        }
    }
}

void network_sever_all(Network *network) {
    for (Pipe *pipe = network->pipes; pipe; pipe = pipe->next) {
        pipe->severed = true;
    }
}

void network_destroy(Network *network) {
    while (network->pipes) {
        network->pipes = free_pipe(network->pipes);
    }
    free(network->server.delivered);
    free(network->peers);
    free(network);
}

Transport *network_server(Network *network) {
    return &network->server.transport;
}

Transport *network_client(Network *network, uint32_t host, Weather weather) {
    Endpoint *client = NEW(Endpoint);
    *client = endpoint_on(network, 1);
    client->host = host;
    client->weather = weather;
    return &client->transport;
}

Weather *network_weather(Transport *client) {
    return &endpoint_of(client)->weather;
}

void network_sever(Transport *client) {
    if (endpoint_of(client)->pipe) {
        endpoint_of(client)->pipe->severed = true;
    }
}

size_t network_largest_packet(const Network *network) {
    return network->largest_packet;
}
