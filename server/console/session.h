/* session.h: one connection to the console, and the two dialects that it may speak. */
#pragma once

#include "server/console/command.h"

enum { GATE_ADDRESSES = 256 };

typedef struct {
    int socket; /* -1 once it is gone; the session lasts until its call is answered */
    bool is_rcon;
    Actor actor;
    Address address;              /* of an RCON client */
    char password[PASSWORD_SIZE]; /* that it logged in with, or "" */
    int64_t opened_us;
    int64_t moved_us; /* when its output last moved, or was empty */
    Buffer input;
    Buffer output;
    bool input_ended; /* it is closed once all is answered */
    Call *call;       /* or NULL */
} Session;

typedef struct {
    uint32_t host;
    int failures;
    int64_t forgiven_us;
} Suspect;

/* Counts wrong RCON passwords by address. A zeroed gate is open. */
typedef struct {
    Suspect suspects[GATE_ADDRESSES];
    uint64_t refusals;
} Gate;

/* Each takes one request from the session's input, if a whole one is there. If that is a command,
 * its line and caller are filled in, and true is returned; anything else is answered here. */
bool local_take_request(Session *session, Buffer *line, Caller *caller);
bool rcon_take_request(Session *session, Gate *gate, const Process *process, Buffer *line,
                       Caller *caller);

/* Answers with an error outside any command, and ends the session. */
void local_turn_away(Session *session, const char *why);
/* By the password that it gave, so that changing a password shuts out whoever had the old one. */
Access rcon_access(const Session *session, const Settings *settings);
