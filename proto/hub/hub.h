/* hub.h: talking to a hub over HTTP. Every call here waits for the network, so make it on a job
 * thread. docs/api.md describes the routes. */
#pragma once

#include "proto/messages.h"
#include "proto/seal/identity.h"

#include <stdatomic.h>

enum { HUB_URL_SIZE = 512, HUB_CODE_SIZE = 32 };
#define HUB_RUNS_PATH "/api/v1/runs"
#define HUB_ERASURES_PATH "/api/v1/erasures"

typedef struct {
    const char *url;
    const char *ca_file;
    Bytes body;                /* if not empty, the request is a POST */
    const atomic_bool *cancel; /* or NULL */
} HubRequest;

typedef struct {
    int status;
    int32_t retry_after_s; /* or 0 */
    Buffer body;           /* the receiver frees it */
} HubReply;

/* One request and its reply, with no redirect followed. False if no whole reply came. */
typedef struct {
    void *context;
    bool (*exchange)(void *context, const HubRequest *request, HubReply *reply, Error *error);
} HubClient;

/* Verifies certificates. Also readies libcurl and ignores SIGPIPE, so call it before threads. */
HubClient hub_client_curl(void);

/* The strings are borrowed. */
typedef struct {
    HubClient client;
    const char *url;           /* such as https://hub.example.org */
    const char *ca_file;       /* NULL or "" for the system's certificates */
    const atomic_bool *cancel; /* or NULL; once true, calls give up within a second */
} Hub;

bool hub_check_url(const char *url, Error *error);
/* Replaces `body`. False unless the status was 200, with the hub's own message in the error. */
bool hub_get(const Hub *hub, const char *path, Buffer *body, Error *error);
/* Appends `text` to a path or query, with %XX for what needs it. */
void hub_append_escaped(Buffer *path, const char *text);

typedef enum {
    VERDICT_NONE,     /* the seat was not submitted */
    VERDICT_LATER,    /* the hub said neither yes nor no: send it again */
    VERDICT_ACCEPTED, /* the hub acknowledged this run's id */
    VERDICT_REFUSED,  /* for good */
} VerdictKind;

typedef struct {
    VerdictKind kind;
    char run[ID_SIZE];
    char board[ID_SIZE];
    char name[NAME_SIZE]; /* that the hub lists it under */
    int32_t rank;         /* of the player's best, or 0 */
    char code[HUB_CODE_SIZE];
    char reason[NOTICE_SIZE]; /* printable */
} Verdict;

typedef struct {
    Verdict seats[SEATS_MAX];
    int32_t retry_after_s; /* or 0 */
} Verdicts;

/* Signs a replay file and sends it. `name` is the signer's own. `seats` is 0 for the seats played
 * under the signer's key or, if there are none, every person's. False, with nothing sent, if the
 * file is no replay or has nobody to rank; every other outcome is in the verdicts. */
bool hub_submit(const Hub *hub, const Identity *signer, const char *name, Bytes replay,
                SeatMask seats, Verdicts *verdicts, Error *error);

/* Asks the hub to erase whoever played a run that this signer submitted. Only seats[0] is set. */
void hub_erase(const Hub *hub, const Identity *signer, const char *run, Verdicts *verdicts);
