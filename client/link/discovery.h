/* discovery.h: finds servers on the local network, by an A2S_INFO broadcast to the default game
 * port and the few after it. Nothing is sent before discovery_start, so call that only when the
 * player asks. No call waits.
 *
 *     Discovery *search = discovery_start(now_us, &error);
 *     each frame:  bool searching = discovery_update(search, now_us);  then list what it has found
 */
#pragma once

#include "proto/net/a2s.h"
#include "proto/net/address.h"

enum { DISCOVERY_PORTS = 8, DISCOVERY_SERVERS_MAX = 64, DISCOVERY_MS = 2000 };

typedef struct Discovery Discovery;

typedef struct {
    Address address; /* to connect to */
    A2sInfo info;    /* name, map, players, players_max, password, version */
    float round_trip_ms;
} FoundServer;

Discovery *discovery_start(int64_t now_us, Error *error);
/* Takes NULL. */
void discovery_destroy(Discovery *discovery);
/* False once the search is over, after DISCOVERY_MS. What it found stays. */
bool discovery_update(Discovery *discovery, int64_t now_us);

/* In the order in which they answered. A server with several addresses is listed once. */
int discovery_count(const Discovery *discovery);
const FoundServer *discovery_server(const Discovery *discovery, int index);
