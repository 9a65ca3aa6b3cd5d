/* data_folder.h: the folder that holds all that a server keeps. One server has it at a time. */
#pragma once

#include "shared/content/source.h"
#include "shared/core/text.h"

typedef struct {
    char path[PATH_SIZE]; /* absolute */
    bool locked;
    int lock;
} DataFolder;

/* Makes it if it is missing, and locks it until it is closed or the process ends. */
bool data_folder_open(DataFolder *folder, const char *path, Error *error);
/* Takes one that is zeroed. */
void data_folder_close(DataFolder *folder);

typedef struct {
    char name[NAME_SIZE]; /* "" if the process stayed who it was */
} Owner;

/* If root runs this and the folder is another user's, the process becomes that user for good.
 * Files that root left there would be closed to the server. */
bool data_folder_become_owner(const char *path, Owner *owner, Error *error);
