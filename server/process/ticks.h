/* ticks.h: when each tick is due, and how long ticks take. Tick n is due n / TICK_HZ seconds after
 * the start, so rounding never adds up to drift. After a stall, ticks run back to back until they
 * have caught up; a longer stall is written off, so that games jump no further than players can
 * follow. */
#pragma once

#include "shared/modes/mode.h"

enum {
    TICK_BUDGET_US = US_PER_S / TICK_HZ,
    CATCH_UP_TICKS_MAX = TICK_HZ / 4,
    RECENT_S = 60,
    RECENT_TICKS = RECENT_S * TICK_HZ,
    HISTORY_S = 240,
    TICK_BUCKETS = 10,
};

/* The upper bounds of the histogram's buckets. */
extern const int32_t tick_bucket_us[TICK_BUCKETS];

typedef struct {
    int32_t peak_us;
    int32_t late;
} TickSecond;

typedef struct {
    int64_t origin_us;
    int64_t excused_us;
    uint64_t count;
    uint64_t late;    /* ended after the next one was due */
    uint64_t skipped; /* written off */
    uint64_t total_us;
    uint64_t buckets[TICK_BUCKETS]; /* each holds what the one before does not */
    int32_t recent_us[RECENT_TICKS];
    TickSecond seconds[HISTORY_S];
} Ticks;

/* Over the last RECENT_S seconds. */
typedef struct {
    int32_t p50_us;
    int32_t p99_us;
    int32_t peak_us;
    int32_t late;
} TickSummary;

void ticks_start(Ticks *ticks, int64_t now_us);
int64_t ticks_due_us(const Ticks *ticks);
/* The server chose to sleep until then, so ticks that fell due meanwhile count as due then. */
void ticks_excuse(Ticks *ticks, int64_t until_us);
/* Counts the tick that was due. Returns how many more it wrote off. */
int64_t ticks_record(Ticks *ticks, int64_t began_us, int64_t ended_us);

/* It sorts, so call it off the tick. */
TickSummary ticks_summary(const Ticks *ticks);
/* How many seconds of history there are, the one in progress too. */
int ticks_history_s(const Ticks *ticks);
/* 0 is the second in progress. */
TickSecond ticks_second(const Ticks *ticks, int seconds_ago);
