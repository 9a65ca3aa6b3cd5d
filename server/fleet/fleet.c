#include "server/fleet/fleet.h"

#include "proto/hub/status.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <inttypes.h>

enum {
    /* How long the record may lag behind an answered request before that counts as lost. */
    LAG_US = 5 * US_PER_S,
    /* /ready would undo a matchmaker's allocation, and /allocate would hide it, so each follows
     * a look at the record by no more than this. */
    FRESH_US = 250 * US_PER_MS,
    LEAVE_US = 5 * US_PER_S,
    REQUEST_TEXT_SIZE = 96,
    QUOTED_ANSWER_MAX = 160,
};

/* The counters' chores are in the order of CounterKind. */
typedef enum {
    CHORE_HEALTH,
    CHORE_STATE,
    CHORE_READ,
    CHORE_ROOMS,
    CHORE_PLAYERS,
    CHORE_COUNT
} Chore;

static const struct {
    int32_t after_success_ms;
    int32_t after_failure_ms;
} rests[CHORE_COUNT] = {
    [CHORE_HEALTH] = {2000, 500}, [CHORE_STATE] = {0, 500},       [CHORE_READ] = {1000, 1000},
    [CHORE_ROOMS] = {1000, 5000}, [CHORE_PLAYERS] = {1000, 5000},
};

/* The one request that may be under way. The job thread touches nothing else. */
typedef struct {
    Chore chore;
    FleetState state; /* what is being told */
    Counter counter;
    const char *method;
    char path[REQUEST_TEXT_SIZE];
    char body[REQUEST_TEXT_SIZE];
    int status;
    bool ok;
    Error error;
    Record record;
} Errand;

typedef struct {
    int64_t rests_until_us;
    int64_t trusted_until_us; /* what was told outweighs a record that differs */
    bool failing;
} ChoreState;

struct Fleet {
    Sidecar sidecar;
    Jobs *jobs;
    Log *log;
    Errand errand;
    ChoreState chores[CHORE_COUNT];
    uint64_t failures;
    int64_t now_us;
    FleetNeeds needs;

    FleetState state; /* these two are what Agones is believed to hold */
    Counter counters[COUNTER_COUNT];
    Record record;   /* as last read */
    bool heard;      /* the last read was answered, whether or not with a record */
    int64_t read_us; /* when it ended */

    int64_t own_allocation_until_us; /* one that shows before then is the one that we asked for */
    int64_t held_until_us;           /* for a matchmaker's players */
    int64_t leave_by_us;             /* 0 until finished */
    bool tried_shutdown;
    bool told_shutdown;
};

/* --- On the job thread --- */

static void run_errand(void *job) {
    Fleet *fleet = job;
    Errand *errand = &fleet->errand;
    SidecarRequest request = {errand->method, errand->path, errand->body[0] ? errand->body : NULL};
    Buffer answer = {0};
    errand->status =
        fleet->sidecar.exchange(fleet->sidecar.context, &request, &answer, &errand->error);
    errand->ok =
        errand->status >= STATUS_OK && errand->status < STATUS_FIRST_REDIRECT &&
        (errand->chore != CHORE_READ || record_parse(buffer_text(&answer), &errand->record));
    if (!errand->ok && errand->status != 0) {
        error_set(&errand->error, "the answer was %d %.*s", errand->status, QUOTED_ANSWER_MAX,
                  buffer_text(&answer));
    }
    buffer_free(&answer);
}

/* --- Learning --- */

static void believe(Fleet *fleet, FleetState state) {
    if (state != fleet->state) {
        log_write(fleet->log, LOG_INFO, "fleet_state", "Agones has this server as %s",
                  fleet_state_names[state]);
    }
    fleet->state = state;
}

static bool is_trusted(const Fleet *fleet, Chore chore) {
    return fleet->now_us < fleet->chores[chore].trusted_until_us;
}

/* A matchmaker may also allocate a server that is allocated already, which only the stamp shows. */
static bool shows_new_allocation(const Record *before, const Record *after) {
    return after->state == FLEET_ALLOCATED &&
           (before->state != FLEET_ALLOCATED ||
            !text_equal(before->allocation_stamp, after->allocation_stamp));
}

static void take_allocation(Fleet *fleet) {
    if (fleet->now_us >= fleet->own_allocation_until_us) {
        fleet->held_until_us = fleet->now_us + (int64_t)fleet->needs.arrival_s * US_PER_S;
        log_write(fleet->log, LOG_INFO, "fleet_allocation",
                  "allocated from outside, and held for %d s whether or not players come",
                  fleet->needs.arrival_s);
    }
    fleet->own_allocation_until_us = 0;
}

static void take_record(Fleet *fleet, const Record *record) {
    bool allocated = shows_new_allocation(&fleet->record, record);
    if (allocated) {
        take_allocation(fleet);
    }
    if (allocated || record->state == FLEET_ENDED || !is_trusted(fleet, CHORE_STATE)) {
        believe(fleet, record->state);
    }
    for (int i = 0; i < COUNTER_COUNT; i++) {
        if (record->has_counter[i] && !is_trusted(fleet, (Chore)(CHORE_ROOMS + i))) {
            fleet->counters[i] = record->counters[i];
        }
    }
    fleet->record = *record;
}

static void take_state(Fleet *fleet, FleetState told) {
    believe(fleet, told);
    if (told == FLEET_ALLOCATED) {
        fleet->own_allocation_until_us = fleet->now_us + LAG_US;
    } else if (told == FLEET_ENDED) {
        fleet->told_shutdown = true;
        fleet->chores[CHORE_READ].rests_until_us = 0;
    }
}

static bool is_failing(const Fleet *fleet) {
    bool failing = false;
    for (int i = 0; i < CHORE_COUNT; i++) {
        failing |= fleet->chores[i].failing;
    }
    return failing;
}

static void note_outcome(Fleet *fleet, const Errand *errand) {
    ChoreState *chore = &fleet->chores[errand->chore];
    bool was_failing = chore->failing;
    int64_t rest_ms =
        errand->ok ? rests[errand->chore].after_success_ms : rests[errand->chore].after_failure_ms;
    chore->rests_until_us = fleet->now_us + rest_ms * US_PER_MS;
    chore->failing = !errand->ok;
    fleet->failures += !errand->ok;
    if (chore->failing && !was_failing) {
        log_write(fleet->log, LOG_WARNING, "sidecar_failing", "%s %s will be tried again: %s",
                  errand->method, errand->path, errand->error.text);
    } else if (was_failing && !is_failing(fleet)) {
        log_write(fleet->log, LOG_INFO, "sidecar_working", "the Agones sidecar answers");
    }
}

static void end_errand(void *job) {
    Fleet *fleet = job;
    const Errand *errand = &fleet->errand;
    note_outcome(fleet, errand);
    fleet->tried_shutdown |= errand->state == FLEET_ENDED;
    if (errand->chore == CHORE_READ) {
        fleet->heard = errand->status != 0 && errand->status < STATUS_SERVER_ERROR;
        fleet->read_us = fleet->now_us;
    }
    if (!errand->ok) {
        return;
    }
    fleet->chores[errand->chore].trusted_until_us = fleet->now_us + LAG_US;
    if (errand->chore == CHORE_READ) {
        take_record(fleet, &errand->record);
    } else if (errand->chore == CHORE_STATE) {
        take_state(fleet, errand->state);
    } else if (errand->chore >= CHORE_ROOMS) {
        fleet->counters[errand->chore - CHORE_ROOMS] = errand->counter;
    }
}

/* --- Deciding --- */

static FleetState wanted_state(const Fleet *fleet) {
    if (fleet->needs.finished || fleet->state == FLEET_ENDED) {
        return FLEET_ENDED;
    }
    bool wanted_by_players = fleet->needs.in_use || fleet->now_us < fleet->held_until_us;
    return wanted_by_players && fleet->state != FLEET_STARTING ? FLEET_ALLOCATED : FLEET_READY;
}

/* Whether there is anything to tell or to ask, were the sidecar willing. */
static bool is_needed(const Fleet *fleet, Chore chore) {
    if (chore == CHORE_STATE) {
        /* A sidecar whose pod is being deleted waits for /shutdown all the same. */
        return fleet->needs.finished ? !fleet->told_shutdown : wanted_state(fleet) != fleet->state;
    }
    if (chore >= CHORE_ROOMS) {
        Counter told = fleet->counters[chore - CHORE_ROOMS];
        Counter wanted = fleet->needs.counters[chore - CHORE_ROOMS];
        return told.count != wanted.count || told.capacity != wanted.capacity;
    }
    return true;
}

static bool is_due(const Fleet *fleet, Chore chore) {
    if (!is_needed(fleet, chore) || fleet->now_us < fleet->chores[chore].rests_until_us) {
        return false;
    }
    if (chore == CHORE_STATE && !fleet->needs.finished) {
        return fleet->now_us - fleet->read_us <= FRESH_US &&
               (fleet->heard || wanted_state(fleet) == FLEET_ALLOCATED);
    }
    return chore < CHORE_ROOMS || fleet->heard;
}

static void write_counter(Errand *errand, CounterKind kind, Counter counter) {
    errand->counter = counter;
    errand->method = "PATCH";
    text_format(errand->path, sizeof errand->path, "/v1beta1/counters/%s", counter_names[kind]);
    text_format(errand->body, sizeof errand->body,
                "{\"count\":\"%" PRId64 "\",\"capacity\":\"%" PRId64 "\"}", counter.count,
                counter.capacity);
}

static Errand errand_for(const Fleet *fleet, Chore chore) {
    static const char *const state_paths[FLEET_STATE_COUNT] = {
        [FLEET_READY] = "/ready", [FLEET_ALLOCATED] = "/allocate", [FLEET_ENDED] = "/shutdown"};
    Errand errand = {.chore = chore, .method = "POST", .path = "/health", .body = "{}"};
    if (chore == CHORE_STATE) {
        errand.state = wanted_state(fleet);
        text_copy(errand.path, sizeof errand.path, state_paths[errand.state]);
    } else if (chore == CHORE_READ) {
        errand = (Errand){.chore = chore, .method = "GET", .path = "/gameserver"};
    } else if (chore >= CHORE_ROOMS) {
        CounterKind kind = (CounterKind)(chore - CHORE_ROOMS);
        write_counter(&errand, kind, fleet->needs.counters[kind]);
    }
    return errand;
}

/* Health goes first. Of the rest, the one that has waited longest does, so that a request that
 * keeps timing out starves no other. */
static void start_errand(Fleet *fleet) {
    Chore next = CHORE_COUNT;
    for (Chore chore = 0; chore < CHORE_COUNT && next != CHORE_HEALTH; chore++) {
        if (is_due(fleet, chore) &&
            (next == CHORE_COUNT ||
             fleet->chores[chore].rests_until_us < fleet->chores[next].rests_until_us)) {
            next = chore;
        }
    }
    if (next != CHORE_COUNT) {
        fleet->errand = errand_for(fleet, next);
        jobs_submit(fleet->jobs, run_errand, end_errand, fleet);
    }
}

void fleet_update(Fleet *fleet, const FleetNeeds *needs, int64_t now_us) {
    fleet->now_us = now_us;
    if (needs->in_use != fleet->needs.in_use) {
        fleet->chores[CHORE_READ].rests_until_us = 0;
    }
    fleet->needs = *needs;
    if (needs->finished && fleet->leave_by_us == 0) {
        fleet->leave_by_us = now_us + LEAVE_US;
    }
    jobs_collect(fleet->jobs);
    for (Chore chore = 0; chore < CHORE_COUNT; chore++) {
        fleet->chores[chore].failing &= is_needed(fleet, chore);
    }
    if (jobs_pending(fleet->jobs) == 0) {
        start_errand(fleet);
    }
}

/* --- The whole --- */

Fleet *fleet_create(Sidecar sidecar, JobsKind jobs, Log *log) {
    Fleet *fleet = NEW(Fleet);
    fleet->sidecar = sidecar;
    fleet->jobs = jobs_create(jobs, 1);
    fleet->log = log;
    return fleet;
}

void fleet_destroy(Fleet *fleet) {
    if (!fleet) {
        return;
    }
    jobs_destroy(fleet->jobs);
    if (fleet->sidecar.destroy) {
        fleet->sidecar.destroy(fleet->sidecar.context);
    }
    free(fleet);
}

bool fleet_has_left(const Fleet *fleet) {
    return (fleet->told_shutdown && fleet->record.state == FLEET_ENDED) ||
           (fleet->tried_shutdown && fleet->now_us >= fleet->leave_by_us);
}

FleetVitals fleet_vitals(const Fleet *fleet) {
    return (FleetVitals){fleet->state, is_failing(fleet), fleet->failures};
}
