/* slipwake-server: chooses a tool, reads its flags, runs it, and reports its failure. */
#include "proto/seal/identity.h"
#include "server/tools/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <unistd.h>

enum { TOOL_COLUMNS = 24 };

static const Tool *const subcommands[] = {
    &simulate_tool,      &verify_tool, &check_tool,   &export_tool,
    &sample_config_tool, &backup_tool, &restore_tool, &make_key_tool,
};

/* A closed standard descriptor would go to the next file opened, and the log into that file. */
static void fill_standard_descriptors(void) {
    int descriptor = open("/dev/null", O_RDWR);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) {
        descriptor = open("/dev/null", O_RDWR);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static void print_help(const Tool *tool) {
    const char *path = tool->path_name;
    if (tool != &serve_tool) {
        printf("Usage: slipwake-server %s%s%s [FLAG]...\n  %s\n\n", tool->name, path ? " " : "",
               path ? path : "", tool->help);
        flags_print_help(stdout, tool->flags, tool->flag_count);
        return;
    }
    printf("Usage: slipwake-server [FLAG]...\n"
           "Runs a Slipwake server. It needs no config, and slipwake-ctl is its console.\n\n");
    flags_print_help(stdout, tool->flags, tool->flag_count);
    printf("\nOr: slipwake-server SUBCOMMAND [FLAG]...   (each has its own --help)\n\n");
    for (int i = 0; i < COUNT_OF(subcommands); i++) {
        const Tool *each = subcommands[i];
        printf("  %s %-*s%s\n", each->name, TOOL_COLUMNS - (int)strlen(each->name),
               each->path_name ? each->path_name : "", each->help);
    }
}

static const Tool *find_subcommand(const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < COUNT_OF(subcommands); i++) {
        if (text_equal(subcommands[i]->name, name)) {
            return subcommands[i];
        }
        suggestion_offer(&suggestion, subcommands[i]->name);
    }
    if (suggestion.best) {
        error_set(error, "unknown subcommand \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    } else {
        error_set(error, "unknown subcommand \"%s\"; --help lists them", name);
    }
    return NULL;
}

static bool take_path(const Tool *tool, const Words *rest, Options *options, Error *error) {
    int wanted = tool->path_name != NULL;
    if (rest->count > wanted) {
        return error_set(error, "\"%s\" is one argument too many; --help shows the usage",
                         rest->items[wanted]);
    }
    options->path = rest->items[0];
    return rest->count == wanted || error_set(error, "%s needs a %s", tool->name, tool->path_name);
}

static ExitStatus run(int argc, char **argv, Options *options, Error *error) {
    bool named = argc > 0 && argv[0][0] != '-';
    const Tool *tool = named ? find_subcommand(argv[0], error) : &serve_tool;
    Words rest = {0};
    if (!tool || !flags_parse(tool->flags, tool->flag_count, argc - named, argv + named, options,
                              &rest, error)) {
        return EXIT_USAGE;
    }
    if (options->help) {
        print_help(tool);
        return EXIT_DONE;
    }
    if (options->version) {
        puts("slipwake-server " SLIPWAKE_VERSION);
        return EXIT_DONE;
    }
    return take_path(tool, &rest, options, error) ? tool->run(options, error) : EXIT_USAGE;
}

int main(int argc, char **argv) {
    fill_standard_descriptors();
    /* For the widths of names in tables, whatever locale a service manager leaves us. */
    setlocale(LC_CTYPE, "C.UTF-8");
    entropy_system();

    Options options = {.bots = -1, .laps = -1, .time_limit_s = -1, .seed = -1, .skill = -1.0};
    Error error;
    ExitStatus status = run(argc - 1, argv + 1, &options, &error);
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(&error, "cannot write the results: %s", strerror(errno));
        status = EXIT_FAILED;
    }
    if (status != EXIT_DONE) {
        fprintf(stderr, "slipwake-server: %s\n", error.text);
    }
    return (int)status;
}
