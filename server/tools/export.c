#include "proto/host/files.h"
#include "server/process/config.h"
#include "server/tools/tools.h"
#include "shared/core/assets.h"

static const Flag export_flags[] = {COMMON_OPTIONS("list the files as JSON")};

typedef bool FileStep(const char *path, Bytes bytes, cJSON *written, Error *error);

/* The same bytes may be there already, so that an export can be repeated. */
static bool check_nothing_is_lost(const char *path, Bytes bytes, cJSON *written, Error *error) {
    (void)written;
    Buffer present = {0};
    bool safe = !source_exists(path) || (source_read(path, SOURCE_BYTES_MAX, &present, error) &&
                                         bytes_equal(buffer_bytes(&present), bytes));
    buffer_free(&present);
    return safe || error_set(error, "%s: it is there and differs, so nothing was written", path);
}

static bool write_file(const char *path, Bytes bytes, cJSON *written, Error *error) {
    cJSON_AddItemToArray(written, cJSON_CreateString(path));
    char folder[PATH_SIZE];
    text_format(folder, sizeof folder, "%.*s", (int)(source_base_name(path) - path - 1), path);
    return files_make_folder(folder, error) && files_write(path, bytes, FILE_ORDINARY, error);
}

static bool is_course_material(const Asset *asset) {
    bool found = false;
    for (int mode = 0; mode < mode_count(); mode++) {
        const Author *author = author_of(mode_at(mode));
        found |= text_starts_with(asset->path, author->folder) ||
                 (author->parts_folder && text_starts_with(asset->path, author->parts_folder));
    }
    return found;
}

static bool for_each_file(const char *folder, FileStep *step, cJSON *written, Error *error) {
    char path[PATH_SIZE];
    Buffer tuning = {0};
    library_built_in_tuning(&tuning);
    bool done = files_join(path, folder, TUNING_FILE_NAME, error) &&
                step(path, buffer_bytes(&tuning), written, error);
    buffer_free(&tuning);
    for (int i = 0; done && i < shared_assets.count; i++) {
        const Asset *asset = &shared_assets.files[i];
        done = !is_course_material(asset) || (files_join(path, folder, asset->path, error) &&
                                              step(path, asset->bytes, written, error));
    }
    return done;
}

static bool make_folders(const char *folder, Error *error) {
    bool made = files_make_folder(folder, error);
    for (int mode = 0; made && mode < mode_count(); mode++) {
        char path[PATH_SIZE];
        made = files_join(path, folder, author_of(mode_at(mode))->folder, error) &&
               files_make_folder(path, error);
    }
    return made;
}

static ExitStatus export_content(const Options *options, Error *error) {
    cJSON *report = cJSON_CreateObject();
    cJSON *written = cJSON_AddArrayToObject(report, "files");
    bool done = for_each_file(options->path, check_nothing_is_lost, written, error) &&
                make_folders(options->path, error) &&
                for_each_file(options->path, write_file, written, error);
    for (const cJSON *file = written->child; done && !options->json && file; file = file->next) {
        puts(file->valuestring);
    }
    if (!done) {
        cJSON_Delete(report);
        return EXIT_FAILED;
    }
    report_print(report, options->json);
    return EXIT_DONE;
}

const Tool export_tool = {"export",
                          "DIR",
                          "write the built-in content there, to start from",
                          export_flags,
                          COUNT_OF(export_flags),
                          export_content};

static const Flag sample_flags[] = {OPTION("help", NULL, FLAG_SWITCH, help, .help = "print this")};

static ExitStatus print_sample(const Options *options, Error *error) {
    (void)options;
    (void)error;
    Buffer sample = {0};
    config_write_sample(&sample);
    fputs(buffer_text(&sample), stdout);
    buffer_free(&sample);
    return EXIT_DONE;
}

const Tool sample_config_tool = {
    "sample-config",        NULL,        "print a config that explains every setting", sample_flags,
    COUNT_OF(sample_flags), print_sample};
