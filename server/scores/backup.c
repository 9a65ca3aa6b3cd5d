#include "server/scores/backup.h"

#include "proto/host/files.h"
#include "server/scores/store.h"
#include "shared/core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STAGED_ENDING ".restoring"

enum { ENCLOSURE_BYTES_MAX = 512 * MIB };

/* A name is both the path in the data folder and the key in a backup, so none may change. */
static const struct {
    const char *name;
    /* Every database of ours has the same mark, so a table tells them apart. NULL for a file. */
    const char *table;
} parts[BACKUP_PART_COUNT] = {
    [BACKUP_SCORES] = {STORE_FILE_NAME, "runs"},
    [BACKUP_VENUE] = {"venue/venue.db", "sessions"},
    [BACKUP_BANS] = {"bans.json", NULL},
};

static bool path_of(char path[PATH_SIZE], const char *folder, BackupPart part, const char *ending,
                    Error *error) {
    return text_format(path, PATH_SIZE, "%s/%s%s", folder, parts[part].name, ending) ||
           error_set(error, "%s: the path is too long", folder);
}

static bool sync_path(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool synced = fsync(descriptor) == 0;
    close(descriptor);
    return synced;
}

static bool move_durably(const char *from, const char *to, Error *error) {
    char folder[PATH_SIZE];
    text_copy(folder, sizeof folder, to);
    if (!sync_path(from) || rename(from, to) != 0) {
        return error_set(error, "%s: cannot write: %s", to, strerror(errno));
    }
    sync_path(dirname(folder));
    return true;
}

/* A consistent copy, in a new file whose name begins as `beside` does. */
static bool copy_database(const char *path, const char *beside, char copy[PATH_SIZE],
                          Error *error) {
    text_format(copy, PATH_SIZE, "%s%s.part-XXXXXX", beside[0] == '/' ? "" : "./", beside);
    int descriptor = mkostemp(copy, O_CLOEXEC);
    if (descriptor < 0) {
        return error_set(error, "%s: cannot write: %s", beside, strerror(errno));
    }
    close(descriptor);
    Db *db = db_open(path, DB_READER, error);
    if (db) {
        db_run(db, "VACUUM INTO ?", DB_TEXT(copy));
    }
    bool copied = db && db_commit(db, error);
    db_close(db);
    if (!copied) {
        unlink(copy);
        return error_prefix(error, "cannot copy to %s", beside);
    }
    return true;
}

static bool is_whole(const char *path, BackupPart part, Error *error) {
    Db *db = db_open(path, DB_READER, error);
    if (!db) {
        return false;
    }
    bool sound = db_number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check");
    bool fits = db_number(db, "SELECT count(*) FROM sqlite_schema WHERE name = ?",
                          DB_TEXT(parts[part].table));
    bool read = db_commit(db, error);
    db_close(db);
    return read &&
           ((sound && fits) || error_set(error, "%s: it is empty, damaged or not a backup", path));
}

/* --- Writing --- */

/* SQLite copies some damage without noticing it. A backup that no restore would take must not pass
 * for one, or it pushes out the older ones that are good. */
static bool copy_whole(const char *path, BackupPart part, const char *beside, char copy[PATH_SIZE],
                       Error *error) {
    if (!copy_database(path, beside, copy, error)) {
        return false;
    }
    if (!is_whole(copy, part, error)) {
        unlink(copy);
        return error_prefix(error, "%s: its copy fails the check, so keep the older backups", path);
    }
    return true;
}

static bool read_database(const char *path, BackupPart part, const char *beside, Buffer *bytes,
                          Error *error) {
    char copy[PATH_SIZE];
    if (!copy_whole(path, part, beside, copy, error)) {
        return false;
    }
    bool read = source_read(copy, ENCLOSURE_BYTES_MAX, bytes, error);
    unlink(copy);
    return read;
}

static bool enclose(Db *db, const char *folder, BackupPart part, const char *beside, Error *error) {
    char path[PATH_SIZE];
    if (!path_of(path, folder, part, "", error)) {
        return false;
    }
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        return true;
    }
    Buffer bytes = {0};
    bool read = parts[part].table ? read_database(path, part, beside, &bytes, error)
                                  : source_read(path, ENCLOSURE_BYTES_MAX, &bytes, error);
    if (read) {
        db_run(db, "INSERT INTO enclosures VALUES (?, ?)", DB_TEXT(parts[part].name),
               DB_BLOB(buffer_bytes(&bytes)));
    }
    buffer_free(&bytes);
    return read;
}

static bool enclose_all(const char *copy, const char *folder, Error *error) {
    Db *db = db_open(copy, DB_WRITER, error);
    if (!db) {
        return false;
    }
    db_begin(db);
    db_script(db, "CREATE TABLE enclosures (name TEXT PRIMARY KEY, content BLOB) STRICT");
    bool whole = true;
    for (BackupPart part = BACKUP_SCORES + 1; whole && part < BACKUP_PART_COUNT; part++) {
        whole = enclose(db, folder, part, copy, error);
    }
    whole = whole && db_commit(db, error);
    db_close(db);
    return whole;
}

bool backup_write(const char *data_folder, const char *path, Error *error) {
    char scores[PATH_SIZE];
    char copy[PATH_SIZE];
    if (source_exists(path)) {
        return error_set(error, "%s: it exists already, and a backup replaces nothing", path);
    }
    if (!path_of(scores, data_folder, BACKUP_SCORES, "", error)) {
        return false;
    }
    if (access(scores, R_OK) != 0) {
        return error_set(error, "%s: cannot read: %s", scores, strerror(errno));
    }
    if (!copy_whole(scores, BACKUP_SCORES, path, copy, error)) {
        return false;
    }
    bool written = enclose_all(copy, data_folder, error) && move_durably(copy, path, error);
    unlink(copy);
    return written;
}

/* --- Restoring --- */

static bool stage_enclosure(const char *folder, const char *name, Bytes content, Error *error) {
    BackupPart part = BACKUP_SCORES + 1;
    while (part < BACKUP_PART_COUNT && !text_equal(parts[part].name, name)) {
        part++;
    }
    if (part == BACKUP_PART_COUNT) {
        return error_set(error, "it holds a file that Slipwake " SLIPWAKE_VERSION " does not know");
    }
    char path[PATH_SIZE];
    char parent[PATH_SIZE];
    return path_of(path, folder, part, STAGED_ENDING, error) &&
           text_copy(parent, sizeof parent, path) && files_make_folder(dirname(parent), error) &&
           files_write(path, content, FILE_PRIVATE, error) &&
           (!parts[part].table || is_whole(path, part, error));
}

/* A database that an earlier restore set aside has no enclosures, and is as good as a backup. */
static bool take_out_enclosures(const char *copy, const char *folder, Error *error) {
    Db *db = db_open(copy, DB_WRITER, error);
    if (!db) {
        return false;
    }
    db_script(db, "CREATE TABLE IF NOT EXISTS enclosures (name, content)");
    DbRows rows = db_select(db, "SELECT name, content FROM enclosures");
    bool staged = true;
    while (staged && db_next(&rows)) {
        staged = stage_enclosure(folder, db_text(&rows, 0), db_blob(&rows, 1), error);
    }
    db_finish(&rows);
    db_script(db, "PRAGMA secure_delete = ON; DROP TABLE enclosures");
    staged = staged && db_commit(db, error);
    db_close(db);
    return staged;
}

/* Writes each part beside the file that it is to replace. */
static bool stage(const char *folder, const char *backup, Error *error) {
    char staged[PATH_SIZE];
    char copy[PATH_SIZE];
    if (!store_check_version(backup, &server_assets, error) ||
        !is_whole(backup, BACKUP_SCORES, error) ||
        !path_of(staged, folder, BACKUP_SCORES, STAGED_ENDING, error) ||
        !copy_database(backup, staged, copy, error)) {
        return false;
    }
    bool ready = (take_out_enclosures(copy, folder, error) || error_prefix(error, "%s", backup)) &&
                 move_durably(copy, staged, error);
    unlink(copy);
    return ready;
}

static void discard_staged(const char *folder) {
    for (BackupPart part = 0; part < BACKUP_PART_COUNT; part++) {
        char staged[PATH_SIZE];
        if (path_of(staged, folder, part, STAGED_ENDING, &(Error){0})) {
            unlink(staged);
        }
    }
}

/* The log goes along: it may hold commits, and beside another database it would corrupt it. */
static bool set_aside(const char *path, char kept[PATH_SIZE], Error *error) {
    int number = 1;
    do {
        text_format(kept, PATH_SIZE, "%s.replaced-%d", path, number++);
    } while (source_exists(kept));

    static const char *const endings[] = {"-wal", "-shm", "-journal", ""};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char from[PATH_SIZE];
        char to[PATH_SIZE];
        text_format(from, sizeof from, "%s%s", path, endings[i]);
        text_format(to, sizeof to, "%s%s", kept, endings[i]);
        if (source_exists(from) && !move_durably(from, to, error)) {
            return false;
        }
    }
    if (!source_exists(kept)) {
        kept[0] = '\0';
    }
    return true;
}

static bool swap_in(const char *folder, BackupPart part, char kept[PATH_SIZE], Error *error) {
    char path[PATH_SIZE];
    char staged[PATH_SIZE];
    if (!path_of(path, folder, part, "", error) ||
        !path_of(staged, folder, part, STAGED_ENDING, error)) {
        return false;
    }
    return !source_exists(staged) ||
           (set_aside(path, kept, error) && move_durably(staged, path, error));
}

bool backup_restore(const char *data_folder, const char *backup, ReplacedFiles *replaced,
                    Error *error) {
    *replaced = (ReplacedFiles){0};
    int lock = store_lock(data_folder, error);
    if (lock < 0) {
        return false;
    }
    discard_staged(data_folder);
    bool restored = stage(data_folder, backup, error);
    for (BackupPart part = 0; restored && part < BACKUP_PART_COUNT; part++) {
        restored = swap_in(data_folder, part, replaced->paths[part], error);
    }
    discard_staged(data_folder);
    close(lock);
    return restored;
}
