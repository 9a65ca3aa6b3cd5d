#include "proto/host/jobs.h"

#include "proto/host/thread.h"
#include "shared/core/memory.h"

typedef struct {
    JobStep *work;
    JobStep *done;
    void *job;
} Entry;

/* One ring, and three counts that chase each other: collected <= worked <= submitted. */
struct Jobs {
    Entry *ring;
    uint64_t capacity;
    uint64_t submitted;
    uint64_t worked;
    uint64_t collected;
    bool threaded;
    bool stopping;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

/* Called with the lock held. */
static void work_one(Jobs *jobs) {
    Entry entry = jobs->ring[jobs->worked % jobs->capacity];
    pthread_mutex_unlock(&jobs->lock);
    entry.work(entry.job);
    pthread_mutex_lock(&jobs->lock);
    jobs->worked++;
    pthread_cond_broadcast(&jobs->changed);
}

static void *run_thread(void *context) {
    Jobs *jobs = context;
    thread_give_way(THREAD_BACKGROUND);
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->stopping) {
        if (jobs->worked < jobs->submitted) {
            work_one(jobs);
        } else {
            pthread_cond_wait(&jobs->changed, &jobs->lock);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

Jobs *jobs_create(JobsKind kind, int capacity) {
    Jobs *jobs = NEW(Jobs);
    jobs->ring = NEW_ARRAY(Entry, capacity);
    jobs->capacity = (uint64_t)capacity;
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->changed, NULL);
    /* With no thread to be had, late is better than never. */
    jobs->threaded = kind == JOBS_THREADED && thread_start(&jobs->thread, run_thread, jobs);
    return jobs;
}

void jobs_destroy(Jobs *jobs) {
    if (!jobs) {
        return;
    }
    jobs_finish(jobs);
    if (jobs->threaded) {
        pthread_mutex_lock(&jobs->lock);
        jobs->stopping = true;
        pthread_cond_broadcast(&jobs->changed);
        pthread_mutex_unlock(&jobs->lock);
        pthread_join(jobs->thread, NULL);
    }
    pthread_cond_destroy(&jobs->changed);
    pthread_mutex_destroy(&jobs->lock);
    free(jobs->ring);
    free(jobs);
}

bool jobs_submit(Jobs *jobs, JobStep *work, JobStep *done, void *job) {
    if (jobs->submitted - jobs->collected == jobs->capacity) {
        return false;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->ring[jobs->submitted++ % jobs->capacity] = (Entry){work, done, job};
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    return true;
}

void jobs_collect(Jobs *jobs) {
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->threaded && jobs->worked < jobs->submitted) {
        work_one(jobs);
    }
    uint64_t worked = jobs->worked;
    pthread_mutex_unlock(&jobs->lock);
    while (jobs->collected < worked) {
        Entry entry = jobs->ring[jobs->collected++ % jobs->capacity];
        if (entry.done) {
            entry.done(entry.job);
        }
    }
}

void jobs_finish(Jobs *jobs) {
    while (jobs_pending(jobs) > 0) {
        pthread_mutex_lock(&jobs->lock);
        while (jobs->threaded && jobs->worked < jobs->submitted) {
            pthread_cond_wait(&jobs->changed, &jobs->lock);
        }
        pthread_mutex_unlock(&jobs->lock);
        jobs_collect(jobs);
    }
}

int jobs_pending(const Jobs *jobs) {
    return (int)(jobs->submitted - jobs->collected);
}
