#include "client/app/settings.h"

#include "proto/host/files.h"
#include "proto/host/places.h"
#include "shared/content/json.h"
#include "shared/content/source.h"

enum { SETTINGS_VERSION = 1, SETTINGS_BYTES_MAX = 1 << 20 };
#define WRITTEN_STEPS 1000.0

static const char *const details[] = {"auto", "low", "high"};
static const char *const slot_words[SLOT_COUNT] = {"key", "other_key", "pad"};

static const SchemaRow volume_rows[] = {
    SCHEMA_FLOAT(Volumes, master, 0, 1),
    SCHEMA_FLOAT(Volumes, music, 0, 1),
    SCHEMA_FLOAT(Volumes, effects, 0, 1),
};
static const Schema volume_schema = SCHEMA_OF(volume_rows);

static const SchemaRow control_rows[] = {
    SCHEMA_FLOAT(ControlSettings, stick_sensitivity, SENSITIVITY_MIN, SENSITIVITY_MAX),
    SCHEMA_FLOAT(ControlSettings, stick_dead_zone, 0, DEAD_ZONE_MAX),
    SCHEMA_FLOAT(ControlSettings, trigger_dead_zone, 0, DEAD_ZONE_MAX),
    SCHEMA_FLOAT(ControlSettings, mouse_sensitivity, SENSITIVITY_MIN, SENSITIVITY_MAX),
    SCHEMA_BOOL(ControlSettings, invert_look),
    SCHEMA_BOOL(ControlSettings, stick_throttle),
    SCHEMA_BOOL(ControlSettings, tilt_throttle),
    SCHEMA_GROUP(ControlSettings, tilt, &tilt_settings_schema),
};
static const Schema control_schema = SCHEMA_OF(control_rows);

/* But for "bindings", whose words are too many for a schema to list. */
static const SchemaRow settings_rows[] = {
    SCHEMA_TEXT(Settings, name),       SCHEMA_GROUP(Settings, volumes, &volume_schema),
    SCHEMA_BOOL(Settings, fullscreen), SCHEMA_CHOICE(Settings, quality, details),
    SCHEMA_BOOL(Settings, calm),       SCHEMA_GROUP(Settings, controls, &control_schema),
};
static const Schema settings_schema = SCHEMA_OF(settings_rows);

Settings settings_default(void) {
    return (Settings){.volumes = {1.0f, 1.0f, 1.0f}, .controls = control_settings_default()};
}

bool settings_check_name(const char *name, Error *error) {
    return text_is_name(name) ||
           error_set(error, "a name is 1 to %d printable characters, with no space at either end",
                     NAME_CHARACTERS_MAX);
}

/* --- Reading --- */

static bool read_code(const cJSON *node, int codes[SLOT_COUNT], const char *path, Error *error) {
    Slot slot = 0;
    while (slot < SLOT_COUNT && !text_equal(node->string, slot_words[slot])) {
        slot++;
    }
    if (slot == SLOT_COUNT) {
        return json_fail_unknown(error, path, node, NULL);
    }
    const char *word = cJSON_GetStringValue(node);
    codes[slot] = word ? code_of_word(slot, word) : -1;
    if (codes[slot] < 0) {
        return json_fail(error, path, node, "\"%s\" must name a %s, or be \"\" for none",
                         node->string,
                         slot == SLOT_PAD ? "button, such as \"a\" or \"lefttrigger\""
                                          : "key, such as \"W\" or \"Left Shift\"");
    }
    return bindings_allow(slot, codes[slot]) ||
           json_fail(error, path, node, "\"%s\" has a fixed use, so it cannot be bound", word);
}

static bool check_object(const cJSON *node, const char *path, Error *error) {
    return cJSON_IsObject(node) ||
           json_fail(error, path, node, "\"%s\" must be an object", node->string);
}

static bool read_bindings(const cJSON *node, Bindings *bindings, const char *path, Error *error) {
    bool read = check_object(node, path, error);
    for (const cJSON *item = node->child; read && item; item = item->next) {
        Action action = action_of_word(item->string);
        read = action < ACTION_COUNT ? check_object(item, path, error)
                                     : json_fail_unknown(error, path, item, NULL);
        for (const cJSON *code = item->child; read && code; code = code->next) {
            read = read_code(code, bindings->codes[action], path, error);
        }
    }
    return read;
}

static bool read_root(cJSON *root, Settings *settings, const char *path, Error *error) {
    cJSON *bindings = cJSON_DetachItemFromObjectCaseSensitive(root, "bindings");
    bool read = json_bind(root, &settings_schema, settings, BIND_CHANGES, path, error) &&
                (!bindings || read_bindings(bindings, &settings->controls.bindings, path, error));
    cJSON_Delete(bindings);
    Error cause;
    if (read && settings->name[0] && !settings_check_name(settings->name, &cause)) {
        return json_fail(error, path, cJSON_GetObjectItem(root, "name"), "%s", cause.text);
    }
    return read;
}

bool settings_folder(char folder[PATH_SIZE], const char *profile, Error *error) {
    if (!profile) {
        return places_user_config(folder, error);
    }
    return text_copy(folder, PATH_SIZE, profile) ||
           error_set(error, "the profile's path is too long");
}

bool settings_read(Settings *settings, const char *folder, Error *error) {
    char path[PATH_SIZE];
    *settings = settings_default();
    if (!files_join(path, folder, SETTINGS_FILE, error)) {
        return false;
    }
    if (!source_exists(path)) {
        return true;
    }
    cJSON *root = json_read(path, error);
    bool read = root && json_take_version(root, SETTINGS_VERSION, path, error) &&
                read_root(root, settings, path, error);
    cJSON_Delete(root);
    return read;
}

/* --- Writing --- */

static cJSON *add_members(cJSON *object, const Schema *schema, const char *members);

static cJSON *json_of_member(const SchemaRow *row, const char *members) {
    const void *value = members + row->offset;
    switch (row->type) {
    case SCHEMA_TYPE_FLOAT:
        return cJSON_CreateNumber(round(*(const float *)value * WRITTEN_STEPS) / WRITTEN_STEPS);
    case SCHEMA_TYPE_INT:
        return cJSON_CreateNumber(*(const int32_t *)value);
    case SCHEMA_TYPE_BOOL:
        return cJSON_CreateBool(*(const bool *)value);
    case SCHEMA_TYPE_CHOICE:
        return cJSON_CreateString(row->choices[*(const int32_t *)value]);
    case SCHEMA_TYPE_TEXT:
        return cJSON_CreateString(value);
    case SCHEMA_TYPE_GROUP:
        return add_members(cJSON_CreateObject(), row->inner, value);
    case SCHEMA_TYPE_LIST:
        break;
    }
    const void *count = members + row->count_offset;
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < *(const int32_t *)count; i++) {
        const char *item = members + row->offset + (size_t)i * row->size;
        cJSON_AddItemToArray(list, add_members(cJSON_CreateObject(), row->inner, item));
    }
    return list;
}

static cJSON *add_members(cJSON *object, const Schema *schema, const char *members) {
    for (const SchemaRow *row = schema->rows; row < schema->rows + schema->count; row++) {
        cJSON_AddItemToObject(object, row->key, json_of_member(row, members));
    }
    return object;
}

/* Release by cJSON_free. */
static char *print_settings(const Settings *settings) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", SETTINGS_VERSION);
    add_members(root, &settings_schema, (const char *)settings);
    cJSON *bindings = cJSON_AddObjectToObject(root, "bindings");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        cJSON *item = cJSON_AddObjectToObject(bindings, action_word(action));
        for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
            int code = settings->controls.bindings.codes[action][slot];
            cJSON_AddStringToObject(item, slot_words[slot], code_word(slot, code));
        }
    }
    char *text = cJSON_Print(root);
    cJSON_Delete(root);
    return text;
}

/* A file that is not as it would be printed holds someone's comments or layout. */
static bool keep_handiwork(const char *path, const char *folder, Error *error) {
    Settings there;
    if (!settings_read(&there, folder, error)) {
        return false;
    }
    char backup[PATH_SIZE];
    char *printed = print_settings(&there);
    Buffer file = {0};
    bool kept = source_read(path, SETTINGS_BYTES_MAX, &file, error) &&
                (bytes_equal(buffer_bytes(&file), bytes_of_text(printed)) ||
                 (files_join(backup, folder, SETTINGS_BACKUP_FILE, error) &&
                  files_write(backup, buffer_bytes(&file), FILE_ORDINARY, error)));
    buffer_free(&file);
    cJSON_free(printed);
    return kept;
}

bool settings_write(const Settings *settings, const char *folder, Error *error) {
    char path[PATH_SIZE];
    char *text = print_settings(settings);
    bool written = files_make_folder(folder, error) &&
                   files_join(path, folder, SETTINGS_FILE, error) &&
                   (!source_exists(path) || keep_handiwork(path, folder, error)) &&
                   files_write(path, bytes_of_text(text), FILE_ORDINARY, error);
    cJSON_free(text);
    return written;
}
