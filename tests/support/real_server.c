#include "tests/support/real_server.h"

#include "shared/core/text.h"

#include <unistd.h>

enum { ARGUMENTS_MAX = 64, ASK_AGAIN_US = 100 * US_PER_MS };

typedef struct {
    const char *items[ARGUMENTS_MAX];
    int count;
} Arguments;

static void add_all(Arguments *arguments, const char *const *more) {
    for (; more && *more; more++) {
        assert_true(arguments->count < ARGUMENTS_MAX - 1);
        arguments->items[arguments->count++] = *more;
    }
}

void real_server_start_again(RealServer *server, const char *const *flags, const ProgramDef *def) {
    Arguments arguments = {0};
    add_all(&arguments, ARGS("slipwake-server", "--json", "--bind", "127.0.0.1", "--port", "0",
                             "--data", server->data.text));
    add_all(&arguments, flags);
    server->program = program_start(arguments.items, def);

    const cJSON *ready = program_wait_for_json(server->program);
    server->port = (int)json_number(ready, "port");
    server->http_port = (int)json_number(ready, "http_port");
    server->rcon_port = (int)json_number(ready, "rcon_port");
    text_format(server->address, sizeof server->address, "127.0.0.1:%d", server->port);
    text_format(server->url, sizeof server->url, "http://127.0.0.1:%d", server->http_port);
    text_copy(server->key.text, sizeof server->key.text, json_text(ready, "key"));
}

RealServer real_server_start(const char *const *flags) {
    RealServer server = {.data = test_folder()};
    real_server_start_again(&server, flags, NULL);
    return server;
}

void real_server_stop(RealServer *server) {
    program_stop(server->program);
    server->program = NULL;
}

void real_server_kill(RealServer *server) {
    program_free(server->program);
    server->program = NULL;
}

static void forget_ctl(RealServer *server) {
    if (server->ctl) {
        program_free(server->ctl);
        server->ctl = NULL;
    }
}

void real_server_free(RealServer *server) {
    forget_ctl(server);
    if (server->program) {
        real_server_stop(server);
    }
}

/* The words may come from the last answer, so that is freed only afterwards. */
static Program *run_ctl(RealServer *server, const char *const *flags, const char *const *words,
                        int status) {
    Arguments arguments = {0};
    add_all(&arguments, ARGS("slipwake-ctl", "--timeout", "0", "--data", server->data.text));
    add_all(&arguments, flags);
    add_all(&arguments, words);
    Program *ctl = program_start(arguments.items, NULL);
    forget_ctl(server);
    server->ctl = ctl;
    if (program_wait(ctl) != status && server->program && !program_is_running(server->program)) {
        program_fail(server->program, "it ended before `%s`", words[0]);
    }
    program_expect_status(ctl, status);
    return ctl;
}

Program *real_server_ctl(RealServer *server, const char *const *words, int status) {
    return run_ctl(server, NULL, words, status);
}

const char *real_server_tell(RealServer *server, const char *const *words) {
    return program_output(run_ctl(server, NULL, words, EXIT_DONE));
}

const cJSON *real_server_ask(RealServer *server, const char *const *words) {
    return program_json(run_ctl(server, ARGS("--json"), words, EXIT_DONE));
}

typedef struct {
    RealServer *server;
    const char *const *words;
    const char *part;
} Awaited;

static bool answer_has_part(void *context) {
    const Awaited *awaited = context;
    if (strstr(real_server_tell(awaited->server, awaited->words), awaited->part)) {
        return true;
    }
    usleep(ASK_AGAIN_US);
    return false;
}

void real_server_wait_for(RealServer *server, const char *const *words, const char *part) {
    program_wait_until(server->program, answer_has_part, &(Awaited){server, words, part}, part);
}
