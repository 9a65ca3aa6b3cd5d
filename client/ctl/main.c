/* slipwake-ctl: the operator's console. The commands are the server's; this only carries them. */
#include "client/ctl/prompt.h"
#include "client/ctl/top.h"
#include "proto/console/line.h"
#include "proto/host/flags.h"
#include "shared/core/text.h"

#include <locale.h>
#include <unistd.h>

enum { TIMEOUT_S = 60, TIMEOUT_MAX_S = 86400 };

typedef struct {
    const char *data;
    int32_t timeout_s;
    bool json;
    bool help;
    bool version;
} Options;

static const Flag flags[] = {
    {"data", "DIR", FLAG_TEXT, offsetof(Options, data),
     .help = "the server's data folder, if it is not found"},
    {"json", NULL, FLAG_SWITCH, offsetof(Options, json), .help = "answer in JSON"},
    {"timeout", "SECONDS", FLAG_INT, offsetof(Options, timeout_s), 0, TIMEOUT_MAX_S,
     "how long to wait for an answer (60); 0 for ever"},
    {"help", NULL, FLAG_SWITCH, offsetof(Options, help), .help = "print this"},
    {"version", NULL, FLAG_SWITCH, offsetof(Options, version), .help = "print the version"},
};

static void print_help(void) {
    printf("Usage: slipwake-ctl [FLAG]... [COMMAND [ARGUMENT]...]\n"
           "The console of a Slipwake server on this machine.\n\n"
           "  slipwake-ctl status      whether all is well\n"
           "  slipwake-ctl top         the live view\n"
           "  slipwake-ctl help        every command of the running server\n"
           "  slipwake-ctl             a prompt, or commands from standard input\n\n");
    flags_print_help(stdout, flags, COUNT_OF(flags));
}

static ExitStatus fail(ExitStatus status, const Error *error) {
    fprintf(stderr, "slipwake-ctl: %s\n", error->text);
    return status;
}

static ExitStatus run_words(Remote *remote, const Words *words, bool as_json) {
    Error error;
    if (words->count == 0) {
        return isatty(STDIN_FILENO) ? prompt_run(remote, as_json) : script_run(remote, as_json);
    }
    if (text_equal(words->items[0], "top")) {
        if (words->count > 1 || as_json) {
            error_set(&error, "top takes no argument; overview gives the same as text or JSON");
            return fail(EXIT_USAGE, &error);
        }
        return top_run(remote, &error) ? EXIT_DONE : fail(EXIT_FAILED, &error);
    }
    Buffer line = {0};
    for (int i = 0; i < words->count; i++) {
        line_append(&line, words->items[i]);
    }
    ExitStatus status = remote_run(remote, buffer_text(&line), as_json);
    buffer_free(&line);
    return status;
}

int main(int argc, char **argv) {
    Options options = {.timeout_s = TIMEOUT_S};
    Words words = {0};
    Error error;
    setlocale(LC_CTYPE, "");
    if (!flags_parse(flags, COUNT_OF(flags), argc - 1, argv + 1, &options, &words, &error)) {
        return (int)fail(EXIT_USAGE, &error);
    }
    if (options.help) {
        print_help();
        return EXIT_DONE;
    }
    if (options.version) {
        puts("slipwake-ctl " SLIPWAKE_VERSION);
        return EXIT_DONE;
    }
    Remote remote;
    ExitStatus status = remote_open(&remote, options.data, options.timeout_s, &error)
                            ? run_words(&remote, &words, options.json)
                            : fail(EXIT_FAILED, &error);
    remote_disconnect(&remote);
    return (int)status;
}
