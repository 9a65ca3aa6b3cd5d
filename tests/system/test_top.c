/* slipwake-ctl at a terminal: top and the prompt, in tmux. */
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"
#include "tests/support/terminal.h"

#include <locale.h>
#include <stdlib.h>

/* Where `cell` begins, on the first line that has `name`. */
static int column_of(const Terminal *terminal, const char *name, const char *cell) {
    const char *screen = buffer_text(&terminal->screen);
    const char *at = strstr(screen, name);
    assert_that(at, "no %s in:\n%s", name, screen);
    const char *line = (const char *)memrchr(screen, '\n', (size_t)(at - screen)) + 1;
    const char *found = strstr(at, cell);
    assert_that(found && found < strchr(at, '\n'), "no %s after %s in:\n%s", cell, name, screen);
    Cell before;
    text_format(before.text, CELL_SIZE, "%.*s", (int)(found - line), line);
    return columns_width(before.text);
}

TEST(top_shows_a_live_game_and_kicks_from_it) {
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    RealServer server = real_server_start(ARGS("--set", "timeout_s=120"));
    Program *wide = player_join(&server, "流れ星流れ星流れ星流れ星", "pit", NULL);
    Program *hebrew = player_join(&server, "שביט", "pit", NULL);
    Terminal terminal;
    terminal_open(&terminal, &server, "top");
    terminal_see(&terminal, "> pit");
    PRESS(&terminal, "s");
    terminal_see(&terminal, "playing");
    PRESS(&terminal, "Tab");
    terminal_see(&terminal, "k kick");
    assert_int_equal(column_of(&terminal, "流れ星", "pit"), column_of(&terminal, "PLAYER", "ROOM"));
    assert_int_equal(column_of(&terminal, "שביט", "pit"), column_of(&terminal, "PLAYER", "ROOM"));
    assert_contains(buffer_text(&terminal.screen), "16.7 ms budget");
    assert_true(column_of(&terminal, " 0.1 ms", "\xE2\x96") > 0); /* a bar of the graph */

    PRESS(&terminal, "Enter");
    terminal_see(&terminal, "pit: hover on easy-1");
    terminal_see(&terminal, "\xE2\xA0"); /* the outline, in Braille */
    PRESS(&terminal, "p");
    real_server_wait_for(&server, ARGS("room", "pit"), "paused: yes");
    PRESS(&terminal, "Down", "k");
    terminal_see(&terminal, "? (y/n)");
    PRESS(&terminal, "y");
    player_expect_refusal(hebrew, "kicked");
    assert_int_equal(status_number(&server, "players"), 1);

    PRESS(&terminal, "Escape");
    terminal_see(&terminal, "PROGRESS");
    terminal_run(&terminal, ARGS("resize-window", "-x", "40", "-y", "10"));
    terminal_see(&terminal, "top needs 60x16");
    terminal_run(&terminal, ARGS("resize-window", "-x", "140", "-y", "40"));
    terminal_see(&terminal, "流れ星流れ星流れ星流れ星");

    program_stop(wide);
    real_server_kill(&server);
    terminal_see(&terminal, "waiting for the server");
    real_server_start_again(&server, ARGS("--set", "name=Second Wind"), NULL);
    terminal_see(&terminal, "Second Wind");
    PRESS(&terminal, "q");
    terminal_close(&terminal);
    real_server_free(&server);
}

/* Keys sent before the prompt is back would go to the terminal's own line editing. */
static void see_prompt_after(Terminal *terminal, const char *output) {
    Cell wanted;
    text_format(wanted.text, CELL_SIZE, "%s\nslipwake>\n", output);
    terminal_see(terminal, wanted.text);
}

TEST(the_prompt_completes_and_remembers) {
    RealServer server = real_server_start(NULL);
    real_server_tell(&server, ARGS("create", "the pit", "bots=1"));
    Terminal terminal;
    terminal_open(&terminal, &server, "");
    see_prompt_after(&terminal, "quit.");
    PRESS(&terminal, "add", "Tab", "Tab", "Enter");
    see_prompt_after(&terminal, "add-bots \"the pit\"\nthe pit has 2 bots");
    PRESS(&terminal, "Up", "Enter");
    see_prompt_after(&terminal, "the pit has 3 bots");
    PRESS(&terminal, "set log_", "Tab");
    terminal_see(&terminal, "log_level  log_format");
    PRESS(&terminal, "C-u", "set password=sesame", "Enter");
    see_prompt_after(&terminal, "password is now (hidden)");

    real_server_stop(&server);
    real_server_start_again(&server, NULL, NULL);
    PRESS(&terminal, "rooms", "Enter");
    see_prompt_after(&terminal, "no rooms");
    PRESS(&terminal, "C-d");
    terminal_close(&terminal);

    Buffer history = {0};
    Path path = path_in(&terminal.home, ".local/share/slipwake/ctl/history");
    assert_true(source_read(path.text, MIB, &history, &(Error){0}));
    assert_contains(buffer_text(&history), "add-bots");
    assert_null(strstr(buffer_text(&history), "sesame"));
    buffer_free(&history);
    real_server_free(&server);
}
