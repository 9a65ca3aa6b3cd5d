#include "shared/modes/raft/author.h"

#include "shared/content/json.h"
#include "shared/core/memory.h"
#include "shared/modes/raft/raft.h"
#include "shared/modes/raft/world.h"

static bool claims(const char *text) {
    return json_has_either_key(text, "legs", "ending_s");
}

/* The most exact node there is: a key may have been left out. */
static const cJSON *node_of(const cJSON *root, const ScriptFault *fault) {
    const cJSON *legs = cJSON_GetObjectItemCaseSensitive(root, "legs");
    const cJSON *leg = cJSON_GetArrayItem(legs, fault->leg);
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(leg, fault->key);
    if (!value) {
        return leg;
    }
    return fault->item >= 0 ? cJSON_GetArrayItem(value, fault->item) : value;
}

static bool read_script(cJSON *root, const char *file, Script *script, Error *error) {
    if (!json_take_version(root, SCRIPT_VERSION, file, error) ||
        !json_bind(root, &script_schema, script, BIND_WHOLE, file, error)) {
        return false;
    }
    ScriptFault fault;
    Error cause;
    return script_check(script, &fault, &cause) ||
           json_fail(error, file, node_of(root, &fault), "%s", cause.text);
}

static bool pack(const char *text, const char *file, Buffer *packed, Error *error) {
    cJSON *root = json_parse(text, file, error);
    Script *script = NEW(Script);
    bool read = root && read_script(root, file, script, error);
    if (read) {
        Wire wire = wire_appender(packed);
        raft_script_wire(&wire, script);
    }
    free(script);
    cJSON_Delete(root);
    return read;
}

const Author raft_author = {
    .mode = &raft_mode,
    .folder = "scripts",
    .ending = ".json",
    .claims = claims,
    .pack = pack,
};
