/* relay.h: a UDP relay on loopback that puts real programs on a bad network. It runs on a thread
 * of its own, and keeps a capture of all that passes. */
#pragma once

#include "tests/support/weather.h"

typedef struct Relay Relay;

typedef struct {
    uint64_t bytes_down; /* UDP payload from the server, before the weather */
    size_t largest;      /* datagram, either way */
    uint64_t datagrams;
} RelayCounters;

Relay *relay_start(int server_port, Weather weather);
void relay_stop(Relay *relay);
/* HOST:PORT, for --connect. */
const char *relay_address(const Relay *relay);
int relay_port(const Relay *relay);

void relay_set_weather(Relay *relay, Weather weather);
/* From now on the server sees every client come from a new port, as when a NAT forgets. */
void relay_change_ports(Relay *relay);
RelayCounters relay_counters(Relay *relay);
bool relay_has_seen(Relay *relay, const char *text);
