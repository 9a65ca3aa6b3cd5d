/* books.h: the venue's own database: which key each station has, and the ledger of sessions.
 * All of this touches the disk, on one thread at a time. */
#pragma once

#include "server/scores/db.h"
#include "server/scores/zone.h"
#include "server/venue/session_record.h"

#define BOOKS_FILE_NAME "venue.db"

Db *books_open(const char *path, Error *error);

bool books_station_key(Db *db, const char *station, PublicKey *key);
/* With a NULL key, the station is no longer enrolled. */
bool books_enrol(Db *db, const char *station, const PublicKey *key, Error *error);

/* Entering a session again changes nothing. Its times are written as they were in `zone`. */
bool books_enter(Db *db, const SessionRecord *record, const Replay *replay, const Zone *zone,
                 Error *error);
/* {"sessions":[...],"totals":{...}} for sessions that began on these days (YYYY-MM-DD, both
 * included; NULL for no limit). */
cJSON *books_ledger(Db *db, const char *from, const char *to, Error *error);
/* The sessions of that result as CSV, in which no text can be taken for a formula. */
void ledger_write_csv(const cJSON *ledger, Buffer *csv);
