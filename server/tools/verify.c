#include "server/tools/tools.h"
#include "shared/content/source.h"

static const Flag flags[] = {COMMON_OPTIONS("print the verdict as JSON")};

static ExitStatus verify(const Options *options, Error *error) {
    Buffer file = {0};
    Replay replay;
    bool valid =
        source_read(options->path, REPLAY_BYTES_MAX, &file, error) &&
        ((replay_parse(buffer_bytes(&file), &replay, error) && replay_verify(&replay, error)) ||
         error_prefix(error, "%s", options->path));
    cJSON *report = cJSON_CreateObject();
    cJSON_AddBoolToObject(report, "valid", valid);
    if (valid) {
        cJSON_AddBoolToObject(report, "complete", replay.complete);
        cJSON_AddBoolToObject(report, "practice", replay.label.practice);
        report_print_game(report, &replay, options->json);
    } else {
        if (options->json) {
            cJSON_AddStringToObject(report, "error", error->text);
        }
        report_print(report, options->json);
    }
    buffer_free(&file);
    return valid ? EXIT_DONE : EXIT_FAILED;
}

const Tool verify_tool = {"verify", "REPLAY",        "re-simulate a replay and see if it holds",
                          flags,    COUNT_OF(flags), verify};
