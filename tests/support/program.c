#include "tests/support/program.h"

#include "proto/host/clock.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DEADLINE_S = 240,
    FULL_LENGTH_DEADLINE_S = 3000,
    POLL_US = 20 * US_PER_MS,
    SHOWN_ERRORS_MAX = 6 * KIB,
    STATUS_NOT_STARTED = 127,
    STATUS_SIGNALLED = 128,
};

struct Program {
    Buffer command;
    pid_t pid;
    bool ended;
    int status;
    Path folder;
    Buffer output;
    Buffer errors;
    cJSON *parsed; /* an array of all that was handed out */
};

static void redirect(int descriptor, const Path *folder, const char *name, int flags) {
    int file = open(path_in(folder, name).text, flags);
    if (file < 0 || dup2(file, descriptor) < 0) {
        _exit(STATUS_NOT_STARTED);
    }
    close(file);
}

static void set_environment(const ProgramDef *def, const Path *home) {
    static const char *const removed[] = {
        "DISPLAY",        "WAYLAND_DISPLAY", "XDG_DATA_HOME",   "XDG_CONFIG_HOME", "XDG_CACHE_HOME",
        "XDG_STATE_HOME", "NOTIFY_SOCKET",   "SDL_VIDEODRIVER", "http_proxy",      "all_proxy",
    };
    for (int i = 0; i < COUNT_OF(removed); i++) {
        unsetenv(removed[i]);
    }
    setenv("HOME", home->text, true);
    setenv("XDG_RUNTIME_DIR", home->text, true);
    /* No test may find a service that is installed on this machine. */
    setenv("SLIPWAKE_SERVICES_DIR", path_in(home, "services").text, true);
    setenv("ALSOFT_DRIVERS", "null", true);
    if (def->display) {
        setenv("DISPLAY", def->display, true);
        /* Mesa and SDL leak at exit, from libraries already unloaded, which no rule can name. */
        setenv("ASAN_OPTIONS", "detect_leaks=0", true);
    }
    for (const char *const *entry = def->environment; entry && *entry; entry++) {
        if (strchr(*entry, '=')) {
            putenv((char *)*entry);
        } else {
            unsetenv(*entry);
        }
    }
}

static _Noreturn void become(const char *const *arguments, const ProgramDef *def,
                             const Path *folder, pid_t parent) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(STATUS_NOT_STARTED);
    }
    redirect(STDIN_FILENO, folder, "stdin", O_RDONLY);
    redirect(STDOUT_FILENO, folder, "stdout", O_WRONLY | O_APPEND);
    redirect(STDERR_FILENO, folder, "stderr", O_WRONLY | O_APPEND);
    set_environment(def, def->home ? def->home : folder);
    /* A shell starts its background jobs with this ignored. */
    signal(SIGINT, SIG_DFL);

    const char *build = getenv("SLIPWAKE_BUILD");
    char path[PATH_SIZE];
    if (text_starts_with(arguments[0], "slipwake")) {
        text_format(path, sizeof path, "%s/%s", build ? build : "build", arguments[0]);
    } else {
        text_copy(path, sizeof path, arguments[0]);
    }
    execvp(path, (char *const *)arguments);
    perror(path);
    _exit(STATUS_NOT_STARTED);
}

Program *program_start(const char *const *arguments, const ProgramDef *def) {
    static const ProgramDef plain = {0};
    def = def ? def : &plain;
    Program *program = NEW(Program);
    program->folder = test_folder();
    program->parsed = cJSON_CreateArray();
    for (const char *const *argument = arguments; *argument; argument++) {
        buffer_printf(&program->command, "%s%s", argument == arguments ? "" : " ", *argument);
    }
    test_write(&program->folder, "stdin", def->input ? def->input : "");
    test_write(&program->folder, "stdout", "");
    test_write(&program->folder, "stderr", "");

    pid_t parent = getpid();
    program->pid = fork();
    assert_that(program->pid >= 0, "cannot fork");
    if (program->pid == 0) {
        become(arguments, def, &program->folder, parent);
    }
    return program;
}

Program *program_run(const char *const *arguments, const ProgramDef *def, int status) {
    Program *program = program_start(arguments, def);
    program_expect_status(program, status);
    return program;
}

static const char *read_more(const Program *program, const char *name, Buffer *text) {
    FILE *file = fopen(path_in(&program->folder, name).text, "r");
    assert_non_null(file);
    assert_int_equal(fseek(file, (long)text->size, SEEK_SET), 0);
    char chunk[4 * KIB];
    size_t size = sizeof chunk;
    while (size == sizeof chunk) {
        size = fread(chunk, 1, sizeof chunk, file);
        buffer_append(text, chunk, size);
    }
    fclose(file);
    return buffer_text(text);
}

const char *program_output(Program *program) {
    return read_more(program, "stdout", &program->output);
}

const char *program_errors(Program *program) {
    return read_more(program, "stderr", &program->errors);
}

static void reap(Program *program, int flags) {
    int status = 0;
    if (!program->ended && waitpid(program->pid, &status, flags) == program->pid) {
        program->ended = true;
        program->status =
            WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
    }
}

static void kill_and_reap(Program *program) {
    if (!program->ended) {
        kill(program->pid, SIGKILL);
        reap(program, 0);
    }
}

void program_fail(Program *program, const char *format, ...) {
    char reason[KIB];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    kill_and_reap(program);
    const char *errors = program_errors(program);
    size_t size = strlen(errors);
    const char *tail = size > SHOWN_ERRORS_MAX ? errors + size - SHOWN_ERRORS_MAX : errors;
    test_fail("%s\n^ the standard error of `%s`: %s", tail, buffer_text(&program->command), reason);
}

static void check_sanitizers(Program *program) {
    const char *errors = program_errors(program);
    if (strstr(errors, "Sanitizer:") || strstr(errors, ": runtime error: ")) {
        program_fail(program, "a sanitizer reported a fault");
    }
}

void program_free(Program *program) {
    kill_and_reap(program);
    check_sanitizers(program);
    cJSON_Delete(program->parsed);
    buffer_free(&program->command);
    buffer_free(&program->output);
    buffer_free(&program->errors);
    free(program);
}

void program_stop(Program *program) {
    program_signal(program, SIGTERM);
    program_expect_status(program, EXIT_DONE);
    program_free(program);
}

int program_pid(const Program *program) {
    return program->pid;
}

bool program_is_running(Program *program) {
    reap(program, WNOHANG);
    return !program->ended;
}

void program_signal(Program *program, int signal_number) {
    if (!program_is_running(program)) {
        program_fail(program, "it had already ended, with status %d", program->status);
    }
    kill(program->pid, signal_number);
}

void program_wait_until(Program *program, Condition *is_met, void *context, const char *what) {
    int64_t allowed_us = (int64_t)test_length(DEADLINE_S, FULL_LENGTH_DEADLINE_S) * US_PER_S;
    int64_t deadline_us = clock_now().us + allowed_us;
    while (true) {
        /* Asked first, so that what a program does with its last breath still counts. */
        bool was_running = program_is_running(program);
        if (is_met(context)) {
            return;
        }
        if (!was_running) {
            program_fail(program, "it ended with status %d, before: %s", program->status, what);
        }
        if (clock_now().us > deadline_us) {
            program_fail(program, "waited in vain for: %s", what);
        }
        clock_sleep_until(clock_now().us + POLL_US);
    }
}

static bool has_ended(void *program) {
    return !program_is_running(program);
}

int program_wait(Program *program) {
    program_wait_until(program, has_ended, program, "its end");
    check_sanitizers(program);
    return program->status;
}

void program_expect_status(Program *program, int status) {
    if (program_wait(program) != status) {
        program_fail(program, "its status is %d, not %d", program->status, status);
    }
}

typedef struct {
    Program *program;
    const char *text;
} Search;

static bool has_written(void *context) {
    const Search *search = context;
    return strstr(program_output(search->program), search->text) ||
           strstr(program_errors(search->program), search->text);
}

void program_wait_for_text(Program *program, const char *text) {
    program_wait_until(program, has_written, &(Search){program, text}, text);
}

static const cJSON *parse_output(Program *program, bool whole) {
    cJSON *value = cJSON_ParseWithOpts(program_output(program), NULL, whole);
    if (!value) {
        program_fail(program, "its output is not JSON: %s", program_output(program));
    }
    cJSON_AddItemToArray(program->parsed, value);
    return value;
}

const cJSON *program_json(Program *program) {
    return parse_output(program, true);
}

static bool has_written_a_line(void *program) {
    return strchr(program_output(program), '\n') != NULL;
}

const cJSON *program_wait_for_json(Program *program) {
    program_wait_until(program, has_written_a_line, program, "a line of output");
    return parse_output(program, false);
}

static const cJSON *member_of_type(const cJSON *object, const char *key, int types) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!member || !(member->type & types)) {
        test_fail("\"%s\" is missing or of the wrong type in %s", key,
                  object ? cJSON_PrintUnformatted(object) : "nothing");
    }
    return member;
}

const cJSON *json_member(const cJSON *object, const char *key) {
    return member_of_type(object, key, ~0);
}

double json_number(const cJSON *object, const char *key) {
    return member_of_type(object, key, cJSON_Number)->valuedouble;
}

const char *json_text(const cJSON *object, const char *key) {
    return member_of_type(object, key, cJSON_String)->valuestring;
}

bool json_is_true(const cJSON *object, const char *key) {
    return cJSON_IsTrue(member_of_type(object, key, cJSON_True | cJSON_False));
}
