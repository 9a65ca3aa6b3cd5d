#include "tests/support/operator_rig.h"

#include "proto/console/local.h"
#include "shared/core/text.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HUNG_S = 200, PAUSE_US = 100 * US_PER_MS };

Program *player_start(RealServer *server, const char *name, const char *room, const Path *home) {
    return program_start(ARGS("slipwake", "--headless", "--autopilot", "--connect", server->address,
                              "--name", name, "--room", room, "--players", "8", "--laps", "20",
                              "--bots", "2"),
                         &(ProgramDef){.home = home});
}

typedef struct {
    RealServer *server;
    const char *name;
} Arrival;

static bool is_seated(void *context) {
    const Arrival *arrival = context;
    const cJSON *players =
        json_member(real_server_ask(arrival->server, ARGS("players")), "players");
    for (const cJSON *player = players->child; player; player = player->next) {
        if (text_equal(text_at(player, "name"), arrival->name) &&
            text_equal(text_at(player, "state"), "seated")) {
            return true;
        }
    }
    return false;
}

Program *player_join(RealServer *server, const char *name, const char *room, const Path *home) {
    Program *player = player_start(server, name, room, home);
    program_wait_until(player, is_seated, &(Arrival){server, name}, "a seat");
    return player;
}

void player_expect_refusal(Program *player, const char *reason) {
    program_expect_status(player, EXIT_FAILED);
    assert_contains(program_errors(player), reason);
    program_free(player);
}

const char *ctl_refusal(RealServer *server, const char *const *words, int status) {
    return program_errors(real_server_ctl(server, words, status));
}

const char *room_text(RealServer *server, const char *room, const char *key) {
    return json_text(real_server_ask(server, ARGS("room", room)), key);
}

double status_number(RealServer *server, const char *path) {
    const cJSON *value = value_at(real_server_ask(server, ARGS("status")), path);
    assert_that(value && cJSON_IsNumber(value), "status has no %s", path);
    return value->valuedouble;
}

typedef struct {
    RealServer *server;
    double count;
} TickGoal;

static bool has_ticked(void *context) {
    const TickGoal *goal = context;
    usleep(PAUSE_US);
    return status_number(goal->server, "tick.count") >= goal->count;
}

void wait_for_tick_count(RealServer *server, double count) {
    program_wait_until(server->program, has_ticked, &(TickGoal){server, count}, "more ticks");
}

void wait_for_ticks(RealServer *server, int ticks) {
    wait_for_tick_count(server, status_number(server, "tick.count") + ticks);
}

static int with_deadline(int socket) {
    const struct timeval deadline = {.tv_sec = HUNG_S};
    assert_true(socket >= 0);
    assert_int_equal(fcntl(socket, F_SETFL, 0), 0);
    assert_int_equal(setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &deadline, sizeof deadline), 0);
    return socket;
}

bool tick_thread_hold(const RealServer *server) {
    int pid = program_pid(server->program);
    if (ptrace(PTRACE_SEIZE, pid, NULL, NULL) != 0) {
        return false;
    }
    assert_int_equal(ptrace(PTRACE_INTERRUPT, pid, NULL, NULL), 0);
    assert_int_equal(waitpid(pid, NULL, 0), pid);
    return true;
}

void tick_thread_release(const RealServer *server) {
    assert_int_equal(ptrace(PTRACE_DETACH, program_pid(server->program), NULL, NULL), 0);
}

int socket_to_port(int port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(LOOPBACK_HOST)}};
    assert_true(port > 0);
    int opened = with_deadline(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    assert_int_equal(connect(opened, (struct sockaddr *)&address, sizeof address), 0);
    return opened;
}

int socket_to_console(const RealServer *server) {
    return with_deadline(local_connect(server->data.text, &(Error){0}));
}

void socket_send(int socket, Bytes bytes) {
    assert_int_equal(send(socket, bytes.data, bytes.size, MSG_NOSIGNAL), bytes.size);
}

bool socket_read(int socket, void *bytes, size_t size) {
    return size == 0 || recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

void socket_read_all(int socket, Buffer *text) {
    char chunk[4 * KIB];
    for (ssize_t size = recv(socket, chunk, sizeof chunk, 0); size > 0;
         size = recv(socket, chunk, sizeof chunk, 0)) {
        buffer_append(text, chunk, (size_t)size);
    }
    close(socket);
}

int http_get_from(const RealServer *server, const char *path, Buffer *body) {
    int socket = socket_to_port(server->http_port);
    buffer_truncate(body, 0);
    buffer_printf(body, "GET %s HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n", path);
    socket_send(socket, buffer_bytes(body));
    buffer_truncate(body, 0);
    socket_read_all(socket, body);

    const char *text = buffer_text(body);
    const char *blank_line = strstr(text, "\r\n\r\n");
    assert_non_null(blank_line);
    int status = (int)strtol(text + strlen("HTTP/1.1 "), NULL, 10);
    buffer_drop_front(body, (size_t)(blank_line - text) + strlen("\r\n\r\n"));
    return status;
}
