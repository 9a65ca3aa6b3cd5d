/* The database as a file: versions, backups, a full disk and the replays' budget. */
#include "server/scores/backup.h"
#include "server/scores/store.h"
#include "tests/support/scorer.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SERVER = 100, ANN = 1, BO, CY };

static const Receipt *race(Scorer *scorer, int key, const char *name, int skill) {
    return scorer_host(scorer, &(GamePlan){.players = {{key, name, .skill = skill}}});
}

static Digest digest_of_file(const Path *path) {
    Buffer bytes = {0};
    Error error;
    assert_that(source_read(path->text, 64 * MIB, &bytes, &error), "%s", error.text);
    Digest digest = digest_of(buffer_bytes(&bytes));
    buffer_free(&bytes);
    return digest;
}

static void expect_refused_untouched(const Path *path, const char *why) {
    Digest before = digest_of_file(path);
    Error error;
    assert_null(store_open(path->text, &server_assets, &error));
    assert_contains(error.text, why);
    assert_contains(error.text, path->text);
    Digest after = digest_of_file(path);
    assert_true(digest_equal(&before, &after));
}

/* The real first schema, and a second of the test's own. */
static Db *open_at_version_2(const Path *path, const char *script, Error *error) {
    const Asset scripts[] = {*assets_find(&server_assets, "schema/001.sql"),
                             {"schema/002.sql", bytes_of_text(script)}};
    return store_open(path->text, &(AssetSet){scripts, COUNT_OF(scripts)}, error);
}

TEST(a_migration_applies_whole_or_not_at_all_and_a_newer_database_is_refused_untouched) {
    Scorer *scorer = scorer_start(SERVER);
    const char *board = race(scorer, ANN, "Ann", 0)->board;
    assert_true(scorer_close(scorer));
    Path path = path_in(&scorer->data, STORE_FILE_NAME);
    Error error;
    assert_null(open_at_version_2(&path, "UPDATE players SET name = 'Lost'; NONSENSE", &error));
    assert_contains(error.text, "cannot move to schema version 2");
    scorer_open(scorer);
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann");
    assert_true(scorer_close(scorer));

    for (int opening = 0; opening < 2; opening++) {
        Db *db = open_at_version_2(&path, "ALTER TABLE players ADD age INTEGER DEFAULT 7", &error);
        assert_that(db, "%s", error.text);
        assert_int_equal(db_number(db, "SELECT age FROM players WHERE name = 'Ann'"), 7);
        db_close(db);
    }
    expect_refused_untouched(&path, "schema is version 2, from a newer Slipwake");
    scorer_free(scorer);
}

TEST(another_programs_file_is_refused_untouched) {
    Path folder = test_folder();
    Path text = test_write(&folder, "text.db", "These are my notes, and not a database at all.\n");
    expect_refused_untouched(&text, "not a database");
    Path other = path_in(&folder, "other.db");
    Error error;
    Db *db = db_open(other.text, DB_WRITER, &error);
    db_script(db, "CREATE TABLE recipes (name)");
    db_close(db);
    expect_refused_untouched(&other, "not a Slipwake database");
}

TEST(a_backup_made_while_running_restores_boards_replays_and_the_outbox) {
    Scorer *scorer = scorer_start(SERVER);
    const Receipt *kept_run = race(scorer, ANN, "Ann", 0);
    Db *db = db_open(path_in(&scorer->data, STORE_FILE_NAME).text, DB_WRITER, &(Error){0});
    db_run(db, "INSERT INTO outbox (run) SELECT id FROM runs");
    db_close(db);
    Path folder = test_folder();
    Path backup = path_in(&folder, "it's a backup.db");
    scorer_command(scorer, ARGS("backup", backup.text));
    assert_int_equal(scorer->reply.status, STATUS_OK);
    scorer_command(scorer, ARGS("backup", backup.text));
    assert_contains(buffer_text(&scorer->text), "exists already");
    race(scorer, BO, "Bo", 20);

    ReplacedFiles kept;
    Error error;
    assert_false(backup_restore(scorer->data.text, backup.text, &kept, &error));
    assert_contains(error.text, "a running server");
    assert_true(scorer_close(scorer));
    assert_that(backup_restore(scorer->data.text, backup.text, &kept, &error), "%s", error.text);
    scorer_open(scorer);
    assert_string_equal(scorer_ranking(scorer, kept_run->board, ""), "1 Ann");
    scorer_get(scorer, "/api/v1/runs/%s/replay", kept_run->run);
    Replay replay = scorer_parse(&scorer->reply.body);
    assert_true(replay_verify(&replay, &error));
    assert_int_equal(scores_counters(scorer->scores).outbox_queued, 1);
    assert_int_equal(race(scorer, CY, "Cy", 20)->rank, 2);
    assert_true(scorer_close(scorer));

    ReplacedFiles kept_again;
    assert_that(backup_restore(scorer->data.text, kept.paths[BACKUP_SCORES], &kept_again, &error),
                "%s", error.text);
    scorer_open(scorer);
    assert_string_equal(scorer_ranking(scorer, kept_run->board, ""), "1 Ann, 2 Bo");
    scorer_free(scorer);
}

TEST(a_damaged_backup_replaces_nothing) {
    Scorer *scorer = scorer_start(SERVER);
    const char *board = race(scorer, ANN, "Ann", 0)->board;
    Path cut = path_in(&scorer->data, "cut.db");
    scorer_command(scorer, ARGS("backup", cut.text));
    assert_true(scorer_close(scorer));
    assert_int_equal(truncate(cut.text, 40 * KIB), 0);
    const Path backups[] = {
        cut, test_write(&scorer->data, "empty.db", ""),
        test_write(&scorer->data, "text.db", "No database starts like this one."),
        path_in(&scorer->data, "missing.db"), scorer->content};
    for (int i = 0; i < COUNT_OF(backups); i++) {
        ReplacedFiles kept;
        Error error;
        assert_false(backup_restore(scorer->data.text, backups[i].text, &kept, &error));
        assert_contains(error.text, backups[i].text);
    }
    scorer_open(scorer);
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann");
    scorer_free(scorer);
}

/* The database's log is longer than this already, so nothing can be added to it. */
static void set_disk_full(bool full) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = full ? 32 * KIB : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

TEST(a_full_disk_is_reported_and_retried_and_never_called_saved) {
    Scorer *scorer = scorer_start(SERVER);
    const char *board = race(scorer, ANN, "Ann", 0)->board;
    Buffer upload = scorer_play(scorer->library, &(GamePlan){.players = {{CY, "Cy", .skill = 1}}});
    set_disk_full(true);
    const Receipt *receipt = race(scorer, BO, "Bo", 50);
    scorer_pass(scorer, 10 * MS_PER_S);
    Receipt while_full = *receipt;
    ScoresCounters counters = scores_counters(scorer->scores);
    scorer_submit(scorer, CY, &upload, seat_bit(0));
    set_disk_full(false);

    scorer_expect_error(scorer, STATUS_UNAVAILABLE, "storage", "nothing was saved");
    assert_int_equal(while_full.state, RECEIPT_DELAYED);
    assert_contains(while_full.text, "disk");
    assert_true(counters.storage_failing && scorer_logged(scorer, "storage_failing"));
    assert_int_equal(counters.save_failures, 2);
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann");

    scorer_pass(scorer, 10 * MS_PER_S);
    assert_int_equal(receipt->state, RECEIPT_SAVED);
    assert_string_equal(scorer_ranking(scorer, board, ""), "1 Ann, 2 Bo");
    assert_false(scores_counters(scorer->scores).storage_failing);

    set_disk_full(true);
    race(scorer, BO, "Bo", 0);
    bool saved = scorer_close(scorer);
    set_disk_full(false);
    assert_false(saved);
    assert_true(scorer_logged(scorer, "game_lost"));
    buffer_free(&upload);
    scorer_free(scorer);
}

static bool has_replay(Scorer *scorer, const Receipt *receipt) {
    scorer_get(scorer, "/api/v1/runs/%s/replay", receipt->run);
    return scorer->reply.status == STATUS_OK;
}

/* A real game, made large by a course that is only padding. */
static const Receipt *bulky_practice(Scorer *scorer) {
    Buffer file = scorer_play(scorer->library, &(GamePlan){.practice = true,
                                                           .ticks = 1,
                                                           .started_ms = scorer->now.unix_ms,
                                                           .players = {{CY, "Cy"}}});
    Replay replay = scorer_parse(&file);
    Buffer padding = {0};
    buffer_extend(&padding, 300 * KIB);
    replay.course = buffer_bytes(&padding);
    const Receipt *receipt = scorer_record(scorer, scorer_rewrite(&replay));
    scorer_pass(scorer, 10 * MS_PER_S);
    buffer_free(&padding);
    buffer_free(&file);
    return receipt;
}

TEST(replays_are_pruned_oldest_first_then_bests_but_never_the_top_and_scores_stay) {
    Scorer *scorer = scorer_create(SERVER);
    scorer->settings.replay_budget_mb = 1;
    scorer->settings.replay_keep_top = 1;
    scorer_open(scorer);
    const Receipt *top = race(scorer, ANN, "Ann", 0);
    const Receipt *best = race(scorer, BO, "Bo", 50);
    const Receipt *worse = race(scorer, BO, "Bo", 1);
    const Receipt *bulky[4];
    for (int i = 0; i < COUNT_OF(bulky); i++) {
        assert_true(has_replay(scorer, worse));
        bulky[i] = bulky_practice(scorer);
    }
    assert_true(has_replay(scorer, top) && has_replay(scorer, best) &&
                has_replay(scorer, bulky[1]));
    assert_false(has_replay(scorer, bulky[0]) || has_replay(scorer, worse));
    assert_in_range(scores_counters(scorer->scores).replay_bytes, 900 * KIB, MIB);

    scorer->settings.replay_budget_mb = 0;
    scorer_configure(scorer);
    assert_true(has_replay(scorer, top));
    assert_false(has_replay(scorer, best));
    scorer_expect_error(scorer, STATUS_GONE, "replay_gone", "no longer kept");
    assert_string_equal(scorer_ranking(scorer, top->board, ""), "1 Ann, 2 Bo");
    assert_non_null(item_in(scorer_get(scorer, "/api/v1/runs/%s", best->run), "splits_ms")->child);
    assert_true(scorer_close(scorer));
    struct stat status;
    assert_int_equal(stat(path_in(&scorer->data, STORE_FILE_NAME).text, &status), 0);
    assert_in_range(status.st_size, 0, 400 * KIB);
    scorer_free(scorer);
}
