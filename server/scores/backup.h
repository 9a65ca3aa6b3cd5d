/* backup.h: one file that holds all that a server has recorded, and putting it back.
 *
 * A backup is a copy of scores.db with one more table, `enclosures`, whose rows are the other
 * files of the data folder: the venue's database and the bans. It never holds the server's key. */
#pragma once

#include "shared/content/source.h"

typedef enum { BACKUP_SCORES, BACKUP_VENUE, BACKUP_BANS, BACKUP_PART_COUNT } BackupPart;

/* Where each file that a restore replaced now is; "" if none was. */
typedef struct {
    char paths[BACKUP_PART_COUNT][PATH_SIZE];
} ReplacedFiles;

/* Whether or not a server is writing to the folder. It never replaces a file, and fails rather
 * than write a backup that is too damaged to restore. */
bool backup_write(const char *data_folder, const char *path, Error *error);
/* Checks all of it before it replaces anything, and leaves alone a file that the backup lacks.
 * Fails while a server has the folder open. */
bool backup_restore(const char *data_folder, const char *backup, ReplacedFiles *replaced,
                    Error *error);
