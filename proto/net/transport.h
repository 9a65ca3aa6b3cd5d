/* transport.h: connections that carry packets. ENet is the real one; tests have a seeded bad
 * network behind the same table. One thread owns a transport. */
#pragma once

#include "proto/net/address.h"
#include "shared/core/buffer.h"

enum {
    DATAGRAM_BYTES_MAX = 1200, /* of UDP payload */
    /* The most that one packet may hold, on any channel, so that none is ever fragmented. */
    PACKET_BYTES_MAX = DATAGRAM_BYTES_MAX - 36,
};

typedef enum {
    CHANNEL_CONTROL, /* reliable, in order */
    CHANNEL_STATE,   /* inputs and snapshots: may be lost, repeated or reordered */
    CHANNEL_BULK,    /* downloads: reliable, and in nobody's way */
    CHANNEL_COUNT,
} Channel;

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_RECEIVED, TRANSPORT_DISCONNECTED } TransportNews;

typedef struct {
    TransportNews news;
    int peer; /* below Transport.peers_max, and reused after a disconnection */
    Address address;
    Channel channel;
    Bytes packet; /* valid until the next call of `receive` */
} TransportEvent;

typedef struct {
    uint64_t bytes_in; /* UDP payload */
    uint64_t bytes_out;
    uint64_t errors;           /* datagrams that were damaged, or could not be read or sent */
    uint64_t half_open_resets; /* connects that were begun and never answered */
} TransportCounters;

typedef struct Transport Transport;
struct Transport {
    int peers_max;
    uint16_t port; /* that it is bound to */
    /* Never waits. Call it until it is false, once a tick. */
    bool (*receive)(Transport *transport, int64_t now_us, TransportEvent *event);
    /* Returns the peer, or -1. A client gets a new source port each time. */
    int (*connect)(Transport *transport, Address address);
    void (*send)(Transport *transport, int peer, Channel channel, Bytes packet);
    /* Reliable packets sent and not yet acknowledged. */
    int (*backlog)(Transport *transport, int peer);
    /* Tries for a short while to deliver what is queued. No event follows for this peer. */
    void (*disconnect)(Transport *transport, int peer);
    void (*flush)(Transport *transport);
    TransportCounters (*counters)(Transport *transport);
    void (*destroy)(Transport *transport);
    int descriptor; /* of a real listener's socket, to wait on */
};

/* Sees each datagram that begins FF FF FF FF, which no ENet datagram does. What it puts in
 * `reply` goes back to the sender. */
typedef void QueryHandler(void *context, Address from, Bytes datagram, Buffer *reply);

typedef struct {
    Address address; /* port 0 for any free one */
    int clients_max;
    QueryHandler *on_query; /* or NULL */
    void *query_context;
} ListenDef;

/* `warning` is set, or emptied, on success: the kernel may have capped the socket's buffer. */
Transport *transport_listen(const ListenDef *def, Error *warning, Error *error);
Transport *transport_for_client(void);
