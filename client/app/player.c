#include "client/app/player.h"

#include "client/link/connection.h"
#include "proto/host/files.h"
#include "shared/content/json.h"

enum { SETTINGS_VERSION = 1 };

static const SchemaRow settings_rows[] = {
    SCHEMA_TEXT(PlayerSettings, name, .optional = true),
};
static const Schema settings_schema = SCHEMA_OF(settings_rows);

static bool check_name(const char *name, Error *error) {
    return text_is_name(name) ||
           error_set(error, "a name is 1 to %d printable characters, with no space at either end",
                     NAME_CHARACTERS_MAX);
}

static bool read_settings(const char *path, PlayerSettings *settings, Error *error) {
    cJSON *root = json_read(path, error);
    bool read = root && json_take_version(root, SETTINGS_VERSION, path, error) &&
                json_bind(root, &settings_schema, settings, BIND_CHANGES, path, error);
    cJSON_Delete(root);
    return read && (!settings->name[0] || check_name(settings->name, error) ||
                    error_prefix(error, "%s", path));
}

static bool write_settings(const char *path, const PlayerSettings *settings, Error *error) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", SETTINGS_VERSION);
    cJSON_AddStringToObject(root, "name", settings->name);
    char *text = cJSON_Print(root);
    bool written = files_write(path, bytes_of_text(text), FILE_ORDINARY, error);
    cJSON_free(text);
    cJSON_Delete(root);
    return written;
}

bool player_open(Player *player, const Options *options, Error *error) {
    *player = (Player){0};
    char path[PATH_SIZE];
    if (!profile_open(&player->profile, options->profile, error) ||
        !files_join(path, player->profile.folder, PLAYER_SETTINGS_FILE, error) ||
        (source_exists(path) && !read_settings(path, &player->settings, error))) {
        return false;
    }
    text_copy(player->name, sizeof player->name,
              options->name ? options->name : player->settings.name);
    if (!player->name[0]) {
        /* Not the login name, which strangers' servers have no business knowing. */
        const uint8_t *key = player->profile.identity.key.bytes;
        text_format(player->name, sizeof player->name, "Pilot %02X%02X", key[0], key[1]);
    }
    return true;
}

bool player_forget_server(const Profile *profile, const char *server, Error *error) {
    char name[PATH_SIZE];
    bool known = false;
    PublicKey key;
    connection_server_name(server, name, sizeof name);
    if (!profile_pinned_key(profile, name, &known, &key, error)) {
        return false;
    }
    if (!known) {
        return error_set(error, "%s/" PROFILE_SERVERS_FILE ": holds no key for %s", profile->folder,
                         name);
    }
    return profile_pin_key(profile, name, NULL, error);
}

bool player_rename(Player *player, const char *name, Error *error) {
    PlayerSettings settings = player->settings;
    char path[PATH_SIZE];
    text_copy(settings.name, sizeof settings.name, name);
    if (!check_name(name, error) ||
        !files_join(path, player->profile.folder, PLAYER_SETTINGS_FILE, error) ||
        !write_settings(path, &settings, error)) {
        return false;
    }
    player->settings = settings;
    text_copy(player->name, sizeof player->name, settings.name);
    return true;
}
