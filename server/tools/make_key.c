#include "proto/seal/identity.h"
#include "server/tools/tools.h"
#include "shared/content/source.h"

static const Flag flags[] = {
    COMMON_OPTIONS("print the public key as JSON"),
};

static ExitStatus make_key(const Options *options, Error *error) {
    bool is_new = !source_exists(options->path);
    Identity identity;
    if (!identity_open(options->path, entropy_system(), &identity, error)) {
        return EXIT_FAILED;
    }
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "key", key_text(&identity.key).text);
    cJSON_AddBoolToObject(report, "made", is_new);
    report_print(report, options->json);
    return EXIT_DONE;
}

const Tool make_key_tool = {
    "make-key", "FILE",          "make a key_file unless it exists, and print its public key",
    flags,      COUNT_OF(flags), make_key};
