/* The Transport over ENet 1.3.17. docs/netcode.md lists the traps that this steps round. */
#include "proto/net/transport.h"

#include "proto/host/clock.h"
#include "shared/core/maths.h"
#include "shared/core/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <libdeflate.h>
#include <sodium.h>
#include <string.h>
#include <sys/socket.h>

enum {
    CHECKSUM_BYTES = 4,
    /* ENet adds the checksum on top of the MTU. */
    MTU = DATAGRAM_BYTES_MAX - CHECKSUM_BYTES,
    WAITING_BYTES_MAX = 256 * KIB,
    SOCKET_BUFFER_BYTES = 4 * MIB,
    SOCKET_BYTES_PER_CLIENT = 4 * KIB,
    /* A full ENet host says nothing, so slots are kept for handshakes and for refusals. */
    SPARE_PEERS = 128,
    HALF_OPEN_MAX = 48,
    HALF_OPEN_US = 3 * US_PER_S,
    GOODBYE_US = 2 * US_PER_S,
    /* Links watch for silence themselves; ENet's own timeout is only a backstop. */
    ENET_TIMEOUT_MS = 150 * MS_PER_S,
    /* One pass reads at most this many datagrams. */
    DATAGRAMS_PER_PASS = 256,
    PASSES_PER_TICK_MAX = 64,
    QUERY_MARK_BYTES = 4,
    THROTTLE_INTERVAL_MS = 5000,
    /* Free slots that ENet sees past the last one in use. See fit_slots. */
    SLOTS_AHEAD = 32,
};

typedef struct {
    bool open;        /* the owner knows of this connection */
    int64_t since_us; /* when it was first seen half open, or was closed; else 0 */
} Slot;

typedef struct {
    Transport transport;
    ENetHost *host;
    Slot *slots;
    ListenDef listening;
    Buffer reply;
    ENetPacket *delivered;
    int passes; /* in this tick */
    bool more_waiting;
    int64_t now_us;
    TransportCounters counters;
} EnetTransport;

static EnetTransport *enet_of(Transport *transport) {
    return (EnetTransport *)transport;
}

/* ENet's own reads the wall clock, a step of which times out every link or stops its resends.
 * The library calls it through the dynamic linker, which prefers this one. */
enet_uint32 enet_time_get(void) {
    return (enet_uint32)(clock_now().us / US_PER_MS);
}

static Address address_of(const ENetAddress *address) {
    return (Address){ENET_NET_TO_HOST_32(address->host), address->port};
}

static ENetAddress enet_address_of(Address address) {
    return (ENetAddress){ENET_HOST_TO_NET_32(address.host), address.port};
}

static void answer_query(EnetTransport *enet, Bytes datagram) {
    ENetHost *host = enet->host;
    buffer_truncate(&enet->reply, 0);
    enet->listening.on_query(enet->listening.query_context, address_of(&host->receivedAddress),
                             datagram, &enet->reply);
    if (enet->reply.size > 0) {
        ENetBuffer reply = {enet->reply.data, enet->reply.size};
        int sent = enet_socket_send(host->socket, &host->receivedAddress, &reply, 1);
        enet->counters.bytes_out += (uint64_t)max_int(sent, 0);
    }
}

/* What enet_crc32 gives, in a sixth of the time. */
static enet_uint32 checksum_of(const ENetBuffer *parts, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum = libdeflate_crc32(sum, parts[i].data, parts[i].dataLength);
    }
    return ENET_HOST_TO_NET_32(sum);
}

/* ENet drops a datagram with a wrong checksum in silence, so this does its sum first, to count. */
static bool checksum_holds(ENetHost *host) {
    uint16_t first = 0;
    memcpy(&first, host->receivedData, sizeof first);
    first = ENET_NET_TO_HOST_16(first);
    size_t peer = first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    size_t place = first & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 2 * sizeof first : sizeof first;
    bool connecting = peer == ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (host->receivedDataLength < place + CHECKSUM_BYTES ||
        (!connecting && peer >= host->peerCount)) {
        return false;
    }
    uint32_t claimed = 0;
    uint32_t seed = connecting ? 0 : host->peers[peer].connectID;
    memcpy(&claimed, host->receivedData + place, CHECKSUM_BYTES);
    ENetBuffer parts[] = {
        {host->receivedData, place},
        {&seed, CHECKSUM_BYTES},
        {host->receivedData + place + CHECKSUM_BYTES,
         host->receivedDataLength - place - CHECKSUM_BYTES},
    };
    return checksum_of(parts, (size_t)COUNT_OF(parts)) == claimed;
}

/* Returns 1 for a datagram that ENet is not to see. */
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    /* The hook has no pointer of its own, so the first peer's `data` carries ours. */
    EnetTransport *enet = host->peers[0].data;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    if (datagram.size >= QUERY_MARK_BYTES && enet->listening.on_query &&
        memcmp(datagram.data, "\xFF\xFF\xFF\xFF", QUERY_MARK_BYTES) == 0) {
        answer_query(enet, datagram);
        return 1;
    }
    if (datagram.size < sizeof(ENetProtocolHeader) || datagram.size > DATAGRAM_BYTES_MAX ||
        !checksum_holds(host)) {
        enet->counters.errors++;
        return 1;
    }
    return 0;
}

static ENetHost *open_host(EnetTransport *enet, const ENetAddress *address) {
    ENetHost *host =
        enet_host_create(address, (size_t)enet->transport.peers_max, CHANNEL_COUNT, 0, 0);
    if (!host) {
        return NULL;
    }
    /* ENet makes a connection's id from a pointer and the second, so it would repeat. */
    host->randomSeed = randombytes_random();
    host->mtu = MTU;
    for (size_t peer = 0; peer < host->peerCount; peer++) {
        enet_peer_reset(&host->peers[peer]); /* or the slot keeps the default MTU */
    }
    host->maximumPacketSize = PACKET_BYTES_MAX;
    host->maximumWaitingData = WAITING_BYTES_MAX;
    host->checksum = checksum_of;
    host->intercept = intercept;
    host->peers[0].data = enet;
    return host;
}

static void tally_traffic(EnetTransport *enet) {
    enet->counters.bytes_in += enet->host->totalReceivedData;
    enet->counters.bytes_out += enet->host->totalSentData;
    enet->host->totalReceivedData = 0;
    enet->host->totalSentData = 0;
}

static void reset_slot(EnetTransport *enet, size_t peer) {
    enet_peer_reset(&enet->host->peers[peer]);
    enet->slots[peer] = (Slot){0};
}

/* ENet's peers are large and the slots small, so those that the owner holds are not looked at. */
static ENetPeerState unowned_state(const EnetTransport *enet, size_t peer) {
    return enet->slots[peer].open ? ENET_PEER_STATE_DISCONNECTED : enet->host->peers[peer].state;
}

/* Frees the slots of connects that were never finished, and of goodbyes never answered. */
static void sweep_slots(EnetTransport *enet) {
    int half_open = 0;
    for (size_t peer = 0; peer < enet->host->peerCount; peer++) {
        half_open += unowned_state(enet, peer) == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
    }
    /* In a flood, a connect gets less time, so that there is always a slot for a real one. */
    int64_t patience_us = half_open > HALF_OPEN_MAX ? 0 : HALF_OPEN_US;
    for (size_t peer = 0; peer < enet->host->peerCount; peer++) {
        Slot *slot = &enet->slots[peer];
        ENetPeerState state = unowned_state(enet, peer);
        bool unanswered = state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
        if (state == ENET_PEER_STATE_DISCONNECTED) {
            slot->since_us = 0;
        } else if (slot->since_us == 0) {
            slot->since_us = enet->now_us;
        } else if (enet->now_us - slot->since_us > (unanswered ? patience_us : GOODBYE_US)) {
            enet->counters.half_open_resets += unanswered;
            reset_slot(enet, peer);
        }
    }
}

/* ENet walks every slot several times a tick and takes the lowest free one for a connect, so it
 * is shown only as many as are needed. One pass may bring more connects; those are sent again. */
static void fit_slots(EnetTransport *enet) {
    ENetHost *host = enet->host;
    int used = (int)host->peerCount;
    while (used > 0 && host->peers[used - 1].state == ENET_PEER_STATE_DISCONNECTED) {
        enet->slots[--used].since_us = 0; /* the sweep may no longer reach it */
    }
    host->peerCount = (size_t)min_int(used + SLOTS_AHEAD, enet->transport.peers_max);
}

static bool accept_connection(EnetTransport *enet, ENetPeer *peer) {
    if (peer->mtu < MTU || peer->channelCount < CHANNEL_COUNT) {
        enet->counters.errors++;
        enet_peer_disconnect_now(peer, 0);
        return false;
    }
    peer->mtu = MTU;
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    enet_peer_throttle_configure(peer, THROTTLE_INTERVAL_MS, 2, 0);
    return true;
}

/* False for an event that is none of the owner's business. */
static bool translate(EnetTransport *enet, const ENetEvent *raw, TransportEvent *event) {
    int peer = (int)(raw->peer - enet->host->peers);
    Slot *slot = &enet->slots[peer];
    bool was_open = slot->open;
    *event = (TransportEvent){.peer = peer, .address = address_of(&raw->peer->address)};
    switch (raw->type) {
    case ENET_EVENT_TYPE_CONNECT:
        event->news = TRANSPORT_CONNECTED;
        slot->open = accept_connection(enet, raw->peer);
        return slot->open;
    case ENET_EVENT_TYPE_RECEIVE:
        enet->delivered = raw->packet;
        event->news = TRANSPORT_RECEIVED;
        event->channel = (Channel)raw->channelID;
        event->packet = (Bytes){raw->packet->data, raw->packet->dataLength};
        return was_open;
    default:
        event->news = TRANSPORT_DISCONNECTED;
        slot->open = false;
        return was_open;
    }
}

/* Reads the socket a pass at a time, for as long as passes come back full. */
static bool next_raw_event(EnetTransport *enet, ENetEvent *raw) {
    ENetHost *host = enet->host;
    while (enet_host_check_events(host, raw) <= 0) {
        if (enet->passes > 0 && (!enet->more_waiting || enet->passes == PASSES_PER_TICK_MAX)) {
            return false;
        }
        enet->passes++;
        fit_slots(enet);
        uint32_t before = host->totalReceivedPackets;
        int status = enet_host_service(host, raw, 0);
        /* A failure concerns one datagram. It, or a connect, cuts the pass short. */
        enet->counters.errors += status < 0;
        enet->more_waiting = host->totalReceivedPackets - before >= DATAGRAMS_PER_PASS ||
                             status < 0 || (status > 0 && raw->type != ENET_EVENT_TYPE_RECEIVE);
        if (status > 0) {
            break;
        }
    }
    return true;
}

static bool receive(Transport *transport, int64_t now_us, TransportEvent *event) {
    EnetTransport *enet = enet_of(transport);
    enet->now_us = now_us;
    while (enet->host) {
        ENetEvent raw;
        enet_packet_destroy(enet->delivered);
        enet->delivered = NULL;
        if (!next_raw_event(enet, &raw)) {
            enet->passes = 0;
            sweep_slots(enet);
            tally_traffic(enet);
            break;
        }
        if (translate(enet, &raw, event)) {
            return true;
        }
    }
    return false;
}

static void close_host(EnetTransport *enet) {
    if (enet->host) {
        tally_traffic(enet);
        enet_host_destroy(enet->host);
        enet->host = NULL;
    }
}

static int connect_to(Transport *transport, Address address) {
    EnetTransport *enet = enet_of(transport);
    ENetAddress target = enet_address_of(address);
    close_host(enet);
    enet->host = open_host(enet, NULL);
    if (!enet->host || !enet_host_connect(enet->host, &target, CHANNEL_COUNT, 0)) {
        return -1;
    }
    enet->slots[0] = (Slot){.open = true};
    return 0;
}

static void send_packet(Transport *transport, int peer, Channel channel, Bytes bytes) {
    EnetTransport *enet = enet_of(transport);
    ENetPeer *target = &enet->host->peers[peer];
    /* The other end can set the throttle, which throws unreliable packets away. */
    target->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    target->packetThrottleDeceleration = 0;
    ENetPacketFlag flag =
        channel == CHANNEL_STATE ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, flag);
    if (packet && enet_peer_send(target, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static int backlog(Transport *transport, int peer) {
    ENetPeer *target = &enet_of(transport)->host->peers[peer];
    return (int)(enet_list_size(&target->outgoingCommands) +
                 enet_list_size(&target->sentReliableCommands));
}

static void disconnect(Transport *transport, int peer) {
    EnetTransport *enet = enet_of(transport);
    enet->slots[peer] = (Slot){0};
    enet_peer_disconnect_later(&enet->host->peers[peer], 0);
}

static void flush(Transport *transport) {
    if (enet_of(transport)->host) {
        enet_host_flush(enet_of(transport)->host);
    }
}

static TransportCounters counters(Transport *transport) {
    return enet_of(transport)->counters;
}

static void destroy(Transport *transport) {
    EnetTransport *enet = enet_of(transport);
    enet_packet_destroy(enet->delivered);
    close_host(enet);
    buffer_free(&enet->reply);
    free(enet->slots);
    free(enet);
}

static EnetTransport *create(int peers_max) {
    EnetTransport *enet = NEW(EnetTransport);
    enet->transport = (Transport){.peers_max = peers_max,
                                  .receive = receive,
                                  .connect = connect_to,
                                  .send = send_packet,
                                  .backlog = backlog,
                                  .disconnect = disconnect,
                                  .flush = flush,
                                  .counters = counters,
                                  .destroy = destroy};
    enet->slots = NEW_ARRAY(Slot, peers_max);
    return enet;
}

Transport *transport_for_client(void) {
    return &create(1)->transport;
}

static void widen_socket(ENetSocket socket, int clients_max, Error *warning) {
    int granted = 0;
    socklen_t size = sizeof granted;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &size);
    warning->text[0] = '\0';
    if (granted < min_int(clients_max * SOCKET_BYTES_PER_CLIENT, SOCKET_BUFFER_BYTES)) {
        error_set(warning,
                  "the socket's buffer is %d KiB, which may lose input past %d clients; set "
                  "net.core.rmem_max to %d",
                  granted / KIB, granted / SOCKET_BYTES_PER_CLIENT, SOCKET_BUFFER_BYTES);
    }
}

Transport *transport_listen(const ListenDef *def, Error *warning, Error *error) {
    int peers = min_int(def->clients_max + SPARE_PEERS, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    EnetTransport *enet = create(peers);
    ENetAddress address = enet_address_of(def->address);
    enet->listening = *def;
    enet->host = open_host(enet, &address);
    if (!enet->host) {
        error_set(error, "cannot listen on UDP %s: %s", address_text(def->address).text,
                  strerror(errno));
        destroy(&enet->transport);
        return NULL;
    }
    enet->transport.descriptor = enet->host->socket;
    enet->transport.port = enet->host->address.port;
    widen_socket(enet->host->socket, def->clients_max, warning);
    return &enet->transport;
}
