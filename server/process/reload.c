#include "server/process/reload.h"

#include "proto/console/columns.h"
#include "proto/host/files.h"
#include "server/process/content_files.h"
#include "server/process/process.h"
#include "shared/core/memory.h"

#include <sys/stat.h>

/* A file must look the same twice, so that one half written is left alone. */
enum { LOOK_US = 100 * US_PER_MS, NS_PER_MS = 1000000 };

typedef struct {
    Process *process;
    const ConfigSources *sources;
    char content[PATH_SIZE];
    uint64_t stamp;
} Look;

typedef struct {
    Look look;
    Actor actor;
    ReloadDone *done;
    void *context;
    Log *log;
    int64_t since_unix_ms;
    int64_t read_unix_ms;
    Config config;
    Library *library; /* NULL on failure */
    Error error;
} Reload;

/* --- Stamps --- */

static void stamp_file(void *hash, const char *path, const Mode *mode) {
    (void)mode;
    struct stat status = {0};
    stat(path, &status);
    hash_bytes(hash, bytes_of_text(path));
    hash_u64(hash, status.st_ino);
    hash_int(hash, status.st_size);
    hash_int(hash, status.st_ctim.tv_sec);
    hash_int(hash, status.st_ctim.tv_nsec);
}

static void take_stamp(void *job) {
    Look *look = job;
    Hash hash = {0};
    char tuning[PATH_SIZE];
    if (look->sources->file) {
        stamp_file(&hash, look->sources->file, NULL);
    }
    if (look->content[0] && files_join(tuning, look->content, TUNING_FILE_NAME, &(Error){0})) {
        stamp_file(&hash, tuning, NULL);
        content_visit_files(look->content, stamp_file, &hash);
    }
    look->stamp = hash.value;
}

static Look look_at(Process *process) {
    Look look = {.process = process, .sources = process->sources};
    text_copy(look.content, sizeof look.content, process->config.settings.content);
    return look;
}

/* --- Reading, off the tick --- */

static bool is_saved_since(const char *path, int64_t unix_ms) {
    struct stat status;
    return stat(path, &status) == 0 &&
           status.st_ctim.tv_sec * MS_PER_S + status.st_ctim.tv_nsec / NS_PER_MS >= unix_ms;
}

/* A folder's own time stays as it was when a file in it is written over. */
static bool has_saved_file(const char *path, int64_t unix_ms) {
    Folder folder = {0};
    bool saved = is_saved_since(path, unix_ms);
    folder_add_disk(&folder, path, &(Error){0});
    for (int i = 0; i < folder.count; i++) {
        saved |= is_saved_since(folder.files[i].path, unix_ms);
    }
    folder_free(&folder);
    return saved;
}

/* A course is read when a room asks for it, but its author wants to hear of a fault now. */
static void check_saved_course(void *job, const char *path, const Mode *mode) {
    const Reload *reload = job;
    const char *parts_folder = author_of(mode)->parts_folder;
    char parts[PATH_SIZE];
    Error error;
    bool parts_saved = parts_folder &&
                       files_join(parts, reload->look.content, parts_folder, &error) &&
                       has_saved_file(parts, reload->since_unix_ms);
    if (!parts_saved && !has_saved_file(path, reload->since_unix_ms)) {
        return;
    }
    World *world = library_load_installed(reload->library, mode, path, &error);
    if (!world) {
        log_write(reload->log, LOG_WARNING, "course_broken", "%s", error.text);
    }
    world_release(world);
}

static void read_sources(void *job) {
    Reload *reload = job;
    reload->read_unix_ms = clock_now().unix_ms;
    take_stamp(&reload->look);
    if (config_load(reload->look.sources, &reload->config, &reload->error)) {
        reload->library = library_open(reload->look.content, &reload->error);
    }
}

static void check_saved_courses(void *job) {
    Reload *reload = job;
    content_visit_courses(reload->look.content, check_saved_course, reload);
}

static void free_reload(void *job) {
    Reload *reload = job;
    library_release(reload->library);
    free(reload);
}

/* --- Applying, on the tick --- */

static void add_name(cJSON *list, const char *name) {
    cJSON_AddItemToArray(list, cJSON_CreateString(name));
}

/* What cannot change yet stays as it was in `loaded` too, so that each reload reports it. */
static void merge(const Process *process, Config *loaded, Config *next, cJSON *report) {
    cJSON *changed = cJSON_AddArrayToObject(report, "changed");
    cJSON *waiting = cJSON_AddArrayToObject(report, "restart_needed");
    for (int i = 0; i < setting_count(); i++) {
        const Setting *setting = setting_at(i);
        if (next->origins[i] == FROM_CONSOLE &&
            setting_equal(setting, &loaded->settings, &process->loaded.settings)) {
            continue;
        }
        if (!process_can_change(process, setting, &loaded->settings)) {
            add_name(waiting, setting->name);
            config_copy_setting(loaded, &process->loaded, setting);
            continue;
        }
        if (!setting_equal(setting, &loaded->settings, &next->settings)) {
            add_name(changed, setting->name);
        }
        config_copy_setting(next, loaded, setting);
    }
}

static void use_library(Process *process, Library *library, cJSON *report) {
    cJSON *retuned = cJSON_AddArrayToObject(report, "retuned");
    for (int i = 0; i < mode_count(); i++) {
        const Mode *mode = mode_at(i);
        if (!bytes_equal(library_tuning(library, mode), library_tuning(process->library, mode))) {
            add_name(retuned, mode->name);
        }
    }
    server_use_library(process->server, library);
    scores_use_library(process->scores, library);
    library_release(process->library);
    process->library = library_hold(library);
}

static void add_message(cJSON *report) {
    static const char *const lists[][2] = {{"changed", "changed"},
                                           {"retuned", "retuned"},
                                           {"restart_needed", "a restart is needed for"}};
    Buffer message = {0};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *list = value_at(report, lists[i][0]);
        if (list->child) {
            buffer_printf(&message, "%s%s %s", message.size ? "; " : "", lists[i][1],
                          cell_of(list).text);
        }
    }
    cJSON_AddStringToObject(report, "message",
                            message.size ? buffer_text(&message)
                                         : "no setting or tuning has changed");
    buffer_free(&message);
}

static cJSON *apply(Process *process, Reload *reload) {
    cJSON *report = cJSON_CreateObject();
    Config next = process->config;
    merge(process, &reload->config, &next, report);
    if (!process_apply(process, &next, &reload->error)) {
        cJSON_Delete(report);
        return NULL;
    }
    process->loaded = reload->config;
    process->watch.loaded_unix_ms = reload->read_unix_ms;
    use_library(process, reload->library, report);
    add_message(report);
    return report;
}

static void note_outcome(Process *process, const cJSON *report, const Error *error) {
    ReloadState *state = &process->reloads;
    if (!report) {
        state->failed++;
        state->failure = *error;
        log_write(process->log, LOG_ERROR, "reload_failed", "%s (the old values stay)",
                  error->text);
        return;
    }
    const cJSON *waiting = value_at(report, "restart_needed");
    state->done++;
    state->failure = (Error){0};
    error_set(&state->waiting, "%s", cJSON_GetArraySize(waiting) ? cell_of(waiting).text : "");
    log_write(process->log, state->waiting.text[0] ? LOG_WARNING : LOG_INFO, "reloaded", "%s",
              text_at(report, "message"));
}

static void end_reload(void *job) {
    Reload *reload = job;
    Process *process = reload->look.process;
    cJSON *report = reload->library ? apply(process, reload) : NULL;
    process->watch.loaded_stamp = reload->look.stamp;
    note_outcome(process, report, &reload->error);
    if (reload->done) {
        reload->done(reload->context, report, &reload->error);
    } else {
        audit_record(&process->audit, &reload->actor, "reload", report != NULL,
                     report ? text_at(report, "message") : reload->error.text);
        cJSON_Delete(report);
    }
    /* Afterwards, so that a practice room does not wait while other courses are read. */
    if (!reload->library || !reload->look.content[0] ||
        !jobs_submit(process->disk_jobs, check_saved_courses, free_reload, reload)) {
        free_reload(reload);
    }
}

void reload_begin(Process *process, const Actor *actor, ReloadDone *done, void *context) {
    Reload *reload = NEW(Reload);
    reload->look = look_at(process);
    reload->actor = *actor;
    reload->done = done;
    reload->context = context;
    reload->log = process->log;
    process->reloads.begun++;
    reload->since_unix_ms = process->watch.loaded_unix_ms - MS_PER_S; /* files' times are coarse */
    if (!jobs_submit(process->disk_jobs, read_sources, end_reload, reload)) {
        error_set(&reload->error, "the disk is too far behind");
        end_reload(reload);
    }
}

/* --- Watching --- */

void watch_start(Process *process) {
    Look look = look_at(process);
    take_stamp(&look);
    process->watch = (Watch){.loaded_stamp = look.stamp, .loaded_unix_ms = process->now.unix_ms};
}

static void end_look(void *job) {
    Look *look = job;
    Watch *watch = &look->process->watch;
    if (look->stamp != watch->loaded_stamp && look->stamp == watch->last_stamp) {
        reload_begin(look->process, &(Actor){.way = "save"}, NULL, NULL);
    }
    watch->last_stamp = look->stamp;
    watch->next_look_us = look->process->now.us + LOOK_US;
    watch->looking = false;
    free(look);
}

void watch_update(Process *process) {
    Watch *watch = &process->watch;
    const Settings *settings = &process->config.settings;
    bool has_files = process->sources->file || settings->content[0];
    if (!has_files || !settings->reload_on_save || watch->looking ||
        process->now.us < watch->next_look_us) {
        return;
    }
    Look *look = NEW(Look);
    *look = look_at(process);
    watch->looking = jobs_submit(process->disk_jobs, take_stamp, end_look, look);
    if (!watch->looking) {
        free(look);
    }
}
