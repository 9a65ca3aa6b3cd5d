#include "tests/chaos/disk.h"

#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ALL_THE_ROOM = -1 };

/* How to take back a write that has not been synced. */
typedef struct Undo {
    struct Undo *older;
    ino_t file;
    off_t old_size;
    off_t offset;
    size_t size;
    uint8_t overwritten[];
} Undo;

struct Disk {
    Disk *next;
    Path root;
    Path folder;
    Path survivor;
    int64_t room_bytes;
    bool logs_have_room;
    int calls_to_crash; /* 0 if none is coming */
    float kept_share;
    bool crashed;
    Undo *unsynced; /* newest first */
    DiskCounters counters;
};

/* libc's calls carry no context. */
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static Disk *disks;

/* --- Folders --- */

static FTS *walk(const Path *folder) {
    FTS *tree = fts_open((char *[]){(char *)folder->text, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    assert_non_null(tree);
    return tree;
}

static void remove_tree(const Path *folder) {
    FTS *tree = walk(folder);
    for (const FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        assert_true(entry->fts_info == FTS_D || remove(entry->fts_path) == 0);
    }
    fts_close(tree);
}

/* --- Crashes --- */

/* Of one file, or of all if `file` is 0. */
static void forget_writes(Disk *disk, ino_t file) {
    for (Undo **place = &disk->unsynced; *place;) {
        Undo *undo = *place;
        if (file && undo->file != file) {
            place = &undo->older;
        } else {
            *place = undo->older;
            free(undo);
        }
    }
}

static void remember_write(Disk *disk, const Path *path, const struct stat *file, off_t offset,
                           size_t size) {
    if (file->st_size == 0) {
        forget_writes(disk, file->st_ino); /* it is new, or was emptied */
    }
    Undo *undo = memory_new(1, sizeof(Undo) + size);
    *undo = (Undo){disk->unsynced, file->st_ino, file->st_size, offset};
    if (offset < file->st_size) {
        int reader = open(path->text, O_RDONLY);
        undo->size = (size_t)pread(reader, undo->overwritten, size, offset);
        assert_true(undo->size <= size);
        close(reader);
    }
    disk->unsynced = undo;
}

static void undo_writes(Disk *disk, ino_t file, int copy) {
    int count = 0;
    for (const Undo *undo = disk->unsynced; undo; undo = undo->older) {
        count += undo->file == file;
    }
    int lost = count - (int)((float)count * disk->kept_share);
    disk->counters.writes_undone += lost;
    for (const Undo *undo = disk->unsynced; undo && lost > 0; undo = undo->older) {
        if (undo->file == file) {
            assert_int_equal(pwrite(copy, undo->overwritten, undo->size, undo->offset), undo->size);
            assert_int_equal(ftruncate(copy, undo->old_size), 0);
            lost--;
        }
    }
}

static void copy_as_it_survives(Disk *disk, const FTSENT *entry, const Path *target) {
    int original = open(entry->fts_path, O_RDONLY);
    int copy = open(target->text, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    off_t size = entry->fts_statp->st_size;
    assert_int_equal(sendfile(copy, original, NULL, (size_t)size), size);
    if (size > 0) {
        undo_writes(disk, entry->fts_statp->st_ino, copy);
    }
    close(copy);
    close(original);
}

static void crash(Disk *disk) {
    FTS *tree = walk(&disk->folder);
    disk->crashed = true;
    for (const FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        Path target = path_in(&disk->survivor, entry->fts_path + strlen(disk->folder.text));
        /* SQLite's shared memory means nothing once its last user has died. */
        if (entry->fts_info == FTS_F && !text_ends_with(entry->fts_path, "-shm")) {
            copy_as_it_survives(disk, entry, &target);
        } else if (entry->fts_info == FTS_D) {
            assert_int_equal(mkdir(target.text, S_IRWXU), 0);
        }
    }
    fts_close(tree);
}

void disk_crash(Disk *disk, int calls, float kept_share) {
    disk->calls_to_crash = calls;
    disk->kept_share = kept_share;
    if (calls == 0 && !disk->crashed) {
        crash(disk);
    }
}

void disk_cancel_crash(Disk *disk) {
    disk->calls_to_crash = 0;
}

bool disk_has_crashed(const Disk *disk) {
    return disk->crashed;
}

void disk_recover(Disk *disk) {
    if (disk->crashed) {
        remove_tree(&disk->folder);
        assert_int_equal(rename(disk->survivor.text, disk->folder.text), 0);
        forget_writes(disk, 0);
        disk->crashed = false;
    }
}

/* --- In place of libc --- */

/* The disk that a descriptor's file is on, or NULL if it is on none that is still working. */
static Disk *disk_for_call(int descriptor, Path *path, struct stat *file) {
    char link[NAME_SIZE];
    text_format(link, sizeof link, "/proc/self/fd/%d", descriptor);
    *path = (Path){""};
    bool named = readlink(link, path->text, sizeof path->text - 1) > 0;
    Disk *disk = named && fstat(descriptor, file) == 0 ? disks : NULL;
    while (disk && !text_starts_with(path->text, disk->folder.text)) {
        disk = disk->next;
    }
    if (disk && !disk->crashed && disk->calls_to_crash > 0 && --disk->calls_to_crash == 0) {
        disk->counters.crashes_in_a_write++;
        crash(disk);
    }
    return disk && !disk->crashed ? disk : NULL;
}

static size_t bytes_that_fit(Disk *disk, const Path *path, int64_t growth, size_t size) {
    if (!disk_is_full(disk) || growth <= 0 ||
        (disk->logs_have_room && text_ends_with(path->text, "-wal"))) {
        return size;
    }
    int64_t excess = growth - disk->room_bytes;
    disk->room_bytes = excess > 0 ? 0 : -excess;
    if (excess <= 0) {
        return size;
    }
    bool database = strstr(strrchr(path->text, '/'), ".db") != NULL;
    disk->counters.refused_database_writes += database;
    disk->counters.refused_file_writes += !database;
    return excess < (int64_t)size ? size - (size_t)excess : 0;
}

/* Shortens the write to what fits. False if nothing does. */
static bool admit_write(int descriptor, off_t offset, size_t *size) {
    Path path;
    struct stat file;
    Disk *disk = *size > 0 ? disk_for_call(descriptor, &path, &file) : NULL;
    if (!disk) {
        return true;
    }
    *size = bytes_that_fit(disk, &path, offset + (off_t)*size - file.st_size, *size);
    if (*size == 0) {
        errno = ENOSPC;
        return false;
    }
    remember_write(disk, &path, &file, offset, *size);
    return true;
}

ssize_t disk_write(int descriptor, const void *data, size_t size) __asm__("write");
ssize_t disk_pwrite(int descriptor, const void *data, size_t size, off_t offset) __asm__("pwrite");
ssize_t disk_pwrite64(int descriptor, const void *data, size_t size,
                      off_t offset) __asm__("pwrite64");
int disk_fsync(int descriptor) __asm__("fsync");
int disk_fdatasync(int descriptor) __asm__("fdatasync");
int disk_unlink(const char *path) __asm__("unlink");
int disk_rename(const char *from, const char *to) __asm__("rename");

ssize_t disk_write(int descriptor, const void *data, size_t size) {
    return admit_write(descriptor, lseek(descriptor, 0, SEEK_CUR), &size)
               ? syscall(SYS_write, descriptor, data, size)
               : -1;
}

ssize_t disk_pwrite(int descriptor, const void *data, size_t size, off_t offset) {
    return admit_write(descriptor, offset, &size)
               ? syscall(SYS_pwrite64, descriptor, data, size, offset)
               : -1;
}

ssize_t disk_pwrite64(int descriptor, const void *data, size_t size, off_t offset) {
    return disk_pwrite(descriptor, data, size, offset);
}

/* The real disk need not be waited for: only this one loses power. */
int disk_fsync(int descriptor) {
    Path path;
    struct stat file;
    Disk *disk = disk_for_call(descriptor, &path, &file);
    if (disk) {
        forget_writes(disk, file.st_ino);
    }
    return 0;
}

int disk_fdatasync(int descriptor) {
    return disk_fsync(descriptor);
}

static void forget_file(const char *path) {
    struct stat file;
    for (Disk *disk = disks; disk; disk = disk->next) {
        if (text_starts_with(path, disk->folder.text) && stat(path, &file) == 0) {
            forget_writes(disk, file.st_ino);
        }
    }
}

int disk_unlink(const char *path) {
    forget_file(path);
    return unlinkat(AT_FDCWD, path, 0);
}

int disk_rename(const char *from, const char *to) {
    forget_file(to);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

/* --- The rest --- */

Disk *disk_create(void) {
    Disk *disk = NEW(Disk);
    char *root = realpath(test_folder().text, NULL);
    assert_non_null(root);
    text_copy(disk->root.text, sizeof disk->root.text, root);
    free(root);
    disk->folder = path_in(&disk->root, "data");
    disk->survivor = path_in(&disk->root, "survivor");
    assert_int_equal(mkdir(disk->folder.text, S_IRWXU), 0);
    disk->room_bytes = ALL_THE_ROOM;
    disk->next = disks;
    disks = disk;
    return disk;
}

void disk_destroy(Disk *disk) {
    Disk **place = &disks;
    while (*place != disk) {
        place = &(*place)->next;
    }
    *place = disk->next;
    forget_writes(disk, 0);
    remove_tree(&disk->root);
    free(disk);
}

const char *disk_folder(const Disk *disk) {
    return disk->folder.text;
}

DiskCounters disk_counters(const Disk *disk) {
    return disk->counters;
}

void disk_fill(Disk *disk, int64_t room_bytes, bool logs_have_room) {
    disk->room_bytes = room_bytes;
    disk->logs_have_room = logs_have_room;
}

void disk_free_up(Disk *disk) {
    disk->room_bytes = ALL_THE_ROOM;
}

bool disk_is_full(const Disk *disk) {
    return disk->room_bytes != ALL_THE_ROOM;
}
