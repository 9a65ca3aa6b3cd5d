#include "client/load/batch.h"

#include "shared/core/memory.h"

enum {
    /* Between all batches. The server takes only so many handshakes at once. */
    ROOMS_COMING_MAX = 4,
    PATIENCE_S = 40,
};

Batch *batch_create(const LoadDef *def, int number) {
    Batch *batch = NEW(Batch);
    batch->def = def;
    batch->number = number;
    batch->room_count = (def->rooms - number + def->batches - 1) / def->batches;
    batch->opened_us = NEW_ARRAY(int64_t, batch->room_count);
    batch->drivers = NEW_ARRAY(Driver, batch->room_count * def->plan.players);
    return batch;
}

static int driver_count(const Batch *batch) {
    return batch->rooms_opened * batch->def->plan.players;
}

void batch_destroy(Batch *batch) {
    for (int i = 0; i < driver_count(batch); i++) {
        driver_close(&batch->drivers[i]);
    }
    shelf_clear(&batch->shelf);
    free(batch->drivers);
    free(batch->opened_us);
    free(batch);
}

static Driver *drivers_of(const Batch *batch, int room) {
    return batch->drivers + (ptrdiff_t)room * batch->def->plan.players;
}

static int count_in_room(const Batch *batch, int room, DriverStage stage) {
    int count = 0;
    for (int i = 0; i < batch->def->plan.players; i++) {
        count += drivers_of(batch, room)[i].stage == stage;
    }
    return count;
}

static int count_all(const Batch *batch, DriverStage stage) {
    int count = 0;
    for (int room = 0; room < batch->rooms_opened; room++) {
        count += count_in_room(batch, room, stage);
    }
    return count;
}

static void open_room(Batch *batch, int64_t now_us) {
    const LoadDef *def = batch->def;
    int room = batch->rooms_opened++;
    int number = batch->number + room * def->batches + 1;
    Join join = {.plan = def->plan, .seats = 1};
    LinkDef link = {.server = def->server,
                    .entropy = def->entropy,
                    .hello.autopilot = true,
                    .cache = shelf_cache(&batch->shelf),
                    .jobs = JOBS_INLINE,
                    .lean = true};
    text_format(join.room, sizeof join.room, "load-%04x-%d", def->tag, number);
    text_copy(link.hello.password, sizeof link.hello.password, def->password);
    for (int i = 0; i < def->plan.players; i++) {
        text_format(link.hello.name, sizeof link.hello.name, "Load %04x %d.%d", def->tag, number,
                    i + 1);
        driver_open(&drivers_of(batch, room)[i], link, &join);
    }
    batch->opened_us[room] = now_us;
}

static void give_up_room(Batch *batch, int room, const char *why) {
    for (int i = 0; i < batch->def->plan.players; i++) {
        Driver *driver = &drivers_of(batch, room)[i];
        if (driver->stage < DRIVER_IN) {
            driver_give_up(driver, why);
        }
    }
}

/* A room that lacks one of its players never starts. */
static void watch_room(Batch *batch, int room, int64_t now_us) {
    for (int i = 0; i < batch->def->plan.players; i++) {
        const Driver *driver = &drivers_of(batch, room)[i];
        if (driver->stage == DRIVER_REFUSED) {
            batch->turned_away = true;
            give_up_room(batch, room, driver->tally.refusal.text);
        }
    }
    if (now_us - batch->opened_us[room] > (int64_t)PATIENCE_S * US_PER_S) {
        give_up_room(batch, room, "the server did not start the game, and may be too busy");
    }
}

void batch_update(Batch *batch, int64_t now_us) {
    int coming = 0;
    for (int i = 0; i < driver_count(batch); i++) {
        driver_update(&batch->drivers[i], now_us);
    }
    for (int room = 0; room < batch->rooms_opened; room++) {
        watch_room(batch, room, now_us);
        coming += count_in_room(batch, room, DRIVER_COMING) > 0;
    }
    if (batch->rooms_opened < batch->room_count && !batch->turned_away &&
        coming * batch->def->batches < ROOMS_COMING_MAX) {
        open_room(batch, now_us);
    }
}

bool batch_is_settled(const Batch *batch) {
    return (batch->rooms_opened == batch->room_count || batch->turned_away) &&
           count_all(batch, DRIVER_COMING) + count_all(batch, DRIVER_STARTED) == 0;
}

int batch_playing(const Batch *batch) {
    return count_all(batch, DRIVER_IN);
}

void batch_begin_measuring(Batch *batch, int64_t now_us) {
    for (int room = 0; room < batch->rooms_opened; room++) {
        give_up_room(batch, room, "the load was stopped first");
    }
    for (int i = 0; i < driver_count(batch); i++) {
        driver_begin_measuring(&batch->drivers[i], now_us);
    }
}

Tally batch_tally(const Batch *batch, int64_t now_us) {
    Tally sum = {0};
    for (int i = 0; i < driver_count(batch); i++) {
        Tally part = driver_tally(&batch->drivers[i], now_us);
        tally_add(&sum, &part);
    }
    Tally unsent = {.refused =
                        (batch->room_count - batch->rooms_opened) * batch->def->plan.players};
    error_set(&unsent.refusal, "the load was stopped first");
    tally_add(&sum, &unsent);
    return sum;
}

bool batch_leave(Batch *batch, int64_t now_us) {
    bool gone = true;
    for (int i = 0; i < driver_count(batch); i++) {
        gone &= driver_leave(&batch->drivers[i], now_us);
    }
    return gone;
}
