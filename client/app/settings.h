/* settings.h: what a player has chosen, and the file that keeps it. */
#pragma once

#include "client/input/control_settings.h"
#include "proto/messages.h"
#include "shared/content/source.h"

#define SETTINGS_FILE "settings.json"
#define SETTINGS_BACKUP_FILE SETTINGS_FILE ".old"

typedef enum { DETAIL_AUTO, DETAIL_LOW, DETAIL_HIGH } Detail;

/* Each from 0 to 1. */
typedef struct {
    float master, music, effects;
} Volumes;

typedef struct {
    char name[NAME_SIZE]; /* "" until the player has chosen one */
    Volumes volumes;
    bool fullscreen;
    int32_t quality; /* a Detail */
    bool calm;       /* less motion and flashing */
    ControlSettings controls;
} Settings;

Settings settings_default(void);
/* Where the file is: in the profile if one is named, or else in the user's config folder. */
bool settings_folder(char folder[PATH_SIZE], const char *profile, Error *error);
/* What the file leaves out, or all if there is none, is as by default. */
bool settings_read(Settings *settings, const char *folder, Error *error);
/* A file that cannot be read is left alone, and one that was edited by hand is backed up. */
bool settings_write(const Settings *settings, const char *folder, Error *error);
bool settings_check_name(const char *name, Error *error);
