/* The operator's commands that change the boards. Each runs in the writer's transaction. */
#include "server/scores/commands.h"

#include "server/scores/moderation.h"
#include "server/scores/outbox.h"
#include "server/scores/players.h"

static Calendar calendar_of(const Order *order) {
    return calendar_at(&order->task.terms->zone, order->task.now.unix_ms);
}

static Reply set_removed(Order *order, Db *db, bool removed) {
    char id[ID_SIZE];
    Error error;
    int64_t run = order_find_run(db, order->arguments[0], id, &error);
    if (!run) {
        return order_failed(&error);
    }
    Calendar calendar = calendar_of(order);
    moderate_run(db, &calendar, run, removed);
    buffer_printf(&order->text, "Run %s is %s the boards.\n", id, removed ? "off" : "back on");
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "run", id);
    cJSON_AddBoolToObject(json, "removed", removed);
    return reply_json(STATUS_OK, json);
}

Reply command_remove(Order *order, Db *db) {
    return set_removed(order, db, true);
}

Reply command_reinstate(Order *order, Db *db) {
    return set_removed(order, db, false);
}

static cJSON *player_json(Db *db, int64_t player) {
    DbRows rows = db_select(db,
                            "SELECT uid AS player, name, key, hidden AS [hidden?], "
                            "host NOT NULL AS [guest?] FROM players WHERE id = ?",
                            DB_INT(player));
    cJSON *json = db_next(&rows) ? db_json(&rows) : cJSON_CreateObject();
    db_finish(&rows);
    return json;
}

static Reply set_hidden(Order *order, Db *db, bool hidden) {
    Error error;
    int64_t player = player_find(db, order->arguments[0], &error);
    if (!player) {
        return order_failed(&error);
    }
    Calendar calendar = calendar_of(order);
    moderate_player(db, &calendar, player, hidden);
    cJSON *json = player_json(db, player);
    buffer_printf(&order->text, "%s is %s.\n", text_in(json, "name"), hidden ? "hidden" : "shown");
    return reply_json(STATUS_OK, json);
}

Reply command_hide(Order *order, Db *db) {
    return set_hidden(order, db, true);
}

Reply command_unhide(Order *order, Db *db) {
    return set_hidden(order, db, false);
}

Reply command_rename(Order *order, Db *db) {
    Error error;
    int64_t player = player_find(db, order->arguments[0], &error);
    if (!player || !player_rename(db, player, order->arguments[1], &error)) {
        return order_failed(&error);
    }
    buffer_printf(&order->text, "%s is now %s.\n", order->arguments[0], order->arguments[1]);
    return reply_json(STATUS_OK, player_json(db, player));
}

/* A guest's name is not taken for their key, which is a whole venue's. */
static bool find_key(Db *db, const char *text, PublicKey *key, Error *error) {
    if (key_parse(text, key)) {
        return true;
    }
    int64_t player = player_find(db, text, error);
    cJSON *json = player_json(db, player);
    bool found = player && key_parse(text_in(json, "key"), key);
    if (found && flag_in(json, "guest")) {
        found = error_set(error, "%s is a guest under key %s: hide the guest, or give that key",
                          text, text_in(json, "key"));
    }
    cJSON_Delete(json);
    return found;
}

static Reply set_banned(Order *order, Db *db, bool banned) {
    PublicKey key;
    Error error;
    if (!find_key(db, order->arguments[0], &key, &error)) {
        return order_failed(&error);
    }
    Calendar calendar = calendar_of(order);
    moderate_key(db, &calendar, &key, banned);
    HexText hex = key_text(&key);
    buffer_printf(&order->text, "Key %s %s.\n", hex.text,
                  banned ? "is banned from the boards" : "may rank");
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "key", hex.text);
    cJSON_AddBoolToObject(json, "banned", banned);
    return reply_json(STATUS_OK, json);
}

Reply command_ban(Order *order, Db *db) {
    return set_banned(order, db, true);
}

Reply command_unban(Order *order, Db *db) {
    return set_banned(order, db, false);
}

Reply command_erase(Order *order, Db *db) {
    Error error;
    int64_t player = player_find(db, order->arguments[0], &error);
    if (player &&
        !db_number(db, "SELECT host NOT NULL FROM players WHERE id = ?", DB_INT(player))) {
        player = error_set(&error, "%s is not a guest; use player-hide", order->arguments[0]);
    }
    if (!player) {
        return order_failed(&error);
    }
    Calendar calendar = calendar_of(order);
    int runs = (int)erase_guest(db, &calendar, player);
    buffer_printf(&order->text, "The guest is erased, with %d run%s.\n", runs,
                  runs == 1 ? "" : "s");
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "erased_runs", runs);
    return reply_json(STATUS_OK, json);
}

Reply command_retry(Order *order, Db *db) {
    char id[ID_SIZE] = "";
    Error error;
    if (order->arguments[0][0] && !order_find_run(db, order->arguments[0], id, &error)) {
        return order_failed(&error);
    }
    int unparked = (int)outbox_unpark(db, id);
    buffer_printf(&order->text, "Parked runs queued again: %d. The outbox is sent now.\n",
                  unparked);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "unparked", unparked);
    return reply_json(STATUS_OK, json);
}
