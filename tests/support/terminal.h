/* terminal.h: slipwake-ctl in a tmux of its own, 80 by 24. */
#pragma once

#include "shared/core/buffer.h"
#include "tests/support/real_server.h"

typedef struct {
    Path home;
    Path socket;
    Program *tmux;
    Buffer screen;
    const char *wanted;
} Terminal;

/* `command` is what follows slipwake-ctl's flags. */
void terminal_open(Terminal *terminal, const RealServer *server, const char *command);
/* Waits for slipwake-ctl to end well. */
void terminal_close(Terminal *terminal);
/* Runs a command of tmux, and leaves what it printed in `screen`. */
void terminal_run(Terminal *terminal, const char *const *words);
/* Waits until the screen holds this. */
void terminal_see(Terminal *terminal, const char *text);

#define PRESS(terminal, ...) terminal_run(terminal, ARGS("send-keys", __VA_ARGS__))
