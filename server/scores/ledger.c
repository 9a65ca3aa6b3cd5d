#include "server/scores/ledger.h"

#include "server/scores/ladder.h"
#include "server/scores/outbox.h"
#include "server/scores/players.h"
#include "server/scores/replays.h"

#include <stdarg.h>
#include <stdio.h>

enum { BOARD_ID_DIGITS = 16 };

/* --- Reports --- */

void report_begin(Report *report) {
    report->game = game_id(&report->replay);
    report->added = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        Verdict *verdict = &report->verdicts[seat];
        *verdict = (Verdict){.kind = seat_in(report->seats, seat) ? VERDICT_LATER : VERDICT_NONE};
        text_copy(verdict->run, sizeof verdict->run, run_id(&report->game, seat).text);
    }
}

SeatMask report_open_seats(const Report *report) {
    SeatMask open = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        open |= report->verdicts[seat].kind == VERDICT_LATER ? seat_bit(seat) : 0;
    }
    return open;
}

void report_refuse(Report *report, int seat, const char *code, const char *format, ...) {
    char reason[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    Verdict *verdict = &report->verdicts[seat];
    verdict->kind = VERDICT_REFUSED;
    text_copy(verdict->code, sizeof verdict->code, code);
    text_copy_printable(verdict->reason, sizeof verdict->reason, reason);
}

/* Gives the run's first board, and the rank there of its player's best. */
static void accept_seat(Db *db, const Calendar *calendar, Report *report, int seat) {
    Verdict *verdict = &report->verdicts[seat];
    verdict->kind = VERDICT_ACCEPTED;
    DbRows rows = db_select(db,
                            "SELECT b.id, b.uid, p.id, p.name FROM runs r "
                            "JOIN entries e ON e.run = r.id JOIN boards b ON b.id = e.board "
                            "JOIN players p ON p.id = r.player WHERE r.uid = ? ORDER BY b.position",
                            DB_TEXT(verdict->run));
    if (db_next(&rows)) {
        Standing best = {0};
        int64_t ladder = ladder_find(db, calendar, db_int(&rows, 0), SPAN_ALL, false);
        ladder_standing(db, ladder, db_int(&rows, 2), &best);
        verdict->rank = (int32_t)best.rank;
        text_copy(verdict->board, sizeof verdict->board, db_text(&rows, 1));
        text_copy(verdict->name, sizeof verdict->name, db_text(&rows, 3));
    }
    db_finish(&rows);
}

/* --- Screening --- */

static bool earns_an_entry(const Replay *replay, int seat) {
    for (int i = 0; i < replay->mode->measure_count; i++) {
        int32_t value = 0;
        if (replay->mode->measures[i].value(&replay->results, seat, &value)) {
            return true;
        }
    }
    return false;
}

static void screen_eligibility(Db *db, const Terms *terms, Report *report, int seat) {
    const Replay *replay = &report->replay;
    const RosterSeat *person = &replay->roster.seats[seat];
    if (key_is_banned(db, &report->signer) || key_is_banned(db, &person->key)) {
        report_refuse(report, seat, "banned", "this key is banned from the boards");
    } else if (replay->label.practice) {
        report_refuse(report, seat, "practice", "practice games do not rank");
    } else if (seat_in(replay->results.bots, seat)) {
        report_refuse(report, seat, "bot_seat", "a bot played seat %d, and bots never rank", seat);
    } else if (!replay->results.seats[seat].played ||
               !seat_in(roster_people(&replay->roster, NULL), seat)) {
        report_refuse(report, seat, "empty_seat", "nobody played seat %d", seat);
    } else if (!earns_an_entry(replay, seat)) {
        report_refuse(report, seat, "no_result", "the run ended without a result to rank");
    } else if (person->autopilot && !terms->settings.rank_autopilot) {
        report_refuse(report, seat, "autopilot", "the autopilot's runs do not rank here");
    }
}

/* The first report of a game says whose each seat is. Only a trusted server can overrule it. */
static bool belongs_to_another(Db *db, const Report *report, int seat) {
    HexText signer = key_text(&report->signer);
    return report->origin == ORIGIN_STRANGER &&
           db_number(db,
                     "SELECT ?1 NOT IN (g.signer, s.key) FROM games g "
                     "JOIN seats s ON s.game = g.id WHERE g.uid = ?2 AND s.seat = ?3",
                     DB_TEXT(signer.text), DB_TEXT(report->game.text), DB_INT(seat));
}

/* An uploaded run is saved anew when its witness reports it, and so turns live. An erasure
 * holds against the witness, unless the erased upload was a third party's. */
static bool is_recorded(Db *db, const Report *report, int seat) {
    HexText signer = key_text(&report->signer);
    HexText holder = key_text(&report->replay.roster.seats[seat].key);
    return db_number(db,
                     "SELECT live >= ? OR (player IS NULL AND signer IN (?, ?)) "
                     "FROM runs WHERE uid = ?",
                     DB_INT(report->origin != ORIGIN_STRANGER), DB_TEXT(signer.text),
                     DB_TEXT(holder.text), DB_TEXT(report->verdicts[seat].run));
}

void ledger_screen(Db *db, const Terms *terms, Report *report, int64_t now_ms) {
    Calendar calendar = calendar_at(&terms->zone, now_ms);
    SeatMask open = report_open_seats(report);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (!seat_in(open, seat)) {
            continue;
        }
        if (belongs_to_another(db, report, seat)) {
            report_refuse(report, seat, "copied_run", "this is a copy of someone else's run, %s",
                          report->verdicts[seat].run);
            continue;
        }
        screen_eligibility(db, terms, report, seat);
        if (report->verdicts[seat].kind == VERDICT_LATER && is_recorded(db, report, seat)) {
            accept_seat(db, &calendar, report, seat);
        }
    }
}

/* --- Saving --- */

typedef struct {
    Db *db;
    const Terms *terms;
    Report *report;
    Calendar calendar;
    int64_t at_ms;
    int64_t course;
    int64_t game;
} Saving;

IdText course_id(const Replay *replay) {
    Digest course = digest_of(replay->course);
    Digest tuning = digest_of(replay->tuning);
    char text[NOTICE_SIZE];
    text_format(text, sizeof text, "%s %d %s %s", replay->mode->name, replay->mode->physics_version,
                digest_text(&course).text, digest_text(&tuning).text);
    return id_of(bytes_of_text(text));
}

/* A witness's run counts for the day on which it ended, however late it arrives. */
static int64_t date_of(const Report *report) {
    int64_t now_ms = report->reported_ms;
    int64_t started_ms = report->replay.label.started_unix_ms;
    if (report->origin != ORIGIN_TRUSTED || started_ms <= 0 || started_ms > now_ms) {
        return now_ms;
    }
    int64_t ended_ms = started_ms + (int64_t)report->replay.ticks * MS_PER_S / TICK_HZ;
    return ended_ms < now_ms ? ended_ms : now_ms;
}

/* Whether the seat's player is known by more than a key of their own. */
static bool is_guest(const Report *report, int seat) {
    const RosterSeat *person = &report->replay.roster.seats[seat];
    return person->guest ||
           (report->origin == ORIGIN_STRANGER && !key_equal(&person->key, &report->signer));
}

static int64_t player_in(Db *db, const Report *report, int seat) {
    const Roster *roster = &report->replay.roster;
    const RosterSeat *person = &roster->seats[seat];
    if (!is_guest(report, seat)) {
        return player_of_key(db, &person->key, person->name);
    }
    /* A stranger's word puts nothing under another's key or name. */
    const PublicKey *owner = report->origin == ORIGIN_STRANGER ? &report->signer : &person->key;
    const char *host_name = roster_name_of(roster, owner);
    int64_t host = host_name ? player_of_key(db, owner, host_name)
                             : player_of_key(db, &report->signer, report->signer_name);
    char tag[sizeof(HexText) + sizeof(FoldedName)];
    text_format(tag, sizeof tag, "%s %s", key_text(&person->key).text,
                person->guest ? name_folded(person->name).text : "");
    return player_of_guest(db, owner, tag, person->name, host);
}

/* Whether this is the first witness of a game that someone else uploaded. That sender's word on
 * who played must go, or they could go on submitting the same run as a repeat of their own. */
static bool overrules(const Saving *saving) {
    HexText signer = key_text(&saving->report->signer);
    return saving->report->origin != ORIGIN_STRANGER &&
           db_number(saving->db,
                     "SELECT signer != ?1 AND NOT EXISTS "
                     "(SELECT 1 FROM runs WHERE game = ?2 AND live) FROM games WHERE id = ?2",
                     DB_TEXT(signer.text), DB_INT(saving->game));
}

/* True if one of them is a guest's. */
static bool save_seats(const Saving *saving) {
    const Replay *replay = &saving->report->replay;
    SeatMask people = roster_people(&replay->roster, NULL);
    bool has_guest = false;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(people, seat) ||
            (replay->results.seats[seat].played && !seat_in(replay->results.bots, seat))) {
            HexText key = key_text(&replay->roster.seats[seat].key);
            db_run(saving->db,
                   "INSERT INTO seats (game, seat, key, autopilot) VALUES (?1, ?2, ?3, ?4) "
                   "ON CONFLICT (game, seat) DO UPDATE SET key = ?3, autopilot = ?4",
                   DB_INT(saving->game), DB_INT(seat), DB_TEXT(key.text),
                   DB_INT(replay->roster.seats[seat].autopilot));
            has_guest |= is_guest(saving->report, seat);
        }
    }
    return has_guest;
}

static void save_game(Saving *saving) {
    Db *db = saving->db;
    const Report *report = saving->report;
    const Replay *replay = &report->replay;
    IdText course = course_id(replay);
    saving->course = db_number(
        db,
        "INSERT INTO courses (uid, mode, name, physics, played_ms) VALUES (?, ?, ?, ?, ?5) "
        "ON CONFLICT (uid) DO UPDATE SET played_ms = max(played_ms, ?5) RETURNING id",
        DB_TEXT(course.text), DB_TEXT(replay->mode->name), DB_TEXT(replay->label.course),
        DB_INT(replay->mode->physics_version), DB_INT(saving->at_ms));
    saving->game = db_number(db, "SELECT id FROM games WHERE uid = ?", DB_TEXT(report->game.text));
    if (saving->game && !overrules(saving)) {
        return;
    }
    HexText signer = key_text(&report->signer);
    saving->game =
        db_number(db,
                  "INSERT INTO games (uid, course, signer) VALUES (?1, ?2, ?3) "
                  "ON CONFLICT (uid) DO UPDATE SET signer = ?3, traced = 0 RETURNING id",
                  DB_TEXT(report->game.text), DB_INT(saving->course), DB_TEXT(signer.text));
    bool has_guest = save_seats(saving);
    /* What a guest's own host had erased does not come back. */
    if (!db_number(db,
                   "SELECT 1 FROM runs r JOIN seats s USING (game, seat) "
                   "WHERE game = ? AND r.player IS NULL AND r.signer = s.key",
                   DB_INT(saving->game))) {
        replays_store(db, saving->game, replay, has_guest);
    }
}

/* What a run's page shows, kept apart from the replay so that it outlives it. */
static char *details_of(const Replay *replay, int seat) {
    const Mode *mode = replay->mode;
    const SeatResult *result = &replay->results.seats[seat];
    int32_t variant = replay->def.seats[seat].variant;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "finished", result->finished);
    cJSON_AddNumberToObject(json, "place", result->place);
    cJSON_AddNumberToObject(json, "respawns", result->respawns);
    cJSON_AddNumberToObject(json, "laps", replay->results.laps);
    cJSON_AddItemToObject(json, "variant",
                          variant < mode->variant_count
                              ? cJSON_CreateString(mode->variants[variant])
                              : cJSON_CreateNull());
    cJSON *stats = cJSON_AddObjectToObject(json, "stats");
    for (int i = 0; i < mode->stat_count; i++) {
        cJSON_AddNumberToObject(stats, mode->stats[i], result->stats[i]);
    }
    cJSON_AddItemToObject(json, "splits_ms",
                          cJSON_CreateIntArray(result->splits_ms, result->split_count));
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static int64_t save_board(const Saving *saving, int position) {
    const Replay *replay = &saving->report->replay;
    const Measure *measure = &replay->mode->measures[position];
    char rules[RULES_TEXT_SIZE] = "";
    measure->rules(&replay->results, rules);
    char name[NOTICE_SIZE];
    text_format(name, sizeof name, "%s %s %s", course_id(replay).text, measure->name, rules);
    IdText id = id_of(bytes_of_text(name));
    id.text[BOARD_ID_DIGITS] = '\0';
    return db_number(
        saving->db,
        "INSERT INTO boards (uid, course, measure, position, title, unit, rules, laps, played_ms) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?9) "
        "ON CONFLICT (uid) DO UPDATE SET played_ms = max(played_ms, ?9) RETURNING id",
        DB_TEXT(id.text), DB_INT(saving->course), DB_TEXT(measure->name), DB_INT(position),
        DB_TEXT(measure->title), DB_TEXT(unit_name(measure->unit)), DB_TEXT(rules),
        DB_INT(replay->results.laps), DB_INT(saving->at_ms));
}

static void save_entries(const Saving *saving, int seat, int64_t run, int64_t player) {
    const Replay *replay = &saving->report->replay;
    for (int i = 0; i < replay->mode->measure_count; i++) {
        const Measure *measure = &replay->mode->measures[i];
        int32_t value = 0;
        if (!measure->value(&replay->results, seat, &value)) {
            continue;
        }
        int64_t board = save_board(saving, i);
        int64_t uploader = db_number(
            saving->db, "DELETE FROM entries WHERE run = ? AND board = ? RETURNING player",
            DB_INT(run), DB_INT(board));
        db_run(saving->db, "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", DB_INT(run), DB_INT(board),
               DB_INT(player), DB_INT(demerit_of(measure->unit, value)), DB_INT(saving->at_ms));
        if (uploader) {
            ladder_reconsider(saving->db, &saving->calendar, board, uploader);
        }
        ladder_reconsider(saving->db, &saving->calendar, board, player);
    }
}

static void save_run(const Saving *saving, int seat) {
    Db *db = saving->db;
    Report *report = saving->report;
    const RosterSeat *person = &report->replay.roster.seats[seat];
    int64_t player = player_in(db, report, seat);
    HexText signer = key_text(&report->signer);
    HexText holder = key_text(&person->key);
    char *details = details_of(&report->replay, seat);
    /* The removal of a third party's upload says nothing against the witness's report. */
    int64_t run = db_number(
        db,
        "INSERT INTO runs (uid, game, seat, player, played_as, signer, at_ms, live, autopilot, "
        "details) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (uid) DO UPDATE SET "
        "(player, played_as, signer, at_ms, live, autopilot, details) = "
        "(?4, ?5, ?6, ?7, ?8, ?9, ?10), removed = removed AND signer IN (?6, ?11) RETURNING id",
        DB_TEXT(report->verdicts[seat].run), DB_INT(saving->game), DB_INT(seat), DB_INT(player),
        DB_TEXT(person->name), DB_TEXT(signer.text), DB_INT(saving->at_ms),
        DB_INT(report->origin != ORIGIN_STRANGER), DB_INT(person->autopilot), DB_TEXT(details),
        DB_TEXT(holder.text));
    cJSON_free(details);
    if (report->verdicts[seat].kind != VERDICT_LATER) {
        return;
    }
    save_entries(saving, seat, run, player);
    if (report->origin == ORIGIN_OWN && outbox_takes(saving->terms, &person->key)) {
        outbox_add(db, run);
    }
    report->added |= seat_bit(seat);
}

int64_t ledger_save(Db *db, const Terms *terms, Report *report, int64_t now_ms) {
    ledger_screen(db, terms, report, now_ms);
    SeatMask seats = report->origin == ORIGIN_OWN ? report->seats : report_open_seats(report);
    if (!seats && report->origin != ORIGIN_OWN) {
        return 0;
    }
    Saving saving = {
        .db = db,
        .terms = terms,
        .report = report,
        .calendar = calendar_at(&terms->zone, now_ms),
        .at_ms = date_of(report),
    };
    save_game(&saving);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(seats, seat) && report->verdicts[seat].kind != VERDICT_ACCEPTED) {
            save_run(&saving, seat);
        }
    }
    /* Ranks are taken last, when everyone in this game is on the board. */
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_in(report->added, seat)) {
            accept_seat(db, &saving.calendar, report, seat);
        }
    }
    return saving.game;
}
