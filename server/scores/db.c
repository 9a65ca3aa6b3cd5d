#include "server/scores/db.h"

#include "shared/content/source.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <sqlite3.h>
#include <string.h>

enum { BUSY_TIMEOUT_MS = 5000, COLUMN_NAME_SIZE = 64 };

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
    bool in_use;
} Prepared;

struct Db {
    sqlite3 *handle;
    DbAccess access;
    char path[PATH_SIZE];
    Prepared *prepared;
    int prepared_count;
    bool failed;
    Error failure;
    bool scrub;
};

static bool check(Db *db, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
        return true;
    }
    if (!db->failed) {
        int cause =
            code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(db->handle) : 0;
        error_set(&db->failure, "%s: %s%s%s", db->path, sqlite3_errmsg(db->handle),
                  cause ? ": " : "", cause ? strerror(cause) : "");
    }
    db->failed = true;
    return false;
}

Db *db_open(const char *path, DbAccess access, Error *error) {
    Db *db = NEW(Db);
    db->access = access;
    /* SQLite would take a path that starts with "file:" for a URI. */
    text_format(db->path, sizeof db->path, "%s%s", text_starts_with(path, "file:") ? "./" : "",
                path);
    int flags =
        access == DB_WRITER ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (!check(db, sqlite3_open_v2(db->path, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL))) {
        *error = db->failure;
        db_close(db);
        return NULL;
    }
    sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    /* A page of a large board is rows from all over the file. Mapped, they cost no system calls. */
    if (access == DB_READER) {
        sqlite3_exec(db->handle, "PRAGMA mmap_size = 2147418112", NULL, NULL, NULL);
    }
    return db;
}

void db_close(Db *db) {
    if (!db) {
        return;
    }
    for (int i = 0; i < db->prepared_count; i++) {
        sqlite3_finalize(db->prepared[i].statement);
    }
    sqlite3_close(db->handle);
    free(db->prepared);
    free(db);
}

void db_script(Db *db, const char *sql) {
    if (!db->failed) {
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
    }
}

void db_begin(Db *db) {
    db_script(db, db->access == DB_WRITER ? "BEGIN IMMEDIATE" : "BEGIN");
}

void db_scrub(Db *db) {
    db->scrub = true;
}

bool db_commit(Db *db, Error *error) {
    if (!sqlite3_get_autocommit(db->handle)) {
        db_script(db, "COMMIT");
    }
    if (db->failed) {
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
        db->failed = false;
        *error = db->failure;
        return false;
    }
    if (db->scrub) {
        /* If a long read is in the way, the next commit tries again. */
        db->scrub = sqlite3_wal_checkpoint_v2(db->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                              NULL) != SQLITE_OK;
    }
    return true;
}

static int prepare(Db *db, const char *sql) {
    for (int i = 0; i < db->prepared_count; i++) {
        if (db->prepared[i].sql == sql && !db->prepared[i].in_use) {
            return i;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (!check(db, sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                                      NULL))) {
        return -1;
    }
    db->prepared = memory_resize(db->prepared, (size_t)db->prepared_count + 1, sizeof(Prepared));
    db->prepared[db->prepared_count] = (Prepared){.sql = sql, .statement = statement};
    return db->prepared_count++;
}

static int bind_value(sqlite3_stmt *statement, int index, const DbValue *value) {
    switch (value->type) {
    case DB_TYPE_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_TRANSIENT);
    case DB_TYPE_BLOB:
        return sqlite3_bind_blob64(statement, index,
                                   value->blob.data ? (const void *)value->blob.data : "",
                                   value->blob.size, SQLITE_STATIC);
    default:
        return sqlite3_bind_int64(statement, index, value->number);
    }
}

DbRows db_select_values(Db *db, const char *sql, const DbValue *values) {
    DbRows rows = {db, db->failed ? -1 : prepare(db, sql)};
    if (rows.slot >= 0) {
        db->prepared[rows.slot].in_use = true;
        for (int i = 0; values[i].type != DB_TYPE_END; i++) {
            check(db, bind_value(db->prepared[rows.slot].statement, i + 1, &values[i]));
        }
    }
    return rows;
}

static sqlite3_stmt *statement_of(const DbRows *rows) {
    return rows->db->prepared[rows->slot].statement;
}

void db_finish(DbRows *rows) {
    if (rows->slot >= 0) {
        sqlite3_reset(statement_of(rows));
        sqlite3_clear_bindings(statement_of(rows));
        rows->db->prepared[rows->slot].in_use = false;
        rows->slot = -1;
    }
}

bool db_next(DbRows *rows) {
    if (rows->slot >= 0 && !rows->db->failed) {
        int code = sqlite3_step(statement_of(rows));
        if (code == SQLITE_ROW) {
            return true;
        }
        check(rows->db, code);
    }
    db_finish(rows);
    return false;
}

int64_t db_number_values(Db *db, const char *sql, const DbValue *values) {
    DbRows rows = db_select_values(db, sql, values);
    int64_t number = db_next(&rows) ? db_int(&rows, 0) : 0;
    db_finish(&rows);
    return number;
}

int64_t db_run_values(Db *db, const char *sql, const DbValue *values) {
    DbRows rows = db_select_values(db, sql, values);
    while (db_next(&rows)) {
    }
    return db->failed ? 0 : sqlite3_changes64(db->handle);
}

int64_t db_int(const DbRows *rows, int column) {
    return sqlite3_column_int64(statement_of(rows), column);
}

const char *db_text(const DbRows *rows, int column) {
    const unsigned char *text = sqlite3_column_text(statement_of(rows), column);
    return text ? (const char *)text : "";
}

Bytes db_blob(const DbRows *rows, int column) {
    const uint8_t *data = sqlite3_column_blob(statement_of(rows), column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(statement_of(rows), column)};
}

cJSON *db_json(const DbRows *rows) {
    sqlite3_stmt *statement = statement_of(rows);
    cJSON *object = cJSON_CreateObject();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        char name[COLUMN_NAME_SIZE];
        text_copy(name, sizeof name, sqlite3_column_name(statement, i));
        int type = sqlite3_column_type(statement, i);
        if (name[0] == '_') {
            continue;
        }
        if (text_ends_with(name, "?")) {
            name[strlen(name) - 1] = '\0';
            cJSON_AddBoolToObject(object, name, db_int(rows, i) != 0);
        } else if (type == SQLITE_NULL) {
            cJSON_AddNullToObject(object, name);
        } else if (type == SQLITE_INTEGER) {
            cJSON_AddNumberToObject(object, name, (double)db_int(rows, i));
        } else {
            cJSON_AddStringToObject(object, name, db_text(rows, i));
        }
    }
    return object;
}
