/* One server and one hub that stay up through hours of mixed games and faults. */
#include "tests/chaos/chaos.h"
#include "tests/support/brief_games.h"

#include <dirent.h>
#include <malloc.h>
#include <sqlite3.h>

enum {
    HOUR_S = 60 * 60,
    /* Buffers keep the size of the most that they have held. */
    GROWTH_BYTES_MAX = 128 * KIB,
    /* Each of the eleven connections has a cache of 2,000 KiB, and a fixed cost. */
    SQLITE_BYTES_MAX = 11 * 3 * MIB,
};

/* Only AddressSanitizer has this, and then libc knows nothing of the heap. */
size_t sanitizer_heap_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes")
    __attribute__((weak));

typedef struct {
    int64_t heap_bytes; /* but for SQLite's */
    int64_t sqlite_bytes;
    int descriptors;
} Holdings;

static Holdings holdings(void) {
    struct mallinfo2 heap = mallinfo2();
    size_t bytes = sanitizer_heap_bytes ? sanitizer_heap_bytes() : heap.uordblks + heap.hblkhd;
    Holdings held = {(int64_t)bytes - sqlite3_memory_used(), sqlite3_memory_used()};
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    while (readdir(folder)) {
        held.descriptors++;
    }
    closedir(folder);
    return held;
}

static Holdings run_a_spell(Chaos *chaos) {
    chaos_rage(chaos, test_length(60, HOUR_S));
    chaos_settle(chaos);
    return holdings();
}

TEST(memory_and_descriptors_stay_flat_through_hours_of_games) {
    Path content = brief_content();
    Chaos *chaos = chaos_create(&(ChaosDef){1, &content, .stays_up = true});
    Holdings first = run_a_spell(chaos);
    for (int spell = 2; spell <= test_length(3, 8); spell++) {
        Holdings held = run_a_spell(chaos);
        test_figure("soak, spell %d: the heap is %+d KiB from %d, SQLite has %d KiB", spell,
                    (int)((held.heap_bytes - first.heap_bytes) / KIB),
                    (int)(first.heap_bytes / KIB), (int)(held.sqlite_bytes / KIB));
        assert_between(held.heap_bytes - first.heap_bytes, INT32_MIN, GROWTH_BYTES_MAX);
        assert_between(held.sqlite_bytes, 1, SQLITE_BYTES_MAX);
        assert_int_equal(held.descriptors, first.descriptors);
    }
    ChaosTally tally = chaos_tally(chaos);
    tally_report(&tally, FIRST_DOWNTIME_COUNT, "soak");
    tally_expect_some_of_each(&tally, FIRST_DOWNTIME_COUNT);
    chaos_destroy(chaos);
}
