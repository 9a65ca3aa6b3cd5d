/* Re-simulation. One game at a time goes through the checker and then the writer, so each upload
 * is compared with every path that came before it. */
#include "server/scores/upload.h"

#include "proto/host/thread.h"
#include "server/scores/copies.h"
#include "server/scores/moderation.h"
#include "server/scores/replays.h"
#include "shared/core/memory.h"

enum { TRACE_RETRY_US = 5 * US_PER_S, STORAGE_RETRY_S = 10 };

static void take_next(Scores *scores) {
    scores->checker.busy = false;
    checker_update(scores);
}

/* --- Our own games: saved at once, and traced afterwards --- */

typedef struct {
    Task task;
    int64_t game;
    Tracing tracing;
} Trace;

static void make_trace(Task *task, Db *db) {
    Trace *trace = (Trace *)task;
    Scores *scores = task->scores;
    thread_give_way(THREAD_SPARE_TIME);
    trace->game = db_number(db, "SELECT id FROM games WHERE NOT traced ORDER BY id LIMIT 1");
    Buffer file = replays_read(db, trace->game, NAMES_NONE);
    Replay replay;
    Error error;
    if (file.size > 0 &&
        !(replay_parse(buffer_bytes(&file), &replay, &error) &&
          tracing_make(&replay, &scores->closing, &trace->tracing, &error)) &&
        !atomic_load(&scores->closing)) {
        log_write(scores->log, LOG_WARNING, "replay_broken", "a saved game does not replay: %s",
                  error.text);
    }
    buffer_free(&file);
}

static void write_trace(Task *task, Db *db) {
    const Trace *trace = (const Trace *)task;
    copies_remember(db, trace->game, &trace->tracing);
}

static void end_trace(Task *task) {
    Trace *trace = (Trace *)task;
    Scores *scores = task->scores;
    if (task->ok && trace->game && task->lane == LANE_CHECKER && !atomic_load(&scores->closing)) {
        task_start(scores, LANE_WRITER, task, write_trace, end_trace);
        return;
    }
    scores->checker.untraced |= trace->game || !task->ok;
    scores->checker.trace_after_us = task->ok ? 0 : scores->now.us + TRACE_RETRY_US;
    tracing_free(&trace->tracing);
    free(trace);
    take_next(scores);
}

/* --- Runs --- */

static bool is_our_content(const Library *library, const Replay *replay, Reply *refusal) {
    const char *mode = replay->mode->name;
    Buffer course = {0};
    Error ignored;
    if (!library_course(library, replay->mode, replay->label.course, &course, &ignored)) {
        *refusal = reply_error(STATUS_UNPROCESSABLE, "unknown_course",
                               "this hub has no %s course \"%s\"", mode, replay->label.course);
    } else if (!bytes_equal(buffer_bytes(&course), replay->course)) {
        *refusal = reply_error(STATUS_UNPROCESSABLE, "unknown_course",
                               "the run's course is not this hub's \"%s\"", replay->label.course);
    } else if (!bytes_equal(library_tuning(library, replay->mode), replay->tuning)) {
        *refusal = reply_error(STATUS_UNPROCESSABLE, "unknown_tuning",
                               "the run's %s tuning is not this hub's", mode);
    }
    buffer_free(&course);
    return refusal->status == 0;
}

static void check_run(Task *task, Db *db) {
    Upload *upload = (Upload *)task;
    Report *report = &upload->report;
    thread_give_way(THREAD_SPARE_TIME);
    report_begin(report);
    ledger_screen(db, task->terms, report, task->now.unix_ms);
    if (!report_open_seats(report)) {
        return;
    }
    Error error;
    if (!is_our_content(task->terms->library, &report->replay, &upload->reply)) {
        upload->reply = reply_final(upload->reply);
    } else if (!tracing_make(&report->replay, &task->scores->closing, &upload->tracing, &error)) {
        upload->reply =
            atomic_load(&task->scores->closing)
                ? reply_stopping()
                : reply_final(reply_error(STATUS_UNPROCESSABLE, "invalid_run", "%s", error.text));
    } else if (report->origin == ORIGIN_STRANGER) {
        copies_screen(db, report, &upload->tracing);
    }
}

static void write_run(Task *task, Db *db) {
    Upload *upload = (Upload *)task;
    int64_t game = ledger_save(db, task->terms, &upload->report, task->now.unix_ms);
    copies_remember(db, game, &upload->tracing);
}

static cJSON *verdict_json(const Verdict *verdict, int seat) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "run", verdict->run);
    cJSON_AddNumberToObject(row, "seat", seat);
    cJSON_AddBoolToObject(row, "accepted", verdict->kind == VERDICT_ACCEPTED);
    if (verdict->kind == VERDICT_ACCEPTED) {
        cJSON_AddStringToObject(row, "board", verdict->board);
        cJSON_AddStringToObject(row, "name", verdict->name);
        cJSON_AddNumberToObject(row, "rank", verdict->rank);
    } else {
        cJSON *error = cJSON_AddObjectToObject(row, "error");
        cJSON_AddStringToObject(error, "code", verdict->code);
        cJSON_AddStringToObject(error, "message", verdict->reason);
    }
    return row;
}

/* A success if any seat was accepted; otherwise the first seat's refusal is also the reply's. */
static Reply reply_for(const Report *report) {
    cJSON *runs = cJSON_CreateArray();
    const Verdict *leading = NULL;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Verdict *verdict = &report->verdicts[seat];
        if (verdict->kind != VERDICT_NONE) {
            cJSON_AddItemToArray(runs, verdict_json(verdict, seat));
            leading = !leading || verdict->kind == VERDICT_ACCEPTED ? verdict : leading;
        }
    }
    Reply reply =
        leading && leading->kind == VERDICT_REFUSED
            ? reply_final(reply_error(STATUS_UNPROCESSABLE, leading->code, "%s", leading->reason))
            : reply_json(report->added ? STATUS_CREATED : STATUS_OK, cJSON_CreateObject());
    cJSON_AddItemToObject(reply.json, "runs", runs);
    return reply;
}

/* --- Erasures --- */

static void write_erasure(Task *task, Db *db) {
    Upload *upload = (Upload *)task;
    Report *report = &upload->report;
    Bytes payload = upload->message.payload;
    Verdict *verdict = &report->verdicts[0];
    uint8_t id[RUN_ID_BYTES];
    memcpy(verdict->run, payload.data, payload.size < ID_SIZE ? payload.size : 0);
    if (!text_to_bytes(verdict->run, id, sizeof id)) {
        upload->reply =
            reply_final(reply_error(STATUS_BAD_REQUEST, "bad_request", "no run is named"));
        return;
    }
    /* A run that never came, or is erased already, leaves nothing to do. */
    verdict->kind = VERDICT_ACCEPTED;
    HexText signer = key_text(&report->signer);
    DbRows rows = db_select(db,
                            "SELECT p.id, p.host NOT NULL AND ? IN (r.signer, p.key) FROM runs r "
                            "JOIN players p ON p.id = r.player WHERE r.uid = ?",
                            DB_TEXT(signer.text), DB_TEXT(verdict->run));
    if (!db_next(&rows)) {
        return;
    }
    int64_t player = db_int(&rows, 0);
    bool allowed = db_int(&rows, 1);
    db_finish(&rows);
    if (allowed) {
        Calendar calendar = calendar_at(&task->terms->zone, task->now.unix_ms);
        erase_guest(db, &calendar, player);
    } else {
        report_refuse(report, 0, "not_yours", "that run is not by a guest of this key");
    }
}

/* --- The queue --- */

static void end_upload(Task *task) {
    Upload *upload = (Upload *)task;
    Scores *scores = task->scores;
    Reply reply = upload->reply;
    upload->reply = (Reply){0};
    if (!task->ok) {
        reply_free(&reply);
        reply = reply_error(STATUS_UNAVAILABLE, "storage",
                            "the hub cannot use its disk, which may be full; nothing was saved");
        reply.retry_after_s = STORAGE_RETRY_S;
    } else if (reply.status) {
        log_write(scores->log, LOG_INFO, "upload_refused", "from %s: %s",
                  key_text(&upload->report.signer).text, reply_message(&reply));
    } else if (report_open_seats(&upload->report)) {
        task_start(scores, LANE_WRITER, task, write_run, end_upload);
        return;
    } else {
        reply = reply_for(&upload->report);
    }
    inbox_finish(scores, upload, reply);
    take_next(scores);
}

void checker_update(Scores *scores) {
    Checker *checker = &scores->checker;
    if (checker->busy || atomic_load(&scores->closing)) {
        return;
    }
    if (checker->untraced && scores->now.us >= checker->trace_after_us) {
        checker->untraced = false;
        checker->busy = true;
        task_start(scores, LANE_CHECKER, &NEW(Trace)->task, make_trace, end_trace);
        return;
    }
    Upload *upload = inbox_take(scores);
    checker->busy = upload != NULL;
    if (upload && upload->message.kind == SIGNED_RUN) {
        task_start(scores, LANE_CHECKER, &upload->task, check_run, end_upload);
    } else if (upload) {
        task_start(scores, LANE_WRITER, &upload->task, write_erasure, end_upload);
    }
}
