/* When the outbox is sent: one request at a time, and after a failure ever more slowly. */
#include "server/scores/state.h"

#include "server/scores/outbox.h"
#include "shared/core/memory.h"

enum {
    FIRST_BACKOFF_US = 250 * US_PER_MS,
    DOUBLINGS_MAX = 20,
    HOLD_MAX_MS = 24 * 60 * 60 * MS_PER_S,
};

typedef struct {
    Task task;
    bool sent;
    Parcel parcel;
} Delivery;

void courier_open(Scores *scores, Db *db) {
    Courier *courier = &scores->courier;
    int64_t left_ms = outbox_hold_left_ms(db, scores->now.unix_ms);
    if (left_ms > 0 && left_ms <= HOLD_MAX_MS) {
        courier->held_until_us = scores->now.us + left_ms * US_PER_MS;
    }
    uint64_t seed = 0;
    memcpy(&seed, scores->terms->identity.key.bytes, sizeof seed);
    /* The members of a fleet have one key. */
    courier->jitter = random_seeded(seed, (uint64_t)scores->now.us);
}

void courier_hurry(Scores *scores, bool overrule) {
    scores->courier.next_try_us = 0;
    if (overrule) {
        scores->courier.held_until_us = 0;
    }
}

/* The jitter keeps a fleet from all coming back to a hub in the same moment. */
static void back_off(Scores *scores, const char *reason) {
    Courier *courier = &scores->courier;
    int64_t most_us = (int64_t)scores->terms->settings.hub_retry_max_s * US_PER_S;
    int64_t wait_us = (int64_t)FIRST_BACKOFF_US << min_int(courier->failures++, DOUBLINGS_MAX);
    wait_us = wait_us < most_us ? wait_us : most_us;
    float share = random_between(&courier->jitter, 0.5f, 1.0f);
    courier->next_try_us = scores->now.us + (int64_t)((double)wait_us * share);
    scores->counters.delivery_failures++;
    if (!scores->counters.hub_failing) {
        log_write(scores->log, LOG_WARNING, "hub_failing", "runs stay in the outbox: %s", reason);
    }
    scores->counters.hub_failing = true;
}

static void note_success(Scores *scores) {
    if (scores->counters.hub_failing) {
        log_write(scores->log, LOG_INFO, "hub_working", "the hub answers again");
    }
    scores->counters.hub_failing = false;
    scores->courier.failures = 0;
}

static void tell_verdicts(Scores *scores, const Verdicts *verdicts) {
    const char *failure = NULL;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Verdict *verdict = &verdicts->seats[seat];
        if (verdict->kind == VERDICT_LATER) {
            failure = verdict->reason;
        } else if (verdict->kind != VERDICT_NONE) {
            keeper_tell_verdict(scores, verdict);
        }
        scores->counters.runs_delivered += verdict->kind == VERDICT_ACCEPTED;
        if (verdict->kind == VERDICT_REFUSED) {
            log_write(scores->log, LOG_WARNING, "run_parked", "the hub refused run %s: %s",
                      verdict->run, verdict->reason);
        }
    }
    if (failure) {
        back_off(scores, failure);
    } else {
        note_success(scores);
    }
}

static void send_parcel(Task *task, Db *db) {
    Delivery *delivery = (Delivery *)task;
    const ScoresSettings *settings = &task->terms->settings;
    Hub hub = {task->scores->hub, settings->hub_url, settings->hub_ca_file, &task->scores->closing};
    delivery->sent = outbox_send(db, task->terms, &hub, &delivery->parcel);
}

static void settle_parcel(Task *task, Db *db) {
    outbox_settle(db, &((Delivery *)task)->parcel, task->now.unix_ms);
}

static void end_delivery(Task *task) {
    Delivery *delivery = (Delivery *)task;
    Scores *scores = task->scores;
    const Verdicts *verdicts = &delivery->parcel.verdicts;
    if (task->ok && delivery->sent && task->lane == LANE_COURIER) {
        scores->courier.held_until_us =
            scores->now.us + (int64_t)verdicts->retry_after_s * US_PER_S;
        task_start(scores, LANE_WRITER, task, settle_parcel, end_delivery);
        return;
    }
    if (!task->ok) {
        back_off(scores, task->error.text);
    } else if (delivery->sent && !atomic_load(&scores->closing)) {
        tell_verdicts(scores, verdicts);
    }
    scores->courier.busy = false;
    free(delivery);
}

void courier_update(Scores *scores) {
    Courier *courier = &scores->courier;
    if (courier->busy || scores->counters.outbox_queued == 0 ||
        !scores->terms->settings.hub_url[0] || scores->now.us < courier->next_try_us ||
        scores->now.us < courier->held_until_us) {
        return;
    }
    courier->busy = true;
    task_start(scores, LANE_COURIER, &NEW(Delivery)->task, send_parcel, end_delivery);
}
