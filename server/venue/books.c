#include "server/venue/books.h"

#include "proto/seal/identity.h"
#include "server/scores/store.h"

enum { S_PER_MINUTE = 60 };

static const char FIRST_SCHEMA[] =
    "CREATE TABLE stations (name TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE) STRICT;"
    "CREATE TABLE sessions (id TEXT PRIMARY KEY, arena TEXT NOT NULL, started_ms INTEGER NOT NULL,"
    " started TEXT NOT NULL, ended TEXT NOT NULL, mode TEXT NOT NULL, course TEXT NOT NULL,"
    " nicknames TEXT NOT NULL, played_s INTEGER NOT NULL, outcome TEXT NOT NULL,"
    " staff_test INTEGER NOT NULL, score INTEGER NOT NULL, restores INTEGER NOT NULL) STRICT;"
    "CREATE INDEX sessions_by_start ON sessions (started);";
static const Asset schema_files[] = {
    {"schema/001.sql", {(const uint8_t *)FIRST_SCHEMA, sizeof FIRST_SCHEMA - 1}},
};
static const AssetSet schemas = {schema_files, COUNT_OF(schema_files)};

Db *books_open(const char *path, Error *error) {
    return store_open(path, &schemas, error);
}

bool books_station_key(Db *db, const char *station, PublicKey *key) {
    DbRows rows = db_select(db, "SELECT key FROM stations WHERE name = ?", DB_TEXT(station));
    bool found = db_next(&rows) && key_parse(db_text(&rows, 0), key);
    db_finish(&rows);
    return found;
}

bool books_enrol(Db *db, const char *station, const PublicKey *key, Error *error) {
    db_begin(db);
    db_run(db, "DELETE FROM stations WHERE name = ?", DB_TEXT(station));
    if (key) {
        HexText hex = key_text(key);
        db_run(db, "INSERT OR REPLACE INTO stations VALUES (?, ?)", DB_TEXT(station),
               DB_TEXT(hex.text));
    }
    return db_commit(db, error);
}

bool books_enter(Db *db, const SessionRecord *record, const Replay *replay, const Zone *zone,
                 Error *error) {
    char started[DATE_TEXT_SIZE];
    char ended[DATE_TEXT_SIZE];
    cJSON *nicknames = cJSON_CreateArray();
    for (const Guest *guest = record->guests; guest < record->guests + PARTY_MAX; guest++) {
        if (guest->nickname[0]) {
            cJSON_AddItemToArray(nicknames, cJSON_CreateString(guest->nickname));
        }
    }
    char *listed = cJSON_PrintUnformatted(nicknames);
    zone_format(zone, record->started_unix_ms, started);
    zone_format(zone, record->noted_unix_ms, ended);
    db_begin(db);
    db_run(db, "INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_TEXT(record->id), DB_TEXT(record->arena), DB_INT(record->started_unix_ms),
           DB_TEXT(started), DB_TEXT(ended), DB_TEXT(replay->mode->name),
           DB_TEXT(replay->label.course), DB_TEXT(listed),
           DB_INT(max_int((int)replay->ticks - GO_TICK, 0) / TICK_HZ),
           DB_TEXT(session_outcome_name(record->outcome)), DB_INT(record->staff_test),
           DB_INT(replay->results.team_score), DB_INT(record->restores));
    cJSON_free(listed);
    cJSON_Delete(nicknames);
    return db_commit(db, error);
}

typedef struct {
    int sessions;
    int players;
    double minutes;
} Totals;

static void add_totals(cJSON *owner, const char *key, const Totals *totals) {
    cJSON *object = cJSON_AddObjectToObject(owner, key);
    cJSON_AddNumberToObject(object, "sessions", totals->sessions);
    cJSON_AddNumberToObject(object, "players", totals->players);
    cJSON_AddNumberToObject(object, "minutes_played", round(totals->minutes * 10.0) / 10.0);
}

/* The columns that books_ledger reads for itself come first. */
enum { COLUMN_NICKNAMES, COLUMN_PLAYED_S, COLUMN_STAFF_TEST };

static cJSON *session_json(const DbRows *rows, Totals totals[2]) {
    cJSON *session = db_json(rows);
    cJSON *nicknames = cJSON_Parse(db_text(rows, COLUMN_NICKNAMES));
    double minutes = round((double)db_int(rows, COLUMN_PLAYED_S) * 10.0 / S_PER_MINUTE) / 10.0;
    Totals *own = &totals[db_int(rows, COLUMN_STAFF_TEST) != 0];
    own->sessions++;
    own->players += cJSON_GetArraySize(nicknames);
    own->minutes += minutes;
    cJSON_AddNumberToObject(session, "players", cJSON_GetArraySize(nicknames));
    cJSON_AddNumberToObject(session, "minutes_played", minutes);
    cJSON_AddItemToObject(session, "nicknames", nicknames);
    return session;
}

cJSON *books_ledger(Db *db, const char *from, const char *to, Error *error) {
    Totals totals[2] = {0};
    cJSON *ledger = cJSON_CreateObject();
    cJSON *sessions = cJSON_AddArrayToObject(ledger, "sessions");
    /* A time begins with its day, and 'U' comes just after the 'T' that follows. */
    DbRows rows = db_select(db,
                            "SELECT nicknames AS _nicknames, played_s AS _played_s, staff_test AS "
                            "_staff_test, id, arena, started, ended, mode, course, outcome, "
                            "iif(staff_test, 'staff test', 'paid') AS kind, score, restores "
                            "FROM sessions WHERE started >= ? AND started < ? || 'U' "
                            "ORDER BY started_ms",
                            DB_TEXT(from ? from : ""), DB_TEXT(to ? to : "9999"));
    while (db_next(&rows)) {
        cJSON_AddItemToArray(sessions, session_json(&rows, totals));
    }
    cJSON *sums = cJSON_AddObjectToObject(ledger, "totals");
    add_totals(sums, "paid", &totals[0]);
    add_totals(sums, "staff_tests", &totals[1]);
    if (!db_commit(db, error)) {
        cJSON_Delete(ledger);
        return NULL;
    }
    return ledger;
}

/* --- CSV --- */

/* A spreadsheet may also split a cell at a comma or a semicolon, so what follows one is guarded
 * as the start is: by an apostrophe before anything that begins a formula. */
static void write_text(Buffer *csv, const char *text) {
    bool at_start = true;
    buffer_printf(csv, "\"");
    for (const char *at = text; *at; at++) {
        if (at_start && strchr("=+-@", *at)) {
            buffer_printf(csv, "'");
        }
        at_start = strchr(",;", *at) || (at_start && strchr(" \"", *at));
        buffer_printf(csv, *at == '"' ? "\"%c" : "%c", *at);
    }
    buffer_printf(csv, "\"");
}

static void write_cell(Buffer *csv, const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        buffer_printf(csv, "%.10g", value->valuedouble);
        return;
    }
    Buffer text = {0};
    buffer_printf(&text, "%s", cJSON_IsString(value) ? value->valuestring : "");
    for (const cJSON *item = value ? value->child : NULL; item; item = item->next) {
        buffer_printf(&text, "%s%s", text.size ? " / " : "", item->valuestring);
    }
    write_text(csv, buffer_text(&text));
    buffer_free(&text);
}

void ledger_write_csv(const cJSON *ledger, Buffer *csv) {
    static const char *const columns[] = {
        "id",      "arena", "started", "ended", "kind",     "players",  "minutes_played",
        "outcome", "mode",  "course",  "score", "restores", "nicknames"};
    for (int i = 0; i < COUNT_OF(columns); i++) {
        buffer_printf(csv, "%s%s", columns[i], i + 1 < COUNT_OF(columns) ? "," : "\n");
    }
    const cJSON *session = NULL;
    cJSON_ArrayForEach(session, cJSON_GetObjectItemCaseSensitive(ledger, "sessions")) {
        for (int i = 0; i < COUNT_OF(columns); i++) {
            write_cell(csv, cJSON_GetObjectItemCaseSensitive(session, columns[i]));
            buffer_printf(csv, i + 1 < COUNT_OF(columns) ? "," : "\n");
        }
    }
}
