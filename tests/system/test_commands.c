/* The commands, through slipwake-ctl, against a real server with real players. */
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"

#include <sys/socket.h>
#include <unistd.h>

/* A loaded machine must not cost a player their link. */
#define PATIENT "--set", "timeout_s=120"

TEST(a_command_is_checked_before_it_runs) {
    RealServer server = real_server_start(NULL);
    assert_contains(ctl_refusal(&server, ARGS("stauts"), EXIT_USAGE), "did you mean \"status\"?");
    assert_contains(ctl_refusal(&server, ARGS("kick"), EXIT_USAGE),
                    "PLAYER is missing; usage: kick PLAYER [REASON...]");
    assert_contains(ctl_refusal(&server, ARGS("backup"), EXIT_USAGE), "too few");
    assert_contains(ctl_refusal(&server, ARGS("kick", "7"), EXIT_FAILED), "no player has the id");
    assert_contains(ctl_refusal(&server, ARGS("pause", "pit"), EXIT_FAILED), "pit");
    assert_contains(ctl_refusal(&server, ARGS("create", "pit", "course=esy-2"), EXIT_FAILED),
                    "easy-2");
    assert_contains(ctl_refusal(&server, ARGS("say", "a\nshutdown"), EXIT_FAILED), "one line");
    assert_contains(ctl_refusal(&server, ARGS("create", "pit", "limit=5m"), EXIT_FAILED),
                    "hover takes no time limit");
    assert_contains(ctl_refusal(&server, ARGS("top"), EXIT_FAILED), "needs a terminal");
    assert_contains(real_server_tell(&server, ARGS("help", "ban")), "SPAN is 90s");
    assert_string_equal(real_server_tell(&server, ARGS("complete", "create", "x", "course=hard-1")),
                        "course=hard-1\ncourse=hard-10\n");
    assert_contains(real_server_tell(&server, ARGS("courses")), "\nnormal-3\n");
    real_server_free(&server);
}

TEST(every_command_that_needs_no_argument_and_only_reads_answers_both_ways) {
    RealServer server = real_server_start(NULL);
    cJSON *commands = cJSON_Duplicate(real_server_ask(&server, ARGS("help")), true);
    int count = 0;
    for (const cJSON *row = json_member(commands, "commands")->child; row; row = row->next) {
        const char *name = json_text(row, "name");
        const char *usage = json_text(row, "usage");
        bool needs_venue = text_equal(json_text(row, "section"), "A venue");
        if (!json_is_true(row, "changes") && !needs_venue && (!usage[0] || usage[0] == '[') &&
            !text_equal(name, "follow") && !text_equal(name, "board")) {
            assert_that(real_server_tell(&server, ARGS(name))[0], "%s says nothing", name);
            assert_true(cJSON_IsObject(real_server_ask(&server, ARGS(name))));
            count++;
        }
    }
    assert_true(count >= 12);
    cJSON_Delete(commands);
    real_server_free(&server);
}

TEST(an_operator_runs_a_room) {
    RealServer server = real_server_start(NULL);
    real_server_tell(&server, ARGS("create", "the pit", "course=easy-2", "laps=20", "bots=2"));
    assert_contains(real_server_tell(&server, ARGS("add-bots", "the pit", "3")), "has 5 bots");
    real_server_tell(&server, ARGS("start", "the pit"));
    real_server_wait_for(&server, ARGS("rooms"), "playing");
    assert_contains(real_server_tell(&server, ARGS("remove-bots", "the pit")), "has 4 bots");
    assert_int_equal(status_number(&server, "bots"), 4);

    real_server_tell(&server, ARGS("pause", "the pit"));
    cJSON *paused = cJSON_Duplicate(real_server_ask(&server, ARGS("room", "the pit")), true);
    const cJSON *seats = json_member(paused, "seats");
    assert_string_equal(json_text(paused, "course"), "easy-2");
    assert_non_null(value_at(seats->child, "at"));
    wait_for_ticks(&server, 20);
    assert_true(cJSON_Compare(
        seats, json_member(real_server_ask(&server, ARGS("room", "the pit")), "seats"), true));
    real_server_tell(&server, ARGS("resume", "the pit"));
    wait_for_ticks(&server, 20);
    assert_false(cJSON_Compare(
        seats, json_member(real_server_ask(&server, ARGS("room", "the pit")), "seats"), true));
    cJSON_Delete(paused);

    real_server_tell(&server, ARGS("end", "the pit"));
    assert_string_not_equal(room_text(&server, "the pit", "phase"), "playing");
    real_server_tell(&server, ARGS("close", "the pit"));
    assert_int_equal(status_number(&server, "rooms"), 0);
    real_server_free(&server);
}

TEST(a_ban_outlasts_a_crash_until_it_is_lifted) {
    RealServer server = real_server_start(ARGS(PATIENT));
    Path home = test_folder();
    Program *player = player_join(&server, "流れ星", "pit", &home);
    real_server_tell(&server, ARGS("say", "last", "lap"));
    program_wait_for_text(player, "last lap");
    real_server_tell(&server, ARGS("kick", "流れ星", "cool", "off"));
    player_expect_refusal(player, "kicked you: cool off");

    player = player_join(&server, "流れ星", "pit", &home);
    assert_contains(real_server_tell(&server, ARGS("ban", "流れ星", "2h", "ramming")), "1 player");
    player_expect_refusal(player, "m: ramming"); /* 2h00m, less what the disk took */

    real_server_kill(&server);
    real_server_start_again(&server, ARGS(PATIENT), NULL);
    player_expect_refusal(player_start(&server, "Disguise", "pit", &home), "ramming");
    real_server_tell(&server, ARGS("unban", "流れ星"));
    player = player_join(&server, "Io", "pit", &home);

    real_server_tell(&server, ARGS("ban", "127.0.0.0/8"));
    player_expect_refusal(player, "banned");
    player_expect_refusal(player_start(&server, "Europa", "pit", NULL), "banned");
    real_server_tell(&server, ARGS("ban", "127.0.0.0/8", "1s"));
    real_server_wait_for(&server, ARGS("bans"), "no bans");
    program_stop(player_join(&server, "Europa", "pit", NULL));

    const cJSON *kick =
        cJSON_GetArrayItem(json_member(real_server_ask(&server, ARGS("audit")), "entries"), 1);
    assert_string_equal(json_text(kick, "action"), "kick 流れ星 cool off");
    assert_true(text_starts_with(json_text(kick, "who"), "console "));
    assert_contains(json_text(kick, "outcome"), "from 127.0.0.1");
    real_server_free(&server);
}

TEST(a_drain_lets_the_running_game_finish_and_nothing_else_begin) {
    RealServer server = real_server_start(NULL);
    real_server_tell(&server, ARGS("create", "pit", "bots=1", "laps=20"));
    real_server_tell(&server, ARGS("create", "late", "bots=1"));
    real_server_tell(&server, ARGS("start", "pit"));
    real_server_wait_for(&server, ARGS("--json", "room", "pit"), "\"place\"");
    assert_contains(real_server_tell(&server, ARGS("drain")), "after 1 running game");
    assert_contains(ctl_refusal(&server, ARGS("start", "late"), EXIT_FAILED), "draining");
    assert_contains(real_server_tell(&server, ARGS("status")), "state: draining");
    real_server_tell(&server, ARGS("end", "pit"));
    program_expect_status(server.program, EXIT_DONE);
    assert_contains(program_errors(server.program), "the last game is over");
    real_server_kill(&server);
    real_server_free(&server);
}

TEST(once_shutdown_has_answered_the_folder_is_free) {
    RealServer server = real_server_start(NULL);
    Program *old = server.program;
    Program *follower =
        program_start(ARGS("slipwake-ctl", "--data", server.data.text, "--json", "follow"), NULL);
    real_server_tell(&server, ARGS("create", "pit"));
    program_wait_for_text(follower, "\"event\":\"room_made\"");
    Path backup = path_in(&server.data, "copy.db");
    real_server_tell(&server, ARGS("backup", backup.text));
    program_free(
        program_run(ARGS("slipwake-server", "restore", backup.text, "--data", server.data.text),
                    NULL, EXIT_FAILED));

    real_server_tell(&server, ARGS("shutdown"));
    program_free(
        program_run(ARGS("slipwake-server", "restore", backup.text, "--data", server.data.text),
                    NULL, EXIT_DONE));
    real_server_start_again(&server, NULL, NULL);
    program_expect_status(old, EXIT_DONE);
    program_free(old);
    player_expect_refusal(follower, "the server has gone");
    real_server_free(&server);
}

TEST(a_script_stops_at_its_first_failure) {
    RealServer server = real_server_start(NULL);
    const ProgramDef def = {.input = "# two rooms\r\ncreate \"a b\"\n\nstart c\ncreate d\n"};
    Program *ctl = program_run(ARGS("slipwake-ctl", "--data", server.data.text), &def, EXIT_FAILED);
    assert_contains(program_output(ctl), "opened a b");
    assert_int_equal(status_number(&server, "rooms"), 1);
    program_free(ctl);
    real_server_free(&server);
}

TEST(the_socket_answers_each_whole_line_and_runs_no_half_of_one) {
    RealServer server = real_server_start(NULL);
    Buffer text = {0};
    int socket = socket_to_console(&server);
    socket_send(socket, bytes_of_text("rooms\r\n\n--json bans\nsay \"\nshutdown"));
    shutdown(socket, SHUT_WR);
    socket_read_all(socket, &text);
    assert_string_equal(buffer_text(&text),
                        "{\"ok\":true,\"text\":\"no rooms\\n\"}\n{\"ok\":true,\"text\":\"\"}\n"
                        "{\"ok\":true,\"result\":{\"bans\":[]}}\n"
                        "{\"ok\":false,\"error\":\"a quote is not closed\",\"usage\":true}\n");

    buffer_truncate(&text, 0);
    buffer_printf(&text, "%17000s", "");
    socket = socket_to_console(&server);
    socket_send(socket, buffer_bytes(&text));
    socket_read_all(socket, &text);
    assert_contains(buffer_text(&text), "at most 16 KiB");
    assert_int_equal(status_number(&server, "rooms"), 0);
    buffer_free(&text);
    real_server_free(&server);
}
