/* A backup of a venue's server, made both ways, and the script that the backup timer runs. */
#include "server/process/bans.h"
#include "server/venue/books.h"
#include "tests/support/operator_rig.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

#define VENUE_FLAGS ARGS("--set", "venue=deploy/venue.json")
#define SCRIPT "deploy/systemd/back-up.sh"

static void run_sql(const Path *file, const char *sql) {
    Error error;
    Db *db = db_open(file->text, DB_WRITER, &error);
    assert_non_null(db);
    db_script(db, sql);
    assert_that(db_commit(db, &error), "%s", error.text);
    db_close(db);
}

static void enter_session(const RealServer *server, const char *id) {
    char sql[PATH_SIZE];
    text_format(sql, sizeof sql,
                "INSERT INTO sessions VALUES ('%s', 'main', 0, '2027-01-01T10:00', "
                "'2027-01-01T10:11', 'raft', 'swamp', '[\"Ann\"]', 660, 'won', 0, 9000, 0)",
                id);
    Path books = path_in(&server->data, "venue/" BOOKS_FILE_NAME);
    run_sql(&books, sql);
}

static Program *run_tool(const char *tool, const Path *file, const Path *data, int status) {
    return program_run(ARGS("slipwake-server", tool, file->text, "--data", data->text, "--json"),
                       NULL, status);
}

static void expect_records(RealServer *server, int sessions, int bans) {
    assert_int_equal(number_at(real_server_ask(server, ARGS("ledger")), "totals.paid.sessions"),
                     sessions);
    assert_int_equal(cJSON_GetArraySize(json_member(real_server_ask(server, ARGS("bans")), "bans")),
                     bans);
}

static int count_files(const Path *folder, const char *pattern) {
    glob_t found = {0};
    int count = glob(path_in(folder, pattern).text, 0, NULL, &found) == 0 ? (int)found.gl_pathc : 0;
    globfree(&found);
    return count;
}

TEST(a_backup_brings_back_the_ledger_and_the_bans_on_this_machine_or_a_new_one) {
    RealServer server = real_server_start(VENUE_FLAGS);
    enter_session(&server, "monday");
    real_server_tell(&server, ARGS("ban", "192.0.2.7"));
    Path folder = test_folder();
    Path by_console = path_in(&folder, "by console.db");
    Path by_tool = path_in(&folder, "by tool.db");
    real_server_tell(&server, ARGS("backup", by_console.text));
    program_free(run_tool("backup", &by_tool, &server.data, EXIT_DONE));
    assert_int_equal(count_files(&folder, "*"), 2);
    enter_session(&server, "tuesday");
    real_server_tell(&server, ARGS("ban", "192.0.2.8"));
    real_server_kill(&server);

    Program *restore = run_tool("restore", &by_console, &server.data, EXIT_DONE);
    Db *old = books_open(json_text(program_json(restore), "old_venue_database"), &(Error){0});
    assert_int_equal(db_number(old, "SELECT count(*) FROM sessions"), 2);
    db_close(old);
    assert_contains(json_text(program_json(restore), "old_bans"), BANS_FILE_NAME ".replaced-1");
    program_free(restore);
    real_server_start_again(&server, VENUE_FLAGS, NULL);
    expect_records(&server, 1, 1);
    Path again = path_in(&folder, "again.db");
    real_server_tell(&server, ARGS("backup", again.text));
    real_server_free(&server);

    RealServer fresh = {.data = path_in(&folder, "new machine")};
    program_free(run_tool("restore", &by_tool, &fresh.data, EXIT_DONE));
    real_server_start_again(&fresh, VENUE_FLAGS, NULL);
    expect_records(&fresh, 1, 1);
    real_server_free(&fresh);
}

static void expect_refused(const Path *backup, const Path *data, const char *why) {
    Program *restore = run_tool("restore", backup, data, EXIT_FAILED);
    assert_contains(program_errors(restore), backup->text);
    assert_contains(program_errors(restore), why);
    program_free(restore);
    assert_int_equal(count_files(data, "*.re[ps]*") + count_files(data, "venue/*.re[ps]*"), 0);
}

TEST(a_backup_with_one_bad_part_replaces_nothing) {
    RealServer server = real_server_start(VENUE_FLAGS);
    real_server_stop(&server);
    Path folder = test_folder();
    Path backup = path_in(&folder, "backup.db");
    program_free(run_tool("backup", &backup, &server.data, EXIT_DONE));

    run_sql(&backup, "UPDATE enclosures SET content = substr(content, 1, 5000)");
    expect_refused(&backup, &server.data, BOOKS_FILE_NAME);
    run_sql(&backup, "UPDATE enclosures SET name = '../elsewhere'");
    expect_refused(&backup, &server.data, "does not know");
    Path books = path_in(&server.data, "venue/" BOOKS_FILE_NAME);
    expect_refused(&books, &server.data, "not a backup");
    real_server_free(&server);
}

/* Leaves an index that disagrees with its table, as one bad byte on the disk does. */
static void damage(const Path *file) {
    run_sql(file, "CREATE TABLE pairs (a, b); INSERT INTO pairs VALUES (1, 2);"
                  "CREATE INDEX by_one ON pairs (a); PRAGMA writable_schema = ON;"
                  "UPDATE sqlite_schema SET sql = 'CREATE INDEX by_one ON pairs (b)' "
                  "WHERE name = 'by_one'");
}

TEST(a_damaged_database_gives_no_backup_that_a_restore_would_refuse) {
    RealServer server = real_server_start(VENUE_FLAGS);
    real_server_stop(&server);
    Path folder = test_folder();
    Path backup = path_in(&folder, "backup.db");
    const Path files[] = {path_in(&server.data, "venue/" BOOKS_FILE_NAME),
                          path_in(&server.data, "scores.db")};
    for (int i = 0; i < COUNT_OF(files); i++) {
        damage(&files[i]);
        Program *tool = run_tool("backup", &backup, &server.data, EXIT_FAILED);
        assert_contains(program_errors(tool), files[i].text);
        assert_contains(program_errors(tool), "keep the older backups");
        program_free(tool);
        assert_int_equal(count_files(&folder, "*"), 0);
    }
    real_server_free(&server);
}

static void run_timer(const Path *root, const char *keep, int status) {
    Path program;
    text_format(program.text, sizeof program.text, "%s/slipwake-server", getenv("SLIPWAKE_BUILD"));
    Path services = path_in(root, "services");
    Path backups = path_in(root, "backups");
    program_free(
        program_run(ARGS(SCRIPT, program.text, services.text, backups.text, keep), NULL, status));
}

TEST(the_timer_keeps_the_newest_backups_and_the_key_of_each_service) {
    Path root = test_folder();
    RealServer server = {.data = path_in(&root, "services/server")};
    real_server_start_again(&server, NULL, NULL);
    Path own = test_write(&root, "backups/server/before-upgrade.db", "");
    /* From a clock that was far ahead, so that they sort after the one that is made now. */
    Path oldest = test_write(&root, "backups/server/9000-01-01T000000Z.db", "");
    Path newest = test_write(&root, "backups/server/9000-01-02T000000Z.db", "");
    run_timer(&root, "0", EXIT_USAGE);
    run_timer(&root, "2", EXIT_DONE);
    assert_int_equal(count_files(&root, "backups/server/*Z.db"), 2);
    assert_true(source_exists(newest.text) && source_exists(own.text));
    assert_false(source_exists(oldest.text));
    struct stat key;
    assert_int_equal(stat(path_in(&root, "backups/server/server.key").text, &key), 0);
    assert_int_equal(key.st_mode & ALLPERMS, 0600);
    real_server_free(&server);
}

TEST(a_service_whose_backup_fails_keeps_its_old_ones_and_holds_up_no_other) {
    Path root = test_folder();
    RealServer server = {.data = path_in(&root, "services/server")};
    real_server_start_again(&server, NULL, NULL);
    real_server_free(&server);
    test_write(&root, "services/core-0/scores.db", "No database starts like this one.");
    test_write(&root, "backups/core-0/2001-01-01T000000Z.db", "");
    test_write(&root, "backups/core-0/2001-01-02T000000Z.db", "");
    run_timer(&root, "1", EXIT_FAILED);
    assert_int_equal(count_files(&root, "backups/core-0/*"), 2);
    assert_int_equal(count_files(&root, "backups/server/*Z.db"), 1);
}
