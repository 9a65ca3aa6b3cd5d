/* Settings and tuning, changed while a real server runs. */
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"

#include <stdio.h>

static double setting_number(RealServer *server, const char *name) {
    return json_number(real_server_ask(server, ARGS("get", name)), "value");
}

TEST(settings_change_together_or_not_at_all_and_secrets_leave_no_trace) {
    RealServer server = real_server_start(ARGS("--set", "max_clients=10"));
    assert_contains(ctl_refusal(&server, ARGS("set", "max_rooms=1", "bot_skill=101"), 1),
                    "0 to 100");
    assert_contains(ctl_refusal(&server, ARGS("set", "max_rooms=1", "time_zone=Mars"), 1), "Mars");
    assert_contains(ctl_refusal(&server, ARGS("set", "port", "1"), 1), "takes a restart");
    assert_contains(ctl_refusal(&server, ARGS("set", "max_clients", "11"), 1), "above 10");
    assert_int_equal(setting_number(&server, "max_rooms"), 64);

    real_server_tell(&server, ARGS("set", "max_rooms=1", "password=sesame"));
    real_server_tell(&server, ARGS("create", "one"));
    assert_contains(ctl_refusal(&server, ARGS("create", "two"), EXIT_FAILED), "limit of 1");
    player_expect_refusal(player_start(&server, "Io", "one", NULL), "password");
    real_server_tell(&server, ARGS("reset", "max_rooms"));
    real_server_tell(&server, ARGS("create", "two"));

    real_server_tell(&server, ARGS("set", "password", "open", "sesame"));
    real_server_ctl(&server, ARGS("set", "pasword", "sesame"), EXIT_FAILED);
    assert_contains(real_server_tell(&server, ARGS("audit")), "set max_rooms=1 password=(hidden)");
    assert_null(strstr(real_server_tell(&server, ARGS("audit")), "sesame"));
    assert_null(strstr(real_server_tell(&server, ARGS("get")), "sesame"));
    assert_null(strstr(program_errors(server.program), "sesame"));
    real_server_free(&server);
}

/* As editors do: beside the file, and then over it. */
static void save(const Path *folder, const char *name, const char *text) {
    assert_int_equal(rename(test_write(folder, ".new", text).text, path_in(folder, name).text), 0);
}

TEST(a_config_reloads_on_save_on_a_signal_and_on_command) {
    Path folder = test_folder();
    Path config = test_write(&folder, "server.json", "{\"max_rooms\": 5, \"content\": \".\"}");
    RealServer server = real_server_start(ARGS("--config", config.text));
    real_server_tell(&server, ARGS("set", "bot_skill", "10"));

    save(&folder, "server.json", "{\"max_rooms\": 6, \"content\": \".\", \"http_timeout_s\": 77}");
    real_server_wait_for(&server, ARGS("get", "max_rooms"), "value: 6\n");
    assert_int_equal(setting_number(&server, "bot_skill"), 10);
    assert_int_not_equal(setting_number(&server, "http_timeout_s"), 77);
    assert_contains(real_server_tell(&server, ARGS("status")),
                    "restart is needed for http_timeout_s");

    save(&folder, "server.json", "{\"max_rooms\": 7,\n\"bot_skil\": 1}");
    real_server_wait_for(&server, ARGS("status"), ":2: unknown setting \"bot_skil\"; did you mean");
    assert_int_equal(setting_number(&server, "max_rooms"), 6);

    real_server_tell(&server, ARGS("set", "reload_on_save", "false"));
    save(&folder, "tuning.json", "{\"hover\": {\"kestrel\": {\"mass_kg\": -1}}}");
    save(&folder, "server.json", "{\"max_rooms\": 8, \"bot_skill\": 20, \"content\": \".\"}");
    assert_contains(ctl_refusal(&server, ARGS("reload"), EXIT_FAILED),
                    "tuning.json:1: mass_kg must be");
    assert_int_equal(setting_number(&server, "max_rooms"), 6);

    save(&folder, "tuning.json", "{}");
    program_signal(server.program, SIGHUP);
    real_server_wait_for(&server, ARGS("get", "max_rooms"), "value: 8\n");
    assert_int_equal(setting_number(&server, "bot_skill"), 20);
    assert_null(strstr(real_server_tell(&server, ARGS("status")), "reload failed"));
    assert_contains(real_server_tell(&server, ARGS("audit")), "SIGHUP");
    real_server_free(&server);
}

typedef struct {
    RealServer *server;
    const char *room;
    Cell old_tuning;
} Retuning;

static bool is_retuned(void *context) {
    const Retuning *retuning = context;
    return !text_equal(room_text(retuning->server, retuning->room, "tuning"),
                       retuning->old_tuning.text);
}

/* A client keeps content under its hash, once it has fetched it and checked it. */
static bool has_fetched(void *path) {
    return source_exists(path);
}

TEST(saved_tuning_reaches_practice_at_once_and_a_ranked_room_at_its_next_game) {
    Path folder = test_folder();
    Path profile = test_folder();
    RealServer server = real_server_start(ARGS("--content", folder.text, "--set", "timeout_s=120"));
    Program *player = program_start(ARGS("slipwake", "--headless", "--autopilot", "--connect",
                                         server.address, "--profile", profile.text, "--room",
                                         "practice", "--practice", "--laps", "20", "--bots", "0"),
                                    NULL);
    real_server_tell(&server, ARGS("create", "ranked", "bots=1", "laps=20"));
    real_server_tell(&server, ARGS("start", "ranked"));
    real_server_wait_for(&server, ARGS("players"), "seated");
    real_server_wait_for(&server, ARGS("--json", "room", "ranked"), "\"place\"");
    real_server_wait_for(&server, ARGS("--json", "room", "practice"), "\"place\"");
    Retuning retuning = {&server, "practice"};
    text_copy(retuning.old_tuning.text, CELL_SIZE, room_text(&server, "ranked", "tuning"));
    save(&folder, "tuning.json", "{\"hover\": {\"kestrel\": {\"top_speed_mps\": 85}}}");
    program_wait_until(server.program, is_retuned, &retuning, "new tuning in practice");
    Path cache = path_in(&profile, "content");
    Path fetched = path_in(&cache, room_text(&server, "practice", "tuning"));
    program_wait_until(player, has_fetched, fetched.text, "new tuning at the client");
    retuning.room = "ranked";
    assert_false(is_retuned(&retuning));

    real_server_tell(&server, ARGS("end", "ranked"));
    real_server_tell(&server, ARGS("start", "ranked"));
    program_wait_until(server.program, is_retuned, &retuning, "new tuning in the next game");

    test_write(&folder, "circuits/oops.csv", "x,y\n1,2\n");
    real_server_wait_for(&server, ARGS("warnings"), "oops.csv");
    program_stop(player);
    real_server_free(&server);
}
