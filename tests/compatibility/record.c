/* `make release-fixtures`: has the real programs live through a short day, and keeps what they
 * stored in tests/compatibility/releases/VERSION. It replaces this version's set and no other. */
#include "client/app/progress.h"
#include "client/app/settings.h"
#include "client/xr/alignment.h"
#include "shared/content/library.h"
#include "tests/compatibility/support/answers.h"
#include "tests/compatibility/support/names.h"
#include "tests/support/carpet_rig.h"
#include "tests/support/circuits.h"
#include "tests/support/raft_script.h"
#include "tests/support/tcp.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#define SHELL(...) program_free(program_run(ARGS(__VA_ARGS__), NULL, EXIT_DONE))
#define SOME_KEY "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"

enum { BATS = 12, LEVEL_ROWS = 90, UNFINISHED_AT_S = 2 };

static const char CONFIG[] = "// Comments and trailing commas are part of the format.\n"
                             "{\n"
                             "  \"version\": 1,\n"
                             "  \"name\": \"Café Slipwake\",\n"
                             "  \"content\": \"content\",\n"
                             "  \"venue\": \"venue.json\",\n"
                             "  \"reload_on_save\": false,\n"
                             "  \"log_format\": \"json\",\n"
                             "  \"max_clients\": 40,\n"
                             "  \"max_rooms\": 12,\n"
                             "  \"timeout_s\": 60,\n"
                             "  \"bot_skill\": 55,\n"
                             "  \"time_zone\": \"Europe/Paris\",\n"
                             "  \"replay_budget_mb\": 64,\n"
                             "  \"publish_guest_poses\": true,\n"
                             "  \"trusted_keys\": \"" SOME_KEY "\",\n"
                             "}\n";

static const char VENUE[] =
    "{\"version\": 1, \"arenas\": [{\n"
    "  \"name\": \"main\", \"mode\": \"raft\", \"course\": \"short\",\n"
    "  \"width_m\": 4.5, \"length_m\": 6,\n"
    "  \"marks\": [{\"x_m\": -1, \"z_m\": 0.5}, {\"x_m\": 1, \"z_m\": 0.5}],\n"
    "  \"stations\": [{\"name\": \"" STATION_NAME "\"}, {\"name\": \"spare\"}]\n"
    "}]}\n";

/* --- What people write --- */

/* The exported tuning, with one number changed. */
static void write_tuning(const Path *content) {
    Buffer built_in = {0};
    Buffer text = {0};
    library_built_in_tuning(&built_in);
    const char *key = strstr(buffer_text(&built_in), "\"wall_friction\"");
    assert_non_null(key);
    buffer_printf(&text, "%.*s\"wall_friction\": 0.125%s", (int)(key - buffer_text(&built_in)),
                  buffer_text(&built_in), strchr(key, ','));
    test_write(content, TUNING_FILE_NAME, buffer_text(&text));
    buffer_free(&text);
    buffer_free(&built_in);
}

static void copy_built_in(const Path *content, const char *asset, const char *name) {
    write_whole(content, name, assets_find(&shared_assets, asset)->bytes);
}

static void write_content(const Path *content) {
    write_tuning(content);
    circuit_write_small(content, "oval");
    raft_write_short_script(content, "short", BATS);
    copy_built_in(content, "scripts/blackwater.json", "scripts/voyage.json");
    copy_built_in(content, "slides/lagoon.json", "slides/flume.json");
    copy_built_in(content, "sprites/tree.png", "sprites/tree.png");
    copy_built_in(content, "sprites/bird.png", "sprites/gull.png");
    copy_built_in(content, "sprites/bird.json", "sprites/gull.json");
    carpet_paint(content, "tree", LEVEL_ROWS, DOTS({-12, 0, 20}, {9, 0, 45}, {14, 0, 70}));
    carpet_paint(content, "gull", LEVEL_ROWS, DOTS({-14, 12, 60}));
    SHELL("mv", path_in(content, "levels/test").text, path_in(content, "levels/grove").text);
}

/* By the calls that the client's screens make. */
static void write_profiles(const Path *work) {
    Settings settings = settings_default();
    text_copy(settings.name, sizeof settings.name, "Ada");
    settings.volumes.music = 0.25f;
    settings.quality = DETAIL_LOW;
    settings.calm = true;
    settings.controls.invert_look = true;
    bindings_set(&settings.controls.bindings, 0, 0, code_of_word(0, "I"));
    Touches touches = {{{-1, 0.5f}, {1, 0.5f}}, {{0.25f, 0, 1}, {0.25f, 0, -1}}};
    Profile player;
    Profile station;
    PublicKey key;
    Error error;
    assert_true(key_parse(SOME_KEY, &key));
    assert_that(
        profile_open(&player, path_in(work, "profile").text, &error) &&
            settings_write(&settings, player.folder, &error) &&
            progress_record(player.folder, &(RoundResult){"hover", "easy-1", 1, 61234}, &error) &&
            progress_record(player.folder, &(RoundResult){"hover", "easy-2", 4, 70500}, &error) &&
            profile_pin_key(&player, PINNED_SERVER, &key, &error) &&
            profile_open(&station, path_in(work, "station").text, &error) &&
            alignment_save(&station, STATION_NAME, &touches, &error),
        "%s", error.text);
}

/* --- What the programs store --- */

static Path run_of(Program *client) {
    program_expect_status(client, EXIT_DONE);
    Path run = path_format("%s", json_text(program_json(client), "run"));
    assert_true(json_is_true(program_json(client), "saved"));
    program_free(client);
    return run;
}

static void keep_game(const Path *work, const RealServer *server, const ReleaseGame *game,
                      Program *client) {
    Buffer file = http_get(server, path_format("/api/v1/runs/%s/replay", run_of(client).text).text);
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(&file), &replay, &error), "%s", error.text);
    Buffer stream = stream_record(&replay);
    write_whole(work, path_format("replays/%s" REPLAY_ENDING, game->name).text,
                buffer_bytes(&file));
    write_whole(work, path_format("snapshots/%s.bin", game->name).text, buffer_bytes(&stream));
    buffer_free(&stream);
    buffer_free(&file);
}

static void play_everything(const Path *work) {
    RealServer server = release_serve(work, NULL);
    Program *clients[RELEASE_GAME_COUNT];
    Program *solo =
        program_start(ARGS("slipwake", "--headless", "--autopilot", "--once", "--json", "--profile",
                           path_in(work, "profile").text, "--content",
                           path_in(work, "content").text, "--mode", "carpet", "--course", "grove"),
                      NULL);
    run_of(solo);
    for (int i = 0; i < RELEASE_GAME_COUNT; i++) {
        Path profile = i == 0 ? path_format("profile") : path_format("passers-by/%d", i);
        clients[i] = release_play(work, profile.text, &server, &release_games[i]);
    }
    Program *station = release_station(work, &server);
    program_wait_for_text(server.program, "asks to be");
    real_server_tell(&server, ARGS("enrol", STATION_NAME));
    real_server_wait_for(&server, ARGS("venue"), " ready ");
    real_server_tell(&server, ARGS("session", "main", "Bo"));
    for (int i = 0; i < RELEASE_GAME_COUNT; i++) {
        keep_game(work, &server, &release_games[i], clients[i]);
    }
    real_server_wait_for(&server, ARGS("ledger"), "\"paid\"");
    Path removed = run_of(release_play(work, "passers-by/0", &server, &release_games[0]));
    real_server_tell(&server, ARGS("run-remove", removed.text));
    real_server_tell(&server, ARGS("ban", "192.0.2.0/24", "forever", "a range"));
    real_server_tell(&server, ARGS("ban", SOME_KEY, "4000w", "ramming"));
    program_stop(station);
    real_server_free(&server);
}

static bool session_is_under_way(void *server) {
    const cJSON *arena = json_member(real_server_ask(server, ARGS("venue")), "arenas")->child;
    return json_number(json_member(arena, "session"), "played_s") >= UNFINISHED_AT_S;
}

/* A run waits for a hub that is down, and the server stops in mid-session. */
static void leave_work_undone(const Path *work) {
    int port = 0;
    int hub = tcp_reserve(&port);
    RealServer server =
        release_serve(work, ARGS("--hub", path_format("http://127.0.0.1:%d", port).text));
    run_of(release_play(work, "profile", &server, &release_games[1]));
    Program *station = release_station(work, &server);
    real_server_wait_for(&server, ARGS("venue"), " ready ");
    real_server_tell(&server, ARGS("session", "main", GUEST_NAME));
    program_wait_until(server.program, session_is_under_way, &server, "the session to be played");
    real_server_free(&server);
    program_free(station);
    close(hub);
}

/* The journal is set aside, for what a server does with it depends on the date. */
static void tidy(const Path *work) {
    glob_t journals;
    assert_int_equal(glob(path_in(work, "data/venue/*" JOURNAL_ENDING).text, 0, NULL, &journals),
                     0);
    assert_int_equal(journals.gl_pathc, 1);
    assert_int_equal(rename(journals.gl_pathv[0], path_in(work, UNFINISHED_FILE).text), 0);
    globfree(&journals);
    SHELL("slipwake-server", "backup", path_in(work, "backup.db").text, "--data",
          path_in(work, "data").text);
    SHELL("rm", "-rf", path_in(work, "passers-by").text, path_in(work, "station/content").text);
    SHELL("find", work->text, "(", "-name", "*.lock", "-o", "-name", "*-shm", "-o", "-empty", ")",
          "-delete");
}

/* --- What must stay true of it --- */

static void write_answers(const Path *work) {
    Path copy = release_copy(work);
    cJSON *answers = answers_gather(&copy);
    Buffer text = {0};
    for (const cJSON *answer = answers->child; answer; answer = answer->next) {
        char *printed = cJSON_PrintUnformatted(answer);
        buffer_printf(&text, "%s\n\"%s\": %s", text.size ? "," : "{", answer->string, printed);
        cJSON_free(printed);
    }
    buffer_printf(&text, "\n}\n");
    write_whole(work, ANSWERS_FILE, buffer_bytes(&text));
    buffer_free(&text);
    cJSON_Delete(answers);
}

static void write_names(const Path *work) {
    Path copy = release_copy(work);
    Buffer names = names_gather(&copy);
    write_whole(work, NAMES_FILE, buffer_bytes(&names));
    buffer_free(&names);
}

TEST(this_release_is_recorded) {
    Path work = test_folder();
    Path content = path_in(&work, "content");
    SHELL("mkdir", "-p", content.text, RELEASES_FOLDER);
    test_write(&work, "server.json", CONFIG);
    test_write(&work, "venue.json", VENUE);
    write_content(&content);
    write_profiles(&work);
    play_everything(&work);
    leave_work_undone(&work);
    tidy(&work);
    write_answers(&work);
    write_names(&work);
    const char *kept = RELEASES_FOLDER "/" SLIPWAKE_VERSION;
    SHELL("rm", "-rf", kept);
    SHELL("cp", "-R", "--no-preserve=mode", work.text, kept);
    test_figure("recorded %s", kept);
}
