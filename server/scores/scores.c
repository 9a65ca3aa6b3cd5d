#include "server/scores/state.h"

#include "proto/host/files.h"
#include "server/scores/api.h"
#include "server/scores/replays.h"
#include "server/scores/store.h"
#include "server/scores/upload.h"
#include "shared/core/memory.h"

#include <unistd.h>

enum { HOUSEKEEPING_EVERY_US = 2 * US_PER_S };

/* --- Tasks --- */

static void take_stock(Task *task, Db *db) {
    task->outbox_queued = db_number(db, "SELECT count(*) FROM outbox WHERE parked = 0");
    task->outbox_parked = db_number(db, "SELECT count(*) FROM outbox WHERE parked = 1");
    task->replay_bytes = replays_bytes(db);
}

static void work_task(void *job) {
    Task *task = job;
    Db *db = task->scores->dbs[task->lane];
    if (task->lane == LANE_WRITER) {
        db_begin(db);
        task->work(task, db);
        take_stock(task, db);
    } else {
        task->work(task, db);
    }
    task->ok = db_commit(db, &task->error);
}

static void note_write(Scores *scores, const Task *task) {
    ScoresCounters *counters = &scores->counters;
    if (!task->ok) {
        if (!counters->storage_failing) {
            log_write(scores->log, LOG_ERROR, "storage_failing", "%s", task->error.text);
        }
        counters->storage_failing = true;
        return;
    }
    /* A small write may fit where a game still does not. */
    if (counters->storage_failing && !scores->keeper.waiting) {
        log_write(scores->log, LOG_INFO, "storage_working", "the database is being written again");
        counters->storage_failing = false;
    }
    counters->outbox_queued = task->outbox_queued;
    counters->outbox_parked = task->outbox_parked;
    counters->replay_bytes = task->replay_bytes;
    scores->housekeeper.wanted |=
        task->replay_bytes > (int64_t)scores->terms->settings.replay_budget_mb * MIB;
}

static void end_task(void *job) {
    Task *task = job;
    Terms *terms = task->terms;
    if (task->lane == LANE_WRITER) {
        note_write(task->scores, task);
    }
    task->done(task);
    terms_release(terms);
}

void task_start(Scores *scores, Lane lane, Task *task, TaskWork *work, TaskDone *done) {
    *task = (Task){
        .scores = scores,
        .terms = terms_hold(scores->terms),
        .now = scores->now,
        .lane = lane,
        .work = work,
        .done = done,
    };
    if (!jobs_submit(scores->jobs[lane], work_task, end_task, task)) {
        abort(); /* LANE_CAPACITY is wrong */
    }
}

/* --- Housekeeping: a new day, and the replays' budget --- */

typedef struct {
    Task task;
    Calendar calendar;
    bool new_day;
    int64_t pruned;
} Chores;

static void do_chores(Task *task, Db *db) {
    Chores *chores = (Chores *)task;
    if (chores->new_day) {
        ladder_turn_calendar(db, &chores->calendar);
    }
    chores->pruned = replays_prune(db, &task->terms->settings);
}

static void end_chores(Task *task) {
    Chores *chores = (Chores *)task;
    Scores *scores = task->scores;
    Housekeeper *housekeeper = &scores->housekeeper;
    housekeeper->busy = false;
    housekeeper->after_us = scores->now.us + HOUSEKEEPING_EVERY_US;
    /* What could not be pruned just now will not be until something else is written. */
    housekeeper->wanted = !task->ok || task->terms != scores->terms;
    if (task->ok && task->terms == scores->terms) {
        housekeeper->day = chores->calendar.windows[SPAN_DAY];
    }
    scores->counters.replays_pruned += task->ok ? (uint64_t)chores->pruned : 0;
    free(chores);
}

static void keep_house(Scores *scores) {
    Housekeeper *housekeeper = &scores->housekeeper;
    int64_t now_ms = scores->now.unix_ms;
    bool new_day = now_ms < housekeeper->day.start_ms || now_ms >= housekeeper->day.end_ms;
    if (housekeeper->busy || scores->now.us < housekeeper->after_us ||
        !(new_day || housekeeper->wanted)) {
        return;
    }
    Chores *chores = NEW(Chores);
    chores->calendar = calendar_at(&scores->terms->zone, now_ms);
    chores->new_day = new_day;
    housekeeper->busy = true;
    task_start(scores, LANE_WRITER, &chores->task, do_chores, end_chores);
}

/* --- Opening and closing --- */

static bool open_lanes(Scores *scores, JobsKind kind, Error *error) {
    for (Lane lane = LANE_WRITER; lane < LANE_COUNT; lane++) {
        scores->dbs[lane] = lane == LANE_WRITER ? store_open(scores->path, &server_assets, error)
                                                : db_open(scores->path, DB_READER, error);
        if (!scores->dbs[lane]) {
            return false;
        }
        scores->jobs[lane] = jobs_create(kind, LANE_CAPACITY);
    }
    return true;
}

static void destroy(Scores *scores) {
    /* The writer closes last, and so folds the log into the database. */
    for (int lane = LANE_COUNT - 1; lane >= 0; lane--) {
        jobs_destroy(scores->jobs[lane]);
        db_close(scores->dbs[lane]);
    }
    if (scores->folder_lock >= 0) {
        close(scores->folder_lock);
    }
    terms_release(scores->terms);
    pthread_mutex_destroy(&scores->lock);
    free(scores);
}

Scores *scores_open(const ScoresDef *def, Error *error) {
    Scores *scores = NEW(Scores);
    scores->log = def->log;
    scores->hub = def->hub;
    scores->disk_can_vanish = def->disk_can_vanish;
    scores->now = def->now;
    scores->checker.untraced = true;
    pthread_mutex_init(&scores->lock, NULL);
    rate_start(&scores->inbox.key_rate);
    scores->terms = terms_create(def->settings, def->name, &def->identity, def->library, error);
    scores->folder_lock = scores->terms ? store_lock(def->data_folder, error) : -1;
    if (scores->folder_lock < 0 ||
        !files_join(scores->path, def->data_folder, STORE_FILE_NAME, error) ||
        !open_lanes(scores, def->jobs, error)) {
        destroy(scores);
        return NULL;
    }
    courier_open(scores, scores->dbs[LANE_COURIER]);
    keep_house(scores);
    jobs_finish(scores->jobs[LANE_WRITER]);
    return scores;
}

bool scores_close(Scores *scores) {
    if (!scores) {
        return true;
    }
    atomic_store(&scores->closing, true);
    for (int lane = LANE_COUNT - 1; lane >= 0; lane--) {
        jobs_finish(scores->jobs[lane]);
    }
    for (Upload *upload = inbox_take(scores); upload; upload = inbox_take(scores)) {
        inbox_finish(scores, upload, reply_stopping());
    }
    bool saved = keeper_close(scores);
    destroy(scores);
    return saved;
}

void scores_update(Scores *scores, Now now) {
    scores->now = now;
    keeper_update(scores);
    for (int lane = LANE_COUNT - 1; lane >= 0; lane--) {
        jobs_collect(scores->jobs[lane]);
    }
    checker_update(scores);
    courier_update(scores);
    keep_house(scores);
}

/* --- Terms and counters --- */

static void replace_terms(Scores *scores, Terms *terms) {
    pthread_mutex_lock(&scores->lock);
    Terms *old = scores->terms;
    scores->terms = terms;
    pthread_mutex_unlock(&scores->lock);
    terms_release(old);
}

bool scores_configure(Scores *scores, const char *name, const ScoresSettings *settings,
                      Error *error) {
    const Terms *old = scores->terms;
    Terms *terms = terms_create(settings, name, &old->identity, old->library, error);
    if (!terms) {
        return false;
    }
    if (!text_equal(settings->hub_url, old->settings.hub_url)) {
        courier_hurry(scores, true);
    }
    replace_terms(scores, terms);
    scores->housekeeper.day = (Window){0};
    scores->housekeeper.after_us = 0;
    return true;
}

void scores_use_library(Scores *scores, Library *library) {
    replace_terms(scores, terms_with_library(scores->terms, library));
}

Terms *scores_terms(Scores *scores) {
    pthread_mutex_lock(&scores->lock);
    Terms *terms = terms_hold(scores->terms);
    pthread_mutex_unlock(&scores->lock);
    return terms;
}

ScoresCounters scores_counters(Scores *scores) {
    ScoresCounters counters = scores->counters;
    pthread_mutex_lock(&scores->lock);
    counters.uploads_accepted = scores->inbox.accepted;
    counters.uploads_refused = scores->inbox.refused;
    counters.uploads_limited = scores->inbox.limited;
    counters.checks_waiting = scores->inbox.count;
    pthread_mutex_unlock(&scores->lock);
    return counters;
}

/* --- Readers on other threads --- */

struct ScoresReader {
    Scores *scores;
    Db *db;
};

ScoresReader *scores_reader_open(Scores *scores, Error *error) {
    Db *db = db_open(scores->path, DB_READER, error);
    if (!db) {
        return NULL;
    }
    ScoresReader *reader = NEW(ScoresReader);
    *reader = (ScoresReader){scores, db};
    return reader;
}

void scores_reader_close(ScoresReader *reader) {
    if (reader) {
        db_close(reader->db);
        free(reader);
    }
}

Reply scores_read(ScoresReader *reader, const char *target, Now now) {
    Terms *terms = scores_terms(reader->scores);
    Reply reply =
        api_get(&(Asker){.db = reader->db, .terms = terms, .now_ms = now.unix_ms}, target);
    terms_release(terms);
    return reply;
}
