#include "client/load/run.h"

#include "proto/host/clock.h"
#include "proto/host/thread.h"
#include "shared/core/memory.h"

#include <signal.h>
#include <stdio.h>

enum { TICK_LENGTH_US = US_PER_S / TICK_HZ, LOOK_NS = 50 * 1000 * 1000, LEAVING_S = 2 };

typedef enum { STAGE_FILLING, STAGE_MEASURING, STAGE_OVER } Stage;

typedef struct {
    pthread_t thread;
    Batch *batch;
    const _Atomic Stage *stage;
    atomic_bool settled;
    atomic_int playing;
    Tally tally; /* the thread's until it has ended */
} Worker;

typedef struct {
    int64_t origin_us;
    uint64_t count;
} Beat;

static int64_t beat_due_us(const Beat *beat) {
    return beat->origin_us + (int64_t)beat->count * US_PER_S / TICK_HZ;
}

/* Returns how many ticks it had to leave out first. Links catch up by themselves. */
static uint64_t run_tick(Batch *batch, Beat *beat) {
    int64_t behind_us = clock_now().us - beat_due_us(beat);
    uint64_t missed = behind_us > 0 ? (uint64_t)(behind_us / TICK_LENGTH_US) : 0;
    clock_sleep_until(beat_due_us(beat));
    batch_update(batch, clock_now().us);
    beat->count += missed + 1;
    return missed;
}

static void leave(Batch *batch) {
    int64_t end_us = clock_now().us + (int64_t)LEAVING_S * US_PER_S;
    while (!batch_leave(batch, clock_now().us) && clock_now().us < end_us) {
        clock_sleep_until(clock_now().us + TICK_LENGTH_US);
    }
}

static void *work(void *context) {
    Worker *worker = context;
    Batch *batch = worker->batch;
    /* Real clients are not in step with each other either. */
    Beat beat = {clock_now().us + TICK_LENGTH_US * batch->number / batch->def->batches, 0};
    Tally own = {0};
    while (*worker->stage == STAGE_FILLING) {
        run_tick(batch, &beat);
        worker->playing = batch_playing(batch);
        worker->settled = batch_is_settled(batch);
    }
    batch_begin_measuring(batch, clock_now().us);
    while (*worker->stage == STAGE_MEASURING) {
        uint64_t missed = run_tick(batch, &beat);
        own.ticks += missed + 1;
        own.missed_ticks += missed;
        worker->playing = batch_playing(batch);
    }
    worker->tally = batch_tally(batch, clock_now().us);
    tally_add(&worker->tally, &own);
    leave(batch);
    batch_destroy(batch);
    return NULL;
}

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

/* Waits a moment. False if it is told to stop. */
static bool pause_briefly(void) {
    sigset_t signals = stop_signals();
    struct timespec moment = {.tv_nsec = LOOK_NS};
    return sigtimedwait(&signals, NULL, &moment) < 0;
}

static int count_playing(const LoadDef *def, const Worker *workers) {
    int playing = 0;
    for (int i = 0; i < def->batches; i++) {
        playing += workers[i].playing;
    }
    return playing;
}

/* Returns how many clients are playing, or 0 if it is told to stop. */
static int wait_until_settled(const LoadDef *def, const Worker *workers) {
    int64_t told_us = clock_now().us;
    while (pause_briefly()) {
        bool settled = true;
        for (int i = 0; i < def->batches; i++) {
            settled &= workers[i].settled;
        }
        int playing = count_playing(def, workers);
        if (settled) {
            return playing;
        }
        if (playing > 0 && clock_now().us - told_us >= US_PER_S) {
            told_us = clock_now().us;
            fprintf(stderr, "%d of %d clients are in\n", playing, def->rooms * def->plan.players);
        }
    }
    return 0;
}

static void direct(const LoadDef *def, const Worker *workers, _Atomic Stage *stage) {
    int playing = wait_until_settled(def, workers);
    int64_t end_us = clock_now().us + (int64_t)def->seconds * US_PER_S;
    if (playing == 0) {
        return;
    }
    *stage = STAGE_MEASURING;
    fprintf(stderr, "%d clients are playing; measuring for %d s\n", playing, def->seconds);
    while (clock_now().us < end_us && count_playing(def, workers) > 0 && pause_briefly()) {
    }
}

bool load_run(const LoadDef *def, Tally *tally, Error *error) {
    _Atomic Stage stage = STAGE_FILLING;
    Worker *workers = NEW_ARRAY(Worker, def->batches);
    sigset_t signals = stop_signals();
    int started = 0;
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    for (; started < def->batches; started++) {
        Worker *worker = &workers[started];
        worker->batch = batch_create(def, started);
        worker->stage = &stage;
        if (!thread_start(&worker->thread, work, worker)) {
            batch_destroy(worker->batch);
            break;
        }
    }
    if (started == def->batches) {
        direct(def, workers, &stage);
    }
    stage = STAGE_OVER;
    *tally = (Tally){0};
    for (int i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        tally_add(tally, &workers[i].tally);
    }
    free(workers);
    return started == def->batches || error_set(error, "cannot start %d threads", def->batches);
}
