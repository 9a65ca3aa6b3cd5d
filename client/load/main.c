/* slipwake-load: fills a server with real clients, to size a machine by. */
#include "client/load/run.h"
#include "proto/host/flags.h"
#include "proto/host/heap.h"
#include "shared/core/text.h"

#include <sched.h>
#include <sys/resource.h>

enum {
    ROOMS_MAX = 4000,
    SECONDS_MAX = 7 * 24 * 60 * 60,
    THREADS_MAX = 256,
    /* Fewer clients than this do not need a thread of their own. */
    CLIENTS_PER_THREAD = 100,
    /* Small batches fit into the gaps that other programs leave. */
    THREADS_PER_CORE = 4,
    SPARE_DESCRIPTORS = 16,
    HEAP_BYTES_PER_CLIENT = 320 * KIB,
};

typedef struct {
    const char *connect;
    const char *mode;
    const char *course;
    const char *password;
    int32_t rooms;
    int32_t players;
    int32_t seconds;
    int32_t laps;
    int32_t bots;
    int32_t time_limit_s;
    int32_t threads;
    bool ranked;
    bool json;
    bool help;
    bool version;
} Options;

#define AT(member) offsetof(Options, member)
static const Flag flags[] = {
    {"connect", "HOST:PORT", FLAG_TEXT, AT(connect), .help = "a server of your own"},
    {"rooms", "N", FLAG_INT, AT(rooms), 1, ROOMS_MAX, "how many rooms to fill (1)"},
    {"players", "N", FLAG_INT, AT(players), 1, SEATS_MAX, "clients in each room (every free seat)"},
    {"seconds", "S", FLAG_INT, AT(seconds), 1, SECONDS_MAX, "of play once all are in (30)"},
    {"mode", "MODE", FLAG_TEXT, AT(mode), .help = "hover, raft, carpet or tube (hover)"},
    {"course", "COURSE", FLAG_TEXT, AT(course), .help = "the course (the mode's own)"},
    {"laps", "N", FLAG_INT, AT(laps), 1, LAPS_MAX, "laps of a race (the mode's own)"},
    {"bots", "N", FLAG_INT, AT(bots), 0, SEATS_MAX, "the server's bots in each room (0)"},
    {"time-limit", "S", FLAG_INT, AT(time_limit_s), 1, TIME_LIMIT_S_MAX,
     "ends each game, in a mode that takes a limit"},
    {"ranked", NULL, FLAG_SWITCH, AT(ranked),
     .help = "put the results on the server's boards, as practice does not"},
    {"password", "PASSWORD", FLAG_TEXT, AT(password), .help = "the server's password"},
    {"threads", "N", FLAG_INT, AT(threads), 1, THREADS_MAX, "that drive (one for 100 clients)"},
    {"json", NULL, FLAG_SWITCH, AT(json), .help = "report in JSON"},
    {"help", NULL, FLAG_SWITCH, AT(help), .help = "print this"},
    {"version", NULL, FLAG_SWITCH, AT(version), .help = "print the version"},
};
#undef AT

static void print_help(void) {
    printf("Usage: slipwake-load --connect HOST:PORT [FLAG]...\n"
           "Fills rooms with real clients that drive, and reports what they received.\n"
           "They all come from one address: raise the server's max_clients_per_address,\n"
           "max_clients and max_rooms. It fails if a client is refused or dropped.\n\n");
    flags_print_help(stdout, flags, COUNT_OF(flags));
}

static int fail(ExitStatus status, const Error *error) {
    fprintf(stderr, "slipwake-load: %s\n", error->text);
    return (int)status;
}

static bool read_plan(const Options *options, RoomPlan *plan, Error *error) {
    const Mode *mode = options->mode ? mode_find(options->mode, error) : mode_at(0);
    if (!mode) {
        return false;
    }
    int free_seats = max_int(mode->seats_max - options->bots, 1);
    *plan = (RoomPlan){.laps = options->laps,
                       .bots = options->bots,
                       .players = options->players ? options->players : free_seats,
                       .practice = !options->ranked,
                       .time_limit_s = options->time_limit_s};
    if (plan->players + plan->bots > mode->seats_max) {
        return error_set(error, "%s has %d seats for --players and --bots together", mode->name,
                         mode->seats_max);
    }
    text_copy(plan->mode, sizeof plan->mode, mode->name);
    return (text_is_printable(options->course) &&
            text_copy(plan->course, sizeof plan->course, options->course)) ||
           error_set(error, "--course is not the name of a course");
}

static int threads_for(int clients) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return clamp_int(clients / CLIENTS_PER_THREAD, 1, count * THREADS_PER_CORE);
}

static bool read_options(const Options *options, const Words *rest, LoadDef *def, Error *error) {
    if (rest->count > 0) {
        return error_set(error, "\"%s\" is not a flag; try --help", rest->items[0]);
    }
    if (!options->connect) {
        return error_set(error, "--connect HOST:PORT names the server; try --help");
    }
    if (!text_is_printable(options->password) ||
        !text_copy(def->password, sizeof def->password, options->password)) {
        return error_set(error, "a password is at most %d bytes of text", PASSWORD_SIZE - 1);
    }
    if (!read_plan(options, &def->plan, error)) {
        return false;
    }
    def->entropy = entropy_system();
    def->tag = (uint16_t)entropy_u64(def->entropy);
    def->rooms = options->rooms;
    def->seconds = options->seconds;
    int threads = options->threads ? options->threads : threads_for(def->rooms * def->plan.players);
    def->batches = min_int(threads, def->rooms);
    return true;
}

/* Each client has a socket. */
static bool allow_sockets(int clients, Error *error) {
    struct rlimit limit = {0};
    rlim_t wanted = (rlim_t)clients + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted) {
        return true;
    }
    limit.rlim_cur = wanted;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           error_set(error, "%d clients need as many sockets, and `ulimit -Hn` allows %llu",
                     clients, (unsigned long long)limit.rlim_max);
}

int main(int argc, char **argv) {
    Options options = {.course = "", .password = "", .rooms = 1, .seconds = 30};
    options.laps = MODE_DEFAULT;
    Words rest = {0};
    LoadDef def = {0};
    Tally tally;
    Error error;
    if (!flags_parse(flags, COUNT_OF(flags), argc - 1, argv + 1, &options, &rest, &error)) {
        return fail(EXIT_USAGE, &error);
    }
    if (options.help) {
        print_help();
        return EXIT_DONE;
    }
    if (options.version) {
        puts("slipwake-load " SLIPWAKE_VERSION);
        return EXIT_DONE;
    }
    if (!read_options(&options, &rest, &def, &error)) {
        return fail(EXIT_USAGE, &error);
    }
    int clients = def.rooms * def.plan.players;
    heap_share_between_threads();
    heap_prefer_huge_pages((size_t)clients * HEAP_BYTES_PER_CLIENT);
    if (!address_resolve(options.connect, DEFAULT_GAME_PORT, &def.server, &error) ||
        !allow_sockets(clients, &error) || !load_run(&def, &tally, &error)) {
        return fail(EXIT_FAILED, &error);
    }
    tally_print(&tally, options.json);
    return tally.refused + tally.dropped == 0 ? EXIT_DONE : EXIT_FAILED;
}
