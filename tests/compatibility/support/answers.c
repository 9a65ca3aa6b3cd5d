#include "tests/compatibility/support/answers.h"

#include "client/app/progress.h"
#include "client/app/settings.h"
#include "client/xr/alignment.h"
#include "shared/content/json.h"
#include "shared/content/library.h"
#include "shared/modes/hover/tuning.h"

void expect_all_of(const cJSON *then, const cJSON *now, const char *place) {
    assert_that(now, "%s is gone", place);
    bool both_lists = cJSON_IsArray(then) && cJSON_IsArray(now) &&
                      cJSON_GetArraySize(then) == cJSON_GetArraySize(now);
    if (!both_lists && !(cJSON_IsObject(then) && cJSON_IsObject(now))) {
        assert_that(cJSON_Compare(then, now, true), "%s was %s, and is now %s", place,
                    cJSON_PrintUnformatted(then), cJSON_PrintUnformatted(now));
        return;
    }
    int index = 0;
    for (const cJSON *child = then->child; child; child = child->next, index++) {
        if (both_lists) {
            expect_all_of(child, cJSON_GetArrayItem(now, index),
                          path_format("%s[%d]", place, index).text);
        } else {
            expect_all_of(child, cJSON_GetObjectItemCaseSensitive(now, child->string),
                          path_format("%s / %s", place, child->string).text);
        }
    }
}

static cJSON *note(cJSON *answers, const char *question, const cJSON *answer) {
    cJSON *copy = cJSON_Duplicate(answer, true);
    cJSON_AddItemToObject(answers, question, copy);
    return copy;
}

static cJSON *ask_console(cJSON *answers, RealServer *server, const char *const *words) {
    return note(answers, words[0], real_server_ask(server, words));
}

static cJSON *ask_program(cJSON *answers, const char *question, const char *const *line) {
    Program *program = program_run(line, NULL, EXIT_DONE);
    cJSON *answer = note(answers, question, program_json(program));
    program_free(program);
    return answer;
}

static cJSON *ask_http(cJSON *answers, const RealServer *server, const char *path) {
    Buffer body = http_get(server, path);
    cJSON *answer = cJSON_Parse(buffer_text(&body));
    assert_non_null(answer);
    cJSON_AddItemToObject(answers, path, answer);
    buffer_free(&body);
    return answer;
}

/* --- The data folder --- */

/* The game's own bytes must verify. The names in it are those of today's boards. */
static void ask_for_replay(cJSON *answers, const RealServer *server, const char *run) {
    Path path = path_format("/api/v1/runs/%s/replay", run);
    Buffer file = http_get(server, path.text);
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(&file), &replay, &error) &&
                    replay_verify(&replay, &error),
                "%s: %s", path.text, error.text);
    Digest digest = digest_of(buffer_bytes(&file));
    cJSON_AddStringToObject(answers, path.text, digest_text(&digest).text);
    buffer_free(&file);
}

static void ask_about_scores(cJSON *answers, RealServer *server) {
    const cJSON *each = NULL;
    const cJSON *boards = json_member(ask_http(answers, server, "/api/v1/boards"), "boards");
    cJSON_ArrayForEach(each, boards) {
        ask_http(answers, server, path_format("/api/v1/boards/%s", json_text(each, "id")).text);
    }
    const cJSON *runs = json_member(ask_http(answers, server, "/api/v1/runs"), "runs");
    cJSON_ArrayForEach(each, runs) {
        const char *run = json_text(each, "run");
        cJSON *answer = ask_http(answers, server, path_format("/api/v1/runs/%s", run).text);
        /* The maps would be most of the file. */
        cJSON_DeleteItemFromObject(answer, "outline");
        cJSON_DeleteItemFromObject(answer, "path");
        ask_for_replay(answers, server, run);
    }
    ask_console(answers, server, ARGS("runs"));
    ask_console(answers, server, ARGS("outbox"));
}

static void ask_about_settings(cJSON *answers, RealServer *server) {
    cJSON *values = cJSON_AddObjectToObject(answers, "settings from the config");
    const cJSON *settings = json_member(real_server_ask(server, ARGS("get")), "settings");
    for (const cJSON *each = settings->child; each; each = each->next) {
        const char *text = cJSON_GetStringValue(json_member(each, "value"));
        bool is_path = text && text[0] == '/';
        if (text_equal(json_text(each, "from"), "config") && !is_path) {
            note(values, json_text(each, "name"), json_member(each, "value"));
        }
    }
}

static void ask_the_server(cJSON *answers, const Path *copy) {
    RealServer server = release_serve(copy, NULL);
    cJSON_AddStringToObject(answers, "the server's key", server.key.text);
    ask_about_settings(answers, &server);
    ask_about_scores(answers, &server);
    ask_console(answers, &server, ARGS("audit", "100"));
    ask_console(answers, &server, ARGS("bans"));
    ask_console(answers, &server, ARGS("venue"));
    ask_console(answers, &server, ARGS("ledger"));
    real_server_free(&server);
}

static void ask_about_journal(cJSON *answers, const Path *copy) {
    Journal journal;
    Error error;
    Game *game = NULL;
    ReplayLabel label;
    assert_that(journal_read(path_in(copy, UNFINISHED_FILE).text, &journal, &error), "%s",
                error.text);
    Recorder *recorder = recorder_resume(buffer_bytes(&journal.replay), &game, &label, &error);
    assert_that(recorder, "%s", error.text);
    cJSON *answer = cJSON_AddObjectToObject(answers, UNFINISHED_FILE);
    cJSON_AddStringToObject(answer, "id", journal.record.id);
    cJSON_AddStringToObject(answer, "guest", journal.record.guests[0].nickname);
    cJSON_AddStringToObject(answer, "outcome", session_outcome_name(journal.record.outcome));
    cJSON_AddNumberToObject(answer, "started_unix_ms", (double)journal.record.started_unix_ms);
    cJSON_AddNumberToObject(answer, "sound_bytes", (double)journal.sound_bytes);
    cJSON_AddNumberToObject(answer, "ticks", game->sim.tick);
    cJSON_AddStringToObject(answer, "state_hash",
                            path_format("%016llx", (unsigned long long)game_hash(game)).text);
    Buffer file = recorder_finish(recorder, &(Roster){0});
    buffer_free(&file);
    buffer_free(&journal.replay);
    game_destroy(game);
}

/* --- Replays and content --- */

static void ask_about_game(cJSON *answers, const Path *copy, const ReleaseGame *game) {
    Path name = path_format("replays/%s" REPLAY_ENDING, game->name);
    Path stream_name = path_format("snapshots/%s.bin", game->name);
    ask_program(answers, name.text,
                ARGS("slipwake-server", "verify", path_in(copy, name.text).text, "--json"));
    Buffer file = read_whole(copy, name.text);
    Buffer stream = read_whole(copy, stream_name.text);
    Replay replay;
    Error error;
    assert_that(replay_parse(buffer_bytes(&file), &replay, &error), "%s", error.text);
    cJSON_AddItemToObject(answers, stream_name.text, stream_answer(&replay, buffer_bytes(&stream)));
    buffer_free(&stream);
    buffer_free(&file);
}

static void ask_about_content(cJSON *answers, const Path *copy) {
    static const char *const files[] = {
        "server.json",
        "content/circuits/oval.csv",
        "content/scripts/short.json",
        "content/scripts/voyage.json",
        "content/slides/flume.json",
        "content/levels/grove",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        ask_program(answers, files[i],
                    ARGS("slipwake-server", "check", path_in(copy, files[i]).text, "--json"));
    }
    /* Not its hash, which changes when a mode gains a number. */
    Error error;
    Library *library = library_open(path_in(copy, "content").text, &error);
    assert_that(library, "%s", error.text);
    World *world = library_load(library, mode_find("hover", &error), "oval", &error);
    assert_that(world, "%s", error.text);
    cJSON_AddNumberToObject(answers, "content/tuning.json: hover.handling.wall_friction",
                            ((const HoverTuning *)world->tuning_values)->handling.wall_friction);
    world_release(world);
    library_release(library);
}

/* --- Profiles --- */

static void note_file(cJSON *answers, const Path *folder, const char *name) {
    Error error;
    cJSON *root = json_read(path_in(folder, name).text, &error);
    assert_that(root, "%s", error.text);
    cJSON_DeleteItemFromObject(root, "version");
    cJSON_AddItemToObject(answers, name, root);
}

/* What was read is written to an empty profile, which shows all of it. */
static void ask_about_choices(cJSON *answers, const Profile *player, const Profile *station) {
    Path fresh = test_folder();
    Profile blank;
    Settings settings;
    Progress progress;
    Touches touches;
    Error error;
    bool found = false;
    bool done = profile_open(&blank, fresh.text, &error) &&
                settings_read(&settings, player->folder, &error) &&
                settings_write(&settings, fresh.text, &error) &&
                alignment_load(station, STATION_NAME, &found, &touches, &error) &&
                (!found || alignment_save(&blank, STATION_NAME, &touches, &error)) &&
                progress_read(&progress, player->folder, &error);
    for (int i = 0; done && i < progress.round_count; i++) {
        done = progress_record(fresh.text, &progress.rounds[i], &error);
    }
    assert_that(done, "%s", error.text);
    note_file(answers, &fresh, SETTINGS_FILE);
    note_file(answers, &fresh, PROGRESS_FILE);
    note_file(answers, &fresh, "alignment-" STATION_NAME ".json");
}

static void ask_about_profiles(cJSON *answers, const Path *copy) {
    Profile player;
    Profile station;
    PublicKey pinned = {0};
    Error error;
    assert_that(profile_open(&player, path_in(copy, "profile").text, &error) &&
                    profile_open(&station, path_in(copy, "station").text, &error) &&
                    profile_pinned_key(&player, PINNED_SERVER, &(bool){false}, &pinned, &error),
                "%s", error.text);
    cJSON_AddStringToObject(answers, "the player's key", key_text(&player.identity.key).text);
    cJSON_AddStringToObject(answers, "the key of " PINNED_SERVER, key_text(&pinned).text);
    ask_about_choices(answers, &player, &station);

    RealServer solo;
    Program *client = release_solo(copy, &solo);
    note(answers, "solo runs", real_server_ask(&solo, ARGS("runs")));
    real_server_free(&solo);
    program_stop(client);
}

cJSON *answers_gather(const Path *copy) {
    cJSON *answers = cJSON_CreateObject();
    ask_the_server(answers, copy);
    ask_about_journal(answers, copy);
    for (int i = 0; i < RELEASE_GAME_COUNT; i++) {
        ask_about_game(answers, copy, &release_games[i]);
    }
    ask_about_content(answers, copy);
    ask_about_profiles(answers, copy);
    return answers;
}
