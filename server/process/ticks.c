#include "server/process/ticks.h"

#include "shared/core/maths.h"

#include <stdlib.h>
#include <string.h>

const int32_t tick_bucket_us[TICK_BUCKETS] = {100,  250,  500,   1000,  2000,
                                              4000, 8000, 16667, 50000, 250000};

void ticks_start(Ticks *ticks, int64_t now_us) {
    memset(ticks, 0, sizeof *ticks);
    ticks->origin_us = now_us;
}

int64_t ticks_due_us(const Ticks *ticks) {
    return ticks->origin_us + (int64_t)(ticks->count + ticks->skipped) * US_PER_S / TICK_HZ;
}

void ticks_excuse(Ticks *ticks, int64_t until_us) {
    ticks->excused_us = until_us + TICK_BUDGET_US;
}

static void count_duration(Ticks *ticks, int32_t took_us) {
    int bucket = 0;
    while (bucket < TICK_BUCKETS && took_us > tick_bucket_us[bucket]) {
        bucket++;
    }
    if (bucket < TICK_BUCKETS) {
        ticks->buckets[bucket]++;
    }
    ticks->total_us += (uint64_t)took_us;
    ticks->recent_us[ticks->count % RECENT_TICKS] = took_us;
}

int64_t ticks_record(Ticks *ticks, int64_t began_us, int64_t ended_us) {
    int32_t took_us = ended_us - began_us < INT32_MAX ? (int32_t)(ended_us - began_us) : INT32_MAX;
    TickSecond *second = &ticks->seconds[ticks->count / TICK_HZ % HISTORY_S];
    if (ticks->count % TICK_HZ == 0) {
        *second = (TickSecond){0};
    }
    count_duration(ticks, took_us);
    ticks->count++;

    int64_t next_due_us = ticks_due_us(ticks);
    int64_t behind_us =
        ended_us - (next_due_us > ticks->excused_us ? next_due_us : ticks->excused_us);
    second->peak_us = max_int(second->peak_us, took_us);
    second->late += behind_us > 0;
    ticks->late += behind_us > 0;

    bool stalled = behind_us * TICK_HZ / US_PER_S > CATCH_UP_TICKS_MAX;
    int64_t skipped = stalled ? (ended_us - next_due_us) * TICK_HZ / US_PER_S : 0;
    ticks->skipped += (uint64_t)skipped;
    return skipped;
}

int ticks_history_s(const Ticks *ticks) {
    uint64_t begun = (ticks->count + TICK_HZ - 1) / TICK_HZ;
    return begun < HISTORY_S ? (int)begun : HISTORY_S;
}

TickSecond ticks_second(const Ticks *ticks, int seconds_ago) {
    return ticks->seconds[((ticks->count - 1) / TICK_HZ - (uint64_t)seconds_ago) % HISTORY_S];
}

static int compare_durations(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

TickSummary ticks_summary(const Ticks *ticks) {
    size_t count = ticks->count < RECENT_TICKS ? ticks->count : RECENT_TICKS;
    if (count == 0) {
        return (TickSummary){0};
    }
    int32_t sorted[RECENT_TICKS];
    memcpy(sorted, ticks->recent_us, sizeof sorted);
    qsort(sorted, count, sizeof sorted[0], compare_durations);
    TickSummary summary = {.p50_us = sorted[(count - 1) / 2],
                           .p99_us = sorted[(count * 99 - 1) / 100],
                           .peak_us = sorted[count - 1]};
    for (int i = 0; i < min_int(ticks_history_s(ticks), RECENT_S); i++) {
        summary.late += ticks_second(ticks, i).late;
    }
    return summary;
}
