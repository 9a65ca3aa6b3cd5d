#include "tests/bench/support/bare_enet.h"

#include "proto/host/clock.h"
#include "proto/net/address.h"
#include "shared/core/memory.h"
#include "tests/bench/support/usage.h"
#include "tests/support/test.h"

#include <enet/enet.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    HZ = 60,
    /* As large as those of a hover race, sealed. */
    INPUT_BYTES = 34,
    SNAPSHOT_BYTES = 112,
    SOCKET_BUFFER_BYTES = 4 * MIB,
    CONNECTS_PER_TICK = 8,
    DATAGRAMS_PER_PASS = 256,
    PATIENCE_S = 60,
};

typedef struct {
    atomic_int connected;
    atomic_long inputs;
} Progress;

static void send_blank(ENetPeer *peer, size_t size) {
    static const uint8_t blank[SNAPSHOT_BYTES] = {0};
    if (peer->state == ENET_PEER_STATE_CONNECTED) {
        enet_peer_send(peer, 0, enet_packet_create(blank, size, ENET_PACKET_FLAG_UNSEQUENCED));
    }
}

/* The cheapest way to empty a host: one service for each 256 datagrams. Returns the packets. */
static int drain(ENetHost *host) {
    int packets = 0;
    for (bool more = true; more;) {
        ENetEvent event;
        uint32_t before = host->totalReceivedPackets;
        int status = enet_host_service(host, &event, 0);
        more = host->totalReceivedPackets - before >= DATAGRAMS_PER_PASS;
        for (; status > 0; status = enet_host_check_events(host, &event)) {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                enet_peer_throttle_configure(event.peer, 5000, 2, 0);
                more = true;
            }
            packets += event.type == ENET_EVENT_TYPE_RECEIVE;
            enet_packet_destroy(event.packet);
        }
    }
    return packets;
}

static void wait_for_tick(int64_t origin_us, int64_t tick) {
    clock_sleep_until(origin_us + tick * US_PER_S / HZ);
}

static _Noreturn void serve(ENetHost *host, Progress *progress) {
    for (int64_t tick = 0, origin_us = clock_now().us;; wait_for_tick(origin_us, ++tick)) {
        progress->inputs += drain(host);
        progress->connected = (int)host->connectedPeers;
        for (size_t peer = (size_t)tick % 2; peer < host->peerCount; peer += 2) {
            send_blank(&host->peers[peer], SNAPSHOT_BYTES);
        }
        enet_host_flush(host);
    }
}

static _Noreturn void call(ENetAddress address, int clients) {
    ENetHost **hosts = NEW_ARRAY(ENetHost *, clients);
    struct rlimit files;
    int count = 0;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    for (int64_t tick = 0, origin_us = clock_now().us;; wait_for_tick(origin_us, ++tick)) {
        for (int i = 0; i < CONNECTS_PER_TICK && count < clients; i++) {
            hosts[count] = enet_host_create(NULL, 1, 1, 0, 0);
            assert_non_null(hosts[count]);
            enet_host_connect(hosts[count++], &address, 1, 0);
        }
        for (int i = 0; i < count; i++) {
            send_blank(&hosts[i]->peers[0], INPUT_BYTES);
            drain(hosts[i]);
        }
    }
}

static pid_t fork_child(void) {
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    return pid;
}

static void end_child(pid_t pid) {
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
}

double bare_enet_cpu_ms_per_s(int clients, int seconds) {
    Progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ENetAddress address = {ENET_HOST_TO_NET_32(LOOPBACK_HOST), 0};
    ENetHost *host = enet_host_create(&address, (size_t)clients, 1, 0, 0);
    assert_non_null(host);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    pid_t server = fork_child();
    if (server == 0) {
        serve(host, progress);
    }
    pid_t callers = fork_child();
    if (callers == 0) {
        call(host->address, clients);
    }
    for (int waited_s = 0; progress->connected < clients; waited_s++) {
        assert_that(waited_s < PATIENCE_S, "only %d bare clients connected", progress->connected);
        sleep(1);
    }
    long inputs_before = progress->inputs;
    double cpu_ms_per_s = usage_cpu_ms_per_s(server, seconds);
    double inputs_per_s = (double)(progress->inputs - inputs_before) / seconds / clients;
    end_child(callers);
    end_child(server);
    enet_host_destroy(host);
    munmap(progress, sizeof *progress);
    assert_between(inputs_per_s, 0.95 * HZ, 1.05 * HZ);
    return cpu_ms_per_s;
}
