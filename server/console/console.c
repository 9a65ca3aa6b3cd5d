#include "server/console/console.h"

#include "server/console/session.h"
#include "shared/core/memory.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    /* Each way in has its own places, so RCON's callers can never lock the operator out. */
    PLACES_EACH = 32,
    SESSIONS_MAX = 2 * PLACES_EACH,
    LISTENERS = 2,
    ACCEPTS_PER_TICK = 8,
    COMMANDS_PER_TICK = 4,
    READ_BYTES = 4 * KIB,
    LOGIN_US = 10 * US_PER_S,
    STALL_US = 60 * US_PER_S,
    LOOPBACK_NETWORK = 127,
};

struct Console {
    Process *process;
    Jobs *jobs;
    int local_listener; /* or -1 */
    int rcon_listener;
    Address rcon_address;
    Gate gate;
    Session *sessions[SESSIONS_MAX]; /* NULL where a place is free */
    int turn;                        /* the place that is served first */
    uint64_t commands;
};

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

/* --- A session --- */

static void free_session(Session *session) {
    close_descriptor(&session->socket);
    if (session->call) {
        call_free(session->call);
    }
    buffer_free(&session->input);
    buffer_free(&session->output);
    free(session);
}

static bool is_listening_to(const Session *session) {
    return session->socket >= 0 && !session->input_ended && session->input.size <= LINE_BYTES_MAX;
}

static void receive(Session *session, short events) {
    if (is_listening_to(session) && events) {
        uint8_t bytes[READ_BYTES];
        ssize_t size = recv(session->socket, bytes, sizeof bytes, 0);
        buffer_append(&session->input, bytes, size > 0 ? (size_t)size : 0);
        session->input_ended = size == 0 || (size < 0 && errno != EAGAIN);
    }
    if (session->call && session->call->stream && (events & (POLLHUP | POLLERR))) {
        close_descriptor(&session->socket);
    }
}

static void collect_answer(Session *session) {
    Call *call = session->call;
    if (!call || !call->answered || session->output.size > 0) {
        return;
    }
    if (call->stream) {
        call->stream(call);
    }
    Buffer emptied = session->output;
    session->output = call->wire;
    call->wire = emptied;
    if (!call->stream) {
        call_free(call);
        session->call = NULL;
    }
}

static void transmit(Session *session, int64_t now_us) {
    ssize_t sent = 0;
    if (session->socket >= 0 && session->output.size > 0) {
        sent = send(session->socket, session->output.data, session->output.size, MSG_NOSIGNAL);
    }
    if (sent > 0) {
        buffer_drop_front(&session->output, (size_t)sent);
    }
    if (sent >= 0) {
        session->moved_us = now_us;
    } else if (errno != EAGAIN || now_us - session->moved_us > STALL_US) {
        close_descriptor(&session->socket);
    }
}

/* True if it began a command. */
static bool take_request(Console *console, Session *session) {
    if (session->socket < 0 || session->call || session->output.size > 0) {
        return false;
    }
    Buffer line = {0};
    Caller caller;
    bool is_command = session->is_rcon ? rcon_take_request(session, &console->gate,
                                                           console->process, &line, &caller)
                                       : local_take_request(session, &line, &caller);
    if (is_command) {
        session->call = call_begin(console->process, console->jobs, &caller, buffer_text(&line));
        console->commands++;
    } else if (session->input_ended && session->output.size == 0) {
        close_descriptor(&session->socket);
    }
    buffer_free(&line);
    return is_command;
}

static bool is_stranger(const Console *console, const Session *session) {
    return session->is_rcon &&
           rcon_access(session, &console->process->config.settings) == ACCESS_NONE;
}

/* --- Accepting --- */

/* With RCON's places all taken, the caller who has gone longest without logging in gives way. */
static Session **place_for(Console *console, bool is_rcon) {
    Session **places = &console->sessions[is_rcon ? PLACES_EACH : 0];
    Session **oldest = NULL;
    for (int i = 0; i < PLACES_EACH; i++) {
        if (!places[i]) {
            return &places[i];
        }
        if (is_rcon && !places[i]->password[0] && !places[i]->call &&
            (!oldest || places[i]->opened_us < (*oldest)->opened_us)) {
            oldest = &places[i];
        }
    }
    if (oldest) {
        free_session(*oldest);
    }
    return oldest;
}

static void identify(Session *session) {
    if (session->is_rcon) {
        struct sockaddr_in peer = {0};
        getpeername(session->socket, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
        session->address = (Address){ntohl(peer.sin_addr.s_addr), ntohs(peer.sin_port)};
        text_format(session->actor.way, ACTOR_SIZE, "rcon %s", address_text(session->address).text);
        setsockopt(session->socket, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
        setsockopt(session->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        return;
    }
    struct ucred peer = {0};
    bool known =
        getsockopt(session->socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0;
    session->actor = (Actor){"console", known, peer.uid};
}

static bool accept_one(Console *console, int listener) {
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        return false;
    }
    int64_t now_us = console->process->now.us;
    Session *session = NEW(Session);
    *session = (Session){.socket = socket,
                         .is_rcon = listener == console->rcon_listener,
                         .opened_us = now_us,
                         .moved_us = now_us};
    identify(session);
    Session **place = place_for(console, session->is_rcon);
    if (place) {
        *place = session;
        receive(session, POLLIN);
        return true;
    }
    if (!session->is_rcon) {
        local_turn_away(session, "32 consoles are open, which is the most");
        transmit(session, now_us);
    }
    free_session(session);
    return true;
}

/* --- Each tick --- */

static void look_at_sockets(Console *console) {
    struct pollfd sockets[SESSIONS_MAX + LISTENERS];
    for (int i = 0; i < SESSIONS_MAX; i++) {
        const Session *session = console->sessions[i];
        sockets[i] = (struct pollfd){.fd = session ? session->socket : -1, .events = POLLIN};
    }
    sockets[SESSIONS_MAX] = (struct pollfd){.fd = console->local_listener, .events = POLLIN};
    sockets[SESSIONS_MAX + 1] = (struct pollfd){.fd = console->rcon_listener, .events = POLLIN};
    if (poll(sockets, COUNT_OF(sockets), 0) <= 0) {
        return;
    }
    for (int i = 0; i < SESSIONS_MAX; i++) {
        if (console->sessions[i]) {
            receive(console->sessions[i], sockets[i].revents);
        }
    }
    for (int i = SESSIONS_MAX; i < COUNT_OF(sockets); i++) {
        int left = sockets[i].revents ? ACCEPTS_PER_TICK : 0;
        while (left > 0 && accept_one(console, sockets[i].fd)) {
            left--;
        }
    }
}

static void serve(Console *console, Session **place, int *commands_left) {
    Session *session = *place;
    int64_t now_us = console->process->now.us;
    collect_answer(session);
    transmit(session, now_us);
    if (*commands_left > 0 && !console->process->stopping) {
        *commands_left -= take_request(console, session);
    }
    if (!session->call && now_us - session->opened_us > LOGIN_US && is_stranger(console, session)) {
        transmit(session, now_us);
        close_descriptor(&session->socket);
    }
    if (session->socket < 0 && (!session->call || session->call->answered)) {
        free_session(session);
        *place = NULL;
    }
}

void console_update(Console *console) {
    int commands_left = COMMANDS_PER_TICK;
    int first = console->turn;
    jobs_collect(console->jobs);
    look_at_sockets(console);
    for (int i = 0; i < SESSIONS_MAX; i++) {
        int index = (first + i) % SESSIONS_MAX;
        if (commands_left > 0) {
            console->turn = (index + 1) % SESSIONS_MAX;
        }
        if (console->sessions[index]) {
            serve(console, &console->sessions[index], &commands_left);
        }
    }
}

/* --- Opening and closing --- */

Console *console_open(Process *process, Error *error) {
    int listener = local_listen(process->folder.path, error);
    if (listener < 0) {
        return NULL;
    }
    Console *console = NEW(Console);
    console->process = process;
    console->jobs = jobs_create(JOBS_THREADED, SESSIONS_MAX);
    console->local_listener = listener;
    console->rcon_listener = -1;
    return console;
}

void console_stop_listening(Console *console) {
    if (console) {
        local_remove(console->process->folder.path);
        close_descriptor(&console->local_listener);
        close_descriptor(&console->rcon_listener);
    }
}

void console_close(Console *console) {
    if (!console) {
        return;
    }
    jobs_destroy(console->jobs);
    for (int i = 0; i < SESSIONS_MAX; i++) {
        Session *session = console->sessions[i];
        if (session) {
            collect_answer(session);
            transmit(session, console->process->now.us);
            free_session(session);
        }
    }
    close_descriptor(&console->rcon_listener);
    free(console);
}

static bool listen_for_rcon(Console *console, Address address, Error *error) {
    struct sockaddr_in bound = {
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.host)}};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(listener, (struct sockaddr *)&bound, sizeof bound) || listen(listener, PLACES_EACH) ||
        getsockname(listener, (struct sockaddr *)&bound, &(socklen_t){sizeof bound})) {
        error_set(error, "RCON cannot listen on %s: %s", address_text(address).text,
                  strerror(errno));
        close_descriptor(&listener);
        return false;
    }
    console->rcon_listener = listener;
    console->rcon_address = (Address){address.host, ntohs(bound.sin_port)};
    return true;
}

bool console_configure(Console *console, const Settings *settings, Error *error) {
    bool has_password = settings->rcon_password[0] || settings->rcon_read_password[0];
    if (!has_password || text_equal(settings->rcon, "off")) {
        close_descriptor(&console->rcon_listener);
        return true;
    }
    Address address;
    if (!listen_address_parse(settings->rcon, &address)) {
        address = (Address){LOOPBACK_HOST, (uint16_t)settings->port};
    }
    return console->rcon_listener >= 0 || listen_for_rcon(console, address, error);
}

void console_announce(const Console *console) {
    Log *log = console->process->log;
    const char *wanted = console->process->config.settings.rcon;
    AddressText address = address_text(console->rcon_address);
    if (console->rcon_listener < 0) {
        bool expected = listen_address_parse(wanted, &(Address){0});
        log_write(log, expected ? LOG_WARNING : LOG_DEBUG, "rcon_off",
                  "RCON is off until rcon_password or SLIPWAKE_RCON_PASSWORD is set");
    } else if (console->rcon_address.host >> 24 == LOOPBACK_NETWORK) {
        log_write(log, LOG_INFO, "rcon_on", "RCON is on %s", address.text);
    } else {
        log_write(log, LOG_WARNING, "rcon_exposed",
                  "RCON is on %s, and its password crosses the network as plain text",
                  address.text);
    }
}

uint16_t console_rcon_port(const Console *console) {
    return console->rcon_listener >= 0 ? console->rcon_address.port : 0;
}

ConsoleCounters console_counters(const Console *console) {
    ConsoleCounters counters = {0, console->commands, console->gate.refusals};
    for (int i = 0; i < SESSIONS_MAX; i++) {
        counters.sessions += console->sessions[i] != NULL;
    }
    return counters;
}
