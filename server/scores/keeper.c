/* The Scorekeeper: saving rooms' games, answering players' fetches, and telling what happened. */
#include "server/scores/state.h"

#include "server/scores/api.h"
#include "server/scores/ledger.h"
#include "server/scores/outbox.h"
#include "shared/core/memory.h"

enum {
    SAVE_RETRY_US = 2 * US_PER_S,
    /* While the disk fails, games wait in memory, up to this much. */
    WAITING_BYTES_MAX = 256 * MIB,
};

struct Save {
    Task task;
    Save *next;
    uint64_t ticket;
    Buffer file;
    Report report;
    int64_t retry_us; /* 0 until a try has failed */
};

/* --- News --- */

static void tell(Scores *scores, ScoreNews news) {
    buffer_append(&scores->keeper.news, &news, sizeof news);
}

static bool next_news(void *context, ScoreNews *news) {
    Keeper *keeper = &((Scores *)context)->keeper;
    if (keeper->news_taken == keeper->news.size) {
        buffer_truncate(&keeper->news, 0);
        keeper->news_taken = 0;
        return false;
    }
    memcpy(news, keeper->news.data + keeper->news_taken, sizeof *news);
    keeper->news_taken += sizeof *news;
    return true;
}

/* What a receipt comes to where our own database, and a rank in it, count for nothing. */
static Receipt by_hub_alone(const Receipt *receipt) {
    Receipt told = *receipt;
    told.rank = 0;
    if (receipt->state == RECEIPT_QUEUED) {
        told.state = RECEIPT_DELAYED;
        text_copy(told.text, sizeof told.text, "waiting for the hub");
    } else if (receipt->state == RECEIPT_SAVED) {
        told.state = RECEIPT_UNRANKED;
        text_copy(told.text, sizeof told.text, "this server keeps no results, and has no hub");
    } else if (receipt->state == RECEIPT_REFUSED) {
        told.state = RECEIPT_UNRANKED;
        text_format(told.text, sizeof told.text, "the hub refused the run: %s", receipt->text);
    }
    return told;
}

static void tell_receipt(Scores *scores, uint64_t ticket, const Receipt *receipt) {
    Receipt told = scores->disk_can_vanish ? by_hub_alone(receipt) : *receipt;
    tell(scores, (ScoreNews){.kind = SCORE_RECEIPT, .ticket = ticket, .receipt = told});
}

static void tell_everyone(Scores *scores, const Save *save, ReceiptState state, const char *text) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(save->report.seats, seat)) {
            Receipt receipt = {.seat = seat, .state = state};
            text_copy(receipt.text, sizeof receipt.text, text);
            tell_receipt(scores, save->ticket, &receipt);
        }
    }
}

static void tell_saved(Scores *scores, const Save *save, int seat) {
    const Verdict *verdict = &save->report.verdicts[seat];
    const RosterSeat *person = &save->report.replay.roster.seats[seat];
    Receipt receipt = {.seat = seat, .state = RECEIPT_UNRANKED, .rank = verdict->rank};
    text_copy(receipt.board, sizeof receipt.board, verdict->board);
    text_copy(receipt.run, sizeof receipt.run, verdict->run);
    text_copy(receipt.text, sizeof receipt.text, verdict->reason);
    if (verdict->kind == VERDICT_ACCEPTED) {
        bool queued = outbox_takes(save->task.terms, &person->key);
        receipt.state = queued ? RECEIPT_QUEUED : RECEIPT_SAVED;
        if (verdict->name[0] && !text_equal(verdict->name, person->name)) {
            text_format(receipt.text, sizeof receipt.text, "listed as %s", verdict->name);
        }
    }
    if (receipt.state == RECEIPT_QUEUED) {
        Keeper *keeper = &scores->keeper;
        keeper->watches[keeper->watch_count++ % WATCHED_RUNS_MAX] = (Watch){save->ticket, receipt};
    }
    tell_receipt(scores, save->ticket, &receipt);
}

void keeper_tell_verdict(Scores *scores, const Verdict *verdict) {
    for (int i = 0; i < WATCHED_RUNS_MAX; i++) {
        Watch *watch = &scores->keeper.watches[i];
        Receipt *receipt = &watch->receipt;
        if (receipt->state != RECEIPT_QUEUED || !text_equal(receipt->run, verdict->run)) {
            continue;
        }
        receipt->state = verdict->kind == VERDICT_ACCEPTED ? RECEIPT_RANKED : RECEIPT_REFUSED;
        receipt->hub_rank = verdict->rank;
        if (verdict->kind == VERDICT_REFUSED) {
            text_copy(receipt->text, sizeof receipt->text, verdict->reason);
        }
        tell_receipt(scores, watch->ticket, receipt);
    }
}

/* --- Saving --- */

static void free_save(Scores *scores, Save *save) {
    scores->counters.saves_waiting--;
    buffer_free(&save->file);
    free(save);
}

static void lose(Scores *scores, Save *save, const char *why) {
    log_write(scores->log, LOG_ERROR, "game_lost", "a game on %s was not saved: %s",
              save->report.replay.label.course, why);
    tell_everyone(scores, save, RECEIPT_UNRANKED, "the server could not save this game");
    free_save(scores, save);
}

static void queue_save(Scores *scores, Save *save) {
    size_t bytes = 0;
    Save **end = &scores->keeper.waiting;
    for (; *end; end = &(*end)->next) {
        bytes += (*end)->file.size;
    }
    if (bytes > WAITING_BYTES_MAX) {
        lose(scores, save, "too many others are waiting for the disk");
        return;
    }
    save->next = NULL;
    *end = save;
}

static void write_save(Task *task, Db *db) {
    Save *save = (Save *)task;
    save->report.signer = task->terms->identity.key;
    text_copy(save->report.signer_name, NAME_SIZE, task->terms->name);
    report_begin(&save->report);
    ledger_save(db, task->terms, &save->report, task->now.unix_ms);
}

static void end_save(Task *task) {
    Save *save = (Save *)task;
    Scores *scores = task->scores;
    scores->keeper.writing--;
    if (!task->ok) {
        scores->counters.save_failures++;
        if (save->retry_us == 0) {
            tell_everyone(scores, save, RECEIPT_DELAYED, RECEIPT_TEXT_DISK_FAILS);
        }
        save->retry_us = scores->now.us + SAVE_RETRY_US;
        queue_save(scores, save);
        return;
    }
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(save->report.seats, seat)) {
            tell_saved(scores, save, seat);
        }
        scores->counters.runs_saved += seat_in(save->report.added, seat);
    }
    scores->counters.games_saved++;
    scores->checker.untraced = true;
    courier_hurry(scores, false);
    free_save(scores, save);
}

static void start_saves(Scores *scores, int64_t due_us) {
    Keeper *keeper = &scores->keeper;
    Save **link = &keeper->waiting;
    while (*link && keeper->writing < SAVES_AT_ONCE_MAX) {
        Save *save = *link;
        if (save->retry_us > due_us) {
            link = &save->next;
            continue;
        }
        *link = save->next;
        keeper->writing++;
        task_start(scores, LANE_WRITER, &save->task, write_save, end_save);
    }
}

static void record(void *context, uint64_t ticket, Buffer replay) {
    Scores *scores = context;
    Save *save = NEW(Save);
    save->ticket = ticket;
    save->file = replay;
    save->report.reported_ms = scores->now.unix_ms;
    scores->counters.saves_waiting++;
    Error error;
    if (!replay_parse(buffer_bytes(&save->file), &save->report.replay, &error)) {
        save->report.seats = seat_bit(SEATS_MAX) - 1;
        lose(scores, save, error.text);
        return;
    }
    save->report.seats = roster_people(&save->report.replay.roster, NULL);
    queue_save(scores, save);
    start_saves(scores, scores->now.us);
}

void keeper_update(Scores *scores) {
    start_saves(scores, scores->now.us);
}

bool keeper_close(Scores *scores) {
    Keeper *keeper = &scores->keeper;
    for (Save *save = keeper->waiting; save; save = save->next) {
        save->retry_us = 0;
    }
    do {
        jobs_finish(scores->jobs[LANE_WRITER]);
        start_saves(scores, scores->now.us);
    } while (keeper->writing > 0);

    bool saved = !keeper->waiting;
    while (keeper->waiting) {
        Save *save = keeper->waiting;
        keeper->waiting = save->next;
        lose(scores, save, save->task.error.text);
    }
    ScoreNews news;
    while (next_news(scores, &news)) {
        buffer_free(&news.answer);
    }
    buffer_free(&keeper->news);
    return saved;
}

/* --- Fetching --- */

typedef struct {
    Task task;
    uint64_t ticket;
    HexText asker;
    char path[FETCH_PATH_SIZE];
    Reply reply;
} Fetching;

static void tell_answer(Scores *scores, uint64_t ticket, Reply *reply) {
    reply_print(reply);
    tell(scores, (ScoreNews){.kind = SCORE_ANSWER,
                             .ticket = ticket,
                             .status = reply->status,
                             .answer = reply->body});
    reply->body = (Buffer){0};
    reply_free(reply);
}

static void read_fetch(Task *task, Db *db) {
    Fetching *fetching = (Fetching *)task;
    Asker asker = {db, task->terms, task->now.unix_ms, fetching->asker, false};
    fetching->reply = api_get(&asker, fetching->path);
    reply_print(&fetching->reply);
}

static void end_fetch(Task *task) {
    Fetching *fetching = (Fetching *)task;
    task->scores->keeper.fetching--;
    tell_answer(task->scores, fetching->ticket, &fetching->reply);
    free(fetching);
}

static void fetch(void *context, uint64_t ticket, const PublicKey *asker, const char *path) {
    Scores *scores = context;
    if (scores->keeper.fetching == FETCHES_MAX) {
        Reply busy = reply_error(STATUS_UNAVAILABLE, "busy", "too many requests are waiting");
        tell_answer(scores, ticket, &busy);
        return;
    }
    Fetching *fetching = NEW(Fetching);
    fetching->ticket = ticket;
    fetching->asker = asker ? key_text(asker) : (HexText){""};
    text_copy(fetching->path, sizeof fetching->path, path);
    scores->keeper.fetching++;
    task_start(scores, LANE_READER, &fetching->task, read_fetch, end_fetch);
}

Scorekeeper scores_keeper(Scores *scores) {
    return (Scorekeeper){scores, record, fetch, next_news};
}
