/* store.h: the database as a file: its schema's versions, and its lock. */
#pragma once

#include "server/scores/db.h"
#include "shared/core/assets.h"

#define STORE_FILE_NAME "scores.db"

extern const AssetSet server_assets;

/* The writing connection, with the file made or brought up to date by the scripts schema/001.sql,
 * schema/002.sql... of `scripts`. A file that is newer, or not ours, is refused and not changed. */
Db *store_open(const char *path, const AssetSet *scripts, Error *error);
/* Makes the folder and keeps other processes out of its database until the result is closed.
 * -1 on failure. */
int store_lock(const char *folder, Error *error);
/* Fails for a file that store_open would refuse. */
bool store_check_version(const char *path, const AssetSet *scripts, Error *error);
