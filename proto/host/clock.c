#include "proto/host/clock.h"

#include <errno.h>
#include <time.h>

enum { NS_PER_US = 1000 };

static int64_t read_us(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * US_PER_S + time.tv_nsec / NS_PER_US;
}

Now clock_now(void) {
    return (Now){read_us(CLOCK_MONOTONIC), read_us(CLOCK_REALTIME) / US_PER_MS};
}

void clock_sleep_until(int64_t monotonic_us) {
    struct timespec until = {monotonic_us / US_PER_S, monotonic_us % US_PER_S * NS_PER_US};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}
