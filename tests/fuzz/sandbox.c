#include "tests/fuzz/sandbox.h"

#include "proto/host/clock.h"
#include "proto/host/jobs.h"
#include "proto/replay/format.h"
#include "server/process/log.h"
#include "tests/support/scorer.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define ZONE_FOLDER "/usr/share/zoneinfo/"
enum { OPEN_FOLDERS_MAX = 16, SCRATCH_PATH_LENGTH = 120, PEERS = 8 };

/* NOLINTBEGIN: the linker's names, for functions that take no context. */
static struct {
    Path root;
    Path input_folder;
    bool entered;
    bool written;
    const char *zone_file;
    Random random;
    Network *network;
} sandbox;

Entropy __real_entropy_system(void);
Jobs *__real_jobs_create(JobsKind kind, int capacity);
Log *__real_log_create(int descriptor);
char *__real_mkdtemp(char *template);
int __real_open(const char *path, int flags, ...);
/* NOLINTEND */

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_folder(const Path *folder) {
    assert_int_equal(nftw(folder->text, remove_one, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS), 0);
}

static void remove_root(void) {
    remove_folder(&sandbox.root);
}

void sandbox_open(void) {
    __real_entropy_system();
    sandbox.root = test_folder();
    /* Paths end up in errors, so their length would change what coverage counts. */
    Path scratch;
    int padding = max_int(SCRATCH_PATH_LENGTH - (int)strlen(sandbox.root.text), 1);
    text_format(scratch.text, sizeof scratch.text, "%s/%0*d", sandbox.root.text, padding, 0);
    mkdir(scratch.text, S_IRWXU);
    sandbox.input_folder = path_in(&scratch, "input");
    /* No SLIPWAKE_ setting, and no way to a supervisor, comes in from the caller. */
    clearenv();
    setenv("TMPDIR", scratch.text, true);
    setenv("HOME", sandbox.input_folder.text, true);
    atexit(remove_root);
}

void sandbox_enter(void) {
    sandbox.entered = true;
    sandbox.random = random_seeded(1, 0);
}

void sandbox_leave(void) {
    if (sandbox.written) {
        remove_folder(&sandbox.input_folder);
    }
    sandbox.entered = false;
    sandbox.written = false;
    sandbox.zone_file = NULL;
}

void sandbox_replace_zones(const char *path) {
    sandbox.zone_file = path;
}

Network *sandbox_network(void) {
    return sandbox.network;
}

static void fill_seeded(void *context, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(context);
    }
}

static bool answer_nothing(void *context, const HubRequest *request, HubReply *reply,
                           Error *error) {
    (void)context;
    (void)request;
    (void)reply;
    return error_set(error, "there is no network");
}

static void leave_to_its_owner(Transport *transport) {
    (void)transport;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */

/* These three also stand in for libraries' calls. */
int socket(int domain, int type, int protocol) {
    (void)domain;
    (void)type;
    (void)protocol;
    errno = EPERM;
    return -1;
}

int fsync(int descriptor) {
    (void)descriptor;
    return 0;
}

int fdatasync(int descriptor) {
    return fsync(descriptor);
}

int __wrap_open(const char *path, int flags, mode_t mode) {
    bool is_zone = text_starts_with(path, ZONE_FOLDER);
    bool allowed = (is_zone || text_starts_with(path, sandbox.root.text)) && !strstr(path, "/..");
    if (sandbox.entered && !allowed) {
        errno = EACCES;
        return -1;
    }
    return __real_open(is_zone && sandbox.zone_file ? sandbox.zone_file : path, flags, mode);
}

/* For test_folder, whose template has room for a whole path. */
char *__wrap_mkdtemp(char *template) {
    if (sandbox.entered) {
        mkdir(sandbox.input_folder.text, S_IRWXU);
        text_copy(template, PATH_SIZE, path_in(&sandbox.input_folder, "XXXXXX").text);
        sandbox.written = true;
    }
    return __real_mkdtemp(template);
}

/* So that a replay whose inputs were mutated plays on past the second that they are in. */
uint32_t __wrap_replay_check(const Game *game, const InputTrail *trail) {
    (void)game;
    (void)trail;
    return 0;
}

Entropy __wrap_entropy_system(void) {
    return (Entropy){fill_seeded, &sandbox.random};
}

Now __wrap_clock_now(void) {
    return (Now){US_PER_S, SCORER_START_MS};
}

double __wrap_process_cpu_s(void) {
    return 1.0;
}

double __wrap_process_resident_bytes(void) {
    return MIB;
}

Jobs *__wrap_jobs_create(JobsKind kind, int capacity) {
    (void)kind;
    return __real_jobs_create(JOBS_INLINE, capacity);
}

Log *__wrap_log_create(int descriptor) {
    (void)descriptor;
    return __real_log_create(-1);
}

HubClient __wrap_hub_client_curl(void) {
    return (HubClient){NULL, answer_nothing};
}

Transport *__wrap_transport_listen(const ListenDef *def, Error *warning, Error *error) {
    (void)def;
    (void)warning;
    (void)error;
    sandbox.network = network_create(1, PEERS);
    network_server(sandbox.network)->destroy = leave_to_its_owner;
    return network_server(sandbox.network);
}

int __wrap_local_listen(const char *folder, Error *error) {
    (void)error;
    return __real_open(folder, O_RDONLY | O_CLOEXEC);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
