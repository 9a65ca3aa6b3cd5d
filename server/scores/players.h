/* players.h: who runs belong to. A player is a key, or a guest under a key. A name belongs for
 * good to the first key that took it; guests' nicknames belong to nobody. */
#pragma once

#include "proto/seal/identity.h"
#include "server/scores/db.h"
#include "shared/core/text.h"

/* What is left of a name without case, compatibility forms and invisible characters. */
typedef struct {
    char text[4 * NAME_SIZE];
} FoldedName;

FoldedName name_folded(const char *name);

/* The player who holds this key, now under `name` if that can be: one that is taken gets the
 * start of the key after it, as in Ann#3fa2. */
int64_t player_of_key(Db *db, const PublicKey *key, const char *name);
/* `tag` tells apart the guests under one key. `host` is the player whose name goes beside theirs.
 */
int64_t player_of_guest(Db *db, const PublicKey *key, const char *tag, const char *nickname,
                        int64_t host);
/* By name, or by id or its start. 0 unless exactly one player fits. */
int64_t player_find(Db *db, const char *text, Error *error);
/* The new name holds whatever they call themselves later. */
bool player_rename(Db *db, int64_t player, const char *name, Error *error);

bool key_is_banned(Db *db, const PublicKey *key);
