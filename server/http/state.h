/* state.h: the inside of Http. http.c runs the daemon and its thread; requests.c answers what
 * arrives. Once the thread has started, only it touches any of this but the atomics. */
#pragma once

#include "server/http/http.h"
#include "server/http/listener.h"
#include "server/scores/rate.h"
#include "server/scores/service.h"

#include <microhttpd.h>
#include <pthread.h>

/* A connection, and the one request that it has under way. */
typedef struct Peer {
    struct Peer *next;
    struct Peer *previous;
    struct MHD_Connection *connection;
    int64_t deadline_us; /* or 0 for none */
    Buffer target;
    bool begun;
    SignedKind posting;
    Buffer body;
    Upload *upload; /* the connection is suspended while this is set */
    Reply reply;    /* decided, if it has a status, and not yet sent */
} Peer;

typedef struct {
    Buffer certificate;
    Buffer key;
} Credentials;

struct Http {
    HttpSettings settings;
    HttpDef def;
    Listener listener;
    char url[AUTHORITY_SIZE + sizeof "https://"];
    Host proxy;
    ScoresReader *reader;

    struct MHD_Daemon *daemon;
    Error daemon_complaint;
    Credentials in_use;
    Credentials seen; /* the last that were read, whether or not they worked */
    int64_t renewal_check_us;
    pthread_t thread;
    int stop_signal;

    Peer *peers;
    int suspended;
    size_t body_bytes; /* of all peers */
    RateLimit rate;
    _Atomic uint64_t requests;
    _Atomic uint64_t refused;
    _Atomic uint64_t failed;
    _Atomic uint64_t limited;
};

/* libmicrohttpd's callbacks, whose context is the Http. */
void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                   enum MHD_ConnectionNotificationCode code);
void *on_target(void *context, const char *target, struct MHD_Connection *connection);
enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *piece,
                           size_t *piece_size, void **request_context);
void on_completed(void *context, struct MHD_Connection *connection, void **request_context,
                  enum MHD_RequestTerminationCode code);

/* Resumes the connections whose uploads are finished, or all of them if `stopping`, and cuts
 * those that are past their deadline. */
void peers_tend(Http *http, bool stopping);
