#include "proto/host/clock.h"
#include "proto/host/files.h"
#include "server/process/config.h"
#include "server/process/content_files.h"
#include "server/tools/tools.h"
#include "server/venue/plan.h"
#include "shared/content/json.h"
#include "shared/core/memory.h"

#include <math.h>

static const Flag flags[] = {CONTENT_OPTION, COMMON_OPTIONS("print what was found as JSON")};

static void add_verdict(cJSON *report, const char *kind, Digest digest) {
    cJSON_AddStringToObject(report, "kind", kind);
    cJSON_AddStringToObject(report, "hash", digest_text(&digest).text);
}

static void append_digest(Buffer *all, Bytes bytes) {
    Digest digest = digest_of(bytes);
    buffer_append(all, digest.bytes, sizeof digest.bytes);
}

static void append_tunings(Buffer *all, const Library *library) {
    for (int i = 0; i < mode_count(); i++) {
        append_digest(all, library_tuning(library, mode_at(i)));
    }
}

static bool check_course(const Options *options, const Mode *mode, cJSON *report, Error *error) {
    Library *library = library_open(options->content, error);
    World *world = library ? library_load_file(library, mode, options->path, error) : NULL;
    library_release(library);
    if (!world) {
        return false;
    }
    Survey survey = {0};
    mode->survey(world->data, &survey);
    add_verdict(report, "course", digest_of(buffer_bytes(&world->course)));
    cJSON_AddStringToObject(report, "mode", mode->name);
    cJSON_AddNumberToObject(report, "length_m", round((double)survey.length_m * 10.0) / 10.0);
    cJSON_AddNumberToObject(report, "entities", survey.entities);
    world_release(world);
    return true;
}

static bool check_tuning(const char *path, cJSON *report, Error *error) {
    Library *library = library_open_tuning(path, error);
    if (!library) {
        return false;
    }
    Buffer all = {0};
    append_tunings(&all, library);
    add_verdict(report, "tuning", digest_of(buffer_bytes(&all)));
    buffer_free(&all);
    library_release(library);
    return true;
}

static bool check_config(const char *path, cJSON *report, Error *error) {
    Config config;
    Digest digest;
    bool sound = config_read_file(path, &config, error) && config_digest_file(path, &digest, error);
    if (sound) {
        add_verdict(report, "config", digest);
    }
    return sound;
}

static bool check_venue(const Options *options, cJSON *report, Error *error) {
    VenuePlan *plan = NEW(VenuePlan);
    Library *library = library_open(options->content, error);
    bool sound = library && venue_plan_read(options->path, plan, error);
    for (int i = 0; sound && i < plan->arena_count; i++) {
        sound = arena_plan_check_course(&plan->arenas[i], library, clock_now().unix_ms, error) ||
                error_prefix(error, "%s: the arena \"%s\"", options->path, plan->arenas[i].name);
    }
    library_release(library);
    if (sound) {
        add_verdict(report, "venue", digest_of((Bytes){(const uint8_t *)plan, sizeof *plan}));
    }
    free(plan);
    return sound;
}

/* By its name, or by a mode as one of its keys. */
static bool is_tuning(const char *path, const cJSON *root) {
    bool found = strcasestr(source_base_name(path), "tuning") != NULL;
    for (int i = 0; i < mode_count(); i++) {
        found |= cJSON_GetObjectItem(root, mode_at(i)->name) != NULL;
    }
    return found;
}

static bool check_json(const Options *options, cJSON *report, Error *error) {
    const char *path = options->path;
    cJSON *root = json_read(path, error);
    bool venue = cJSON_HasObjectItem(root, "arenas");
    bool sound = root && (venue                   ? check_venue(options, report, error)
                          : is_tuning(path, root) ? check_tuning(path, report, error)
                                                  : check_config(path, report, error));
    cJSON_Delete(root);
    return sound;
}

typedef struct {
    Library *library;
    Buffer digests;
    int courses;
    int faults;
} FolderCheck;

/* Every broken course is reported, not only the first. */
static void check_in_folder(void *context, const char *path, const Mode *mode) {
    FolderCheck *check = context;
    Error error;
    World *world = library_load_installed(check->library, mode, path, &error);
    check->courses++;
    if (!world) {
        fprintf(stderr, "%s\n", error.text);
        check->faults++;
        return;
    }
    append_digest(&check->digests, bytes_of_text(source_base_name(path)));
    append_digest(&check->digests, buffer_bytes(&world->course));
    world_release(world);
}

static bool check_folder(const char *path, cJSON *report, Error *error) {
    char tuning[PATH_SIZE];
    FolderCheck check = {.library = library_open(path, error)};
    if (!check.library) {
        return false;
    }
    append_tunings(&check.digests, check.library);
    content_visit_courses(path, check_in_folder, &check);
    add_verdict(report, "content", digest_of(buffer_bytes(&check.digests)));
    cJSON_AddNumberToObject(report, "courses", check.courses);
    buffer_free(&check.digests);
    library_release(check.library);
    if (check.faults > 0) {
        return error_set(error, "%s: %d of %d courses cannot be used", path, check.faults,
                         check.courses);
    }
    return check.courses > 0 ||
           (files_join(tuning, path, TUNING_FILE_NAME, error) && source_exists(tuning)) ||
           error_set(error,
                     "%s: there is no " TUNING_FILE_NAME
                     " here, no folder of courses, and no layer such as tree.png",
                     path);
}

/* Such a folder is not taken for a course, whatever else lies in it. */
static bool is_content_folder(const char *path) {
    bool found = false;
    for (int i = 0; i < mode_count(); i++) {
        char courses[PATH_SIZE];
        found |= files_join(courses, path, author_of(mode_at(i))->folder, &(Error){0}) &&
                 source_is_folder(courses);
    }
    return found;
}

static bool check_path(const Options *options, cJSON *report, Error *error) {
    const Mode *mode = is_content_folder(options->path) ? NULL : course_file_mode(options->path);
    if (!mode && source_is_folder(options->path)) {
        return check_folder(options->path, report, error);
    }
    return mode ? check_course(options, mode, report, error) : check_json(options, report, error);
}

static ExitStatus check(const Options *options, Error *error) {
    cJSON *report = cJSON_CreateObject();
    if (!check_path(options, report, error)) {
        cJSON_Delete(report);
        return EXIT_FAILED;
    }
    report_print(report, options->json);
    return EXIT_DONE;
}

const Tool check_tool = {
    "check", "PATH",          "read a config, a venue, a tuning file, a course or a content folder",
    flags,   COUNT_OF(flags), check};
