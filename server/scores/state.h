/* state.h: the inside of Scores, shared by the files that make it run. Slow work is a Task on a
 * Lane: a job thread with a database connection of its own.
 *
 *     writer    every write, one transaction a task
 *     reader    players' fetches
 *     checker   re-simulation: our own games first, then uploads
 *     courier   requests to the hub
 *     clerk     the operator's queries and backups
 *
 * Unless a member is under `lock`, only the tick thread touches it. */
#pragma once

#include "server/scores/db.h"
#include "server/scores/rate.h"
#include "server/scores/service.h"
#include "server/scores/terms.h"
#include "shared/core/random.h"

#include <pthread.h>

typedef enum { LANE_WRITER, LANE_READER, LANE_CHECKER, LANE_COURIER, LANE_CLERK, LANE_COUNT } Lane;

/* Each kind of task is bounded, so that a lane always has room for all of them. */
enum {
    SAVES_AT_ONCE_MAX = 64,
    FETCHES_MAX = 256,
    COMMANDS_MAX = 32,
    LANE_CAPACITY = FETCHES_MAX + SAVES_AT_ONCE_MAX + COMMANDS_MAX + 16,
    WATCHED_RUNS_MAX = 1024,
};

typedef struct Task Task;
typedef void TaskWork(Task *task, Db *db);
typedef void TaskDone(Task *task);

/* The first member of whatever is being worked on. */
struct Task {
    Scores *scores;
    Terms *terms;
    Now now;
    Lane lane;
    TaskWork *work;
    TaskDone *done;
    bool ok; /* the database did not fail; on the writer, the commit is on the disk */
    Error error;
    int64_t outbox_queued;
    int64_t outbox_parked;
    int64_t replay_bytes;
};

/* `work` runs on the lane, then `done` on the tick thread, which may start the task anew or free
 * it. The task's terms last until `done` returns. */
void task_start(Scores *scores, Lane lane, Task *task, TaskWork *work, TaskDone *done);

typedef struct Save Save;

/* A receipt that was told as queued, kept to tell what the hub says. */
typedef struct {
    uint64_t ticket;
    Receipt receipt;
} Watch;

typedef struct {
    Save *waiting; /* a list, oldest first: not being written just now */
    int writing;
    int fetching;
    Buffer news; /* of ScoreNews */
    size_t news_taken;
    Watch watches[WATCHED_RUNS_MAX]; /* a ring */
    unsigned watch_count;
} Keeper;

typedef struct {
    Upload *waiting; /* a list, oldest first */
    int count;       /* these two include the one being checked */
    size_t bytes;
    RateLimit key_rate;
    uint64_t accepted;
    uint64_t refused;
    uint64_t limited;
} Inbox;

typedef struct {
    bool busy;
    bool untraced; /* one of our own games may be waiting to be traced */
    int64_t trace_after_us;
} Checker;

typedef struct {
    bool busy;
    int failures; /* in a row */
    int64_t next_try_us;
    int64_t held_until_us; /* by Retry-After */
    Random jitter;
} Courier;

typedef struct {
    bool busy;
    bool wanted;
    int64_t after_us;
    Window day; /* for which the ladders were last turned */
} Housekeeper;

struct Scores {
    char path[PATH_SIZE];
    int folder_lock;
    Log *log;
    HubClient hub;
    bool disk_can_vanish;
    Jobs *jobs[LANE_COUNT];
    Db *dbs[LANE_COUNT];
    Now now;
    atomic_bool closing;
    Keeper keeper;
    Checker checker;
    Courier courier;
    Housekeeper housekeeper;
    int commands_running;
    ScoresCounters counters; /* but for those in `inbox` */

    pthread_mutex_t lock;
    Terms *terms; /* only the tick thread changes it, and so reads it without the lock */
    Inbox inbox;
};

/* Any thread. The caller holds the result. */
Terms *scores_terms(Scores *scores);

/* --- keeper.c: rooms' games, fetches and news --- */

void keeper_update(Scores *scores);
void keeper_tell_verdict(Scores *scores, const Verdict *verdict);
/* Tries once more to save what is waiting. False if anything was lost. */
bool keeper_close(Scores *scores);

/* --- checker.c: uploads, and the tracing of our own games --- */

void checker_update(Scores *scores);

/* --- courier.c: the outbox's timing --- */

void courier_open(Scores *scores, Db *db);
void courier_update(Scores *scores);
/* Ends the backoff. Only the operator also overrules the hub's Retry-After. */
void courier_hurry(Scores *scores, bool overrule);
