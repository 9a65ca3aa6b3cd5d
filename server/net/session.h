/* session.h: one connection to the server, from its handshake to its end, and its limits. */
#pragma once

#include "proto/net/line.h"
#include "server/net/downloads.h"
#include "server/state.h"

/* Refills at a steady rate, up to a few seconds' worth. */
typedef struct {
    int64_t empty_at_us;
} Allowance;

struct Session {
    int peer;
    Address address;
    Line line;
    Player *player; /* NULL until a Hello is accepted */
    int64_t opened_us;
    int64_t state_sent_us;
    Allowance state_allowance;
    Allowance control_allowance;
    Downloads downloads;
};

/* Reads the network. */
void sessions_receive(Server *server);
/* Timeouts, keep-alives and downloads. */
void sessions_update(Server *server);

void session_send(Session *session, const Message *message);
/* Sends a refusal, and closes the session unless the reason is a room's or a request's. */
void session_refuse(Server *server, Session *session, RefusalReason reason, const char *format, ...)
    PRINTF_LIKE(4);
/* Frees the session. Its player, if any, is then away. */
void session_close(Server *server, Session *session);
