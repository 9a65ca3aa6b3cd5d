/* profile.h: a player's folder: their key, the keys of servers they have met, and content. */
#pragma once

#include "client/link/link.h"
#include "shared/content/source.h"

/* Past this many, the content that was used longest ago makes way. */
enum { CACHED_FILES_MAX = 256 };
#define PROFILE_KEY_FILE "player.key"
#define PROFILE_SERVERS_FILE "known_servers"

typedef struct {
    char folder[PATH_SIZE];
    Identity identity;
} Profile;

/* Where a profile is. `folder` is NULL for the user's own. */
bool profile_folder(char path[PATH_SIZE], const char *folder, Error *error);
/* The folder and the key are made if they are missing. */
bool profile_open(Profile *profile, const char *folder, Error *error);

/* Sets `known`, and `key` if it is. False if the file of known servers is damaged. */
bool profile_pinned_key(const Profile *profile, const char *server, bool *known, PublicKey *key,
                        Error *error);
/* With a NULL key it forgets the server. */
bool profile_pin_key(const Profile *profile, const char *server, const PublicKey *key,
                     Error *error);
/* Borrows the profile. */
ContentCache profile_cache(Profile *profile);
