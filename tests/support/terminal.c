#include "tests/support/terminal.h"

#include <unistd.h>

static const char ctl_line[] = "\"${SLIPWAKE_BUILD:-build}/slipwake-ctl\" --data \"$0\" $1; "
                               "echo \"status $?\"; exec sleep 600";

enum { WORDS_MAX = 24, LOOK_AGAIN_US = 60 * US_PER_MS };

static Program *tmux_start(Terminal *terminal, const char *const *words) {
    const char *arguments[WORDS_MAX] = {"tmux",      "-u", "-f",
                                        "/dev/null", "-S", terminal->socket.text};
    for (int i = 6; *words; i++) {
        arguments[i] = *words++;
    }
    return program_start(arguments, &(ProgramDef){.environment = ARGS("LC_ALL=C.UTF-8", "TMUX"),
                                                  .home = &terminal->home});
}

void terminal_run(Terminal *terminal, const char *const *words) {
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

void terminal_open(Terminal *terminal, const RealServer *server, const char *command) {
    *terminal = (Terminal){.home = test_folder()};
    terminal->socket = path_in(&terminal->home, "tmux");
    terminal->tmux = tmux_start(terminal, ARGS("-D"));
    program_wait_until(terminal->tmux, tmux_answers, terminal, "tmux");
    terminal_run(terminal, ARGS("-N", "new-session", "-d", "-x", "80", "-y", "24", "sh", "-c",
                                ctl_line, server->data.text, command));
}

static bool shows_wanted(void *context) {
    Terminal *terminal = context;
    usleep(LOOK_AGAIN_US);
    terminal_run(terminal, ARGS("capture-pane", "-p"));
    const char *screen = buffer_text(&terminal->screen);
    bool found = strstr(screen, terminal->wanted) != NULL;
    assert_that(found || !strstr(screen, "\nstatus "), "it ended before \"%s\":\n%s",
                terminal->wanted, screen);
    return found;
}

void terminal_see(Terminal *terminal, const char *text) {
    terminal->wanted = text;
    program_wait_until(terminal->tmux, shows_wanted, terminal, text);
}

void terminal_close(Terminal *terminal) {
    terminal_see(terminal, "status 0");
    program_free(terminal->tmux);
    buffer_free(&terminal->screen);
}
