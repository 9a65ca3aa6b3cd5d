#include "tests/compatibility/support/release.h"

#include "proto/host/clock.h"
#include "proto/host/files.h"
#include "proto/hub/hub.h"

#include <glob.h>
#include <stdio.h>

const ReleaseGame release_games[RELEASE_GAME_COUNT] = {
    {"carpet", "carpet", "grove"},    {"hover", "hover", "oval"},
    {"trial", "hover", "oval@trial"}, {"arcade", "hover", "oval@arcade"},
    {"raft", "raft", "short"},        {"tube", "tube", "flume"},
};

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path release_copy(const Path *release) {
    Path copy = test_folder();
    program_free(
        program_run(ARGS("cp", "-R", "--no-preserve=mode", path_in(release, ".").text, copy.text),
                    NULL, EXIT_DONE));
    return copy;
}

void releases_visit(void (*visit)(const Path *copy)) {
    glob_t found;
    assert_int_equal(glob(RELEASES_FOLDER "/*/", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        print_message("%s\n", found.gl_pathv[i]);
        Path release = path_format("%s", found.gl_pathv[i]);
        Path copy = release_copy(&release);
        visit(&copy);
    }
    globfree(&found);
}

RealServer release_serve(const Path *copy, const char *const *flags) {
    enum { FLAGS_MAX = 16 };
    Path config = path_in(copy, "server.json");
    const char *all[FLAGS_MAX] = {"--config", config.text};
    for (int i = 0; flags && flags[i]; i++) {
        all[2 + i] = flags[i];
    }
    RealServer server = {.data = path_in(copy, "data")};
    real_server_start_again(&server, all, NULL);
    return server;
}

Program *release_play(const Path *copy, const char *profile, const RealServer *server,
                      const ReleaseGame *game) {
    bool is_endless = text_equal(game->mode, "tube");
    bool has_laps = text_equal(game->mode, "hover");
    return program_start(ARGS("slipwake", "--headless", "--autopilot", "--once", "--json",
                              "--profile", path_in(copy, profile).text, "--connect",
                              server->address, "--room", game->name, "--mode", game->mode,
                              "--course", game->course, "--bots=1",
                              is_endless ? "--time-limit=10"
                              : has_laps ? "--laps=1"
                                         : NULL),
                         NULL);
}

Program *release_station(const Path *copy, const RealServer *server) {
    return program_start(ARGS("slipwake", "--headless", "--autopilot", "--profile",
                              path_in(copy, "station").text, "--connect", server->address,
                              "--station", STATION_NAME),
                         NULL);
}

Program *release_solo(const Path *copy, RealServer *solo) {
    Program *client = program_start(ARGS("slipwake", "--headless", "--autopilot", "--laps", "20",
                                         "--profile", path_in(copy, "profile").text),
                                    NULL);
    program_wait_for_text(client, "In room");
    *solo = (RealServer){.data = path_in(copy, "profile/solo")};
    return client;
}

void release_put_journal_back(const Path *copy, int64_t age_ms) {
    Journal journal;
    Error error;
    assert_that(journal_read(path_in(copy, UNFINISHED_FILE).text, &journal, &error), "%s",
                error.text);
    Buffer file = read_whole(copy, UNFINISHED_FILE);
    journal.record.noted_unix_ms = clock_now().unix_ms - age_ms;
    journal_encode(&file, false, &journal.record, (Bytes){0});
    write_whole(copy, path_format("data/venue/%s" JOURNAL_ENDING, journal.record.id).text,
                buffer_bytes(&file));
    buffer_free(&file);
    buffer_free(&journal.replay);
}

Buffer read_whole(const Path *folder, const char *name) {
    Buffer bytes = {0};
    Error error;
    assert_that(source_read(path_in(folder, name).text, SOURCE_BYTES_MAX, &bytes, &error), "%s",
                error.text);
    return bytes;
}

Path write_whole(const Path *folder, const char *name, Bytes bytes) {
    Path path = test_write(folder, name, "");
    Error error;
    assert_that(files_write(path.text, bytes, FILE_ORDINARY, &error), "%s", error.text);
    return path;
}

Buffer http_get(const RealServer *server, const char *path) {
    Buffer body = {0};
    Error error;
    assert_that(hub_get(&(Hub){hub_client_curl(), server->url}, path, &body, &error), "%s: %s",
                path, error.text);
    return body;
}
