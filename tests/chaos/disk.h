/* disk.h: a folder that can fill up and lose power. A program that links disk.c has its writes and
 * syncs pass through here, SQLite's too, and those outside a Disk's folder are left alone.
 *
 * A crash sets aside what would survive it. The code that was running then goes on in the old
 * folder, to free its memory, and disk_recover puts the survivor in that folder's place. */
#pragma once

#include "tests/support/test.h"

typedef struct Disk Disk;

typedef struct {
    int refused_database_writes;
    int refused_file_writes;
    int writes_undone; /* by power cuts */
    int crashes_in_a_write;
} DiskCounters;

Disk *disk_create(void);
/* Removes the folder. */
void disk_destroy(Disk *disk);
const char *disk_folder(const Disk *disk);
DiskCounters disk_counters(const Disk *disk);

/* Files may grow by this much more. With `logs_have_room`, write-ahead logs are spared, as they
 * are on a server that has run for long enough to write over them from the start. */
void disk_fill(Disk *disk, int64_t room_bytes, bool logs_have_room);
void disk_free_up(Disk *disk);
bool disk_is_full(const Disk *disk);

/* Crashes now, or just before the `calls`th write or sync from now. The older `kept_share` of the
 * writes that were never synced survive: 1 is a killed process, and less is a power cut. Making,
 * renaming and removing a file always survive. */
void disk_crash(Disk *disk, int calls, float kept_share);
void disk_cancel_crash(Disk *disk);
bool disk_has_crashed(const Disk *disk);
/* Once every file is closed. Does nothing unless it has crashed. */
void disk_recover(Disk *disk);
