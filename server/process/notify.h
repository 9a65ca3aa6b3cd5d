/* notify.h: the service's side of systemd's notify protocol, as sd_notify(3) describes it.
 *
 *     READY=1              at the first tick, when every port is open, and after each reload
 *     RELOADING=1          when a reload begins
 *     WATCHDOG=1           from the tick itself, so that a stuck tick starves it
 *     STOPPING=1           on a drain or a stop, with EXTEND_TIMEOUT_USEC= while either goes on
 *     STATUS=              a line for `systemctl status`
 *
 * libsystemd's own call waits while the manager's queue is full, which a tick must not. Here what
 * could not be sent stays untold, and a later tick sends it. */
#pragma once

#include "shared/core/error.h"

#include <sys/socket.h>
#include <sys/un.h>

typedef struct {
    int rooms;
    int players;
    uint64_t reloads_begun;
    bool reloading;
    bool draining;
} ServiceState;

/* Zeroed, it tells nobody anything. */
typedef struct {
    int socket;
    struct sockaddr_un address;
    socklen_t address_size; /* 0 if nobody listens */
    bool has_watchdog;
    int64_t beat_every_us;
    int64_t next_beat_us;
    bool told_ready;
    ServiceState told;
} Notifier;

/* Reads NOTIFY_SOCKET, WATCHDOG_USEC and WATCHDOG_PID. It is no failure that they are not set. */
bool notifier_open(Notifier *notifier, Error *error);
/* Once a tick. Never waits. */
void notifier_update(Notifier *notifier, ServiceState state, int64_t now_us);
/* Before the last saves, which no tick accompanies: asks for the time that they may take. */
void notifier_close(Notifier *notifier, const char *status);
