/* A journal that a server finds when it starts. Each entry gets a sound check.
 *
 *     opening | record | growth | record | growth ... | a torn end */
#include "server/venue/journal.h"
#include "tests/fuzz/desk.h"
#include "tests/support/scorer.h"

enum { OPENING_BYTES = 10 };

static void append_entry(Buffer *file, Bytes record, Bytes growth) {
    size_t start = file->size;
    Hash check = {0};
    buffer_append(file, record.data, record.size);
    Wire wire = wire_appender(file);
    wire_blob(&wire, &growth, REPLAY_BYTES_MAX);
    hash_bytes(&check, (Bytes){file->data + start, file->size - start});
    wire_u64(&wire, &check.value);
}

static bool was_restored(Log *log) {
    LogLine line;
    bool restored = false;
    for (uint64_t cursor = 0; log_next(log, &cursor, &line);) {
        restored |=
            text_equal(line.event, "session_restored") || text_equal(line.event, "session_closed");
    }
    return restored;
}

static bool restore(const Office *office, Bytes file) {
    Desk *desk = desk_open(office, file);
    bool restored = was_restored(desk_process(desk)->log);
    if (restored) {
        desk_command(desk, "venue");
        desk_command(desk, "resume main");
        desk_command(desk, "end main");
        desk_run(desk, 4);
        desk_command(desk, "ledger");
    }
    desk_close(desk);
    return restored;
}

static bool run(void *shared, const Feed *feed) {
    Buffer file = {0};
    buffer_assign(&file, feed_part(feed, 0));
    for (int i = 1; i < feed->count; i += 2) {
        if (i + 1 < feed->count) {
            append_entry(&file, feed->parts[i], feed->parts[i + 1]);
        } else {
            buffer_append(&file, feed->parts[i].data, feed->parts[i].size);
        }
    }
    /* Starting a server is slow, so only a journal with an entry gets one. */
    Path folder = test_folder();
    Journal journal;
    bool whole = journal_read(write_bytes(&folder, "journal", buffer_bytes(&file)).text, &journal,
                              &(Error){0}) &&
                 journal.sound_bytes > 0;
    buffer_free(&journal.replay);
    bool restored = whole && restore(shared, buffer_bytes(&file));
    buffer_free(&file);
    return restored;
}

static void seed_entry(Seeds *seeds, SessionRecord *record, Bytes growth) {
    Buffer bytes = {0};
    Wire wire = wire_appender(&bytes);
    session_record_wire(&wire, record);
    seed_part(seeds, buffer_bytes(&bytes));
    seed_part(seeds, growth);
    buffer_free(&bytes);
}

static void seed_session(Seeds *seeds, World *world, int64_t age_ms, SessionOutcome outcome) {
    SessionRecord record = {"0123456789abcdef", "main", .started_unix_ms = SCORER_START_MS - age_ms,
                            .noted_unix_ms = SCORER_START_MS - age_ms, .guests = {{"Ann", "red"}}};
    Buffer opening = {0};
    journal_encode(&opening, true, &record, (Bytes){0});
    seed_part(seeds, (Bytes){opening.data, OPENING_BYTES});
    buffer_free(&opening);

    GameDef def = game_def_with_bots(world->mode, 1, 0, 1);
    def.seats[0].occupant = SEAT_PERSON;
    Game *game = game_create(world, &def);
    Recorder *recorder = recorder_begin(game, &(ReplayLabel){"short", record.started_unix_ms});
    size_t written = recorder_written(recorder).size;
    seed_entry(seeds, &record, recorder_written(recorder));
    while (game->sim.tick < TICK_HZ) {
        recorder_step(recorder, (Input[SEATS_MAX]){game_drive(game, 0, SKILL_MAX)});
    }
    size_t end = recorder_written(recorder).size;
    Roster roster = session_roster(&record, &(PublicKey){{1}});
    Buffer replay = recorder_finish(recorder, &roster);
    record.outcome = outcome;
    end = outcome == SESSION_RUNNING ? end : replay.size;
    seed_entry(seeds, &record, (Bytes){replay.data + written, end - written});
    seed_part(seeds, bytes_of_text("torn"));
    seed_end(seeds);
    buffer_free(&replay);
    game_destroy(game);
}

static void seed(void *shared, Seeds *seeds) {
    const Stock *stock = office_stock(shared);
    for (int i = 0; i < STOCK_COURSES; i++) {
        if (text_equal(stock->names[i], "short")) {
            seed_session(seeds, stock->worlds[i], 0, SESSION_RUNNING);
            seed_session(seeds, stock->worlds[i], MS_PER_DAY, SESSION_RUNNING);
            seed_session(seeds, stock->worlds[i], 0, SESSION_STOPPED);
        }
    }
}

FUZZ_TARGET(journal, office_prepare, seed, run, .short_runs = 40);
