#include "tests/chaos/state.h"

#include "shared/core/memory.h"

#include <glob.h>
#include <inttypes.h>
#include <stdio.h>

enum { PEERS = 32, SETTLE_S = 180 };
static const int64_t START_UNIX_MS = 1800000000000;
/* Where a count of milliseconds passes 32 bits. */
static const int64_t WRAP_US = (INT64_C(1) << 32) * US_PER_MS;

static void fill_seeded(void *context, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(context);
    }
}

Entropy chaos_entropy(Chaos *chaos) {
    return (Entropy){fill_seeded, &chaos->random};
}

Now machine_now(const Chaos *chaos, const Machine *machine) {
    int64_t elapsed_us = (int64_t)chaos->ticks * US_PER_S / TICK_HZ;
    return (Now){chaos->start_us + elapsed_us,
                 START_UNIX_MS + machine->calendar_shift_ms + elapsed_us / US_PER_MS};
}

uint64_t chaos_within(Chaos *chaos, int seconds) {
    return chaos->ticks + 1 + (uint64_t)random_below(&chaos->random, seconds * TICK_HZ);
}

void chaos_note(Chaos *chaos, const char *event, const char *text) {
    Hash hash = {chaos->tally.fingerprint};
    hash_u64(&hash, chaos->ticks);
    hash_bytes(&hash, bytes_of_text(event));
    chaos->tally.fingerprint = hash.value;
    if (chaos->def.tells_story) {
        printf("%7.2f %s %s\n", (double)chaos->ticks / TICK_HZ, event, text);
    }
}

void chaos_fail(const Chaos *chaos, const char *format, ...) {
    char text[KIB];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    test_fail("seed %" PRIu64 ", at %.2f s: %s", chaos->def.seed, (double)chaos->ticks / TICK_HZ,
              text);
}

Chaos *chaos_create(const ChaosDef *def) {
    entropy_system();
    Chaos *chaos = NEW(Chaos);
    Error error;
    chaos->def = *def;
    chaos->random = random_seeded(def->seed, 1);
    chaos->start_us = WRAP_US - (int64_t)random_below(&chaos->random, 60) * US_PER_S;
    chaos->library = library_open(def->content->text, &error);
    assert_that(chaos->library, "%s", error.text);
    chaos->log = log_create(-1);
    chaos->network = network_create(def->seed, PEERS);
    chaos->calm = true;
    machines_open(chaos);
    people_open(chaos);
    faults_choose(chaos);
    return chaos;
}

void chaos_destroy(Chaos *chaos) {
    people_close(chaos);
    machines_close(chaos);
    network_destroy(chaos->network);
    log_destroy(chaos->log);
    library_release(chaos->library);
    free(chaos);
}

void chaos_tick(Chaos *chaos) {
    chaos->ticks++;
    people_tick(chaos);
    machines_tick(chaos);
    faults_tick(chaos);
    watch_log(chaos);
    watch_session(chaos);
    if (chaos->ticks % TICK_HZ == 0) {
        watch_rooms(chaos);
        network_sweep(chaos->network);
    }
}

void chaos_rage(Chaos *chaos, int seconds) {
    chaos->calm = false;
    for (Client *client = chaos->clients; client < chaos->clients + CLIENTS; client++) {
        client->gone_home = false;
    }
    for (int tick = 0; tick < seconds * TICK_HZ; tick++) {
        chaos_tick(chaos);
    }
}

static bool has_journals(const Chaos *chaos) {
    Path pattern;
    glob_t found;
    text_format(pattern.text, PATH_SIZE, "%s/venue/*.journal", disk_folder(chaos->host.disk));
    bool any = glob(pattern.text, 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

/* NULL once there is nothing. */
static const char *what_is_unsettled(const Chaos *chaos) {
    if (!chaos->server || !chaos->hub.scores) {
        return "the server or the hub does not start";
    }
    for (const Client *client = chaos->clients; client < chaos->clients + PLAYERS; client++) {
        if (!client->gone_home) {
            return "a player gets no result";
        }
    }
    ScoresCounters scores = scores_counters(chaos->host.scores);
    if (arena_room(chaos).state.phase != PHASE_LOBBY) {
        return "the arena's session does not end";
    }
    if (server_room_count(chaos->server) != 1 || server_player_count(chaos->server) != STATIONS) {
        return "there is more, or less, than the arena and its stations";
    }
    if (scores.saves_waiting > 0 || has_journals(chaos)) {
        return "a game is not saved, or its journal stays";
    }
    return scores.outbox_queued > 0 ? "the outbox does not empty" : NULL;
}

void chaos_settle(Chaos *chaos) {
    chaos->calm = true;
    chaos_note(chaos, "calm", "");
    for (Client *client = chaos->clients; client < chaos->clients + CLIENTS; client++) {
        client->answered = false;
    }
    const char *unsettled = "";
    for (int second = 0; unsettled; second++) {
        chaos_expect(chaos, second < SETTLE_S, "stuck: %s", unsettled);
        for (int tick = 0; tick < TICK_HZ; tick++) {
            chaos_tick(chaos);
        }
        unsettled = what_is_unsettled(chaos);
    }
    inspect(chaos);
}

ChaosTally chaos_tally(const Chaos *chaos) {
    ChaosTally tally = chaos->tally;
    const DiskCounters disks[] = {disk_counters(chaos->host.disk), disk_counters(chaos->hub.disk)};
    for (int i = 0; i < COUNT_OF(disks); i++) {
        tally.counts[COUNT_DATABASE_WRITES_REFUSED] += disks[i].refused_database_writes;
        tally.counts[COUNT_FILE_WRITES_REFUSED] += disks[i].refused_file_writes;
        tally.counts[COUNT_CRASHES_IN_A_WRITE] += disks[i].crashes_in_a_write;
        tally.counts[COUNT_WRITES_UNDONE] += disks[i].writes_undone;
    }
    tally.counts[COUNT_REJOINS] += chaos->server ? (int)server_counters(chaos->server).rejoins : 0;
    return tally;
}

#define CHAOS_COUNT_WORDS(name, words) words,
static const char *const words[] = {CHAOS_COUNTS(CHAOS_COUNT_WORDS)};
#undef CHAOS_COUNT_WORDS

void tally_report(const ChaosTally *tally, ChaosCount end, const char *title) {
    Buffer text = {0};
    for (ChaosCount count = 0; count < end; count++) {
        buffer_printf(&text, "%s %d %s", count ? "," : "", tally->counts[count], words[count]);
    }
    test_figure("%s:%s", title, buffer_text(&text));
    buffer_free(&text);
}

void tally_expect_some_of_each(const ChaosTally *tally, ChaosCount end) {
    for (ChaosCount count = 0; count < end; count++) {
        assert_that(tally->counts[count] > 0, "there were no %s", words[count]);
    }
}
