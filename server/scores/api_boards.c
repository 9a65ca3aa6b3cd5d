/* The routes under /api/v1/boards. */
#include "server/scores/api.h"

cJSON *api_board_json(const Call *call, int64_t board) {
    DbRows rows = db_select(call->db,
                            "SELECT b.uid AS id, c.mode, c.name AS course, b.measure, b.title, "
                            "b.unit, b.rules, c.physics, substr(c.uid, 1, 16) AS content "
                            "FROM boards b JOIN courses c ON c.id = b.course WHERE b.id = ?",
                            DB_INT(board));
    cJSON *json = db_next(&rows) ? db_json(&rows) : cJSON_CreateObject();
    db_finish(&rows);
    Error ignored;
    const Mode *mode = mode_find(text_in(json, "mode"), &ignored);
    cJSON_AddStringToObject(json, "mode_title", mode ? mode->title : text_in(json, "mode"));
    int64_t ladder = ladder_find(call->db, &call->calendar, board, SPAN_ALL, false);
    cJSON_AddNumberToObject(json, "players", (double)ladder_size(call->db, ladder));
    return json;
}

cJSON *api_entry_json(const Call *call, const Standing *standing, MeasureUnit unit) {
    cJSON *entry = api_run_json(call, standing->rung.run);
    entry = entry ? entry : cJSON_CreateObject();
    cJSON_AddNumberToObject(entry, "rank", (double)standing->rank);
    add_measured(entry, unit, demerit_value(unit, standing->rung.demerit));
    return entry;
}

static void add_leader(const Call *call, int64_t board, cJSON *json) {
    int64_t ladder = ladder_find(call->db, &call->calendar, board, SPAN_ALL, false);
    Standing first;
    bool has_one = ladder_page(call->db, ladder, RUNG_ABOVE_ALL, &first, 1) == 1;
    cJSON_AddItemToObject(json, "leader",
                          has_one ? api_entry_json(call, &first, unit_named(text_in(json, "unit")))
                                  : cJSON_CreateNull());
}

Reply api_boards(const Call *call) {
    const Target *target = &call->target;
    int64_t last[2] = {call->paged ? call->after[0] : INT64_MAX, call->after[1]};
    DbRows rows = db_select(
        call->db,
        "SELECT b.played_ms, b.id FROM boards b CROSS JOIN courses c ON c.id = b.course "
        "WHERE b.played_ms <= ?1 AND (b.played_ms < ?1 OR b.id > ?2) AND ?3 IN ('', c.mode) "
        "AND ?4 IN ('', c.name) AND ?5 IN ('', b.measure) ORDER BY b.played_ms DESC, b.id LIMIT ?6",
        DB_INT(last[0]), DB_INT(last[1]), DB_TEXT(target_parameter(target, "mode")),
        DB_TEXT(target_parameter(target, "course")), DB_TEXT(target_parameter(target, "measure")),
        DB_INT(call->limit + 1));
    cJSON *json = cJSON_CreateObject();
    cJSON *boards = cJSON_AddArrayToObject(json, "boards");
    for (int count = 0; count < call->limit && db_next(&rows); count++) {
        last[0] = db_int(&rows, 0);
        last[1] = db_int(&rows, 1);
        cJSON *board = api_board_json(call, last[1]);
        add_leader(call, last[1], board);
        cJSON_AddItemToArray(boards, board);
    }
    api_add_next(call, json, db_next(&rows) ? last : NULL);
    db_finish(&rows);
    return reply_json(STATUS_OK, json);
}

/* --- One board --- */

typedef struct {
    Span span;
    bool live;
    bool csv;
    const char *around;
} BoardView;

static bool read_view(const Target *target, BoardView *view, Error *error) {
    const char *window = target_parameter(target, "window");
    const char *live = target_parameter(target, "live");
    const char *format = target_parameter(target, "format");
    *view = (BoardView){
        .live = text_equal(live, "1") || text_equal(live, "true"),
        .csv = text_equal(format, "csv"),
        .around = target_parameter(target, "around"),
    };
    if (window[0] && !span_parse(window, &view->span)) {
        return error_set(error, "window must be all, week or day, got \"%s\"", window);
    }
    if (live[0] && !view->live && !text_equal(live, "0") && !text_equal(live, "false")) {
        return error_set(error, "live must be 1 or 0, got \"%s\"", live);
    }
    return !format[0] || view->csv || text_equal(format, "json") ||
           error_set(error, "format must be json or csv, got \"%s\"", format);
}

static void add_window(const Call *call, const BoardView *view, cJSON *json) {
    cJSON_AddStringToObject(json, "window", span_name(view->span));
    cJSON_AddBoolToObject(json, "live", view->live);
    if (view->span == SPAN_ALL) {
        cJSON_AddNullToObject(json, "resets_at");
        cJSON_AddNullToObject(json, "resets_in_s");
        return;
    }
    int64_t end_ms = call->calendar.windows[view->span].end_ms;
    int64_t left_s = (end_ms - call->asker.now_ms + MS_PER_S - 1) / MS_PER_S;
    api_add_date(call, json, "resets_at", end_ms);
    cJSON_AddNumberToObject(json, "resets_in_s", (double)left_s);
}

static void add_entries(const Call *call, const BoardView *view, int64_t ladder, MeasureUnit unit,
                        cJSON *json) {
    Db *db = call->db;
    Standing own;
    int64_t player = api_find_player(call, view->around[0] ? view->around : "me");
    bool present = ladder_standing(db, ladder, player, &own);

    Standing standings[API_LIMIT_MAX + 1];
    Rung after = call->paged ? (Rung){call->after[0], call->after[1]} : RUNG_ABOVE_ALL;
    int count = present && view->around[0] && !call->paged
                    ? ladder_around(db, ladder, own.rung, call->limit / 2, standings)
                    : ladder_page(db, ladder, after, standings, call->limit);
    cJSON *entries = cJSON_AddArrayToObject(json, "entries");
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(entries, api_entry_json(call, &standings[i], unit));
    }
    cJSON_AddItemToObject(json, "me",
                          present ? api_entry_json(call, &own, unit) : cJSON_CreateNull());
    Standing following;
    Rung last = count > 0 ? standings[count - 1].rung : after;
    bool more = ladder_page(db, ladder, last, &following, 1) == 1;
    api_add_next(call, json, more ? (int64_t[]){last.demerit, last.run} : NULL);
}

/* A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text. */
static void write_cell(const char *text, Buffer *csv) {
    buffer_printf(csv, "\"%s", text[0] && strchr("=+-@", text[0]) ? "'" : "");
    for (; *text; text++) {
        buffer_append(csv, "\"", *text == '"');
        buffer_append(csv, text, 1);
    }
    buffer_printf(csv, "\",");
}

static Reply as_csv(const Call *call, const cJSON *json) {
    const char *unit = text_in(item_in(json, "board"), "unit");
    Reply reply = {.status = STATUS_OK, .type = "text/csv; charset=utf-8"};
    text_format(reply.file_name, sizeof reply.file_name, "board-%s.csv", call->id);
    /* Without the byte order mark, Excel takes UTF-8 for a local code page. */
    buffer_printf(&reply.body, "\xEF\xBB\xBFrank,name,venue,%s,at,live,autopilot,player,run\r\n",
                  unit);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, item_in(json, "entries")) {
        buffer_printf(&reply.body, "%d,", (int)int_in(entry, "rank"));
        write_cell(text_in(entry, "name"), &reply.body);
        write_cell(text_in(entry, "venue"), &reply.body);
        buffer_printf(&reply.body, "%d,%s,%d,%d,%s,%s\r\n", (int)int_in(entry, unit),
                      text_in(entry, "at"), flag_in(entry, "live"), flag_in(entry, "autopilot"),
                      text_in(entry, "player"), text_in(entry, "run"));
    }
    if (text_in(json, "next")[0]) {
        buffer_printf(&reply.next, "%s", text_in(json, "next"));
    }
    return reply;
}

Reply api_board(const Call *call) {
    BoardView view;
    Error error;
    if (!read_view(&call->target, &view, &error)) {
        return reply_error(STATUS_BAD_REQUEST, "bad_request", "%s", error.text);
    }
    int64_t board = db_number(call->db, "SELECT id FROM boards WHERE uid = ?", DB_TEXT(call->id));
    if (!board) {
        return reply_error(STATUS_NOT_FOUND, "not_found", "there is no board \"%s\"", call->id);
    }
    int64_t ladder = ladder_find(call->db, &call->calendar, board, view.span, view.live);
    cJSON *json = cJSON_CreateObject();
    cJSON *description = api_board_json(call, board);
    cJSON_AddItemToObject(json, "board", description);
    add_window(call, &view, json);
    cJSON_AddNumberToObject(json, "total", (double)ladder_size(call->db, ladder));
    add_entries(call, &view, ladder, unit_named(text_in(description, "unit")), json);
    if (!view.csv) {
        return reply_json(STATUS_OK, json);
    }
    Reply reply = as_csv(call, json);
    cJSON_Delete(json);
    return reply;
}
