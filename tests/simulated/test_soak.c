/* One server and one hub that stay up through hours of mixed games and faults. */
#include "shared/core/memory.h"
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

/* glibc keeps a few freed blocks of each small size, and counts them as in use. Full, that cache
 * is the same at every count. */
static void fill_block_cache(void) {
    enum { STEP_BYTES = 16, LARGEST_BYTES = 1040, BLOCKS = 16 };
    for (size_t size = STEP_BYTES; size <= LARGEST_BYTES; size += STEP_BYTES) {
        void *blocks[BLOCKS];
        for (int i = 0; i < BLOCKS; i++) {
            blocks[i] = memory_new(1, size);
        }
        for (int i = 0; i < BLOCKS; i++) {
            free(blocks[i]);
        }
    }
}

static Holdings holdings(void) {
    fill_block_cache();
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
    int64_t most_bytes = first.heap_bytes;
    for (int spell = 2; spell <= test_length(3, 8); spell++) {
        Holdings held = run_a_spell(chaos);
        test_figure("soak, spell %d: the heap is %+d KiB from %d, SQLite has %d KiB", spell,
                    (int)((held.heap_bytes - first.heap_bytes) / KIB),
                    (int)(first.heap_bytes / KIB), (int)(held.sqlite_bytes / KIB));
        most_bytes = held.heap_bytes > most_bytes ? held.heap_bytes : most_bytes;
        assert_between(held.sqlite_bytes, 1, SQLITE_BYTES_MAX);
        assert_int_equal(held.descriptors, first.descriptors);
    }
    assert_between(most_bytes - first.heap_bytes, 0, GROWTH_BYTES_MAX);
    ChaosTally tally = chaos_tally(chaos);
    tally_report(&tally, FIRST_DOWNTIME_COUNT, "soak");
    tally_expect_some_of_each(&tally, FIRST_DOWNTIME_COUNT);
    chaos_destroy(chaos);
}
