#include "server/scores/players.h"

#include "proto/hub/signed.h"

#include <stdlib.h>
#include <utf8proc.h>

#define NAMELESS "Player"

enum { SUFFIX_STEP = 4, SUFFIX_DIGITS_MAX = 20, ID_PREFIX_MIN = 6, CHOICES_SHOWN = 4 };

FoldedName name_folded(const char *name) {
    FoldedName folded;
    utf8proc_uint8_t *mapped = utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    text_copy(folded.text, sizeof folded.text, mapped ? (const char *)mapped : name);
    free(mapped);
    return folded;
}

static bool is_visible_name(const char *name) {
    FoldedName folded = name_folded(name);
    return text_is_name(name) && folded.text[strspn(folded.text, " ")];
}

/* True if the name is this key's now. */
static bool claim(Db *db, const char *key, const char *name) {
    FoldedName folded = name_folded(name);
    db_run(db, "INSERT OR IGNORE INTO names VALUES (?, ?)", DB_TEXT(folded.text), DB_TEXT(key));
    return db_number(db, "SELECT key = ? FROM names WHERE folded = ?", DB_TEXT(key),
                     DB_TEXT(folded.text));
}

static void claim_nearest(Db *db, const char *key, const char *wanted, char name[NAME_SIZE]) {
    text_copy(name, NAME_SIZE, wanted);
    for (int digits = SUFFIX_STEP; !claim(db, key, name) && digits <= SUFFIX_DIGITS_MAX;
         digits += SUFFIX_STEP) {
        const char *end = wanted;
        for (int kept = 0; *end && kept < NAME_CHARACTERS_MAX - digits - 1; kept++) {
            text_next_character(&end);
        }
        text_format(name, NAME_SIZE, "%.*s#%.*s", (int)(end - wanted), wanted, digits, key);
    }
}

int64_t player_of_key(Db *db, const PublicKey *key, const char *name) {
    HexText hex = key_text(key);
    int64_t renamed =
        db_number(db, "SELECT id FROM players WHERE uid = ? AND renamed", DB_TEXT(hex.text));
    if (renamed) {
        return renamed;
    }
    char granted[NAME_SIZE];
    claim_nearest(db, hex.text, is_visible_name(name) ? name : NAMELESS, granted);
    FoldedName folded = name_folded(granted);
    return db_number(db,
                     "INSERT INTO players (uid, key, name, folded) VALUES (?1, ?1, ?2, ?3) "
                     "ON CONFLICT (uid) DO UPDATE SET name = ?2, folded = ?3 RETURNING id",
                     DB_TEXT(hex.text), DB_TEXT(granted), DB_TEXT(folded.text));
}

int64_t player_of_guest(Db *db, const PublicKey *key, const char *tag, const char *nickname,
                        int64_t host) {
    HexText hex = key_text(key);
    Buffer who = {0};
    buffer_printf(&who, "guest %s %s", hex.text, tag);
    IdText id = id_of(buffer_bytes(&who));
    buffer_free(&who);

    const char *name = is_visible_name(nickname) ? nickname : NAMELESS;
    FoldedName folded = name_folded(name);
    db_run(db,
           "INSERT INTO players (uid, key, host, name, folded) VALUES (?1, ?2, ?3, ?4, ?5) "
           "ON CONFLICT (uid) DO UPDATE SET name = ?4, folded = ?5 WHERE NOT renamed",
           DB_TEXT(id.text), DB_TEXT(hex.text), DB_INT(host), DB_TEXT(name), DB_TEXT(folded.text));
    return db_number(db, "SELECT id FROM players WHERE uid = ?", DB_TEXT(id.text));
}

int64_t player_find(Db *db, const char *text, Error *error) {
    /* A whole id wins, so that nobody can hide another by taking part of their id as a name. */
    int64_t player = db_number(db, "SELECT id FROM players WHERE uid = ?", DB_TEXT(text));
    if (player) {
        return player;
    }
    FoldedName folded = name_folded(text);
    DbRows rows = db_select(db,
                            "SELECT id, uid FROM players WHERE folded = ?1 "
                            "OR (uid >= ?2 AND uid < ?2 || 'g' AND length(?2) >= ?3) LIMIT ?4",
                            DB_TEXT(folded.text), DB_TEXT(text), DB_INT(ID_PREFIX_MIN),
                            DB_INT(CHOICES_SHOWN));
    Buffer choices = {0};
    int count = 0;
    for (; db_next(&rows); count++) {
        player = db_int(&rows, 0);
        buffer_printf(&choices, " %s", db_text(&rows, 1));
    }
    if (count == 0) {
        error_set(error, "there is no player \"%s\"", text);
    } else if (count > 1) {
        error_set(error, "\"%s\" fits several players; give an id:%s", text, buffer_text(&choices));
    }
    buffer_free(&choices);
    return count == 1 ? player : 0;
}

bool player_rename(Db *db, int64_t player, const char *name, Error *error) {
    if (!is_visible_name(name)) {
        return error_set(error, "a name is 1 to %d printable characters", NAME_CHARACTERS_MAX);
    }
    DbRows rows =
        db_select(db, "SELECT key FROM players WHERE id = ? AND host IS NULL", DB_INT(player));
    bool taken = db_next(&rows) && !claim(db, db_text(&rows, 0), name);
    db_finish(&rows);
    if (taken) {
        return error_set(error, "the name \"%s\" belongs to another key", name);
    }
    FoldedName folded = name_folded(name);
    db_run(db, "UPDATE players SET name = ?, folded = ?, renamed = 1 WHERE id = ?", DB_TEXT(name),
           DB_TEXT(folded.text), DB_INT(player));
    return true;
}

bool key_is_banned(Db *db, const PublicKey *key) {
    HexText hex = key_text(key);
    return db_number(db, "SELECT 1 FROM bans WHERE key = ?", DB_TEXT(hex.text));
}
