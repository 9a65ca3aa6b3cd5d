#include "server/scores/ladder.h"

#include "shared/core/text.h"

int64_t demerit_of(MeasureUnit unit, int32_t value) {
    return unit == MEASURE_TIME_MS ? (int64_t)value - INT32_MIN : (int64_t)INT32_MAX - value;
}

int32_t demerit_value(MeasureUnit unit, int64_t demerit) {
    return (int32_t)(unit == MEASURE_TIME_MS ? demerit + INT32_MIN : INT32_MAX - demerit);
}

Calendar calendar_at(const Zone *zone, int64_t unix_ms) {
    Calendar calendar = {.unix_ms = unix_ms};
    for (Span span = SPAN_ALL; span < SPAN_COUNT; span++) {
        calendar.windows[span] = zone_window(zone, span, unix_ms);
    }
    return calendar;
}

int64_t ladder_find(Db *db, const Calendar *calendar, int64_t board, Span span, bool live) {
    const Window *window = &calendar->windows[span];
    return db_number(db,
                     "SELECT id FROM ladders "
                     "WHERE board = ? AND span = ? AND live = ? AND start_ms = ? AND end_ms = ?",
                     DB_INT(board), DB_INT(span), DB_INT(live), DB_INT(window->start_ms),
                     DB_INT(window->end_ms));
}

/* Built from the entries, so it is right whatever the clock or the time zone has done. */
static int64_t find_or_build(Db *db, const Calendar *calendar, int64_t board, Span span,
                             bool live) {
    int64_t ladder = ladder_find(db, calendar, board, span, live);
    if (ladder) {
        return ladder;
    }
    const Window *window = &calendar->windows[span];
    db_run(db, "DELETE FROM ladders WHERE board = ? AND span = ? AND live = ?", DB_INT(board),
           DB_INT(span), DB_INT(live));
    ladder = db_number(db,
                       "INSERT INTO ladders (board, span, live, start_ms, end_ms) "
                       "VALUES (?, ?, ?, ?, ?) RETURNING id",
                       DB_INT(board), DB_INT(span), DB_INT(live), DB_INT(window->start_ms),
                       DB_INT(window->end_ms));
    db_run(db,
           "INSERT INTO bests SELECT ?, player, demerit, run FROM ("
           "  SELECT e.*, row_number() OVER (PARTITION BY e.player ORDER BY demerit, run) AS nth "
           "  FROM entries e CROSS JOIN shown_runs r ON r.id = e.run "
           "  WHERE e.board = ? AND e.at_ms >= ? AND e.at_ms < ? AND r.live >= ?) WHERE nth = 1",
           DB_INT(ladder), DB_INT(board), DB_INT(window->start_ms), DB_INT(window->end_ms),
           DB_INT(live));
    return ladder;
}

static void reconsider_on(Db *db, const Calendar *calendar, int64_t board, Span span, bool live,
                          int64_t player) {
    int64_t ladder = find_or_build(db, calendar, board, span, live);
    const Window *window = &calendar->windows[span];
    db_run(db, "DELETE FROM bests WHERE ladder = ? AND player = ?", DB_INT(ladder), DB_INT(player));
    db_run(db,
           "INSERT INTO bests SELECT ?, e.player, e.demerit, e.run "
           "FROM entries e INDEXED BY entries_by_player CROSS JOIN shown_runs r ON r.id = e.run "
           "WHERE e.player = ? AND e.board = ? AND e.at_ms >= ? AND e.at_ms < ? AND r.live >= ? "
           "ORDER BY e.demerit, e.run LIMIT 1",
           DB_INT(ladder), DB_INT(player), DB_INT(board), DB_INT(window->start_ms),
           DB_INT(window->end_ms), DB_INT(live));
}

void ladder_reconsider(Db *db, const Calendar *calendar, int64_t board, int64_t player) {
    for (Span span = SPAN_ALL; span < SPAN_COUNT; span++) {
        reconsider_on(db, calendar, board, span, false, player);
        reconsider_on(db, calendar, board, span, true, player);
    }
}

void ladder_turn_calendar(Db *db, const Calendar *calendar) {
    for (Span span = SPAN_WEEK; span < SPAN_COUNT; span++) {
        const Window *window = &calendar->windows[span];
        db_run(db, "DELETE FROM ladders WHERE span = ? AND (start_ms, end_ms) != (?, ?)",
               DB_INT(span), DB_INT(window->start_ms), DB_INT(window->end_ms));
        DbRows boards =
            db_select(db, "SELECT id FROM boards WHERE played_ms >= ?", DB_INT(window->start_ms));
        while (db_next(&boards)) {
            find_or_build(db, calendar, db_int(&boards, 0), span, false);
            find_or_build(db, calendar, db_int(&boards, 0), span, true);
        }
    }
}

int64_t ladder_size(Db *db, int64_t ladder) {
    return db_number(db,
                     "SELECT sum(count) FROM tallies "
                     "WHERE ladder = ? AND shift = (SELECT max(shift) FROM levels)",
                     DB_INT(ladder));
}

int64_t ladder_rank(Db *db, int64_t ladder, int64_t demerit) {
    return 1 + db_number(db,
                         "SELECT sum(count) FROM levels l CROSS JOIN tallies t "
                         "ON t.ladder = ?1 AND t.shift = l.shift "
                         "AND t.bucket >= (?2 >> l.shift) & ~15 AND t.bucket < ?2 >> l.shift",
                         DB_INT(ladder), DB_INT(demerit));
}

static Rung rung_in(const DbRows *rows) {
    return (Rung){db_int(rows, 0), db_int(rows, 1)};
}

bool ladder_standing(Db *db, int64_t ladder, int64_t player, Standing *standing) {
    DbRows rows = db_select(db, "SELECT demerit, run FROM bests WHERE ladder = ? AND player = ?",
                            DB_INT(ladder), DB_INT(player));
    bool found = db_next(&rows);
    if (found) {
        standing->rung = rung_in(&rows);
        standing->rank = ladder_rank(db, ladder, standing->rung.demerit);
    }
    db_finish(&rows);
    return found;
}

/* A page may start in the middle of a tie, so its first two values need the tallies. From there
 * on, whole ties are in sight and can be counted. */
static void rank_page(Db *db, int64_t ladder, Standing *standings, int count) {
    int counted_from = 0;
    for (int i = 0; i < count; i++) {
        Standing *standing = &standings[i];
        if (i > 0 && standing->rung.demerit == standings[i - 1].rung.demerit) {
            standing->rank = standings[i - 1].rank;
        } else if (counted_from > 0) {
            standing->rank = standings[counted_from].rank + (i - counted_from);
        } else {
            standing->rank = ladder_rank(db, ladder, standing->rung.demerit);
            counted_from = i;
        }
    }
}

int ladder_page(Db *db, int64_t ladder, Rung after, Standing *standings, int count) {
    DbRows rows =
        db_select(db,
                  "SELECT demerit, run FROM bests WHERE ladder = ? "
                  "AND (demerit, run) > (?, ?) ORDER BY demerit, run LIMIT ?",
                  DB_INT(ladder), DB_INT(after.demerit), DB_INT(after.run), DB_INT(count));
    int found = 0;
    while (db_next(&rows)) {
        standings[found++].rung = rung_in(&rows);
    }
    rank_page(db, ladder, standings, found);
    return found;
}

int ladder_around(Db *db, int64_t ladder, Rung centre, int reach, Standing *standings) {
    DbRows rows =
        db_select(db,
                  "SELECT demerit, run FROM bests WHERE ladder = ? "
                  "AND (demerit, run) < (?, ?) ORDER BY demerit DESC, run DESC LIMIT ?",
                  DB_INT(ladder), DB_INT(centre.demerit), DB_INT(centre.run), DB_INT(reach));
    Rung first = centre;
    int above = 0;
    for (; db_next(&rows); above++) {
        first = rung_in(&rows);
    }
    Rung before_first = {first.demerit, first.run - 1};
    return ladder_page(db, ladder, before_first, standings, above + 1 + reach);
}
