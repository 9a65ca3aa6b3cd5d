/* network.h: a seeded network in memory, between one server's Transport and its clients'.
 * State packets suffer the weather. Reliable ones are delayed by a resend for each loss. */
#pragma once

#include "proto/net/transport.h"
#include "tests/support/weather.h"

typedef struct Network Network;

Network *network_create(uint64_t seed, int peers_max);
/* After the clients' transports. */
void network_destroy(Network *network);
/* The network owns it. */
Transport *network_server(Network *network);
Transport *network_client(Network *network, uint32_t host, Weather weather);
/* Every connection goes dead, and every call that is on its way, as when the server dies. */
void network_sever_all(Network *network);
/* Frees the connections that both ends are done with. A long run calls it now and then. */
void network_sweep(Network *network);

/* These take a client's transport. */
Weather *network_weather(Transport *client);
/* The present connection goes dead with no word to either end, as when the source port changes. */
void network_sever(Transport *client);
/* The largest packet so far, either way. */
size_t network_largest_packet(const Network *network);
