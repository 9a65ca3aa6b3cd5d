#include "proto/host/files.h"
#include "server/process/data_folder.h"
#include "server/scores/scores.h"
#include "server/tools/tools.h"

static const Flag flags[] = {
    OPTION("data", "DIR", FLAG_TEXT, data, .help = "the server's data folder"),
    COMMON_OPTIONS("say what was done as JSON"),
};

static ExitStatus restore(const Options *options, Error *error) {
    char usual[PATH_SIZE];
    char kept[PATH_SIZE];
    DataFolder folder = {0};
    bool done = (options->data || files_user_folder(usual, "server", error)) &&
                data_folder_open(&folder, options->data ? options->data : usual, error) &&
                scores_restore(folder.path, options->path, kept, error);
    data_folder_close(&folder);
    if (!done) {
        return EXIT_FAILED;
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "restored_into", folder.path);
    cJSON_AddStringToObject(report, "old_database", kept);
    report_print(report, options->json);
    return EXIT_DONE;
}

const Tool restore_tool = {
    "restore", "BACKUP",        "put a backup in place of a stopped server's database",
    flags,     COUNT_OF(flags), restore};
