/* The operator's commands that only read. Names come last in a line, since only a terminal knows
 * how wide they are. */
#include "server/scores/commands.h"

#include "proto/host/files.h"
#include "server/scores/backup.h"
#include "server/scores/players.h"

#include <libgen.h>

enum { ROWS_SHOWN = 20, OUTBOX_ROWS_SHOWN = 100 };

/* Takes the target. */
static Reply ask(const Order *order, Db *db, Buffer *target) {
    Asker asker = {db, order->task.terms, order->task.now.unix_ms, .is_operator = true};
    Reply reply = api_get(&asker, buffer_text(target));
    buffer_free(target);
    return reply;
}

static void write_name(const cJSON *run, Buffer *text) {
    buffer_printf(text, "%s", text_in(run, "name"));
    if (text_in(run, "venue")[0]) {
        buffer_printf(text, " at %s", text_in(run, "venue"));
    }
    buffer_printf(text, "%s%s%s\n", flag_in(run, "autopilot") ? " (autopilot)" : "",
                  flag_in(run, "removed") ? " (removed)" : "",
                  flag_in(run, "hidden") ? " (hidden)" : "");
}

static void write_board_name(const cJSON *board, Buffer *text) {
    buffer_printf(text, "%s %s: %s%s%s\n", text_in(board, "mode"), text_in(board, "course"),
                  text_in(board, "title"), text_in(board, "rules")[0] ? ", " : "",
                  text_in(board, "rules"));
}

static const char *origin_of(const cJSON *run) {
    return flag_in(run, "live") ? "live" : "uploaded";
}

Reply command_boards(Order *order, Db *db) {
    Buffer target = {0};
    buffer_printf(&target, "/api/v1/boards?limit=%d&mode=", API_LIMIT_MAX);
    hub_append_escaped(&target, order->arguments[0]);
    buffer_printf(&target, "&course=");
    hub_append_escaped(&target, order->arguments[1]);
    Reply reply = ask(order, db, &target);
    const cJSON *boards = item_in(reply.json, "boards");
    buffer_printf(&order->text, cJSON_GetArraySize(boards) ? "ID                PLAYERS  BOARD\n"
                                                           : "There are no such boards yet.\n");
    const cJSON *board = NULL;
    cJSON_ArrayForEach(board, boards) {
        buffer_printf(&order->text, "%-16s  %7d  ", text_in(board, "id"),
                      (int)int_in(board, "players"));
        write_board_name(board, &order->text);
    }
    return reply;
}

static void write_board(const cJSON *json, Buffer *text) {
    write_board_name(item_in(json, "board"), text);
    buffer_printf(text, "board %s, window %s%s, players %d", text_in(item_in(json, "board"), "id"),
                  text_in(json, "window"), flag_in(json, "live") ? ", live only" : "",
                  (int)int_in(json, "total"));
    if (item_in(json, "resets_at")) {
        buffer_printf(text, ", resets %s", text_in(json, "resets_at"));
    }
    buffer_printf(text, "\nRANK      RESULT  DATE        ORIGIN    RUN           NAME\n");
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, item_in(json, "entries")) {
        buffer_printf(text, "%4d  %10s  %.10s  %-8s  %.12s  ", (int)int_in(entry, "rank"),
                      value_text(entry).text, text_in(entry, "at"), origin_of(entry),
                      text_in(entry, "run"));
        write_name(entry, text);
    }
}

Reply command_board(Order *order, Db *db) {
    const char *wanted = "";
    Span span = SPAN_ALL;
    bool live = false;
    for (int i = 0; i < SCORES_ARGUMENTS_MAX && order->arguments[i][0]; i++) {
        const char *word = order->arguments[i];
        if (text_equal(word, "live")) {
            live = true;
        } else if (!span_parse(word, &span)) {
            if (wanted[0]) {
                return reply_error(STATUS_BAD_REQUEST, "failed",
                                   "\"%s\" is not all, week, day or live", word);
            }
            wanted = word;
        }
    }
    Buffer target = {0};
    DbRows rows =
        db_select(db,
                  "SELECT b.uid FROM boards b JOIN courses c ON c.id = b.course "
                  "WHERE ?1 IN ('', c.name, c.mode, substr(b.uid, 1, max(length(?1), 4))) "
                  "ORDER BY b.played_ms DESC, b.position LIMIT 1",
                  DB_TEXT(wanted));
    while (db_next(&rows)) {
        buffer_printf(&target, "/api/v1/boards/%s?limit=%d&window=%s&live=%d", db_text(&rows, 0),
                      ROWS_SHOWN, span_name(span), live);
    }
    if (target.size == 0 && wanted[0]) {
        return reply_error(STATUS_NOT_FOUND, "not_found", "there is no board \"%s\"", wanted);
    }
    if (target.size == 0) {
        buffer_printf(&order->text, "There are no boards yet.\n");
        return reply_json(STATUS_OK, cJSON_Parse("{\"board\":null,\"entries\":[]}"));
    }
    Reply reply = ask(order, db, &target);
    write_board(reply.json, &order->text);
    return reply;
}

static void write_runs(const cJSON *json, Buffer *text) {
    buffer_printf(text, "RUN           DATE              ORIGIN        RESULT  COURSE, NAME\n");
    const cJSON *run = NULL;
    cJSON_ArrayForEach(run, item_in(json, "runs")) {
        const cJSON *result = cJSON_GetArrayItem(item_in(run, "results"), 0);
        buffer_printf(text, "%.12s  %.16s  %-8s  %10s  %s, ", text_in(run, "run"),
                      text_in(run, "at"), origin_of(run),
                      result ? value_text(result).text : "unranked", text_in(run, "course"));
        write_name(run, text);
    }
}

Reply command_runs(Order *order, Db *db) {
    Buffer target = {0};
    buffer_printf(&target, "/api/v1/runs?limit=%d", ROWS_SHOWN);
    Reply reply = ask(order, db, &target);
    write_runs(reply.json, &order->text);
    return reply;
}

Reply command_player(Order *order, Db *db) {
    Error error;
    int64_t player = player_find(db, order->arguments[0], &error);
    if (!player) {
        return order_failed(&error);
    }
    Buffer target = {0};
    DbRows rows = db_select(db, "SELECT uid FROM players WHERE id = ?", DB_INT(player));
    while (db_next(&rows)) {
        buffer_printf(&target, "/api/v1/players/%s?limit=%d", db_text(&rows, 0), ROWS_SHOWN);
    }
    Reply reply = ask(order, db, &target);
    Buffer *text = &order->text;
    write_name(reply.json, text);
    buffer_printf(text, "id  %s\nkey %s%s\n\nRANK      RESULT  BOARD\n",
                  text_in(reply.json, "player"), text_in(reply.json, "key"),
                  flag_in(reply.json, "banned") ? " (banned)" : "");
    const cJSON *best = NULL;
    cJSON_ArrayForEach(best, item_in(reply.json, "bests")) {
        buffer_printf(text, "%4d  %10s  ", (int)int_in(best, "rank"), value_text(best).text);
        write_board_name(item_in(best, "board"), text);
    }
    buffer_printf(text, "\n");
    write_runs(reply.json, text);
    return reply;
}

Reply command_outbox(Order *order, Db *db) {
    const char *url = order->task.terms->settings.hub_url;
    DbRows rows = db_select(db,
                            "SELECT nullif(?, '') AS hub, count(*) FILTER (WHERE NOT parked) AS "
                            "queued, count(*) FILTER (WHERE parked) AS parked FROM outbox",
                            DB_TEXT(url));
    cJSON *json = db_next(&rows) ? db_json(&rows) : cJSON_CreateObject();
    db_finish(&rows);
    buffer_printf(&order->text, "hub: %s\nqueued: %d\nparked: %d\n", url[0] ? url : "none",
                  (int)int_in(json, "queued"), (int)int_in(json, "parked"));
    cJSON *listed = cJSON_AddArrayToObject(json, "runs");
    rows =
        db_select(db,
                  "SELECT r.uid AS run, o.parked AS [parked?], o.erasure AS [erasure?], o.tries, "
                  "o.reason FROM outbox o JOIN runs r ON r.id = o.run "
                  "ORDER BY o.parked DESC, o.id LIMIT ?",
                  DB_INT(OUTBOX_ROWS_SHOWN));
    while (db_next(&rows)) {
        cJSON *row = db_json(&rows);
        buffer_printf(&order->text, "%.12s  %s %-7s  tries %-3d  %s\n", text_in(row, "run"),
                      flag_in(row, "parked") ? "parked" : "queued",
                      flag_in(row, "erasure") ? "erasure" : "run", (int)int_in(row, "tries"),
                      text_in(row, "reason"));
        cJSON_AddItemToArray(listed, row);
    }
    return reply_json(STATUS_OK, json);
}

static Reply wrote(Order *order, const char *path) {
    buffer_printf(&order->text, "Wrote %s.\n", path);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "file", path);
    return reply_json(STATUS_OK, json);
}

Reply command_export(Order *order, Db *db) {
    const char *path = order->arguments[1];
    char id[ID_SIZE];
    Error error;
    if (source_exists(path)) {
        return reply_error(STATUS_CONFLICT, "failed", "%s: it exists already", path);
    }
    if (!order_find_run(db, order->arguments[0], id, &error)) {
        return order_failed(&error);
    }
    Buffer target = {0};
    buffer_printf(&target, "/api/v1/runs/%s/replay", id);
    Reply replay = ask(order, db, &target);
    if (replay.status != STATUS_OK) {
        return replay;
    }
    bool written = files_write(path, buffer_bytes(&replay.body), FILE_ORDINARY, &error);
    reply_free(&replay);
    return written ? wrote(order, path) : order_failed(&error);
}

Reply command_backup(Order *order, Db *db) {
    (void)db;
    const char *path = order->arguments[0];
    char database[PATH_SIZE];
    Error error;
    text_copy(database, sizeof database, order->task.scores->path);
    return backup_write(dirname(database), path, &error) ? wrote(order, path)
                                                         : order_failed(&error);
}
