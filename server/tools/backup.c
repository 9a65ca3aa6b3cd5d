/* The subcommands `backup` and `restore`. */
#include "server/scores/backup.h"

#include "proto/host/files.h"
#include "proto/host/places.h"
#include "server/process/config.h"
#include "server/process/data_folder.h"
#include "server/tools/tools.h"

static const Flag flags[] = {
    OPTION("data", "DIR", FLAG_TEXT, data, .help = "the server's data folder"),
    COMMON_OPTIONS("say what was done as JSON"),
};

/* The one that a server would use, were it started with the same flag. */
static bool find_folder(const Options *options, char folder[PATH_SIZE], Error *error) {
    char file[PATH_SIZE];
    Config config;
    config_set_defaults(&config);
    if (!options->data && places_server_config(file) && !config_read_file(file, &config, error)) {
        return false;
    }
    const char *named = options->data ? options->data : config.settings.data;
    if (!named[0]) {
        return files_user_folder(folder, "server", error);
    }
    return text_copy(folder, PATH_SIZE, named) || error_set(error, "--data is too long");
}

static ExitStatus fail_as(const Owner *owner, Error *error) {
    if (owner->name[0]) {
        error_prefix(error, "as %s, who owns the data folder", owner->name);
    }
    return EXIT_FAILED;
}

static ExitStatus back_up(const Options *options, Error *error) {
    char folder[PATH_SIZE];
    Owner owner = {0};
    if (!find_folder(options, folder, error) || !data_folder_become_owner(folder, &owner, error) ||
        !backup_write(folder, options->path, error)) {
        return fail_as(&owner, error);
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "file", options->path);
    report_print(report, options->json);
    return EXIT_DONE;
}

static ExitStatus restore(const Options *options, Error *error) {
    char path[PATH_SIZE];
    Owner owner = {0};
    DataFolder folder = {0};
    ReplacedFiles replaced;
    bool done = find_folder(options, path, error) &&
                data_folder_become_owner(path, &owner, error) &&
                data_folder_open(&folder, path, error) &&
                backup_restore(folder.path, options->path, &replaced, error);
    data_folder_close(&folder);
    if (!done) {
        return fail_as(&owner, error);
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "restored_into", folder.path);
    cJSON_AddStringToObject(report, "old_database", replaced.paths[BACKUP_SCORES]);
    cJSON_AddStringToObject(report, "old_venue_database", replaced.paths[BACKUP_VENUE]);
    cJSON_AddStringToObject(report, "old_bans", replaced.paths[BACKUP_BANS]);
    report_print(report, options->json);
    return EXIT_DONE;
}

const Tool backup_tool = {
    .name = "backup",
    .path_name = "FILE",
    .help = "copy a server's scores, venue and bans to a new file",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = back_up,
};

const Tool restore_tool = {
    .name = "restore",
    .path_name = "BACKUP",
    .help = "put a backup in place of a stopped server's data",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = restore,
};
