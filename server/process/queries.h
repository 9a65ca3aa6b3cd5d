/* queries.h: answers A2S on the game port. The replies are made a few times a second, so a query
 * costs a hash and a copy. Each is given only for a challenge tied to the asker's address: a
 * forged sender draws nine bytes, no more than it sent. */
#pragma once

#include "proto/net/a2s.h"
#include "server/process/settings.h"
#include "server/process/vitals.h"

enum { QUERY_SECRET_BYTES = 16, QUERY_REPLIES_PER_TICK_MAX = 32 };

/* Start it with queries_init. */
typedef struct {
    uint8_t secret[QUERY_SECRET_BYTES];
    int64_t now_us;
    int replies_left; /* in this tick */
    uint64_t answered;
    Buffer replies[A2S_RULES + 1]; /* by A2sQuery; empty for no answer */
} Queries;

void queries_init(Queries *queries, Entropy entropy);
void queries_free(Queries *queries);
void queries_begin_tick(Queries *queries, int64_t now_us);
void queries_refresh(Queries *queries, const Server *server, const Vitals *vitals, A2sShows shows);
/* A QueryHandler, whose context is the Queries. */
void queries_answer(void *context, Address from, Bytes datagram, Buffer *reply);
