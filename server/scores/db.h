/* db.h: one SQLite connection, for one thread at a time.
 *
 *     db_begin(db);
 *     DbRows rows = db_select(db, "SELECT name FROM players WHERE key = ?", DB_TEXT(key));
 *     while (db_next(&rows)) {
 *         puts(db_text(&rows, 0));
 *     }
 *     return db_commit(db, error);
 *
 * As with a Wire, the first failure sticks: from then on statements do nothing and find nothing,
 * and db_commit rolls back and reports it. SQL is always a literal, by whose address the prepared
 * statement is found again; values are always bound. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"

#include <cjson/cJSON.h>

typedef struct Db Db;

/* Only one connection may write: see "WAL-reset" in SQLite's documentation. */
typedef enum { DB_READER, DB_WRITER } DbAccess;

Db *db_open(const char *path, DbAccess access, Error *error);
/* Takes NULL. */
void db_close(Db *db);

void db_begin(Db *db);
/* Ends the transaction, if there is one. False if anything failed since the last commit. */
bool db_commit(Db *db, Error *error);
/* After the next commit, empties the write-ahead log, so that what was deleted is gone. */
void db_scrub(Db *db);
/* Any number of statements, with no values. The text need not be a literal. */
void db_script(Db *db, const char *sql);

typedef enum { DB_TYPE_END, DB_TYPE_INT, DB_TYPE_TEXT, DB_TYPE_BLOB } DbType;

typedef struct {
    DbType type;
    int64_t number;
    const char *text; /* NULL binds NULL */
    Bytes blob;
} DbValue;

#define DB_INT(value) ((DbValue){.type = DB_TYPE_INT, .number = (int64_t)(value)})
#define DB_TEXT(value) ((DbValue){.type = DB_TYPE_TEXT, .text = (value)})
#define DB_BLOB(value) ((DbValue){.type = DB_TYPE_BLOB, .blob = (value)})

typedef struct {
    Db *db;
    int slot; /* of the statement, or -1 once the rows have ended */
} DbRows;

DbRows db_select_values(Db *db, const char *sql, const DbValue *values);
int64_t db_number_values(Db *db, const char *sql, const DbValue *values);
int64_t db_run_values(Db *db, const char *sql, const DbValue *values);

#define DB_STATEMENT(sql, ...) "" sql, ((const DbValue[]){__VA_ARGS__})
/* Each takes SQL and then its values. Read rows to their end, or call db_finish. */
#define db_select(db, ...) db_select_values((db), DB_STATEMENT(__VA_ARGS__, {0}))
/* The first column of the first row, or 0. */
#define db_number(db, ...) db_number_values((db), DB_STATEMENT(__VA_ARGS__, {0}))
/* How many rows it changed. */
#define db_run(db, ...) db_run_values((db), DB_STATEMENT(__VA_ARGS__, {0}))

bool db_next(DbRows *rows);
void db_finish(DbRows *rows);
int64_t db_int(const DbRows *rows, int column);
/* These two are valid until the next row. NULL reads as empty. */
const char *db_text(const DbRows *rows, int column);
Bytes db_blob(const DbRows *rows, int column);
/* The row as an object, keyed by column name. A name that starts with '_' is left out, and one
 * that ends in '?' is a boolean. */
cJSON *db_json(const DbRows *rows);
