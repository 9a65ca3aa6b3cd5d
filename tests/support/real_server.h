/* real_server.h: a slipwake-server on loopback, with every port chosen by the kernel.
 *
 *     RealServer server = real_server_start(ARGS("--set", "max_rooms=2"));
 *     program_free(program_run(ARGS("slipwake", "--connect", server.address, ...), NULL, 0));
 *     assert_int_equal(json_number(real_server_ask(&server, ARGS("status")), "rooms"), 1);
 *     real_server_free(&server); */
#pragma once

#include "proto/net/address.h"
#include "proto/seal/keys.h"
#include "tests/support/program.h"

typedef struct {
    Program *program; /* NULL while it is stopped */
    Program *ctl;     /* the last slipwake-ctl */
    Path data;
    int port;
    int http_port;
    int rcon_port;
    char address[ADDRESS_TEXT_SIZE]; /* 127.0.0.1:PORT */
    char url[2 * ADDRESS_TEXT_SIZE]; /* http://127.0.0.1:HTTP_PORT */
    HexText key;
} RealServer;

/* In a new data folder. `flags` come after the usual ones, and may be NULL. */
RealServer real_server_start(const char *const *flags);
/* Starts a stopped one with the same data folder, on new ports unless the flags say otherwise. */
void real_server_start_again(RealServer *server, const char *const *flags, const ProgramDef *def);
/* By SIGTERM, expecting status 0. */
void real_server_stop(RealServer *server);
/* By SIGKILL. */
void real_server_kill(RealServer *server);
/* Stops it if it runs. */
void real_server_free(RealServer *server);

/* Runs slipwake-ctl and expects that status. These three results last until the next such call. */
Program *real_server_ctl(RealServer *server, const char *const *words, int status);
/* What a command that works prints. */
const char *real_server_tell(RealServer *server, const char *const *words);
/* The same with --json. */
const cJSON *real_server_ask(RealServer *server, const char *const *words);
/* Repeats the command until its text has this part. */
void real_server_wait_for(RealServer *server, const char *const *words, const char *part);
