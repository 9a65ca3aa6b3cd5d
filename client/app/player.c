#include "client/app/player.h"

#include "client/link/connection.h"

bool player_open(Player *player, const Options *options, Error *error) {
    *player = (Player){0};
    if (!profile_open(&player->profile, options->profile, error) ||
        !settings_folder(player->settings_folder, options->profile, error) ||
        !settings_read(&player->settings, player->settings_folder, error)) {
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
    Settings settings;
    if (!settings_check_name(name, error) ||
        !settings_read(&settings, player->settings_folder, error)) {
        return false;
    }
    text_copy(settings.name, sizeof settings.name, name);
    if (!settings_write(&settings, player->settings_folder, error)) {
        return false;
    }
    player->settings = settings;
    text_copy(player->name, sizeof player->name, settings.name);
    return true;
}
