/* files.h: writing files so that a crash leaves the old one or the new, and where they go.
 * shared/content/source.h reads them. Errors begin with the path. */
#pragma once

#include "shared/content/source.h"

typedef enum { FILE_PRIVATE = 0600, FILE_ORDINARY = 0644 } FileAccess;

/* Writes beside the path, syncs and renames. */
bool files_write(const char *path, Bytes bytes, FileAccess access, Error *error);
/* Also the folders above it. Others get no access to a folder made here. */
bool files_make_folder(const char *path, Error *error);
bool files_join(char path[PATH_SIZE], const char *folder, const char *name, Error *error);
/* $XDG_DATA_HOME/slipwake/NAME, or the same under ~/.local/share. It is not made. */
bool files_user_folder(char path[PATH_SIZE], const char *name, Error *error);
