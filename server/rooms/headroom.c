#include "server/rooms/headroom.h"

#include "shared/core/maths.h"

#include <stdlib.h>
#include <string.h>

enum {
    PERCENT = 100,
    START_MARGIN_PERCENT = 5,
    TICKS_PER_MEDIAN = HEADROOM_TICKS / 4,
};

static int compare_durations(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

void headroom_note_tick(Headroom *headroom, int64_t took_us) {
    headroom->recent_us[headroom->count++ % HEADROOM_TICKS] =
        (int32_t)(took_us < US_PER_S ? took_us : US_PER_S);
    if (headroom->count % TICKS_PER_MEDIAN == 0) {
        int32_t sorted[HEADROOM_TICKS];
        memcpy(sorted, headroom->recent_us, sizeof sorted);
        qsort(sorted, HEADROOM_TICKS, sizeof sorted[0], compare_durations);
        headroom->load_percent = sorted[HEADROOM_TICKS / 2] * TICK_HZ / (US_PER_S / PERCENT);
    }
}

bool headroom_takes_more(const Headroom *headroom, const Policy *policy, const char *what,
                         Error *error) {
    return headroom->load_percent < policy->max_load_percent ||
           error_set(error, "the server is too busy for more %s: its games use %d%% of its core",
                     what, headroom->load_percent);
}

/* A young game may not show in the load yet, so it is taken to cost what the others do. */
bool headroom_fits_game(const Headroom *headroom, const Policy *policy, GameCount games) {
    int expected_percent =
        headroom->load_percent * games.running / max_int(games.running - games.young, 1);
    return games.running == 0 || expected_percent < policy->max_load_percent + START_MARGIN_PERCENT;
}
