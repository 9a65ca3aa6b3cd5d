#include "client/ctl/remote.h"

#include "proto/console/columns.h"
#include "proto/console/line.h"
#include "proto/console/local.h"
#include "proto/host/clock.h"
#include "shared/core/text.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_BYTES = 64 * KIB };

bool remote_open(Remote *remote, const char *data, int32_t timeout_s, Error *error) {
    *remote = (Remote){.socket = -1, .timeout_s = timeout_s};
    bool found = data ? text_copy(remote->folder, PATH_SIZE, data) ||
                            error_set(error, "the path after --data is too long")
                      : local_find(remote->folder, error);
    return found && remote_ensure(remote, error);
}

bool remote_ensure(Remote *remote, Error *error) {
    struct pollfd link = {.fd = remote->socket};
    if (poll(&link, 1, 0) > 0) {
        remote_disconnect(remote);
    }
    if (remote->socket < 0) {
        remote->socket = local_connect(remote->folder, error);
    }
    return remote->socket >= 0;
}

void remote_disconnect(Remote *remote) {
    if (remote->socket >= 0) {
        close(remote->socket);
        remote->socket = -1;
    }
    buffer_free(&remote->input);
}

static bool give_up(Remote *remote, const char *why, Error *error) {
    remote_disconnect(remote);
    return error_set(error, "%s", why);
}

bool remote_send(Remote *remote, const char *line, bool as_json, Error *error) {
    if (strchr(line, '\n')) {
        return give_up(remote, "a command must be one line", error);
    }
    char here[PATH_SIZE] = LOCAL_FOLDER_WORD;
    Buffer request = {0};
    if (getcwd(here + strlen(here), sizeof here - strlen(here)) && text_is_printable(here)) {
        line_append(&request, here);
    }
    buffer_printf(&request, "%s %s\n", as_json ? " --json" : "", line);
    /* Any request that the server would take fits the socket's buffer. Where the server has
     * turned us away already, its reason is still to be read. */
    ssize_t sent = send(remote->socket, request.data, request.size, MSG_NOSIGNAL);
    bool whole = sent == (ssize_t)request.size || (sent < 0 && errno == EPIPE);
    buffer_free(&request);
    return whole || give_up(remote, "the server did not take the command", error);
}

bool remote_receive(Remote *remote, cJSON **reply, Error *error) {
    Buffer *input = &remote->input;
    *reply = NULL;
    while (!strchr(buffer_text(input), '\n')) {
        uint8_t bytes[READ_BYTES];
        ssize_t size = recv(remote->socket, bytes, sizeof bytes, 0);
        if (size <= 0) {
            return (size < 0 && errno == EAGAIN) || give_up(remote, "the server has gone", error);
        }
        buffer_append(input, bytes, (size_t)size);
    }
    size_t length = strcspn(buffer_text(input), "\n");
    *reply = cJSON_ParseWithLength(buffer_text(input), length);
    buffer_drop_front(input, length + 1);
    return *reply || give_up(remote, "the answer is not a Slipwake server's", error);
}

cJSON *remote_wait(Remote *remote, bool patient, Error *error) {
    int64_t deadline_us = clock_now().us + (int64_t)remote->timeout_s * US_PER_S;
    cJSON *reply = NULL;
    while (remote_receive(remote, &reply, error) && !reply) {
        int64_t left_ms = (deadline_us - clock_now().us) / US_PER_MS;
        int wait_ms = left_ms > 0 ? (int)left_ms : 0;
        struct pollfd link = {.fd = remote->socket, .events = POLLIN};
        int ready = poll(&link, 1, patient || remote->timeout_s == 0 ? -1 : wait_ms);
        if (ready <= 0) {
            remote_disconnect(remote);
            error_set(error, ready < 0 ? "interrupted"
                                       : "no answer in time, though the command may yet be run; "
                                         "--timeout waits longer");
            return NULL;
        }
    }
    return reply;
}

static ExitStatus print_reply(const cJSON *reply, Error *error) {
    if (!cJSON_IsTrue(value_at(reply, "ok"))) {
        error_set(error, "%s", text_at(reply, "error"));
        return cJSON_IsTrue(value_at(reply, "usage")) ? EXIT_USAGE : EXIT_FAILED;
    }
    char *json = cJSON_PrintUnformatted(value_at(reply, "result"));
    printf("%s%s", json ? json : text_at(reply, "text"), json ? "\n" : "");
    cJSON_free(json);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(error, "cannot write the answer: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}

ExitStatus remote_run(Remote *remote, const char *line, bool as_json) {
    Error error;
    bool more = remote_ensure(remote, &error) && remote_send(remote, line, as_json, &error);
    bool streaming = text_equal(line, "follow") || text_starts_with(line, "follow ");
    ExitStatus status = EXIT_FAILED;
    while (more) {
        cJSON *reply = remote_wait(remote, streaming, &error);
        status = reply ? print_reply(reply, &error) : EXIT_FAILED;
        streaming = more = status == EXIT_DONE && cJSON_IsTrue(value_at(reply, "more"));
        cJSON_Delete(reply);
    }
    if (status != EXIT_DONE) {
        fprintf(stderr, "slipwake-ctl: %s\n", error.text);
    }
    return status;
}
