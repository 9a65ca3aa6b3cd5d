/* Holds the databases to the debts. A game is known by its seed, so that one which was saved twice
 * under two ids, as a restored session could be, is found out too. */
#include "tests/chaos/state.h"

#include "server/scores/replays.h"
#include "server/scores/store.h"
#include "server/venue/books.h"
#include "shared/core/memory.h"

/* The server also keeps runs that earned no entry, and does not forward them. */
#define RANKED_RUNS "runs r WHERE live AND EXISTS (SELECT 1 FROM entries WHERE run = r.id)"

typedef struct {
    Chaos *chaos;
    Db *server;
    Db *hub;
    Db *books;
    uint64_t seeds[NOTES_MAX]; /* of the games saved since the last inspection */
    int seed_count;
} Inspection;

static Db *open_database(const Machine *machine, const char *name) {
    Path path;
    Error error;
    text_format(path.text, sizeof path.text, "%s/%s", disk_folder(machine->disk), name);
    Db *db = db_open(path.text, DB_READER, &error);
    assert_that(db, "%s", error.text);
    return db;
}

static void close_database(Chaos *chaos, Db *db) {
    Error error = {"a database is damaged"};
    bool whole = db_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check");
    chaos_expect(chaos, db_commit(db, &error) && whole, "%s", error.text);
    db_close(db);
}

/* The replay points into `file`. */
static Replay read_replay(Chaos *chaos, Db *db, int64_t game, Buffer *file) {
    Replay replay;
    Error error;
    *file = replays_read(db, game, NAMES_NONE);
    chaos_expect(chaos, replay_parse(buffer_bytes(file), &replay, &error),
                 "the replay of game %d is unreadable: %s", (int)game, error.text);
    return replay;
}

static int games_with_seed(const Inspection *inspection, uint64_t seed) {
    int count = 0;
    for (int i = 0; i < inspection->seed_count; i++) {
        count += inspection->seeds[i] == seed;
    }
    return count;
}

static void count_game(Chaos *chaos, const Replay *replay) {
    static const char *const modes[] = {"hover", "carpet", "tube", "raft"};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        chaos->tally.counts[COUNT_HOVER_GAMES + i] +=
            replay->complete && text_equal(replay->mode->name, modes[i]);
    }
    chaos->tally.counts[COUNT_REPLAYS_VERIFIED]++;
}

static int runs_in_game(Db *db, int64_t game) {
    return (int)db_number(db, "SELECT count(*) FROM " RANKED_RUNS " AND game = ?", DB_INT(game));
}

/* The hub has each of the game's runs once and no other, and a copy of the same replay. */
static void inspect_hubs_copy(const Inspection *inspection, int64_t game, const Replay *replay) {
    Chaos *chaos = inspection->chaos;
    IdText id = game_id(replay);
    int64_t copy =
        db_number(inspection->hub, "SELECT id FROM games WHERE uid = ?", DB_TEXT(id.text));
    int on_server = runs_in_game(inspection->server, game);
    int on_hub = runs_in_game(inspection->hub, copy);
    chaos_expect(chaos, on_server == on_hub, "game %s has %d runs on the server and %d on the hub",
                 id.text, on_server, on_hub);
    if (copy) {
        Buffer file;
        Replay kept = read_replay(chaos, inspection->hub, copy, &file);
        chaos_expect(chaos, bytes_equal(kept.game_bytes, replay->game_bytes),
                     "the hub's replay of game %s differs", id.text);
        buffer_free(&file);
    }
}

static void inspect_game(Inspection *inspection, int64_t game) {
    Chaos *chaos = inspection->chaos;
    Buffer file;
    Error error;
    Replay replay = read_replay(chaos, inspection->server, game, &file);
    chaos_expect(chaos, replay_verify(&replay, &error), "the replay of game %d does not verify: %s",
                 (int)game, error.text);
    chaos_expect(chaos, games_with_seed(inspection, replay.def.rules.seed) == 0,
                 "game %d, of %s, was saved twice", (int)game, replay.mode->name);
    assert_true(inspection->seed_count < NOTES_MAX);
    inspection->seeds[inspection->seed_count++] = replay.def.rules.seed;
    inspect_hubs_copy(inspection, game, &replay);
    count_game(chaos, &replay);
    buffer_free(&file);
}

/* What a client saw beside "saved" is what was saved, under its key or its venue's. */
static void inspect_shown(const Inspection *inspection, const Promise *promise) {
    Chaos *chaos = inspection->chaos;
    Db *db = inspection->hub;
    const Client *client = promise->client;
    int64_t game = db_number(db, "SELECT game FROM runs WHERE uid = ?", DB_TEXT(promise->run));
    int64_t seat = db_number(db, "SELECT seat FROM runs WHERE uid = ?", DB_TEXT(promise->run));
    Buffer file;
    Replay replay = read_replay(chaos, db, game, &file);
    const SeatResult *saved = &replay.results.seats[seat];
    const Identity *owner = client->is_station ? &chaos->host.identity : &client->def.identity;
    chaos_expect(chaos,
                 key_equal(&replay.roster.seats[seat].key, &owner->key) &&
                     saved->time_ms == promise->shown.time_ms &&
                     saved->score == promise->shown.score,
                 "run %s is not the result that %s saw", promise->run, client->def.hello.name);
    buffer_free(&file);
}

static int count_runs(Db *db, const char *run) {
    return (int)db_number(db, "SELECT count(*) FROM " RANKED_RUNS " AND uid = ?", DB_TEXT(run));
}

static void inspect_promise(const Inspection *inspection, const Promise *promise) {
    int on_server = count_runs(inspection->server, promise->run);
    int on_hub = count_runs(inspection->hub, promise->run);
    chaos_expect(inspection->chaos,
                 (on_server == 1 || inspection->chaos->def.in_a_pod) && on_hub == 1,
                 "run %s was called saved, and is on the server %d times and on the hub %d times",
                 promise->run, on_server, on_hub);
    if (promise->client) {
        inspect_shown(inspection, promise);
    }
}

static void inspect_session(const Inspection *inspection, const BegunSession *session) {
    int games = games_with_seed(inspection, session->seed);
    int rows = (int)db_number(inspection->books, "SELECT count(*) FROM sessions WHERE id = ?",
                              DB_TEXT(session->id));
    chaos_expect(inspection->chaos, rows == games && (games == 1 || !session->owed),
                 "session %s has %d results and %d rows in the ledger", session->id, games, rows);
    inspection->chaos->tally.counts[COUNT_SESSIONS] += games;
}

static void inspect_debts(const Inspection *inspection, const Debts *debts) {
    for (int i = 0; i < debts->promise_count; i++) {
        inspect_promise(inspection, &debts->promises[i]);
    }
    for (int i = 0; i < debts->game_count; i++) {
        const char *id = debts->games[i].id.text;
        chaos_expect(
            inspection->chaos,
            db_number(inspection->server, "SELECT 1 FROM games WHERE uid = ?", DB_TEXT(id)),
            "game %s ended, and was lost with no crash to blame", id);
    }
    for (int i = 0; i < debts->session_count; i++) {
        inspect_session(inspection, &debts->sessions[i]);
    }
}

void inspect(Chaos *chaos) {
    Debts *debts = &chaos->debts;
    Inspection *inspection = NEW(Inspection);
    inspection->chaos = chaos;
    inspection->server = open_database(&chaos->host, STORE_FILE_NAME);
    inspection->hub = open_database(&chaos->hub, STORE_FILE_NAME);
    inspection->books = open_database(&chaos->host, "venue/" BOOKS_FILE_NAME);
    int64_t last_game = db_number(inspection->server, "SELECT max(id) FROM games");
    while (debts->last_inspected_game < last_game) {
        inspect_game(inspection, ++debts->last_inspected_game);
    }
    inspect_debts(inspection, debts);
    chaos_expect(chaos,
                 chaos->def.in_a_pod ||
                     db_number(inspection->hub, "SELECT count(*) FROM runs") ==
                         db_number(inspection->server, "SELECT count(*) FROM " RANKED_RUNS),
                 "the hub has a run that the server has not");
    debts->promise_count = 0;
    debts->game_count = 0;
    debts->session_count = 0;
    close_database(chaos, inspection->server);
    close_database(chaos, inspection->hub);
    close_database(chaos, inspection->books);
    free(inspection);
}
