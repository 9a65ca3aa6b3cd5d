#include "server/scores/store.h"

#include "proto/host/files.h"
#include "server/scores/scores.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x536c6970 /* "Slip" */, PRAGMA_SIZE = 128 };

/* --- Versions --- */

static const Asset *script_for(const AssetSet *scripts, int64_t version) {
    char path[PATH_SIZE];
    text_format(path, sizeof path, "schema/%03d.sql", (int)version);
    return assets_find(scripts, path);
}

/* Through a connection that cannot write. An empty database is of version 0. */
static bool read_version(const char *path, const AssetSet *scripts, int64_t *version,
                         Error *error) {
    Db *db = db_open(path, DB_READER, error);
    if (!db) {
        return false;
    }
    *version = db_number(db, "PRAGMA user_version");
    int64_t application = db_number(db, "PRAGMA application_id");
    bool empty = *version == 0 && db_number(db, "SELECT count(*) FROM sqlite_schema") == 0;
    bool read = db_commit(db, error);
    db_close(db);
    if (!read || empty) {
        return read;
    }
    if (application != APPLICATION_ID) {
        return error_set(error, "%s: this is not a Slipwake database", path);
    }
    return script_for(scripts, *version) ||
           error_set(error,
                     "%s: its schema is version %d, from a newer Slipwake than " SLIPWAKE_VERSION
                     "; it was left as it is",
                     path, (int)*version);
}

bool store_check_version(const char *path, const AssetSet *scripts, Error *error) {
    int64_t version = 0;
    return read_version(path, scripts, &version, error);
}

static bool configure(Db *db, const char *path, Error *error) {
    db_script(db, "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
                  "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                  "PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY;");
    /* SQLite ignores a pragma that it cannot obey. */
    bool obeyed =
        db_number(db, "SELECT journal_mode = 'wal' AND synchronous = 2 AND foreign_keys "
                      "FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys");
    return db_commit(db, error) &&
           (obeyed || error_set(error, "%s: a write-ahead log needs a local disk", path));
}

static bool migrate(Db *db, const AssetSet *scripts, int64_t version, Error *error) {
    for (version++; script_for(scripts, version); version++) {
        char stamp[PRAGMA_SIZE];
        text_format(stamp, sizeof stamp, "PRAGMA user_version = %d; PRAGMA application_id = %d",
                    (int)version, APPLICATION_ID);
        db_begin(db);
        db_script(db, (const char *)script_for(scripts, version)->bytes.data);
        db_script(db, stamp);
        if (!db_commit(db, error)) {
            return error_prefix(error, "cannot move to schema version %d", (int)version);
        }
    }
    return true;
}

Db *store_open(const char *path, const AssetSet *scripts, Error *error) {
    /* Only a writer can undo a first start that was killed before it had a write-ahead log. */
    char journal[PATH_SIZE];
    text_format(journal, sizeof journal, "%s-journal", path);
    if (source_exists(journal)) {
        Db *mender = db_open(path, DB_WRITER, error);
        if (mender) {
            db_number(mender, "PRAGMA user_version");
        }
        db_close(mender);
    }
    int64_t version = 0;
    if (source_exists(path) && !read_version(path, scripts, &version, error)) {
        return NULL;
    }
    Db *db = db_open(path, DB_WRITER, error);
    if (db && !(configure(db, path, error) && migrate(db, scripts, version, error))) {
        db_close(db);
        return NULL;
    }
    return db;
}

int store_lock(const char *folder, Error *error) {
    char path[PATH_SIZE];
    if (!files_make_folder(folder, error) || !files_join(path, folder, "scores.lock", error)) {
        return -1;
    }
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_PRIVATE);
    if (lock < 0) {
        error_set(error, "%s: cannot write: %s", path, strerror(errno));
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        error_set(error, "%s: a running server is using this data folder", folder);
        close(lock);
        return -1;
    }
    return lock;
}
