#include "tests/support/weather.h"

enum { OVERSIZE_BYTES_MAX = 6000 };

int64_t weather_delay_us(const Weather *weather, Random *random) {
    float jitter_ms = random_between(random, (float)-weather->jitter_ms, (float)weather->jitter_ms);
    float delay_ms = (float)weather->round_trip_ms / 2 + jitter_ms;
    return delay_ms > 0 ? (int64_t)(delay_ms * US_PER_MS) : 0;
}

bool weather_loses(const Weather *weather, Random *random) {
    return weather->blackout || random_chance(random, weather->loss);
}

static void deliver_damaged(const Weather *weather, Random *random, Bytes datagram,
                            int64_t delay_us, Deliver *deliver, void *context) {
    Buffer copy = {0};
    if (random_chance(random, weather->altered)) {
        buffer_assign(&copy, datagram);
        int place = random_below(random, (int)copy.size);
        copy.data[place] ^= (uint8_t)(1 + random_below(random, UINT8_MAX));
        deliver(context, buffer_bytes(&copy), delay_us);
    }
    if (random_chance(random, weather->truncated)) {
        size_t size = (size_t)random_below(random, (int)datagram.size);
        deliver(context, (Bytes){datagram.data, size}, delay_us);
    }
    if (random_chance(random, weather->oversized)) {
        buffer_assign(&copy, datagram);
        buffer_extend(&copy, 1 + (size_t)random_below(random, OVERSIZE_BYTES_MAX));
        deliver(context, buffer_bytes(&copy), delay_us);
    }
    buffer_free(&copy);
}

void weather_carry(const Weather *weather, Random *random, Bytes datagram, Deliver *deliver,
                   void *context) {
    if (weather_loses(weather, random) || datagram.size == 0 ||
        (weather->size_max && datagram.size > weather->size_max)) {
        return;
    }
    int64_t delay_us = weather_delay_us(weather, random);
    deliver_damaged(weather, random, datagram, delay_us, deliver, context);
    deliver(context, datagram, delay_us);
    if (random_chance(random, weather->duplicates)) {
        deliver(context, datagram, weather_delay_us(weather, random));
    }
    if (random_chance(random, weather->replayed)) {
        deliver(context, datagram, delay_us + US_PER_S);
    }
}
