/* http.h: the hub's API and pages, through libmicrohttpd. One thread of its own serves them, so
 * they answer whatever the tick is doing. docs/api.md lists the routes. */
#pragma once

#include "server/scores/scores.h"

enum { DEFAULT_HTTP_PORT = 7461, HTTP_ADDRESS_SIZE = 64 };

typedef struct Http Http;

/* All take effect at the start. A member's setting is http_MEMBER, and `address` is `http`. */
typedef struct {
    char address[HTTP_ADDRESS_SIZE]; /* ADDR:PORT or [IPV6]:PORT; port 0 for any that is free */
    char certificate[PATH_SIZE];     /* PEM; with `key`, turns TLS on. Renewals are noticed. */
    char key[PATH_SIZE];
    char proxy[HTTP_ADDRESS_SIZE]; /* the address whose X-Forwarded-For is believed, or "" */
    int32_t max_connections;       /* 1 to 10,000 */
    int32_t max_connections_per_address;
    int32_t max_requests_per_min; /* per address; 1 to 100,000,000 */
    int32_t max_body_kb;          /* 1 to 65,536 */
    int32_t timeout_s;            /* for a whole request to arrive; 1 to 3600 */
} HttpSettings;

HttpSettings http_settings_defaults(void);

/* Writes a body and returns its status. It runs on the HTTP thread, also when ticks have stopped,
 * so it reads only what was published under a lock. */
typedef int HttpProbe(void *context, Buffer *body);

/* The settings are copied, and the rest is borrowed until http_close. */
typedef struct {
    const HttpSettings *settings;
    Scores *scores;
    Log *log;
    HttpProbe *health;  /* /healthz, in JSON; NULL for a plain yes */
    HttpProbe *metrics; /* /metrics, in Prometheus's text format; NULL for none */
    void *probe_context;
} HttpDef;

/* Totals since the start. */
typedef struct {
    uint64_t requests;
    uint64_t refused; /* answered 4xx */
    uint64_t failed;  /* answered 5xx */
    uint64_t limited; /* of those two, for a limit */
} HttpCounters;

/* If the port is busy, errno is left as EADDRINUSE. */
Http *http_open(const HttpDef *def, Error *error);
/* Takes NULL. */
void http_close(Http *http);
uint16_t http_port(const Http *http);
/* Such as http://127.0.0.1:7461 */
const char *http_url(const Http *http);
/* Any thread may call this. */
HttpCounters http_counters(const Http *http);
