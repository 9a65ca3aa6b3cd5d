#include "client/link/discovery.h"

#include "proto/net/transport.h"
#include "shared/core/memory.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    /* Wi-Fi does not resend a broadcast, so we do. */
    ROUNDS = 3,
    ROUND_US = 500 * US_PER_MS,
    DATAGRAMS_PER_UPDATE_MAX = 256,
    /* Bounds what a forged challenge can make us send. */
    CHALLENGES_MAX = 4 * ROUNDS * DISCOVERY_SERVERS_MAX,
};

typedef struct {
    Address address;
    int64_t asked_us;
} Challenger;

struct Discovery {
    int socket; /* -1 once the search is over */
    int64_t began_us;
    int rounds;
    Challenger challengers[CHALLENGES_MAX];
    int challenger_count;
    FoundServer servers[DISCOVERY_SERVERS_MAX];
    int count;
};

static bool same_address(Address a, Address b) {
    return a.host == b.host && a.port == b.port;
}

static void ask(const Discovery *discovery, Address to, uint32_t challenge) {
    Buffer request = {0};
    a2s_write_request(&request, (A2sRequest){A2S_INFO, challenge});
    struct sockaddr_in target = {
        .sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr = {htonl(to.host)}};
    sendto(discovery->socket, request.data, request.size, 0, (struct sockaddr *)&target,
           sizeof target);
    buffer_free(&request);
}

static uint32_t host_of(const struct sockaddr *address) {
    struct sockaddr_in internet;
    memcpy(&internet, address, sizeof internet);
    return ntohl(internet.sin_addr.s_addr);
}

/* 0 if the interface reaches no local network. */
static uint32_t reach_of(const struct ifaddrs *interface) {
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET ||
        !interface->ifa_netmask || !(interface->ifa_flags & IFF_UP)) {
        return 0;
    }
    if (interface->ifa_flags & IFF_LOOPBACK) {
        return LOOPBACK_HOST;
    }
    bool broadcasts = interface->ifa_flags & IFF_BROADCAST;
    return broadcasts ? host_of(interface->ifa_addr) | ~host_of(interface->ifa_netmask) : 0;
}

/* 255.255.255.255 would leave by the default route alone, and a LAN party may have none. */
static void ask_everyone(const Discovery *discovery) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return;
    }
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        uint32_t host = reach_of(each);
        for (int i = 0; host && i < DISCOVERY_PORTS; i++) {
            ask(discovery, (Address){host, (uint16_t)(DEFAULT_GAME_PORT + i)}, A2S_NO_CHALLENGE);
        }
    }
    freeifaddrs(interfaces);
}

Discovery *discovery_start(int64_t now_us, Error *error) {
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        error_set(error, "cannot search the network: %s", strerror(errno));
        return NULL;
    }
    setsockopt(descriptor, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    Discovery *discovery = NEW(Discovery);
    discovery->socket = descriptor;
    discovery->began_us = now_us;
    discovery_update(discovery, now_us);
    return discovery;
}

static void end_search(Discovery *discovery) {
    if (discovery->socket >= 0) {
        close(discovery->socket);
        discovery->socket = -1;
    }
}

void discovery_destroy(Discovery *discovery) {
    if (discovery) {
        end_search(discovery);
        free(discovery);
    }
}

static const Challenger *last_challenge_from(const Discovery *discovery, Address from) {
    for (int i = discovery->challenger_count - 1; i >= 0; i--) {
        if (same_address(discovery->challengers[i].address, from)) {
            return &discovery->challengers[i];
        }
    }
    return NULL;
}

/* A server's keywords hold the start of its key, so they tell it from every other. */
static bool is_listed(const Discovery *discovery, const FoundServer *server) {
    for (int i = 0; i < discovery->count; i++) {
        const FoundServer *known = &discovery->servers[i];
        if (same_address(known->address, server->address) ||
            (known->address.port == server->address.port &&
             text_equal(known->info.keywords, server->info.keywords))) {
            return true;
        }
    }
    return false;
}

static void hear(Discovery *discovery, Address from, Bytes datagram, int64_t now_us) {
    uint32_t challenge = 0;
    if (a2s_read_challenge(datagram, &challenge) && discovery->challenger_count < CHALLENGES_MAX) {
        discovery->challengers[discovery->challenger_count++] = (Challenger){from, now_us};
        ask(discovery, from, challenge);
        return;
    }
    const Challenger *asked = last_challenge_from(discovery, from);
    FoundServer server = {.address = from};
    if (asked && a2s_read_info(datagram, &server.info) &&
        text_equal(server.info.folder, A2S_FOLDER) && !is_listed(discovery, &server) &&
        discovery->count < DISCOVERY_SERVERS_MAX) {
        server.round_trip_ms = (float)(now_us - asked->asked_us) / US_PER_MS;
        discovery->servers[discovery->count++] = server;
    }
}

static bool receive_one(Discovery *discovery, int64_t now_us) {
    uint8_t datagram[DATAGRAM_BYTES_MAX];
    struct sockaddr_in sender = {0};
    ssize_t size = recvfrom(discovery->socket, datagram, sizeof datagram, 0,
                            (struct sockaddr *)&sender, &(socklen_t){sizeof sender});
    if (size >= 0) {
        Address from = {ntohl(sender.sin_addr.s_addr), ntohs(sender.sin_port)};
        hear(discovery, from, (Bytes){datagram, (size_t)size}, now_us);
    }
    return size >= 0;
}

bool discovery_update(Discovery *discovery, int64_t now_us) {
    if (discovery->socket < 0) {
        return false;
    }
    int64_t elapsed_us = now_us - discovery->began_us;
    if (discovery->rounds < ROUNDS && elapsed_us >= (int64_t)discovery->rounds * ROUND_US) {
        discovery->rounds++;
        ask_everyone(discovery);
    }
    for (int i = 0; i < DATAGRAMS_PER_UPDATE_MAX && receive_one(discovery, now_us); i++) {
    }
    if (elapsed_us >= (int64_t)DISCOVERY_MS * US_PER_MS) {
        end_search(discovery);
    }
    return discovery->socket >= 0;
}

int discovery_count(const Discovery *discovery) {
    return discovery->count;
}

const FoundServer *discovery_server(const Discovery *discovery, int index) {
    return &discovery->servers[index];
}
