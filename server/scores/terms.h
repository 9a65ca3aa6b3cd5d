/* terms.h: the settings made ready for use, with the content that the hub ranks. Terms never
 * change: a reload makes new ones, and each job holds those that it started under. */
#pragma once

#include "server/scores/settings.h"
#include "server/scores/zone.h"
#include "shared/content/library.h"

typedef struct {
    ScoresSettings settings;
    char name[NAME_SIZE];
    Identity identity;
    Identity forwarder; /* signs what goes to the hub: the server, or the player of hub_key_file */
    Zone zone;
    PublicKey trusted[TRUSTED_KEYS_MAX];
    int trusted_count;
    Library *library;
    atomic_int holders;
} Terms;

/* Holds the library, which may be NULL. The caller holds the result. */
Terms *terms_create(const ScoresSettings *settings, const char *name, const Identity *identity,
                    Library *library, Error *error);
Terms *terms_with_library(const Terms *terms, Library *library);
Terms *terms_hold(Terms *terms);
/* Takes NULL. */
void terms_release(Terms *terms);

bool terms_trust(const Terms *terms, const PublicKey *key);
