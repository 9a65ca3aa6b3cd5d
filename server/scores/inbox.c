/* Admitting uploads: every check that is quick, so that a refusal costs the hub little. */
#include "server/scores/upload.h"

#include "shared/core/memory.h"

enum { INBOX_BYTES_MAX = 256 * MIB, BUSY_RETRY_S = 2 };

static Reply later(Reply error, int32_t wait_s) {
    error.retry_after_s = wait_s;
    return error;
}

Reply reply_stopping(void) {
    return later(reply_error(STATUS_UNAVAILABLE, "stopping", "the hub is stopping"), BUSY_RETRY_S);
}

static Reply read_report(const Terms *terms, Upload *upload) {
    Report *report = &upload->report;
    Error error;
    if (!replay_parse(upload->message.payload, &report->replay, &error)) {
        return reply_final(reply_error(STATUS_UNPROCESSABLE, "bad_replay", "%s", error.text));
    }
    int64_t length_s = report->replay.ticks / TICK_HZ;
    if (length_s > terms->settings.max_replay_s) {
        return reply_final(reply_error(STATUS_TOO_LARGE, "replay_too_long",
                                       "the game lasts %d s, and max_replay_s is %d", (int)length_s,
                                       terms->settings.max_replay_s));
    }
    if (!upload->message.seats) {
        return reply_final(reply_error(STATUS_BAD_REQUEST, "bad_request", "no seat is submitted"));
    }
    report->seats = upload->message.seats;
    text_copy(report->signer_name, NAME_SIZE, upload->message.name);
    return (Reply){0};
}

static Reply read_upload(const Terms *terms, SignedKind kind, Upload *upload) {
    Error error;
    SignedState state = signed_open(buffer_bytes(&upload->body), &upload->message, &error);
    if (state == SIGNED_FORGED) {
        /* Not final: the bytes may have been damaged on the way. */
        return reply_error(STATUS_FORBIDDEN, "bad_signature", "%s", error.text);
    }
    if (state == SIGNED_MALFORMED || upload->message.kind != kind) {
        return reply_final(
            reply_error(STATUS_BAD_REQUEST, "bad_request", "%s",
                        state == SIGNED_GOOD ? "this was signed for another route" : error.text));
    }
    Report *report = &upload->report;
    report->signer = upload->message.signer;
    report->origin = terms_trust(terms, &report->signer) ? ORIGIN_TRUSTED : ORIGIN_STRANGER;
    if (kind != SIGNED_RUN) {
        return (Reply){0};
    }
    if (report->origin == ORIGIN_STRANGER && !terms->settings.accept_uploads) {
        return reply_final(reply_error(STATUS_FORBIDDEN, "not_trusted",
                                       "this hub takes runs only from its trusted_keys, and %s is "
                                       "not among them",
                                       key_text(&report->signer).text));
    }
    return read_report(terms, upload);
}

/* Called with the lock held. Strangers cannot fill the queue so that trusted servers stay out. */
static Reply enqueue(Inbox *inbox, const Terms *terms, Upload *upload, Now now) {
    const ScoresSettings *settings = &terms->settings;
    bool stranger = upload->report.origin == ORIGIN_STRANGER;
    if (inbox->count >= settings->max_checks_queued * (stranger ? 1 : 2) ||
        inbox->bytes > INBOX_BYTES_MAX) {
        return later(reply_error(STATUS_UNAVAILABLE, "checks_queued",
                                 "%d runs are waiting to be checked, and max_checks_queued is %d",
                                 inbox->count, settings->max_checks_queued),
                     BUSY_RETRY_S);
    }
    Bytes key = {upload->report.signer.bytes, KEY_BYTES};
    int32_t wait_s =
        stranger ? rate_wait_s(&inbox->key_rate, key, settings->max_key_runs_per_min, now.us) : 0;
    if (wait_s > 0) {
        return later(reply_error(STATUS_TOO_MANY, "key_rate",
                                 "this key submits too often: max_key_runs_per_min is %d",
                                 settings->max_key_runs_per_min),
                     wait_s);
    }
    Upload **end = &inbox->waiting;
    while (*end) {
        end = &(*end)->next;
    }
    *end = upload;
    inbox->count++;
    inbox->bytes += upload->body.size;
    atomic_fetch_add(&upload->holders, 1);
    return (Reply){0};
}

/* Called with the lock held. */
static void answer(Inbox *inbox, Upload *upload, Reply reply) {
    if (reply.retry_after_s > 0) {
        inbox->limited++;
    } else if (reply.status >= STATUS_BAD_REQUEST) {
        inbox->refused++;
    } else {
        inbox->accepted++;
    }
    upload->reply = reply;
    atomic_store(&upload->finished, true);
}

Upload *scores_upload(Scores *scores, SignedKind kind, Buffer body, Now now) {
    Upload *upload = NEW(Upload);
    atomic_init(&upload->holders, 1);
    upload->body = body;
    upload->report.reported_ms = now.unix_ms;
    Terms *terms = scores_terms(scores);
    Reply refusal = read_upload(terms, kind, upload);

    pthread_mutex_lock(&scores->lock);
    if (!refusal.status) {
        refusal = enqueue(&scores->inbox, terms, upload, now);
    }
    if (refusal.status) {
        answer(&scores->inbox, upload, refusal);
    }
    pthread_mutex_unlock(&scores->lock);
    terms_release(terms);
    return upload;
}

bool upload_take_reply(Upload *upload, Reply *reply) {
    if (!atomic_load(&upload->finished)) {
        return false;
    }
    *reply = upload->reply;
    upload->reply = (Reply){0};
    return true;
}

void upload_release(Upload *upload) {
    if (upload && atomic_fetch_sub(&upload->holders, 1) == 1) {
        reply_free(&upload->reply);
        tracing_free(&upload->tracing);
        buffer_free(&upload->body);
        free(upload);
    }
}

Upload *inbox_take(Scores *scores) {
    pthread_mutex_lock(&scores->lock);
    Upload *upload = scores->inbox.waiting;
    if (upload) {
        scores->inbox.waiting = upload->next;
    }
    pthread_mutex_unlock(&scores->lock);
    return upload;
}

void inbox_finish(Scores *scores, Upload *upload, Reply reply) {
    pthread_mutex_lock(&scores->lock);
    scores->inbox.count--;
    scores->inbox.bytes -= upload->body.size;
    answer(&scores->inbox, upload, reply);
    pthread_mutex_unlock(&scores->lock);
    upload_release(upload);
}
