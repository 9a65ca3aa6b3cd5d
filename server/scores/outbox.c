#include "server/scores/outbox.h"

#include "server/scores/replays.h"

bool outbox_takes(const Terms *terms, const PublicKey *key) {
    const ScoresSettings *settings = &terms->settings;
    return settings->hub_url[0] &&
           (!settings->hub_key_file[0] || key_equal(key, &terms->forwarder.key));
}

void outbox_add(Db *db, int64_t run) {
    db_run(db, "INSERT OR IGNORE INTO outbox (run) VALUES (?)", DB_INT(run));
    db_run(db, "UPDATE runs SET forwarded = 1 WHERE id = ?", DB_INT(run));
}

static void send_game(Db *db, const Terms *terms, const Hub *hub, int64_t game, Parcel *parcel) {
    SeatMask seats = 0;
    DbRows rows = db_select(db,
                            "SELECT r.seat, o.id FROM runs r JOIN outbox o ON o.run = r.id "
                            "WHERE r.game = ? AND NOT o.parked AND NOT o.erasure",
                            DB_INT(game));
    while (db_next(&rows)) {
        int seat = (int)((uint64_t)db_int(&rows, 0) % SEATS_MAX);
        parcel->rows[seat] = db_int(&rows, 1);
        seats |= seat_bit(seat);
    }
    Buffer replay = replays_read(db, game, NAMES_AS_PLAYED);
    Error error;
    if (seats && !hub_submit(hub, &terms->forwarder, terms->name, buffer_bytes(&replay), seats,
                             &parcel->verdicts, &error)) {
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            Verdict *verdict = &parcel->verdicts.seats[seat];
            verdict->kind = seat_in(seats, seat) ? VERDICT_REFUSED : VERDICT_NONE;
            text_format(verdict->reason, sizeof verdict->reason, "cannot be sent: %s", error.text);
        }
    }
    buffer_free(&replay);
}

bool outbox_send(Db *db, const Terms *terms, const Hub *hub, Parcel *parcel) {
    *parcel = (Parcel){0};
    DbRows rows = db_select(db, "SELECT o.id, o.erasure, r.game, r.uid FROM outbox o "
                                "CROSS JOIN runs r ON r.id = o.run WHERE o.parked = 0 "
                                "ORDER BY o.tries, o.id LIMIT 1");
    if (!db_next(&rows)) {
        return false;
    }
    int64_t row = db_int(&rows, 0);
    bool erasure = db_int(&rows, 1);
    int64_t game = db_int(&rows, 2);
    char run[ID_SIZE];
    text_copy(run, sizeof run, db_text(&rows, 3));
    db_finish(&rows);
    if (erasure) {
        parcel->rows[0] = row;
        hub_erase(hub, &terms->forwarder, run, &parcel->verdicts);
    } else {
        send_game(db, terms, hub, game, parcel);
    }
    return true;
}

static void set_hold(Db *db, int64_t from_ms, int64_t until_ms) {
    db_run(db, "REPLACE INTO facts VALUES ('hub_held_ms', ?), ('hub_resume_ms', ?)",
           DB_INT(from_ms), DB_INT(until_ms));
}

void outbox_settle(Db *db, const Parcel *parcel, int64_t now_ms) {
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const Verdict *verdict = &parcel->verdicts.seats[seat];
        if (verdict->kind == VERDICT_ACCEPTED) {
            db_run(db, "DELETE FROM outbox WHERE id = ?", DB_INT(parcel->rows[seat]));
        } else if (verdict->kind != VERDICT_NONE) {
            db_run(db, "UPDATE outbox SET tries = tries + 1, parked = ?, reason = ? WHERE id = ?",
                   DB_INT(verdict->kind == VERDICT_REFUSED), DB_TEXT(verdict->reason),
                   DB_INT(parcel->rows[seat]));
        }
    }
    if (parcel->verdicts.retry_after_s > 0) {
        set_hold(db, now_ms, now_ms + (int64_t)parcel->verdicts.retry_after_s * MS_PER_S);
    }
    replays_drop_doomed(db);
}

int64_t outbox_hold_left_ms(Db *db, int64_t now_ms) {
    int64_t from_ms = db_number(db, "SELECT value FROM facts WHERE name = 'hub_held_ms'");
    int64_t until_ms = db_number(db, "SELECT value FROM facts WHERE name = 'hub_resume_ms'");
    /* A clock that was set back must not stretch the wait, or bring back one that is over. */
    return from_ms <= now_ms && now_ms < until_ms ? until_ms - now_ms : 0;
}

int64_t outbox_unpark(Db *db, const char *run) {
    set_hold(db, 0, 0);
    return db_run(db,
                  "UPDATE outbox SET parked = 0, tries = 0 WHERE parked "
                  "AND (?1 = '' OR run = (SELECT id FROM runs WHERE uid = ?1))",
                  DB_TEXT(run));
}
