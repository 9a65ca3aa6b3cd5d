#include "client/app/app.h"
#include "client/app/errands.h"
#include "client/app/headless.h"
#include "client/app/interrupt.h"
#include "client/app/recording.h"
#include "client/xr/xr.h"

#include <stdlib.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && value[0];
}

static bool run_game(const Options *options, Error *error) {
    if (options->xr) {
        interrupt_defer();
        return xr_run(options, error);
    }
    bool has_display = is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
    bool shows = has_display && !options->headless;
    bool is_replay = options->command == COMMAND_REPLAY;
    if (!shows && !options->screenshot && is_replay) {
        if (!options->headless && source_exists(options->subject)) {
            fputs("There is no display, so here are the results alone.\n", stderr);
        }
        return headless_replay(options, error);
    }
    if (!shows && !options_unattended(options)) {
        return error_set(error, "there is no display; --headless --autopilot plays without one");
    }
    interrupt_defer();
    return shows || options->screenshot ? app_run(options, !shows, error)
                                        : headless_play(options, error);
}

static bool run(const Options *options, Error *error) {
    switch (options->command) {
    case COMMAND_SUBMIT:
        return errand_submit(options, error);
    case COMMAND_KEY_SHOW:
        return errand_show_key(options, error);
    case COMMAND_KEY_EXPORT:
        return errand_export_key(options, error);
    case COMMAND_KEY_IMPORT:
        return errand_import_key(options, error);
    case COMMAND_TILT:
        return recording_print_tilt(options, error);
    case COMMAND_FORGET:
        return errand_forget(options, error);
    default:
        return run_game(options, error);
    }
}

static int fail(const Error *error, ExitStatus status) {
    fprintf(stderr, "slipwake: %s\n", error->text);
    return (int)status;
}

int main(int argc, char **argv) {
    Options options;
    Error error;
    if (!options_parse(argc - 1, argv + 1, &options, &error)) {
        return fail(&error, EXIT_USAGE);
    }
    if (options.help) {
        options_print_help(stdout);
    } else if (options.version) {
        puts("slipwake " SLIPWAKE_VERSION);
    } else if (!run(&options, &error)) {
        return fail(&error, EXIT_FAILED);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(&error, "cannot write to standard output");
        return fail(&error, EXIT_FAILED);
    }
    return EXIT_DONE;
}
