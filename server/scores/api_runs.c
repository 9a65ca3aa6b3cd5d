/* The routes under /api/v1/runs and /api/v1/players. */
#include "server/scores/api.h"

#include "server/scores/copies.h"
#include "server/scores/replays.h"

#include <stdlib.h>

enum { BESTS_SHOWN_MAX = 200 };

/* A guest always has a venue, or they would pass for the owner of their nickname. */
#define VENUE_NAME "iif(h.hidden, 'a hidden venue', h.name)"

static ReplayAccess access_to(const Call *call, int64_t game) {
    if (call->asker.is_operator) {
        return replays_has(call->db, game) ? REPLAY_AVAILABLE : REPLAY_GONE;
    }
    return replays_access(call->db, call->asker.terms, game, call->asker.key.text);
}

cJSON *api_run_json(const Call *call, int64_t run) {
    DbRows rows = db_select(
        call->db,
        "SELECT r.at_ms AS _at, r.game AS _game, r.signer AS _signer, r.removed AS _removed, "
        "p.name, " VENUE_NAME
        " AS venue, p.uid AS player, r.uid AS run, r.seat, r.live AS [live?], "
        "r.autopilot AS [autopilot?] FROM runs r JOIN players p ON p.id = r.player "
        "LEFT JOIN players h ON h.id = p.host "
        "WHERE r.id = ?1 AND (?2 OR EXISTS (SELECT 1 FROM shown_runs WHERE id = ?1))",
        DB_INT(run), DB_INT(call->asker.is_operator));
    cJSON *json = NULL;
    if (db_next(&rows)) {
        json = db_json(&rows);
        api_add_date(call, json, "at", db_int(&rows, 0));
        cJSON_AddBoolToObject(json, "replay",
                              access_to(call, db_int(&rows, 1)) == REPLAY_AVAILABLE);
        if (call->asker.is_operator) {
            cJSON_AddStringToObject(json, "signer", db_text(&rows, 2));
            cJSON_AddBoolToObject(json, "removed", db_int(&rows, 3) != 0);
        }
    }
    db_finish(&rows);
    return json;
}

static void add_results(const Call *call, int64_t run, cJSON *json) {
    cJSON *results = cJSON_AddArrayToObject(json, "results");
    DbRows rows = db_select(call->db,
                            "SELECT e.board AS _board, e.player AS _player, e.demerit AS _demerit, "
                            "b.unit AS _unit, b.uid AS board, b.title, b.rules FROM entries e "
                            "JOIN boards b ON b.id = e.board WHERE e.run = ? ORDER BY b.position",
                            DB_INT(run));
    while (db_next(&rows)) {
        int64_t ladder = ladder_find(call->db, &call->calendar, db_int(&rows, 0), SPAN_ALL, false);
        Standing best = {0};
        ladder_standing(call->db, ladder, db_int(&rows, 1), &best);
        int64_t demerit = db_int(&rows, 2);
        int64_t rank = best.rung.run == run ? best.rank : ladder_rank(call->db, ladder, demerit);
        MeasureUnit unit = unit_named(db_text(&rows, 3));
        cJSON *result = db_json(&rows);
        add_measured(result, unit, demerit_value(unit, demerit));
        cJSON_AddNumberToObject(result, "rank", (double)rank);
        cJSON_AddBoolToObject(result, "best", best.rung.run == run);
        cJSON_AddItemToArray(results, result);
    }
}

/* Takes `from`. */
static void move_members(cJSON *from, cJSON *to) {
    while (cJSON_IsObject(from) && from->child) {
        cJSON *member = cJSON_DetachItemViaPointer(from, from->child);
        cJSON_AddItemToObject(to, member->string, member);
    }
    cJSON_Delete(from);
}

static cJSON *summary_json(const Call *call, int64_t run) {
    cJSON *json = api_run_json(call, run);
    if (!json) {
        return NULL;
    }
    DbRows rows = db_select(call->db,
                            "SELECT c.mode, c.name AS course FROM runs r JOIN games g ON g.id = "
                            "r.game JOIN courses c ON c.id = g.course WHERE r.id = ?",
                            DB_INT(run));
    while (db_next(&rows)) {
        move_members(db_json(&rows), json);
    }
    add_results(call, run, json);
    return json;
}

static void add_path(Bytes packed, cJSON *json) {
    Trail trail = trail_unpack(packed);
    int64_t start_ms = trail.count ? ((int64_t)trail.start_tick - GO_TICK) * MS_PER_S / TICK_HZ : 0;
    int step_ms = TRAIL_STEP_TICKS * MS_PER_S / TICK_HZ;
    cJSON_AddNumberToObject(json, "path_start_ms", (double)start_ms);
    cJSON_AddNumberToObject(json, "path_step_ms", step_ms);
    cJSON *path = cJSON_AddArrayToObject(json, "path");
    for (int i = 0; i < trail.count; i++) {
        const int32_t *cm = trail.points[i].cm;
        cJSON_AddItemToArray(path, point_json((double)cm[0] / CM_PER_M, (double)cm[1] / CM_PER_M,
                                              (double)cm[2] / CM_PER_M));
    }
    free(trail.points);
}

static Reply whole_run(const Call *call, int64_t run) {
    cJSON *json = summary_json(call, run);
    if (!json) {
        return reply_error(STATUS_NOT_FOUND, "not_found", "there is no run \"%s\"", call->id);
    }
    DbRows rows = db_select(call->db,
                            "SELECT r.details, c.outline, s.path, r.game FROM runs r "
                            "JOIN games g ON g.id = r.game JOIN courses c ON c.id = g.course "
                            "JOIN seats s ON s.game = r.game AND s.seat = r.seat WHERE r.id = ?",
                            DB_INT(run));
    while (db_next(&rows)) {
        move_members(cJSON_ParseWithOpts(db_text(&rows, 0), NULL, true), json);
        cJSON *outline = cJSON_ParseWithOpts(db_text(&rows, 1), NULL, true);
        cJSON_AddItemToObject(json, "outline", outline ? outline : cJSON_CreateNull());
        /* Where a guest stood is part of how they moved. */
        bool is_private = access_to(call, db_int(&rows, 3)) == REPLAY_PRIVATE;
        add_path(is_private ? (Bytes){0} : db_blob(&rows, 2), json);
    }
    return reply_json(STATUS_OK, json);
}

/* The rows are ids of runs, newest first, one more than the limit. */
static void add_runs(const Call *call, DbRows rows, cJSON *json) {
    cJSON *runs = cJSON_AddArrayToObject(json, "runs");
    int64_t last[2] = {0};
    for (int count = 0; count < call->limit && db_next(&rows); count++) {
        last[0] = db_int(&rows, 0);
        cJSON_AddItemToArray(runs, summary_json(call, last[0]));
    }
    api_add_next(call, json, db_next(&rows) ? last : NULL);
    db_finish(&rows);
}

#define LISTED_RUNS(where)                                                                         \
    "SELECT id FROM runs r WHERE id < ?1 AND " where " AND (?2 OR ("                               \
    "EXISTS (SELECT 1 FROM shown_runs WHERE id = r.id) AND "                                       \
    "EXISTS (SELECT 1 FROM entries WHERE run = r.id))) ORDER BY id DESC LIMIT ?3"

static int64_t listed_below(const Call *call) {
    return call->paged ? call->after[0] : INT64_MAX;
}

Reply api_runs(const Call *call) {
    cJSON *json = cJSON_CreateObject();
    add_runs(call,
             db_select(call->db, LISTED_RUNS("+player NOT NULL"), DB_INT(listed_below(call)),
                       DB_INT(call->asker.is_operator), DB_INT(call->limit + 1)),
             json);
    return reply_json(STATUS_OK, json);
}

Reply api_run(const Call *call) {
    return whole_run(call,
                     db_number(call->db, "SELECT id FROM runs WHERE uid = ?", DB_TEXT(call->id)));
}

Reply api_replay(const Call *call) {
    int64_t game = db_number(call->db,
                             "SELECT game FROM runs r WHERE uid = ? "
                             "AND (? OR EXISTS (SELECT 1 FROM shown_runs WHERE id = r.id))",
                             DB_TEXT(call->id), DB_INT(call->asker.is_operator));
    if (!game) {
        return reply_error(STATUS_NOT_FOUND, "not_found", "there is no run \"%s\"", call->id);
    }
    ReplayAccess access = access_to(call, game);
    if (access == REPLAY_GONE) {
        return reply_error(STATUS_GONE, "replay_gone", "this run's replay is no longer kept");
    }
    if (access == REPLAY_PRIVATE) {
        return reply_error(STATUS_FORBIDDEN, "replay_private",
                           "this replay records a guest's head and hands, so it is not public");
    }
    Reply reply = {.status = STATUS_OK, .type = "application/octet-stream"};
    reply.body = replays_read(call->db, game, NAMES_SHOWN);
    text_format(reply.file_name, sizeof reply.file_name, "%s" REPLAY_ENDING, call->id);
    return reply;
}

/* --- Players --- */

int64_t api_find_player(const Call *call, const char *id) {
    return db_number(call->db,
                     "SELECT id FROM players p WHERE uid = ? AND (? OR NOT "
                     "(hidden OR EXISTS (SELECT 1 FROM bans WHERE bans.key = p.key)))",
                     DB_TEXT(text_equal(id, "me") ? call->asker.key.text : id),
                     DB_INT(call->asker.is_operator));
}

static void add_bests(const Call *call, int64_t player, cJSON *json) {
    cJSON *bests = cJSON_AddArrayToObject(json, "bests");
    DbRows rows = db_select(call->db,
                            "SELECT id, unit FROM boards WHERE id IN (SELECT board FROM entries "
                            "WHERE player = ?) ORDER BY played_ms DESC, id LIMIT ?",
                            DB_INT(player), DB_INT(BESTS_SHOWN_MAX));
    while (db_next(&rows)) {
        int64_t ladder = ladder_find(call->db, &call->calendar, db_int(&rows, 0), SPAN_ALL, false);
        Standing standing;
        if (ladder_standing(call->db, ladder, player, &standing)) {
            cJSON *best = api_entry_json(call, &standing, unit_named(db_text(&rows, 1)));
            cJSON_AddItemToObject(best, "board", api_board_json(call, db_int(&rows, 0)));
            cJSON_AddItemToArray(bests, best);
        }
    }
}

Reply api_player(const Call *call) {
    int64_t player = api_find_player(call, call->id);
    DbRows rows =
        db_select(call->db,
                  "SELECT p.key AS _key, p.hidden AS _hidden, "
                  "p.key IN (SELECT key FROM bans) AS _banned, p.uid AS player, p.name, " VENUE_NAME
                  " AS venue FROM players p "
                  "LEFT JOIN players h ON h.id = p.host WHERE p.id = ?",
                  DB_INT(player));
    if (!db_next(&rows)) {
        return reply_error(STATUS_NOT_FOUND, "not_found", "there is no player \"%s\"", call->id);
    }
    cJSON *json = db_json(&rows);
    if (call->asker.is_operator) {
        cJSON_AddStringToObject(json, "key", db_text(&rows, 0));
        cJSON_AddBoolToObject(json, "hidden", db_int(&rows, 1) != 0);
        cJSON_AddBoolToObject(json, "banned", db_int(&rows, 2) != 0);
    }
    db_finish(&rows);
    add_bests(call, player, json);
    add_runs(call,
             db_select(call->db, LISTED_RUNS("player = ?4"), DB_INT(listed_below(call)),
                       DB_INT(call->asker.is_operator), DB_INT(call->limit + 1), DB_INT(player)),
             json);
    return reply_json(STATUS_OK, json);
}

Reply api_player_best(const Call *call) {
    const char *mode = target_parameter(&call->target, "mode");
    const char *course = target_parameter(&call->target, "course");
    const char *laps_text = target_parameter(&call->target, "laps");
    int64_t laps = -1;
    if (!mode[0] || !course[0] || (laps_text[0] && !text_to_int(laps_text, &laps))) {
        return reply_error(STATUS_BAD_REQUEST, "bad_request",
                           "give mode and course, and a whole number if you give laps");
    }
    /* A course's name may have had other content before; the last played is the present one. */
    DbRows rows = db_select(
        call->db,
        "SELECT r.id, r.game FROM entries e CROSS JOIN boards b ON b.id = e.board "
        "CROSS JOIN courses c ON c.id = b.course CROSS JOIN shown_runs r ON r.id = e.run "
        "WHERE e.player = ?1 AND c.mode = ?2 AND c.name = ?3 AND b.position = 0 "
        "AND (?4 < 0 OR b.laps = ?4) ORDER BY c.played_ms DESC, e.demerit, e.run",
        DB_INT(api_find_player(call, call->id)), DB_TEXT(mode), DB_TEXT(course), DB_INT(laps));
    int64_t run = 0;
    while (!run && db_next(&rows)) {
        run = access_to(call, db_int(&rows, 1)) == REPLAY_AVAILABLE ? db_int(&rows, 0) : 0;
    }
    db_finish(&rows);
    return run ? whole_run(call, run)
               : reply_error(STATUS_NOT_FOUND, "not_found",
                             "this player has no run with a replay on %s", course);
}
