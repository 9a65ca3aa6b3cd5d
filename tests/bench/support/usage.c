#include "tests/bench/support/usage.h"

#include "proto/host/clock.h"
#include "shared/core/text.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double usage_cpu_ms(int pid) {
    clockid_t clock = 0;
    struct timespec used = {0};
    assert_that(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
                "process %d has ended", pid);
    return (double)used.tv_sec * MS_PER_S + (double)used.tv_nsec / 1e6;
}

double usage_cpu_ms_per_s(int pid, int seconds) {
    int64_t began_us = clock_now().us;
    double before_ms = usage_cpu_ms(pid);
    clock_sleep_until(began_us + (int64_t)seconds * US_PER_S);
    return (usage_cpu_ms(pid) - before_ms) * US_PER_S / (double)(clock_now().us - began_us);
}

double usage_resident_mib(int pid) {
    char path[PATH_SIZE];
    char line[KIB] = "";
    text_format(path, sizeof path, "/proc/%d/statm", pid);
    FILE *file = fopen(path, "r");
    assert_that(file && fgets(line, sizeof line, file), "cannot read %s", path);
    fclose(file);
    char *resident = NULL;
    strtol(line, &resident, 10);
    return strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) / MIB;
}
