#include "client/link/supply.h"

#include "shared/core/memory.h"

enum { JOBS_MAX = 2, STATUS_OK = 200 };

typedef struct {
    Supply *supply;
    uint32_t order;
    ContentCache cache;
    const Mode *mode;
    SupplyPart parts[PART_COUNT];
    World *world;
    bool failed;
    Error error;
} SupplyJob;

void supply_open(Supply *supply, JobsKind jobs, ContentCache cache, Fetcher *fetcher) {
    *supply = (Supply){.jobs = jobs_create(jobs, JOBS_MAX), .cache = cache, .fetcher = fetcher};
}

static void drop_world(Supply *supply) {
    world_release(supply->world);
    supply->world = NULL;
}

static void want_part(Supply *supply, Part which, const Digest *digest) {
    SupplyPart *part = &supply->parts[which];
    fetcher_cancel(supply->fetcher, part->fetch);
    buffer_free(&part->bytes);
    *part = (SupplyPart){.digest = *digest};
    supply->order++;
    supply->cache_searched = false;
    supply->complete = false;
}

void supply_want(Supply *supply, const RoomState *room) {
    static const RoomState nothing = {0};
    const Mode *mode = NULL;
    if (room && !digest_equal(&room->course, &nothing.course) &&
        !digest_equal(&room->tuning, &nothing.tuning)) {
        mode = mode_find(room->plan.mode, &supply->failure);
        supply->failed |= !mode;
    }
    room = mode ? room : &nothing;
    if (mode != supply->mode || !digest_equal(&room->course, &supply->parts[PART_COURSE].digest)) {
        bool goes_on =
            mode == supply->mode && phase_in_game(room->phase) && room->game == supply->game;
        if (!goes_on) {
            drop_world(supply);
        }
        want_part(supply, PART_COURSE, &room->course);
    }
    if (!digest_equal(&room->tuning, &supply->parts[PART_TUNING].digest)) {
        want_part(supply, PART_TUNING, &room->tuning);
    }
    supply->mode = mode;
    supply->game = room->game;
}

void supply_close(Supply *supply) {
    supply_want(supply, NULL);
    jobs_destroy(supply->jobs);
}

static bool is_genuine(const SupplyPart *part) {
    Digest digest = digest_of(buffer_bytes(&part->bytes));
    return digest_equal(&digest, &part->digest);
}

/* Looks in the cache for what is missing, and loads the world if nothing is then. */
static void work(void *context) {
    SupplyJob *job = context;
    const ContentCache *cache = &job->cache;
    bool all_here = true;
    for (int i = 0; i < PART_COUNT; i++) {
        SupplyPart *part = &job->parts[i];
        if (!part->here && cache->read) {
            part->here =
                cache->read(cache->context, &part->digest, &part->bytes) && is_genuine(part);
        } else if (part->from_server && !is_genuine(part)) {
            job->failed = !error_set(&job->error, "the server sent other content than it named");
        } else if (part->from_server && cache->write) {
            cache->write(cache->context, &part->digest, buffer_bytes(&part->bytes));
        }
        all_here &= part->here;
    }
    if (all_here && !job->failed) {
        Bytes course = buffer_bytes(&job->parts[PART_COURSE].bytes);
        Bytes tuning = buffer_bytes(&job->parts[PART_TUNING].bytes);
        job->world = cache->load
                         ? cache->load(cache->context, job->mode, course, tuning, &job->error)
                         : world_load(job->mode, course, tuning, &job->error);
        job->failed = !job->world;
    }
}

static void take_outcome(Supply *supply, SupplyJob *job) {
    supply->cache_searched = true;
    supply->failed |= job->failed;
    supply->failure = job->error;
    for (int i = 0; i < PART_COUNT; i++) {
        supply->parts[i].from_server = false;
        supply->parts[i].here = job->parts[i].here;
        buffer_assign(&supply->parts[i].bytes, buffer_bytes(&job->parts[i].bytes));
    }
    if (job->world) {
        drop_world(supply);
        supply->world = world_hold(job->world);
        supply->complete = true;
    }
}

static void finish(void *context) {
    SupplyJob *job = context;
    job->supply->busy = false;
    if (job->order == job->supply->order) {
        take_outcome(job->supply, job);
    }
    for (int i = 0; i < PART_COUNT; i++) {
        buffer_free(&job->parts[i].bytes);
    }
    world_release(job->world);
    free(job);
}

static void begin_job(Supply *supply) {
    SupplyJob *job = NEW(SupplyJob);
    *job = (SupplyJob){supply, supply->order, supply->cache, supply->mode, .failed = false};
    for (int i = 0; i < PART_COUNT; i++) {
        job->parts[i] = supply->parts[i];
        job->parts[i].bytes = (Buffer){0};
        buffer_assign(&job->parts[i].bytes, buffer_bytes(&supply->parts[i].bytes));
    }
    supply->busy = true;
    if (!jobs_submit(supply->jobs, work, finish, job)) {
        finish(job);
    }
}

/* A fetch that fails is begun again: the link dropped, or the room's content is changing. */
static void fetch_part(Supply *supply, SupplyPart *part, Line *line) {
    if (!part->fetch && line) {
        char path[FETCH_PATH_SIZE];
        text_format(path, sizeof path, "/content/%s", digest_text(&part->digest).text);
        part->fetch = fetcher_begin(supply->fetcher, line, path);
        return;
    }
    Fetched fetched = fetcher_take(supply->fetcher, part->fetch);
    part->progress = fetched.progress;
    if (fetched.done) {
        buffer_free(&part->bytes);
        part->bytes = fetched.body;
        part->here = fetched.status == STATUS_OK;
        part->from_server = part->here;
        part->fetch = 0;
    }
}

void supply_update(Supply *supply, Line *line) {
    jobs_collect(supply->jobs);
    if (!supply->mode || supply->complete || supply->busy || supply->failed) {
        return;
    }
    bool all_here = true;
    for (int i = 0; supply->cache_searched && i < PART_COUNT; i++) {
        if (!supply->parts[i].here) {
            fetch_part(supply, &supply->parts[i], line);
        }
        all_here &= supply->parts[i].here;
    }
    if (all_here) {
        begin_job(supply);
    }
}

float supply_progress(const Supply *supply) {
    const SupplyPart *course = &supply->parts[PART_COURSE];
    return course->here ? 1.0f : course->progress;
}
