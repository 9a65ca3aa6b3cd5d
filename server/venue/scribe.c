#include "proto/host/files.h"
#include "server/venue/journal.h"
#include "server/venue/state.h"
#include "shared/core/memory.h"

#include <unistd.h>

enum { RETRY_US = 2 * US_PER_S };

typedef enum { TASK_NONE, TASK_WRITE, TASK_ENTER, TASK_DELETE } Task;

struct Scribe {
    Scribe *next;
    Venue *venue;
    char path[PATH_SIZE];
    size_t replay_bytes; /* noted so far */
    Buffer waiting;      /* entries that no job has taken yet */

    /* While there is a task, its job has these. */
    Task task;
    size_t file_bytes;
    Buffer writing;
    SessionRecord ending;
    Buffer replay;
    bool succeeded;
    Error error;

    bool started; /* the file's opening is written, or on its way */
    bool ended;
    bool failing;
    int64_t retry_us;
    uint32_t ticket;
    bool handed_in; /* to the scorekeeper */
    bool saved;
    bool entered;
    bool deleted;
};

Scribe *scribe_open(Venue *venue, const char *session_id, size_t file_bytes, size_t replay_bytes) {
    Scribe *scribe = NEW(Scribe);
    *scribe = (Scribe){.next = venue->scribes,
                       .venue = venue,
                       .replay_bytes = replay_bytes,
                       .file_bytes = file_bytes,
                       .started = file_bytes > 0};
    text_format(scribe->path, sizeof scribe->path, "%s/%s" JOURNAL_ENDING, venue->folder,
                session_id);
    venue->scribes = scribe;
    return scribe;
}

bool scribe_is_behind(const Scribe *scribe, Bytes replay) {
    return replay.size > scribe->replay_bytes;
}

void scribe_note(Scribe *scribe, const SessionRecord *record, Bytes replay) {
    Bytes growth = {replay.data + scribe->replay_bytes, replay.size - scribe->replay_bytes};
    journal_encode(&scribe->waiting, !scribe->started, record, growth);
    scribe->started = true;
    scribe->replay_bytes = replay.size;
}

void scribe_finish(Scribe *scribe, const SessionRecord *record, Buffer replay, uint32_t ticket) {
    scribe_note(scribe, record, buffer_bytes(&replay));
    scribe->ending = *record;
    scribe->replay = replay;
    scribe->ticket = ticket;
    scribe->ended = true;
}

static void work(void *job) {
    Scribe *scribe = job;
    Replay replay;
    if (scribe->task == TASK_WRITE) {
        scribe->succeeded = journal_write(scribe->path, scribe->file_bytes,
                                          buffer_bytes(&scribe->writing), &scribe->error);
    } else if (scribe->task == TASK_ENTER) {
        scribe->succeeded = replay_parse(buffer_bytes(&scribe->replay), &replay, &scribe->error) &&
                            books_enter(scribe->venue->books, &scribe->ending, &replay,
                                        &scribe->venue->zone, &scribe->error);
    } else {
        unlink(scribe->path); /* if it stays, the next start repeats what is done, harmlessly */
        scribe->succeeded = true;
    }
}

static void tell_of_delay(const Scribe *scribe) {
    Venue *venue = scribe->venue;
    Receipt receipt = {.state = RECEIPT_DELAYED, .text = RECEIPT_TEXT_DISK_FAILS};
    for (Arena *arena = venue->arenas; arena < venue->arenas + venue->arena_count; arena++) {
        for (receipt.seat = 0; receipt.seat < PARTY_MAX; receipt.seat++) {
            if (arena->room->results.game == scribe->ticket) {
                room_take_receipt(venue->server, arena->room, &receipt);
            }
        }
    }
}

/* A journal that cannot be added to may have been removed, so its ending goes in a new file. */
static void begin_journal_again(Scribe *scribe) {
    buffer_truncate(&scribe->writing, 0);
    buffer_truncate(&scribe->waiting, 0);
    journal_encode(&scribe->waiting, true, &scribe->ending, buffer_bytes(&scribe->replay));
    scribe->file_bytes = 0;
}

static void finish_task(void *job) {
    Scribe *scribe = job;
    Server *server = scribe->venue->server;
    if (!scribe->succeeded && !scribe->failing) {
        log_write(server->def.log, LOG_ERROR, "journal_failed", "%s; it will be tried again",
                  scribe->error.text);
    }
    scribe->failing = !scribe->succeeded;
    scribe->retry_us = scribe->failing ? server->now.us + RETRY_US : 0;
    if (scribe->succeeded && scribe->task == TASK_WRITE) {
        scribe->file_bytes += scribe->writing.size;
        buffer_truncate(&scribe->writing, 0);
    }
    if (!scribe->succeeded && scribe->task == TASK_WRITE && scribe->ended) {
        tell_of_delay(scribe);
        begin_journal_again(scribe);
    }
    scribe->entered |= scribe->succeeded && scribe->task == TASK_ENTER;
    scribe->deleted |= scribe->task == TASK_DELETE;
    scribe->task = TASK_NONE;
}

static void hand_in(Scribe *scribe) {
    const Scorekeeper *scores = &scribe->venue->server->def.scorekeeper;
    Buffer copy = {0};
    buffer_assign(&copy, buffer_bytes(&scribe->replay));
    scores->record(scores->context, scribe->ticket, copy);
    scribe->handed_in = true;
}

static Task next_task(Scribe *scribe) {
    buffer_append(&scribe->writing, scribe->waiting.data, scribe->waiting.size);
    buffer_truncate(&scribe->waiting, 0);
    /* The end is journalled first: a game with a result must never be restored to get another. */
    if (scribe->ended && !scribe->handed_in && scribe->writing.size == 0) {
        hand_in(scribe);
    }
    if (scribe->handed_in && !scribe->entered) {
        return TASK_ENTER;
    }
    if (scribe->entered && scribe->saved) {
        return TASK_DELETE;
    }
    return scribe->writing.size > 0 ? TASK_WRITE : TASK_NONE;
}

static void advance(Scribe *scribe) {
    if (scribe->task != TASK_NONE || scribe->deleted) {
        return;
    }
    scribe->task = next_task(scribe);
    if (scribe->task != TASK_NONE && !jobs_submit(scribe->venue->jobs, work, finish_task, scribe)) {
        scribe->task = TASK_NONE;
    }
}

static void scribe_free(Scribe *scribe) {
    buffer_free(&scribe->waiting);
    buffer_free(&scribe->writing);
    buffer_free(&scribe->replay);
    free(scribe);
}

void scribes_take_receipt(Venue *venue, uint64_t ticket, const Receipt *receipt) {
    for (Scribe *scribe = venue->scribes; scribe; scribe = scribe->next) {
        scribe->saved |=
            scribe->handed_in && scribe->ticket == ticket && receipt->state != RECEIPT_DELAYED;
    }
}

void scribes_update(Venue *venue) {
    Scribe **place = &venue->scribes;
    while (*place) {
        Scribe *scribe = *place;
        if (scribe->deleted) {
            *place = scribe->next;
            scribe_free(scribe);
            continue;
        }
        if (venue->server->now.us >= scribe->retry_us) {
            advance(scribe);
        }
        place = &scribe->next;
    }
}

bool scribes_are_failing(const Venue *venue) {
    bool failing = false;
    for (const Scribe *scribe = venue->scribes; scribe; scribe = scribe->next) {
        failing |= scribe->failing;
    }
    return failing;
}

void scribes_close(Venue *venue) {
    enum { TASKS_LEFT_MAX = 3 };
    for (int round = 0; round <= TASKS_LEFT_MAX; round++) {
        for (Scribe *scribe = venue->scribes; round > 0 && scribe; scribe = scribe->next) {
            advance(scribe);
        }
        jobs_finish(venue->jobs);
    }
    while (venue->scribes) {
        Scribe *next = venue->scribes->next;
        scribe_free(venue->scribes);
        venue->scribes = next;
    }
}
