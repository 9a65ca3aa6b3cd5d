/* program.h: real programs, for system tests.
 *
 *     Program *server = program_start(ARGS("slipwake-server", "--port", "0", "--json"), NULL);
 *     int port = (int)json_number(program_wait_for_json(server), "port");
 *     Program *client = program_run(ARGS("slipwake", "--json", ...), NULL, EXIT_DONE);
 *     assert_true(json_is_true(program_json(client), "saved"));
 *     program_free(client);
 *     program_stop(server);
 *
 * A name that begins with "slipwake" is taken from $SLIPWAKE_BUILD, and any other from PATH. A
 * program has a home folder of its own and no display, and is killed if the test process dies.
 * Every wait has a deadline that only a hung program meets. Every failure shows the program's
 * standard error, and a sanitizer's report there fails the test. */
#pragma once

#include "tests/support/test.h"

#include <cjson/cJSON.h>
#include <signal.h>

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Program Program;

typedef struct {
    const char *const *environment; /* ARGS("KEY=VALUE", ...); a bare "KEY" is removed */
    const char *input;              /* standard input; empty if NULL */
    const Path *home;               /* to share one between runs; a new one if NULL */
    const char *display;            /* an X display such as ":5". Leaks are then not checked */
} ProgramDef;

/* `def` may be NULL. */
Program *program_start(const char *const *arguments, const ProgramDef *def);
/* Starts it and waits for this exit status. */
Program *program_run(const char *const *arguments, const ProgramDef *def, int status);
/* Kills it if it still runs. */
void program_free(Program *program);
/* Sends SIGTERM, waits for status 0, and frees. */
void program_stop(Program *program);

int program_pid(const Program *program);
void program_signal(Program *program, int signal_number);
bool program_is_running(Program *program);
/* Waits for its end. The exit status, or 128 plus the signal that killed it. */
int program_wait(Program *program);
void program_expect_status(Program *program, int status);

/* What it has written so far; valid until the same call is made again. */
const char *program_output(Program *program);
const char *program_errors(Program *program);
/* Its whole standard output, which must be one JSON value. The program owns what is returned. */
const cJSON *program_json(Program *program);

/* These fail if the program ends without meeting the condition. */
typedef bool Condition(void *context);
void program_wait_until(Program *program, Condition *is_met, void *context, const char *what);
/* On standard output or standard error. */
void program_wait_for_text(Program *program, const char *text);
/* The first line of standard output. The program owns what is returned. */
const cJSON *program_wait_for_json(Program *program);

_Noreturn void program_fail(Program *program, const char *format, ...) PRINTF_LIKE(2);

/* These fail the test unless the key is there with that type. */
const cJSON *json_member(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
bool json_is_true(const cJSON *object, const char *key);
