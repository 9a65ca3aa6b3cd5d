#include "client/app/private_server.h"

#include "proto/console/line.h"
#include "proto/console/local.h"
#include "proto/host/files.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "slipwake-server"
/* The server also says this over the link, and once is enough. */
#define TOLD_TO_PLAYER " course_failed: "
#define FOLDER_IN_USE "another server"

enum {
    ARGUMENTS_MAX = 24,
    FOLDERS_MAX = 16, /* one for each program that plays solo under one profile at a time */
    START_LIMIT_MS = 120 * MS_PER_S,
    STOP_LIMIT_MS = 30 * MS_PER_S,
};

typedef struct {
    char program[PATH_SIZE];
    char data[PATH_SIZE];
    char key_setting[PATH_SIZE];
    char ca_setting[PATH_SIZE];
    const char *words[ARGUMENTS_MAX];
    int count;
} CommandLine;

/* Beside this program if it is there, and otherwise on PATH. */
static void find_program(char path[PATH_SIZE]) {
    char own[PATH_SIZE] = "";
    char *slash = readlink("/proc/self/exe", own, sizeof own - 1) > 0 ? strrchr(own, '/') : NULL;
    if (!slash || !text_format(path, PATH_SIZE, "%.*s/" PROGRAM, (int)(slash - own), own) ||
        access(path, X_OK) != 0) {
        text_copy(path, PATH_SIZE, PROGRAM);
    }
}

static void add_flag(CommandLine *line, const char *flag, const char *value) {
    if (value) {
        line->words[line->count++] = flag;
        line->words[line->count++] = value;
    }
}

static void compose(CommandLine *line, const Options *options, const Profile *profile) {
    find_program(line->program);
    line->words[line->count++] = line->program;
    line->words[line->count++] = "--private";
    line->words[line->count++] = "--json";
    add_flag(line, "--set", "log_level=warning");
    add_flag(line, "--data", line->data);
    add_flag(line, "--content", options->content);
    add_flag(line, "--hub", options->hub);
    if (options->hub) {
        /* A solo run is the player's own to vouch for, so the player's key signs it. */
        text_format(line->key_setting, PATH_SIZE, "hub_key_file=%s/" PROFILE_KEY_FILE,
                    profile->folder);
        add_flag(line, "--set", line->key_setting);
    }
    if (options->hub_ca) {
        text_format(line->ca_setting, PATH_SIZE, "hub_ca_file=%s", options->hub_ca);
        add_flag(line, "--set", line->ca_setting);
    }
}

/* In a process group of its own, so that Ctrl-C reaches only this program, which then leaves in
 * good order. Returns 0 or an errno. */
static int spawn(const CommandLine *line, int output, int log, pid_t *pid) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int failure =
        posix_spawnp(pid, line->program, &files, &attributes, (char *const *)line->words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

typedef enum { PIPE_READ, PIPE_SILENT, PIPE_CLOSED } PipeState;

static PipeState read_pipe(int end, int wait_ms, Buffer *text) {
    if (poll(&(struct pollfd){.fd = end, .events = POLLIN}, 1, wait_ms) <= 0) {
        return PIPE_SILENT;
    }
    char chunk[4 * KIB];
    ssize_t size = read(end, chunk, sizeof chunk);
    if (size <= 0) {
        return PIPE_CLOSED;
    }
    buffer_append(text, chunk, (size_t)size);
    return PIPE_READ;
}

static bool read_greeting(PrivateServer *server, int output) {
    Buffer line = {0};
    PipeState state = PIPE_READ;
    while (state == PIPE_READ && !strchr(buffer_text(&line), '\n')) {
        state = read_pipe(output, START_LIMIT_MS, &line);
    }
    cJSON *greeting = cJSON_Parse(buffer_text(&line));
    const cJSON *port = cJSON_GetObjectItemCaseSensitive(greeting, "port");
    const char *key = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(greeting, "key"));
    bool greeted = cJSON_IsNumber(port) && key && key_parse(key, &server->key);
    if (greeted) {
        server->address = address_text((Address){LOOPBACK_HOST, (uint16_t)port->valueint});
    }
    cJSON_Delete(greeting);
    buffer_free(&line);
    return greeted;
}

static void hang_up(PrivateServer *server) {
    if (server->console > 0) {
        close(server->console);
    }
    server->console = 0;
}

/* The replies are dropped, since the room's state tells what came of each command. */
static bool tell(PrivateServer *server, const Buffer *line) {
    if (server->console <= 0) {
        server->console = local_connect(server->folder, &(Error){0});
    }
    char replies[4 * KIB];
    bool told = server->console > 0 && recv(server->console, replies, sizeof replies, 0) != 0 &&
                send(server->console, line->data, line->size, MSG_NOSIGNAL) == (ssize_t)line->size;
    if (!told) {
        hang_up(server);
    }
    return told;
}

bool private_server_pause(PrivateServer *server, const char *room, bool paused) {
    if (server->pid == 0) {
        return false;
    }
    Buffer line = {0};
    line_append(&line, paused ? "pause" : "resume");
    line_append(&line, room);
    buffer_printf(&line, "\n");
    bool told = tell(server, &line);
    if (!told) { /* it may have closed a console that lay idle */
        told = tell(server, &line);
    }
    buffer_free(&line);
    return told;
}

/* Adds the rest of its log to `log`. */
static void end_process(PrivateServer *server, Buffer *log) {
    hang_up(server);
    kill(server->pid, SIGTERM);
    PipeState state = PIPE_READ;
    while (state == PIPE_READ) {
        state = read_pipe(server->log, STOP_LIMIT_MS, log);
    }
    if (state == PIPE_SILENT) {
        kill(server->pid, SIGKILL);
    }
    waitpid(server->pid, NULL, 0);
    close(server->log);
    *server = (PrivateServer){0};
}

static bool fail_with_last_words(PrivateServer *server, Error *error) {
    Buffer log = {0};
    end_process(server, &log);
    if (text_ends_with(buffer_text(&log), "\n")) {
        buffer_truncate(&log, log.size - 1);
    }
    const char *line_break = strrchr(buffer_text(&log), '\n');
    const char *last = line_break ? line_break + 1 : buffer_text(&log);
    if (text_starts_with(last, PROGRAM ": ")) {
        last += strlen(PROGRAM ": ");
    }
    error_set(error, "%s", last[0] ? last : "the private server did not start, and gave no reason");
    buffer_free(&log);
    return false;
}

static bool launch(PrivateServer *server, const CommandLine *line, Error *error) {
    int output[2];
    int log[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        return error_set(error, "cannot start " PROGRAM ": %s", strerror(errno));
    }
    int failure = pipe2(log, O_CLOEXEC) != 0 ? errno : 0;
    if (failure == 0) {
        failure = spawn(line, output[1], log[1], &server->pid);
        close(log[1]);
        server->log = log[0];
    }
    close(output[1]);
    bool started = failure == 0 && read_greeting(server, output[0]);
    close(output[0]);
    if (failure == 0) {
        return started || fail_with_last_words(server, error);
    }
    if (server->log > 0) {
        close(server->log);
    }
    *server = (PrivateServer){0};
    return error_set(error, "cannot start " PROGRAM " from beside this program or from PATH: %s",
                     strerror(failure));
}

bool private_server_start(PrivateServer *server, const Options *options, const Profile *profile,
                          Error *error) {
    CommandLine line = {0};
    compose(&line, options, profile);
    char name[NAME_SIZE] = "solo";
    for (int number = 1; number <= FOLDERS_MAX; number++) {
        if (!files_join(line.data, profile->folder, name, error)) {
            return false;
        }
        if (launch(server, &line, error)) {
            text_copy(server->folder, sizeof server->folder, line.data);
            if (number > 1) {
                fprintf(stderr, "Another game has your solo boards open, so this one uses %s\n",
                        line.data);
            }
            return true;
        }
        if (!strstr(error->text, FOLDER_IN_USE)) {
            return false;
        }
        text_format(name, sizeof name, "solo-%d", number + 1);
    }
    return false;
}

/* Frees the log. */
static void pass_on(Buffer *log) {
    char *rest = (char *)log->data;
    while (rest && *rest) {
        const char *line = strsep(&rest, "\n");
        if (!strstr(line, TOLD_TO_PLAYER)) {
            fprintf(stderr, "%s%s", line, rest ? "\n" : "");
        }
    }
    buffer_free(log);
}

bool private_server_update(PrivateServer *server) {
    if (server->pid == 0) {
        return true;
    }
    Buffer log = {0};
    bool running = read_pipe(server->log, 0, &log) != PIPE_CLOSED;
    if (!running) {
        end_process(server, &log);
    }
    pass_on(&log);
    return running;
}

void private_server_stop(PrivateServer *server) {
    if (server->pid == 0) {
        return;
    }
    Buffer log = {0};
    end_process(server, &log);
    pass_on(&log);
}
