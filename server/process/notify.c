#include "server/process/notify.h"

#include "shared/core/buffer.h"
#include "shared/core/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BEAT_EVERY_MAX_US = US_PER_S,
    BEATS_PER_WATCHDOG = 4,
    /* An extension also puts off the watchdog, so a drain asks for little, again and again. */
    DRAIN_EXTENSION_US = 10 * US_PER_S,
    CLOSE_EXTENSION_US = 60 * US_PER_S,
    CLOSE_SEND_WAIT_S = 1,
};

static int64_t number_in_environment(const char *name, int64_t otherwise) {
    const char *text = getenv(name);
    int64_t number = 0;
    return text && text_to_int(text, &number) ? number : otherwise;
}

static void read_watchdog(Notifier *notifier) {
    int64_t watchdog_us = number_in_environment("WATCHDOG_USEC", 0);
    notifier->has_watchdog =
        watchdog_us > 0 && number_in_environment("WATCHDOG_PID", getpid()) == getpid();
    notifier->beat_every_us = BEAT_EVERY_MAX_US;
    if (notifier->has_watchdog && watchdog_us / BEATS_PER_WATCHDOG < BEAT_EVERY_MAX_US) {
        notifier->beat_every_us = watchdog_us / BEATS_PER_WATCHDOG;
    }
}

bool notifier_open(Notifier *notifier, Error *error) {
    *notifier = (Notifier){.address.sun_family = AF_UNIX};
    const char *path = getenv("NOTIFY_SOCKET");
    if (!path || !path[0]) {
        return true;
    }
    size_t size = strlen(path);
    if ((path[0] != '/' && path[0] != '@') || size >= sizeof notifier->address.sun_path) {
        return error_set(error, "NOTIFY_SOCKET is not the name of a Unix socket: %s", path);
    }
    notifier->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (notifier->socket < 0) {
        return error_set(error, "cannot make a socket for NOTIFY_SOCKET: %s", strerror(errno));
    }
    memcpy(notifier->address.sun_path, path, size);
    if (path[0] == '@') {
        notifier->address.sun_path[0] = '\0'; /* the abstract namespace */
    }
    notifier->address_size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + size);
    read_watchdog(notifier);
    return true;
}

/* Frees the message. It goes by name each time, since a manager that restarts makes a new socket.
 */
static bool send_message(const Notifier *notifier, Buffer *message, int flags) {
    ssize_t sent = sendto(notifier->socket, message->data, message->size, flags | MSG_NOSIGNAL,
                          (const struct sockaddr *)&notifier->address, notifier->address_size);
    buffer_free(message);
    return sent >= 0;
}

/* One step a message, so that even a reload that ends within a tick is told as two. */
static void add_step(Buffer *message, Notifier *next, ServiceState state, int64_t now_us) {
    ServiceState *told = &next->told;
    if (told->draining) {
        return;
    }
    if (!next->told_ready) {
        buffer_printf(message, "READY=1\n");
        next->told_ready = true;
    } else if (state.draining) {
        buffer_printf(message, "STOPPING=1\n");
        told->draining = true;
    } else if (state.reloads_begun != told->reloads_begun) {
        buffer_printf(message, "RELOADING=1\nMONOTONIC_USEC=%" PRId64 "\n", now_us);
        told->reloads_begun = state.reloads_begun;
        told->reloading = true;
    } else if (told->reloading && !state.reloading) {
        buffer_printf(message, "READY=1\n");
        told->reloading = false;
    }
}

static void add_status(Buffer *message, Notifier *next, ServiceState state) {
    buffer_printf(message, "STATUS=%s %d player%s in %d room%s\n",
                  state.draining ? "Draining:" : "Serving", state.players,
                  state.players == 1 ? "" : "s", state.rooms, state.rooms == 1 ? "" : "s");
    next->told.players = state.players;
    next->told.rooms = state.rooms;
}

void notifier_update(Notifier *notifier, ServiceState state, int64_t now_us) {
    if (notifier->address_size == 0) {
        return;
    }
    Notifier next = *notifier;
    Buffer message = {0};
    add_step(&message, &next, state, now_us);
    bool has_step = message.size > 0;
    if (!has_step && now_us < notifier->next_beat_us) {
        return;
    }
    next.next_beat_us = now_us + next.beat_every_us;
    if (next.has_watchdog) {
        buffer_printf(&message, "WATCHDOG=1\n");
    }
    if (next.told.draining) {
        buffer_printf(&message, "EXTEND_TIMEOUT_USEC=%d\n", DRAIN_EXTENSION_US);
    }
    if (has_step || state.players != next.told.players || state.rooms != next.told.rooms) {
        add_status(&message, &next, state);
    }
    if (message.size == 0 || send_message(notifier, &message, MSG_DONTWAIT)) {
        *notifier = next;
    }
}

void notifier_close(Notifier *notifier, const char *status) {
    if (notifier->address_size == 0) {
        return;
    }
    char line[sizeof(Error)];
    text_copy_printable(line, sizeof line, status);
    Buffer message = {0};
    /* A start that failed is left for the manager to call a failed start. */
    if (notifier->told_ready) {
        buffer_printf(&message, "STOPPING=1\nEXTEND_TIMEOUT_USEC=%d\n", CLOSE_EXTENSION_US);
    }
    buffer_printf(&message, "STATUS=%s\n", line);
    struct timeval wait = {.tv_sec = CLOSE_SEND_WAIT_S};
    setsockopt(notifier->socket, SOL_SOCKET, SO_SNDTIMEO, &wait, sizeof wait);
    send_message(notifier, &message, 0);
    close(notifier->socket);
    *notifier = (Notifier){0};
}
