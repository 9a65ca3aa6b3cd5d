#include "tests/compatibility/support/names.h"

#include <ctype.h>
#include <stdio.h>

enum { LINE_SIZE = 2 * KIB };
static const char WORD[] = "abcdefghijklmnopqrstuvwxyz0123456789-_";

bool names_have(const Buffer *names, const char *line) {
    char whole[LINE_SIZE];
    assert_true(text_format(whole, sizeof whole, "\n%s\n", line));
    return strstr(buffer_text(names), whole) != NULL;
}

void names_add(Buffer *names, const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (!names_have(names, line)) {
        buffer_printf(names, "%s\n", line);
    }
}

static void add_keys(Buffer *names, const char *source, const char *place, const cJSON *node) {
    for (const cJSON *child = node->child; child; child = child->next) {
        Path inner =
            child->string ? path_format("%s.%s", place, child->string) : path_format("%s[]", place);
        if (child->string) {
            names_add(names, "key %s: %s", source, inner.text);
        }
        add_keys(names, source, inner.text, child);
    }
}

/* --- Command lines --- */

static void add_flags(Buffer *names, const char *program, const char *subcommand) {
    Program *help =
        program_run(subcommand ? ARGS(program, subcommand, "--help") : ARGS(program, "--help"),
                    NULL, EXIT_DONE);
    const char *text = program_output(help);
    for (const char *at = strstr(text, "\n  "); at; at = strstr(at + 1, "\n  ")) {
        const char *word = at + strlen("\n  ");
        int length = (int)strspn(word, WORD);
        if (islower((uint8_t)word[0]) && word[length] == ' ' &&
            islower((uint8_t)word[length + 1])) {
            length += 1 + (int)strspn(word + length + 1, WORD); /* as in "key show" */
        }
        if (length > 0 && (subcommand ? word[0] == '-' : !text_starts_with(word, program))) {
            names_add(names, "usage %s%s%s %.*s", program, subcommand ? " " : "",
                      subcommand ? subcommand : "", length, word);
        }
        if (text_equal(program, "slipwake-server") && !subcommand && islower((uint8_t)word[0])) {
            add_flags(names, program, path_format("%.*s", length, word).text);
        }
    }
    program_free(help);
}

static void add_report(Buffer *names, const char *source, Program *program) {
    program_expect_status(program, EXIT_DONE);
    add_keys(names, source, "", program_json(program));
    program_free(program);
}

static void add_tools(Buffer *names, const Path *copy) {
    static const char *const programs[] = {"slipwake-server", "slipwake", "slipwake-ctl",
                                           "slipwake-load"};
    for (int i = 0; i < COUNT_OF(programs); i++) {
        add_flags(names, programs[i], NULL);
    }
    Path content = path_in(copy, "content");
    Path samples = test_write(copy, "imu.csv",
                              "t_s,acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z\n"
                              "0,0,0,9,0,0,0\n");
    add_report(names, "simulate",
               program_start(ARGS("slipwake-server", "simulate", "--json", "--mode", "raft",
                                  "--content", content.text, "--course", "short"),
                             NULL));
    add_report(names, "check",
               program_start(ARGS("slipwake-server", "check", "--json", content.text), NULL));
    add_report(names, "tilt",
               program_start(ARGS("slipwake", "tilt", samples.text, "--json"), NULL));
}

/* --- A running server --- */

static void add_console(Buffer *names, RealServer *server) {
    const char *const *const questions[] = {
        ARGS("status"),  ARGS("rooms"),  ARGS("room", "main"),  ARGS("players"),
        ARGS("courses"), ARGS("log"),    ARGS("get"),           ARGS("get", "name"),
        ARGS("venue"),   ARGS("boards"), ARGS("board", "oval"), ARGS("player", "Ada"),
    };
    for (int i = 0; i < COUNT_OF(questions); i++) {
        const cJSON *answer = real_server_ask(server, questions[i]);
        add_keys(names, path_format("ctl %s", questions[i][0]).text, "", answer);
    }
}

static void add_route(Buffer *names, const RealServer *server, const char *pattern,
                      const char *id) {
    const char *slot = strstr(pattern, "{id}");
    Path path =
        slot ? path_format("%.*s%s%s", (int)(slot - pattern), pattern, id, slot + strlen("{id}"))
             : path_format("%s", pattern);
    Buffer body = http_get(server, path.text);
    cJSON *json = cJSON_Parse(buffer_text(&body));
    names_add(names, "route get %s", pattern);
    if (json) {
        add_keys(names, pattern, "", json);
    }
    cJSON_Delete(json);
    buffer_free(&body);
}

/* The keys of boards and runs are in answers.json, with their values. */
static void add_http(Buffer *names, RealServer *server) {
    const cJSON *answer = real_server_ask(server, ARGS("board", "oval"));
    const cJSON *entry = json_member(answer, "entries")->child;
    add_route(names, server, "/", NULL);
    add_route(names, server, "/lobby", NULL);
    add_route(names, server, "/healthz", NULL);
    add_route(names, server, "/metrics", NULL);
    add_route(names, server, "/boards/{id}", json_text(json_member(answer, "board"), "id"));
    add_route(names, server, "/players/{id}", json_text(entry, "player"));
    add_route(names, server, "/runs/{id}", json_text(entry, "run"));
    add_route(names, server, "/api/v1/hub", NULL);
    add_route(names, server, "/api/v1/players/{id}", json_text(entry, "player"));
}

static void add_api(Buffer *names, const RealServer *server) {
    Buffer body = http_get(server, "/api/v1/openapi.json");
    cJSON *api = cJSON_Parse(buffer_text(&body));
    for (const cJSON *path = json_member(api, "paths")->child; path; path = path->next) {
        for (const cJSON *method = path->child; method; method = method->next) {
            names_add(names, "route %s %s", method->string, path->string);
            const cJSON *parameter = NULL;
            cJSON_ArrayForEach(parameter, cJSON_GetObjectItem(method, "parameters")) {
                const char *name = cJSON_HasObjectItem(parameter, "name")
                                       ? json_text(parameter, "name")
                                       : strrchr(json_text(parameter, "$ref"), '/') + 1;
                names_add(names, "route %s %s takes %s", method->string, path->string, name);
            }
        }
    }
    cJSON_Delete(api);
    buffer_free(&body);
}

/* With their types and the names of their labels. */
static void add_metrics(Buffer *names, const RealServer *server) {
    Buffer body = http_get(server, "/metrics");
    char *rest = (char *)body.data;
    for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        int length = (int)strspn(line, WORD);
        if (text_starts_with(line, "# TYPE ")) {
            names_add(names, "metric %s", line + strlen("# TYPE "));
        }
        for (const char *at = line + length; length > 0 && at; at = strstr(at + 1, "\",")) {
            const char *label = at + strspn(at, "{\",");
            if (label > at) {
                names_add(names, "metric %.*s{%.*s}", length, line, (int)strspn(label, WORD),
                          label);
            }
        }
    }
    buffer_free(&body);
}

static void add_server(Buffer *names, const Path *copy) {
    RealServer server = release_serve(copy, NULL);
    add_keys(names, "slipwake-server", "", program_wait_for_json(server.program));
    Program *station = release_station(copy, &server);
    real_server_wait_for(&server, ARGS("venue"), " ready ");
    add_console(names, &server);
    add_http(names, &server);
    add_api(names, &server);
    add_metrics(names, &server);
    Program *load = program_start(ARGS("slipwake-load", "--connect", server.address, "--players",
                                       "1", "--seconds", "1", "--course", "oval", "--json"),
                                  NULL);
    add_report(names, "slipwake", release_play(copy, "profile", &server, &release_games[0]));
    add_report(names, "slipwake-load", load);
    program_stop(station);
    real_server_free(&server);
}

/* A restored session stands still until its stations are back. */
static void add_session(Buffer *names, const Path *copy) {
    release_put_journal_back(copy, 0);
    RealServer server = release_serve(copy, NULL);
    add_keys(names, "ctl venue", "", real_server_ask(&server, ARGS("venue")));
    add_keys(names, "ctl room", "", real_server_ask(&server, ARGS("room", "main")));
    real_server_free(&server);
}

Buffer names_gather(const Path *copy) {
    Buffer names = {0};
    buffer_printf(&names, "# Every later release has each of these lines.\n");
    add_tools(&names, copy);
    add_server(&names, copy);
    add_session(&names, copy);
    names_add_tables(&names);
    return names;
}
