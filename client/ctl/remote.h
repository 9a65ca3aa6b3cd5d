/* remote.h: the console's end of a server's Unix socket. proto/console/local.h has the protocol. */
#pragma once

#include "shared/content/source.h"

#include <cjson/cJSON.h>

typedef struct {
    char folder[PATH_SIZE]; /* the server's, kept so that a restart finds the same one */
    int socket;             /* -1 while not connected */
    int32_t timeout_s;      /* for an answer; 0 for none */
    Buffer input;
} Remote;

/* `data` is NULL to find the server. Disconnect it afterwards, whatever this returns. */
bool remote_open(Remote *remote, const char *data, int32_t timeout_s, Error *error);
/* Connects again if the server has hung up since the last answer. */
bool remote_ensure(Remote *remote, Error *error);
void remote_disconnect(Remote *remote);

/* A failure of either of these leaves it disconnected. */
bool remote_send(Remote *remote, const char *line, bool as_json, Error *error);
/* Never waits. *reply is NULL until one is whole, and then the caller owns it. */
bool remote_receive(Remote *remote, cJSON **reply, Error *error);

/* Waits for the next reply: for timeout_s, or if `patient` until a signal. NULL on failure. */
cJSON *remote_wait(Remote *remote, bool patient, Error *error);
/* Runs a command and prints its answers, or its error on standard error. */
ExitStatus remote_run(Remote *remote, const char *line, bool as_json);
