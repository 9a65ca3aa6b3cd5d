/* player.h: who is playing: a profile, and their settings. */
#pragma once

#include "client/app/options.h"
#include "client/app/settings.h"
#include "client/link/profile.h"

typedef struct {
    Profile profile;
    char settings_folder[PATH_SIZE];
    Settings settings;    /* as they were stored when it was opened or renamed */
    char name[NAME_SIZE]; /* from --name, or the settings, or made from the key */
} Player;

bool player_open(Player *player, const Options *options, Error *error);
/* The next key that the server shows is trusted. False if none was known. */
bool player_forget_server(const Profile *profile, const char *server, Error *error);
/* Also for later runs. */
bool player_rename(Player *player, const char *name, Error *error);
