#include "proto/host/heap.h"
#include "proto/host/places.h"
#include "server/process/process.h"
#include "server/tools/tools.h"

#include <poll.h>
#include <unistd.h>

/* More than the rooms of a full core take. */
enum { ROOMS_HEAP_BYTES = 96 * MIB };

static const Flag flags[] = {
    OPTION("config", "FILE", FLAG_TEXT, config,
           .help = "settings; sample-config explains them all"),
    OPTION("data", "DIR", FLAG_TEXT, data, .help = "where the key and the scores are kept"),
    CONTENT_OPTION,
    OPTION("bind", "ADDR", FLAG_TEXT, bind, .help = "the game port's address (0.0.0.0)"),
    OPTION("port", "N", FLAG_TEXT, port, .help = "the game port (7460); 0 for any that is free"),
    OPTION("http", "ADDR:PORT", FLAG_TEXT, http,
           .help = "boards and metrics (127.0.0.1:7461), or off"),
    OPTION("rcon", "ADDR:PORT", FLAG_TEXT, rcon,
           .help = "RCON, once it has a password (127.0.0.1:7460)"),
    OPTION("hub", "URL", FLAG_TEXT, hub, .help = "forward results to this server"),
    OPTION("agones", NULL, FLAG_SWITCH, agones, .help = "run as a member of an Agones fleet"),
    OPTION("set", "KEY=VALUE", FLAG_TEXTS, assignments, .help = "any setting; may be repeated"),
    OPTION("private", NULL, FLAG_SWITCH, is_private,
           .help = "serve on loopback, and end with the parent process"),
    OPTION("version", NULL, FLAG_SWITCH, version, .help = "print the version"),
    COMMON_OPTIONS("print the ports and the key as JSON when ready"),
};

static bool read_flags(const Options *options, Config *config, Error *error) {
    static const char *const privately[] = {"bind=127.0.0.1", "port=0", "http=off", "rcon=off"};
    const char *const named[][3] = {
        {"--data", "data", options->data},  {"--content", "content", options->content},
        {"--bind", "bind", options->bind},  {"--port", "port", options->port},
        {"--http", "http", options->http},  {"--rcon", "rcon", options->rcon},
        {"--hub", "hub_url", options->hub}, {"--agones", "agones", options->agones ? "true" : NULL},
    };
    config_set_defaults(config);
    for (int i = 0; options->is_private && i < COUNT_OF(privately); i++) {
        config_assign_pair(config, privately[i], FROM_FLAG, error);
    }
    for (int i = 0; i < options->assignments.count; i++) {
        if (!config_assign_pair(config, options->assignments.items[i], FROM_FLAG, error)) {
            return error_prefix(error, "--set");
        }
    }
    for (int i = 0; i < COUNT_OF(named); i++) {
        if (named[i][2] && !config_assign(config, named[i][1], named[i][2], FROM_FLAG, error)) {
            return error_prefix(error, "%s", named[i][0]);
        }
    }
    return true;
}

/* False if nobody is there to read it. */
static bool say_ready(const Process *process, bool as_json) {
    Ports ports = process_ports(process);
    if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, MS_PER_S) <= 0) {
        return false;
    }
    if (as_json) {
        printf("{\"port\":%u,\"http_port\":%u,\"rcon_port\":%u,\"key\":\"%s\"}\n", ports.game,
               ports.http, ports.rcon, key_text(&process->identity.key).text);
    } else {
        printf("Slipwake is ready on UDP port %u%s%s\n", ports.game,
               process->http ? ", with boards at " : "",
               process->http ? http_url(process->http) : "");
    }
    bool heard = fflush(stdout) == 0;
    clearerr(stdout);
    return heard;
}

static ExitStatus serve(const Options *options, Error *error) {
    ConfigSources sources = {.file = options->config, .is_private = options->is_private};
    char own_config[PATH_SIZE];
    if (!sources.file && !sources.is_private && places_server_config(own_config)) {
        sources.file = own_config;
    }
    if (!read_flags(options, &sources.flags, error)) {
        return EXIT_USAGE;
    }
    heap_prefer_huge_pages(ROOMS_HEAP_BYTES);
    process_hold_signals();
    Process *process = process_open(&sources, error);
    if (!process) {
        return EXIT_FAILED;
    }
    /* A parent that ended before we could note who it was has closed its end of the pipe. */
    if (say_ready(process, options->json) || !options->is_private) {
        process_run(process);
    }
    if (!process_close(process)) {
        error_set(error, "a result could not be saved; the log says why");
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}

const Tool serve_tool = {"serve", NULL, "run the server", flags, COUNT_OF(flags), serve};
