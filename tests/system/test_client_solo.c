#include "shared/core/text.h"
#include "tests/support/circuits.h"
#include "tests/support/real_server.h"
#include "tests/support/xvfb.h"

static void xdotool(const char *display, const char *const *arguments) {
    program_free(program_run(arguments, &(ProgramDef){.display = display}, EXIT_DONE));
}

static Program *start_by_keyboard(const Path *content, const char *display) {
    Program *player = program_start(ARGS("slipwake", "--once", "--json", "--content", content->text,
                                         "--course", "ring", "--laps", "1", "--bots", "0", "--size",
                                         "284x160", "--quality", "low", "--fps", "8"),
                                    &(ProgramDef){.display = display});
    program_wait_for_text(player, "In room");
    /* There is no window manager to give it the focus. */
    xdotool(display, ARGS("xdotool", "search", "--sync", "--onlyvisible", "--name", "Slipwake",
                          "windowfocus", "--sync"));
    xdotool(display, ARGS("xdotool", "key", "Return", "keydown", "Up"));
    return player;
}

static void expect_text_results(Program *player) {
    program_expect_status(player, EXIT_DONE);
    const char *output = program_output(player);
    assert_contains(output, "on ring, 1 lap: ");
    assert_contains(output, "Bot Drift");
    const char *board = strstr(output, "Leaderboard: Race time on ring, 1 lap, 7 rivals");
    assert_contains(board, "   1  Pilot ");
    assert_contains(board, "you  (autopilot)");
}

/* No server starts on a folder that another still uses. */
static void expect_server_gone(const Path *profile) {
    Path data = path_in(profile, "solo");
    assert_true(source_is_folder(data.text));
    Program *server =
        program_start(ARGS("slipwake-server", "--private", "--json", "--data", data.text), NULL);
    program_wait_for_json(server);
    program_stop(server);
}

/* Side by side, since each takes as long as its race. */
TEST(solo_races_finish_in_a_window_by_keyboard_with_no_display_and_for_a_hub) {
    Path content = test_folder();
    Path profile = test_folder();
    circuit_write_ring(&content, "ring");
    RealServer hub = real_server_start(ARGS("--content", content.text));
    char display[NAME_SIZE];
    Program *xvfb = xvfb_start(display);

    Program *unseen = program_start(
        ARGS("slipwake", "--headless", "--autopilot", "--once", "--laps", "1", "--content",
             content.text, "--course", "ring", "--profile", profile.text),
        &(ProgramDef){.environment = ARGS("SDL_VIDEODRIVER=none-such")});
    Program *uploader = program_start(ARGS("slipwake", "--autopilot", "--json", "--laps", "1",
                                           "--bots", "0", "--content", content.text, "--course",
                                           "ring", "--hub", hub.url, "--name", "Mira"),
                                      NULL);
    Program *player = start_by_keyboard(&content, display);

    program_wait_for_text(uploader, "ranked 1 on the hub");
    program_signal(uploader, SIGINT);
    program_expect_status(uploader, EXIT_DONE);
    assert_string_equal(json_text(program_json(uploader), "name"), "Mira");
    assert_contains(real_server_tell(&hub, ARGS("board", "ring")), "Mira");

    expect_text_results(unseen);
    expect_server_gone(&profile);

    program_expect_status(player, EXIT_DONE);
    const cJSON *report = program_json(player);
    assert_true(json_is_true(report, "finished") && json_is_true(report, "saved"));
    assert_near(json_number(report, "rank"), 1, 0);
    program_free(player);
    program_free(unseen);
    program_free(uploader);
    program_stop(xvfb);
    real_server_free(&hub);
}

TEST(two_solo_games_can_share_a_profile) {
    Path profile = test_folder();
    const char *const *arguments = ARGS("slipwake", "--headless", "--profile", profile.text);
    Program *first = program_start(arguments, NULL);
    program_wait_for_text(first, "In room");
    Program *second = program_start(arguments, NULL);
    program_wait_for_text(second, "In room");
    assert_contains(program_errors(second), "solo-2");
    program_stop(second);
    program_stop(first);
}
