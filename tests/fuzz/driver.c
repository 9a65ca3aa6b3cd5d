/* Every target in one program. libFuzzer has the main, and leaves flags with two dashes to us.
 *
 *     fuzzer                                  each target, and the runs of its short form
 *     fuzzer --target=NAME --seeds=FOLDER     writes its seeds, and checks that each is accepted
 *     fuzzer --target=NAME [--cpu-s=N] ...    libFuzzer, given folders to fuzz or files to run */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sandbox.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Limits are in processor time, which a busy machine does not use up. */
enum { INPUT_CPU_S_MAX = 30 };

/* NOLINTBEGIN: the linker's names, and libFuzzer's callbacks take no context. */
extern const FuzzTarget *const __start_fuzz_targets[];
extern const FuzzTarget *const __stop_fuzz_targets[];

static struct {
    const FuzzTarget *target;
    void *shared;
    timer_t hang_timer;
    int64_t cpu_s; /* to stop after, or 0 */
    long inputs;
    long accepted;
} session;

const char *__asan_default_options(void) {
    return "quarantine_size_mb=32:malloc_context_size=8";
}

const char *__ubsan_default_options(void) {
    return "print_stacktrace=1";
}
/* NOLINTEND */

static const char *flag(char **arguments, const char *name) {
    for (; *arguments; arguments++) {
        if (text_starts_with(*arguments, name)) {
            return *arguments + strlen(name);
        }
    }
    return NULL;
}

static timer_t cpu_timer(int signal) {
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = signal};
    assert_int_equal(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer), 0);
    return timer;
}

static void set_timer(timer_t timer, int64_t seconds) {
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL);
}

static bool run(Bytes input) {
    Feed feed;
    set_timer(session.hang_timer, INPUT_CPU_S_MAX);
    feed_open(&feed, input);
    sandbox_enter();
    bool accepted = session.target->run(session.shared, &feed);
    sandbox_leave();
    feed_close(&feed);
    set_timer(session.hang_timer, 0);
    return accepted;
}

static void write_seeds(const char *folder) {
    Seeds seeds = {.folder = folder};
    sandbox_enter();
    session.target->seed(session.shared, &seeds);
    sandbox_leave();
    for (int i = 0; i < seeds.count; i++) {
        char path[PATH_SIZE];
        Buffer input = {0};
        text_format(path, sizeof path, "%s/seed-%03d", folder, i);
        assert_true(source_read(path, SOURCE_BYTES_MAX, &input, &(Error){0}));
        assert_that(run(buffer_bytes(&input)), "%s is not accepted", path);
        buffer_free(&input);
    }
}

static void report(void) {
    fprintf(stderr, "accepted %ld of %ld in %.0f CPU s\n", session.accepted, session.inputs,
            (double)clock() / CLOCKS_PER_SEC);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const char *name = flag(*arguments, "--target=");
    for (const FuzzTarget *const *at = __start_fuzz_targets; at < __stop_fuzz_targets; at++) {
        if (!name) {
            printf("%s %d\n", (*at)->name, (*at)->short_runs);
        } else if (text_equal((*at)->name, name)) {
            session.target = *at;
        }
    }
    if (!name) {
        exit(EXIT_SUCCESS);
    }
    assert_that(session.target, "there is no target \"%s\"", name);
    sandbox_open();
    session.shared = session.target->prepare ? session.target->prepare() : NULL;
    session.hang_timer = cpu_timer(SIGABRT);
    if (flag(*arguments, "--seeds=")) {
        write_seeds(flag(*arguments, "--seeds="));
        exit(EXIT_SUCCESS);
    }
    const char *cpu_s = flag(*arguments, "--cpu-s=");
    assert_that(!cpu_s || text_to_int(cpu_s, &session.cpu_s), "--cpu-s takes whole seconds");
    atexit(report);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (session.cpu_s > 0 && clock() / CLOCKS_PER_SEC >= session.cpu_s) {
        report();
        session.cpu_s = 0;
        raise(SIGUSR1); /* which asks libFuzzer to stop */
    }
    session.inputs++;
    session.accepted += run((Bytes){data, size});
    return 0;
}
