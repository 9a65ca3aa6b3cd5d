#include "server/scores/replays.h"

#include "proto/hub/signed.h"
#include "server/scores/ladder.h"
#include "server/scores/trail.h"

/* Pruning goes this far below the budget, so that it is not needed again at once. */
enum { SLACK_PARTS = 32 };

#define OUTBOX_NEEDS_REPLAY                                                                        \
    "EXISTS (SELECT 1 FROM runs r JOIN outbox o ON o.run = r.id "                                  \
    "        WHERE r.game = replays.game AND NOT o.erasure)"

void replays_store(Db *db, int64_t game, const Replay *replay, bool has_guest) {
    Roster roster = replay->roster;
    SeatMask people = roster_people(&roster, NULL);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        char *name = roster.seats[seat].name;
        if (name[0]) {
            text_format(name, NAME_SIZE, "%s %d", seat_in(people, seat) ? "Player" : "Bot",
                        seat + 1);
        }
    }
    Buffer file = replay_with_roster(replay, &roster);
    db_run(db, "DELETE FROM replays WHERE game = ?", DB_INT(game));
    db_run(db, "INSERT INTO replays (game, size, bytes) VALUES (?, ?, ?)", DB_INT(game),
           DB_INT(file.size), DB_BLOB(buffer_bytes(&file)));
    db_run(db, "UPDATE games SET guest_poses = ? WHERE id = ?",
           DB_INT(has_guest && mode_records_poses(replay->mode)), DB_INT(game));
    buffer_free(&file);
}

static void put_names(Db *db, int64_t game, ReplayNames names, Roster *roster) {
    DbRows rows =
        names == NAMES_SHOWN
            ? db_select(db,
                        "SELECT r.seat, p.name FROM shown_runs r JOIN players p ON p.id = r.player "
                        "WHERE r.game = ?",
                        DB_INT(game))
            : db_select(db, "SELECT seat, played_as FROM runs WHERE game = ? AND player NOT NULL",
                        DB_INT(game));
    while (db_next(&rows)) {
        int64_t seat = db_int(&rows, 0);
        if (seat >= 0 && seat < SEATS_MAX && text_is_name(db_text(&rows, 1))) {
            text_copy(roster->seats[seat].name, NAME_SIZE, db_text(&rows, 1));
        }
    }
}

Buffer replays_read(Db *db, int64_t game, ReplayNames names) {
    Buffer file = {0};
    DbRows rows = db_select(db, "SELECT bytes FROM replays WHERE game = ?", DB_INT(game));
    if (db_next(&rows)) {
        Replay replay;
        Error ignored;
        Bytes stored = db_blob(&rows, 0);
        if (names != NAMES_NONE && replay_parse(stored, &replay, &ignored)) {
            put_names(db, game, names, &replay.roster);
            file = replay_with_roster(&replay, &replay.roster);
        } else {
            buffer_assign(&file, stored);
        }
    }
    db_finish(&rows);
    return file;
}

ReplayAccess replays_access(Db *db, const Terms *terms, int64_t game, const char *asker) {
    if (!terms->settings.publish_guest_poses &&
        db_number(db,
                  "SELECT NOT EXISTS (SELECT 1 FROM seats WHERE game = ?1 AND key = ?2) "
                  "FROM games INDEXED BY games_private WHERE id = ?1 AND guest_poses",
                  DB_INT(game), DB_TEXT(asker))) {
        return REPLAY_PRIVATE;
    }
    return replays_has(db, game) ? REPLAY_AVAILABLE : REPLAY_GONE;
}

bool replays_has(Db *db, int64_t game) {
    return db_number(db, "SELECT NOT doomed FROM replays WHERE game = ?", DB_INT(game));
}

int64_t replays_bytes(Db *db) {
    return db_number(db, "SELECT value FROM facts WHERE name = 'replay_bytes'");
}

typedef enum { WORTH_LITTLE, WORTH_A_PLAYERS_BEST, WORTH_A_TOP_ENTRY } Worth;

static Worth worth_of(Db *db, int64_t game, int32_t top) {
    DbRows rows = db_select(db,
                            "SELECT l.id, l.span, e.demerit FROM runs r "
                            "CROSS JOIN entries e ON e.run = r.id "
                            "CROSS JOIN ladders l ON l.board = e.board "
                            "CROSS JOIN bests b ON b.ladder = l.id AND b.player = e.player "
                            "WHERE r.game = ? AND b.run = r.id",
                            DB_INT(game));
    Worth worth = WORTH_LITTLE;
    while (worth != WORTH_A_TOP_ENTRY && db_next(&rows)) {
        if (ladder_rank(db, db_int(&rows, 0), db_int(&rows, 2)) <= top) {
            worth = WORTH_A_TOP_ENTRY;
        } else if (db_int(&rows, 1) == SPAN_ALL) {
            worth = WORTH_A_PLAYERS_BEST;
        }
    }
    db_finish(&rows);
    return worth;
}

/* A game that has not been traced yet is spared too: its paths are still to be taken from it. */
static int64_t prune_up_to(Db *db, Worth most, int32_t top, int64_t target_bytes) {
    int64_t pruned = 0;
    int64_t game = 0;
    while (replays_bytes(db) > target_bytes) {
        game =
            db_number(db,
                      "SELECT game FROM replays CROSS JOIN games g ON g.id = game WHERE game > ? "
                      "AND g.traced AND NOT " OUTBOX_NEEDS_REPLAY " ORDER BY game LIMIT 1",
                      DB_INT(game));
        if (!game) {
            break;
        }
        if (worth_of(db, game, top) <= most) {
            pruned += db_run(db, "DELETE FROM replays WHERE game = ?", DB_INT(game));
        }
    }
    return pruned;
}

int64_t replays_prune(Db *db, const ScoresSettings *settings) {
    int64_t budget = (int64_t)settings->replay_budget_mb * MIB;
    if (replays_bytes(db) <= budget) {
        return 0;
    }
    int32_t top = settings->replay_keep_top;
    int64_t pruned = prune_up_to(db, WORTH_LITTLE, top, budget - budget / SLACK_PARTS);
    pruned += prune_up_to(db, WORTH_A_PLAYERS_BEST, top, budget);
    db_run(db, "PRAGMA incremental_vacuum");
    return pruned;
}

void replays_drop_doomed(Db *db) {
    if (db_run(db, "DELETE FROM replays WHERE doomed AND NOT " OUTBOX_NEEDS_REPLAY) > 0) {
        db_scrub(db);
    }
}
