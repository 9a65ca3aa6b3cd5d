/* jobs.h: slow work, taken off the thread that must not wait. Jobs run one at a time, in order,
 * so whatever only they touch needs no lock. One thread, the owner, calls all of this. */
#pragma once

#include "shared/core/base.h"

typedef struct Jobs Jobs;
typedef void JobStep(void *job);

typedef enum {
    JOBS_THREADED,
    JOBS_INLINE, /* for tests: the work is done inside jobs_collect */
} JobsKind;

/* At most `capacity` jobs are waiting, running or not yet collected. */
Jobs *jobs_create(JobsKind kind, int capacity);
/* Finishes and collects every job first. Takes NULL. */
void jobs_destroy(Jobs *jobs);

/* `work` runs on the job thread, and then `done` (or NULL) inside jobs_collect. False, with
 * nothing taken, if the queue is full. */
bool jobs_submit(Jobs *jobs, JobStep *work, JobStep *done, void *job);
/* Never waits. A `done` may submit. */
void jobs_collect(Jobs *jobs);
/* Waits until no job is left, collecting each. */
void jobs_finish(Jobs *jobs);
int jobs_pending(const Jobs *jobs);
