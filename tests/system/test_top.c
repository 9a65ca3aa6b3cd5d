/* slipwake-ctl at a terminal: top and the prompt, in tmux. */
#include "shared/core/text.h"
#include "tests/support/operator_rig.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static const char ctl_line[] = "\"${SLIPWAKE_BUILD:-build}/slipwake-ctl\" --data \"$0\" $1; "
                               "echo \"status $?\"; exec sleep 600";

enum { WORDS_MAX = 24, LOOK_AGAIN_US = 60 * US_PER_MS };

typedef struct {
    Path home;
    Path socket;
    Program *tmux;
    Buffer screen;
    const char *wanted;
} Terminal;

static Program *tmux_start(Terminal *terminal, const char *const *words) {
    const char *arguments[WORDS_MAX] = {"tmux",      "-u", "-f",
                                        "/dev/null", "-S", terminal->socket.text};
    for (int i = 6; *words; i++) {
        arguments[i] = *words++;
    }
    return program_start(arguments, &(ProgramDef){.environment = ARGS("LC_ALL=C.UTF-8", "TMUX"),
                                                  .home = &terminal->home});
}

static void tmux_run(Terminal *terminal, const char *const *words) {
    Program *client = tmux_start(terminal, words);
    program_expect_status(client, EXIT_DONE);
    buffer_assign(&terminal->screen, bytes_of_text(program_output(client)));
    program_free(client);
}

/* With -N, a client never starts a tmux of its own, which would outlive the test. */
static bool tmux_answers(void *terminal) {
    Program *client = tmux_start(terminal, ARGS("-N", "show-options", "-s"));
    bool answers = program_wait(client) == EXIT_DONE;
    program_free(client);
    return answers;
}

static void terminal_open(Terminal *terminal, const RealServer *server, const char *command) {
    *terminal = (Terminal){.home = test_folder()};
    terminal->socket = path_in(&terminal->home, "tmux");
    terminal->tmux = tmux_start(terminal, ARGS("-D"));
    program_wait_until(terminal->tmux, tmux_answers, terminal, "tmux");
    tmux_run(terminal, ARGS("-N", "new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", ctl_line,
                            server->data.text, command));
}

static bool shows_wanted(void *context) {
    Terminal *terminal = context;
    usleep(LOOK_AGAIN_US);
    tmux_run(terminal, ARGS("capture-pane", "-p"));
    const char *screen = buffer_text(&terminal->screen);
    bool found = strstr(screen, terminal->wanted) != NULL;
    assert_that(found || !strstr(screen, "\nstatus "), "it ended before \"%s\":\n%s",
                terminal->wanted, screen);
    return found;
}

static void see(Terminal *terminal, const char *text) {
    terminal->wanted = text;
    program_wait_until(terminal->tmux, shows_wanted, terminal, text);
}

#define PRESS(terminal, ...) tmux_run(terminal, ARGS("send-keys", __VA_ARGS__))

static void terminal_close(Terminal *terminal) {
    see(terminal, "status 0");
    program_free(terminal->tmux);
    buffer_free(&terminal->screen);
}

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
    see(&terminal, "> pit");
    PRESS(&terminal, "s");
    see(&terminal, "playing");
    PRESS(&terminal, "Tab");
    see(&terminal, "k kick");
    assert_int_equal(column_of(&terminal, "流れ星", "pit"), column_of(&terminal, "PLAYER", "ROOM"));
    assert_int_equal(column_of(&terminal, "שביט", "pit"), column_of(&terminal, "PLAYER", "ROOM"));
    assert_contains(buffer_text(&terminal.screen), "16.7 ms budget");
    assert_true(column_of(&terminal, " 0.1 ms", "\xE2\x96") > 0); /* a bar of the graph */

    PRESS(&terminal, "Enter");
    see(&terminal, "pit: hover on easy-1");
    see(&terminal, "\xE2\xA0"); /* the outline, in Braille */
    PRESS(&terminal, "p");
    real_server_wait_for(&server, ARGS("room", "pit"), "paused: yes");
    PRESS(&terminal, "Down", "k");
    see(&terminal, "? (y/n)");
    PRESS(&terminal, "y");
    player_expect_refusal(hebrew, "kicked");
    assert_int_equal(status_number(&server, "players"), 1);

    PRESS(&terminal, "Escape");
    see(&terminal, "PROGRESS");
    tmux_run(&terminal, ARGS("resize-window", "-x", "40", "-y", "10"));
    see(&terminal, "top needs 60x16");
    tmux_run(&terminal, ARGS("resize-window", "-x", "140", "-y", "40"));
    see(&terminal, "流れ星流れ星流れ星流れ星");

    program_stop(wide);
    real_server_kill(&server);
    see(&terminal, "waiting for the server");
    real_server_start_again(&server, ARGS("--set", "name=Second Wind"), NULL);
    see(&terminal, "Second Wind");
    PRESS(&terminal, "q");
    terminal_close(&terminal);
    real_server_free(&server);
}

/* Keys sent before the prompt is back would go to the terminal's own line editing. */
static void see_prompt_after(Terminal *terminal, const char *output) {
    Cell wanted;
    text_format(wanted.text, CELL_SIZE, "%s\nslipwake>\n", output);
    see(terminal, wanted.text);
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
    see(&terminal, "log_level  log_format");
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
