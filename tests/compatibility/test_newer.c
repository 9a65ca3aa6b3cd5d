/* A file from a later release is refused by its version, and left as it is. */
#include "client/app/progress.h"
#include "client/app/settings.h"
#include "client/xr/alignment.h"
#include "tests/compatibility/support/release.h"

enum { NEWER = 9, SQLITE_VERSION_AT = 63, AFTER_MAGIC = 8 };

typedef struct {
    const char *name;
    const char *before; /* the text that comes before its version; NULL in a binary file */
    size_t offset;      /* of the low byte of that one's */
} Format;

#define JSON(name)                                                                                 \
    { name, "\"version\":" }

static Buffer make_newer(const Path *copy, Format format) {
    Buffer file = read_whole(copy, format.name);
    if (format.before) {
        char *version = strstr((char *)file.data, format.before);
        assert_non_null(version);
        version[strcspn(version, "123456789")] = '0' + NEWER;
    } else {
        file.data[format.offset] = NEWER;
    }
    write_whole(copy, format.name, buffer_bytes(&file));
    return file;
}

static void expect_untouched(const Path *copy, const char *name, Buffer *before) {
    Buffer after = read_whole(copy, name);
    assert_that(bytes_equal(buffer_bytes(before), buffer_bytes(&after)), "%s was changed", name);
    buffer_free(&after);
    buffer_free(before);
}

/* Afterwards the file is as the release made it. */
static void expect_refused(const Path *copy, Format format, const char *const *line) {
    Buffer original = read_whole(copy, format.name);
    Buffer newer = make_newer(copy, format);
    Program *program = program_run(line, NULL, EXIT_FAILED);
    assert_contains(program_errors(program), source_base_name(format.name));
    assert_contains(program_errors(program), "version 9");
    program_free(program);
    expect_untouched(copy, format.name, &newer);
    write_whole(copy, format.name, buffer_bytes(&original));
    buffer_free(&original);
}

static void start_on_newer_files(const Path *copy) {
    static const Format formats[] = {
        JSON("server.json"),
        JSON("venue.json"),
        JSON("content/tuning.json"),
        JSON("data/bans.json"),
        {"data/server.key", "slipwake-secret-key"},
        {"data/scores.db", NULL, SQLITE_VERSION_AT},
        {"data/venue/venue.db", NULL, SQLITE_VERSION_AT},
    };
    for (int i = 0; i < COUNT_OF(formats); i++) {
        expect_refused(copy, formats[i],
                       ARGS("slipwake-server", "--bind", "127.0.0.1", "--port", "0", "--config",
                            path_in(copy, "server.json").text, "--data",
                            path_in(copy, "data").text));
    }
}

TEST(a_server_does_not_start) {
    releases_visit(start_on_newer_files);
}

static void run_tools_on_newer_files(const Path *copy) {
    static const Format courses[] = {JSON("content/scripts/voyage.json"),
                                     JSON("content/slides/flume.json"),
                                     JSON("content/sprites/gull.json")};
    for (int i = 0; i < COUNT_OF(courses); i++) {
        expect_refused(copy, courses[i],
                       ARGS("slipwake-server", "check", path_in(copy, "content").text));
    }
    Format replay = {"replays/tube" REPLAY_ENDING, NULL, AFTER_MAGIC};
    Path replay_path = path_in(copy, replay.name);
    expect_refused(copy, replay, ARGS("slipwake-server", "verify", replay_path.text));
    replay.offset += sizeof(uint16_t) + 1 + strlen("tube"); /* the physics version */
    expect_refused(copy, replay, ARGS("slipwake-server", "verify", replay_path.text));

    Buffer scores = read_whole(copy, "data/scores.db");
    expect_refused(copy, (Format){"backup.db", NULL, SQLITE_VERSION_AT},
                   ARGS("slipwake-server", "restore", path_in(copy, "backup.db").text, "--data",
                        path_in(copy, "data").text));
    expect_untouched(copy, "data/scores.db", &scores);
}

TEST(the_tools_refuse) {
    releases_visit(run_tools_on_newer_files);
}

static void start_on_newer_journal(const Path *copy) {
    static const char name[] = "data/venue/0123456789abcdef" JOURNAL_ENDING;
    Buffer newer = make_newer(copy, (Format){UNFINISHED_FILE, NULL, AFTER_MAGIC});
    write_whole(copy, name, buffer_bytes(&newer));
    RealServer server = release_serve(copy, NULL);
    program_wait_for_text(server.program, "journal: is of version 9");
    real_server_free(&server);
    expect_untouched(copy, name, &newer);
}

TEST(a_venue_opens_and_leaves_the_journal) {
    releases_visit(start_on_newer_journal);
}

static void expect_failed(bool done, const Error *error) {
    assert_false(done);
    assert_contains(error->text, "is of version 9; this Slipwake reads up to");
}

static void use_newer_profile(const Path *copy) {
    static const Format formats[] = {JSON("profile/" SETTINGS_FILE),
                                     JSON("profile/" PROGRESS_FILE),
                                     JSON("station/alignment-" STATION_NAME ".json"),
                                     {"profile/" PROFILE_SERVERS_FILE, "slipwake-known-servers"}};
    Buffer files[COUNT_OF(formats)];
    for (int i = 0; i < COUNT_OF(formats); i++) {
        files[i] = make_newer(copy, formats[i]);
    }
    Profile player;
    Profile station;
    Settings settings = settings_default();
    Error error;
    assert_true(profile_open(&player, path_in(copy, "profile").text, &error));
    assert_true(profile_open(&station, path_in(copy, "station").text, &error));
    expect_failed(settings_write(&settings, player.folder, &error), &error);
    expect_failed(progress_record(player.folder, &(RoundResult){"a", "b", 1, 1}, &error), &error);
    expect_failed(profile_pin_key(&player, "c", &player.identity.key, &error), &error);
    expect_failed(alignment_load(&station, STATION_NAME, &(bool){0}, &(Touches){0}, &error),
                  &error);
    expect_failed(alignment_save(&station, STATION_NAME, &(Touches){0}, &error), &error);
    expect_failed(alignment_forget(&station, STATION_NAME, &error), &error);
    for (int i = 0; i < COUNT_OF(formats); i++) {
        expect_untouched(copy, formats[i].name, &files[i]);
    }
    expect_refused(copy, (Format){"profile/" PROFILE_KEY_FILE, "slipwake-secret-key"},
                   ARGS("slipwake", "key", "show", "--profile", player.folder));
}

TEST(a_profile_is_not_written_over) {
    releases_visit(use_newer_profile);
}
