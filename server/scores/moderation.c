#include "server/scores/moderation.h"

#include "server/scores/copies.h"
#include "server/scores/replays.h"

/* The rows are pairs of board and player. */
static void reconsider_all(Db *db, const Calendar *calendar, DbRows rows) {
    while (db_next(&rows)) {
        ladder_reconsider(db, calendar, db_int(&rows, 0), db_int(&rows, 1));
    }
}

void moderate_run(Db *db, const Calendar *calendar, int64_t run, bool removed) {
    db_run(db, "UPDATE runs SET removed = ? WHERE id = ?", DB_INT(removed), DB_INT(run));
    reconsider_all(db, calendar,
                   db_select(db, "SELECT board, player FROM entries WHERE run = ?", DB_INT(run)));
}

void moderate_player(Db *db, const Calendar *calendar, int64_t player, bool hidden) {
    db_run(db, "UPDATE players SET hidden = ? WHERE id = ?", DB_INT(hidden), DB_INT(player));
    reconsider_all(db, calendar,
                   db_select(db, "SELECT DISTINCT board, player FROM entries WHERE player = ?",
                             DB_INT(player)));
}

void moderate_key(Db *db, const Calendar *calendar, const PublicKey *key, bool banned) {
    HexText hex = key_text(key);
    if (banned) {
        db_run(db, "INSERT OR IGNORE INTO bans VALUES (?)", DB_TEXT(hex.text));
    } else {
        db_run(db, "DELETE FROM bans WHERE key = ?", DB_TEXT(hex.text));
    }
    reconsider_all(db, calendar,
                   db_select(db,
                             "SELECT e.board, e.player FROM runs r JOIN entries e ON e.run = r.id "
                             "WHERE r.signer = ?1 UNION SELECT e.board, e.player FROM players p "
                             "JOIN entries e ON e.player = p.id WHERE p.key = ?1",
                             DB_TEXT(hex.text)));
}

int64_t erase_guest(Db *db, const Calendar *calendar, int64_t player) {
    moderate_player(db, calendar, player, true);
    DbRows runs = db_select(db, "SELECT game, seat FROM runs WHERE player = ?", DB_INT(player));
    while (db_next(&runs)) {
        copies_forget(db, db_int(&runs, 0), db_int(&runs, 1));
        /* Others keep their replay, unless it shows how the guest moved. */
        db_run(db,
               "UPDATE replays SET doomed = 1 WHERE game = ?1 "
               "AND ((SELECT guest_poses FROM games WHERE id = ?1) OR NOT EXISTS "
               "(SELECT 1 FROM runs WHERE game = ?1 AND player != ?2))",
               DB_INT(db_int(&runs, 0)), DB_INT(player));
    }
    /* Even a run that is still queued may have arrived, with its acknowledgement lost. */
    db_run(db,
           "INSERT OR REPLACE INTO outbox (run, erasure) "
           "SELECT id, 1 FROM runs WHERE player = ? AND forwarded",
           DB_INT(player));
    db_run(db, "DELETE FROM entries WHERE player = ?", DB_INT(player));
    int64_t count = db_run(
        db, "UPDATE runs SET player = NULL, played_as = NULL, details = '{}' WHERE player = ?",
        DB_INT(player));
    db_run(db, "DELETE FROM players WHERE id = ?", DB_INT(player));
    replays_drop_doomed(db);
    db_scrub(db);
    return count;
}
