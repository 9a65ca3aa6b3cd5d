/* Preloaded into a real program, this moves that program's wall clock and no other clock. The
 * file that $CALENDAR_SHIFT_FILE names holds the shift, as an int64_t of seconds, and may change
 * at any time.
 *
 * It also keeps SQLite's caches small. They would otherwise take hours to reach their limits, and
 * a leak could hide behind their growth. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { NS_PER_US = 1000, SQLITE_BYTES = 1 << 20 };

/* The client has no SQLite. */
int64_t sqlite3_soft_heap_limit64(int64_t bytes) __attribute__((weak));

__attribute__((constructor)) static void limit_caches(void) {
    if (sqlite3_soft_heap_limit64) {
        sqlite3_soft_heap_limit64(SQLITE_BYTES);
    }
}

/* libc's calls carry no context. */
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static const volatile int64_t *shift_s;

/* Memory would otherwise be counted in steps of 2 MiB. */
__attribute__((constructor)) static void keep_pages_small(void) {
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

__attribute__((constructor)) static void map_shift(void) {
    const char *path = getenv("CALENDAR_SHIFT_FILE");
    int file = path ? open(path, O_RDONLY) : -1;
    void *mapped = mmap(NULL, sizeof *shift_s, PROT_READ, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED) {
        abort();
    }
    shift_s = mapped;
    close(file);
}

int shifted_clock_gettime(clockid_t clock, struct timespec *now) __asm__("clock_gettime");
int shifted_gettimeofday(struct timeval *now, void *zone) __asm__("gettimeofday");
time_t shifted_time(time_t *copy) __asm__("time");

int shifted_clock_gettime(clockid_t clock, struct timespec *now) {
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    if (status == 0 && shift_s && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
        now->tv_sec += *shift_s;
    }
    return status;
}

int shifted_gettimeofday(struct timeval *now, void *zone) {
    (void)zone;
    struct timespec exact;
    int status = shifted_clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / NS_PER_US};
    return status;
}

time_t shifted_time(time_t *copy) {
    struct timespec exact;
    shifted_clock_gettime(CLOCK_REALTIME, &exact);
    if (copy) {
        *copy = exact.tv_sec;
    }
    return exact.tv_sec;
}
