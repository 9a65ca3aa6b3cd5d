/* weather.h: what a bad network does to each datagram, each way. The simulated network and the
 * UDP relay both follow it. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/random.h"

typedef struct {
    int round_trip_ms;
    int jitter_ms; /* either side of the delay, for each datagram, which reorders them */
    float loss;
    float duplicates;
    /* These three shares get a damaged copy just before the datagram itself. */
    float altered;
    float truncated;
    float oversized;
    float replayed;  /* a copy comes again a second later */
    size_t size_max; /* longer datagrams are dropped; 0 for no limit */
    bool blackout;
} Weather;

#define CLEAN_LAN ((Weather){.round_trip_ms = 2})
#define BAD_WIFI                                                                                   \
    ((Weather){.round_trip_ms = 150, .jitter_ms = 30, .loss = 0.1f, .duplicates = 0.02f})

typedef void Deliver(void *context, Bytes datagram, int64_t delay_us);

int64_t weather_delay_us(const Weather *weather, Random *random);
bool weather_loses(const Weather *weather, Random *random);
/* Calls `deliver` for each copy of a datagram that gets through, damaged or whole. */
void weather_carry(const Weather *weather, Random *random, Bytes datagram, Deliver *deliver,
                   void *context);
