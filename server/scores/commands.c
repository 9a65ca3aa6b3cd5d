#include "server/scores/commands.h"

#include "shared/core/memory.h"

enum { RUN_PREFIX_MIN = 6 };

typedef struct {
    ScoresCommand command;
    OrderHandler *handler;
} Row;

static const Row rows[] = {
    {{"boards", 0, 2, "[MODE] [COURSE]", "list the boards, the last played first", false, false},
     command_boards},
    {{"board", 0, 3, "[ID|COURSE] [all|week|day] [live]",
      "show a board's top; by default the last played", false, false},
     command_board},
    {{"player", 1, 1, "PLAYER", "show a player's bests and history", false, false}, command_player},
    {{"runs", 0, 0, "", "list the latest runs, ranked or not", false, false}, command_runs},
    {{"run-export", 2, 2, "RUN FILE", "write a run's replay to a new file", false, true},
     command_export},
    {{"run-remove", 1, 1, "RUN", "take a run off the boards", true, false}, command_remove},
    {{"run-reinstate", 1, 1, "RUN", "put a removed run back", true, false}, command_reinstate},
    {{"player-hide", 1, 1, "PLAYER", "take a player off the boards", true, false}, command_hide},
    {{"player-unhide", 1, 1, "PLAYER", "put a hidden player back", true, false}, command_unhide},
    {{"player-rename", 2, 2, "PLAYER NAME", "give a player another name on the boards", true,
      false},
     command_rename},
    {{"key-ban", 1, 1, "KEY|PLAYER", "keep a key's runs off the boards", true, false}, command_ban},
    {{"key-unban", 1, 1, "KEY|PLAYER", "let a key rank again", true, false}, command_unban},
    {{"guest-erase", 1, 1, "GUEST", "delete a guest for good, here and on the hub", true, false},
     command_erase},
    {{"outbox", 0, 0, "", "show what is waiting for the hub, and why", false, false},
     command_outbox},
    {{"outbox-retry", 0, 1, "[RUN]", "send now, parked runs too", true, false}, command_retry},
    {{"backup", 1, 1, "FILE", "copy scores, venue and bans to a new file", false, true},
     command_backup},
};

int scores_command_count(void) {
    return COUNT_OF(rows);
}

const ScoresCommand *scores_command_at(int index) {
    return &rows[index].command;
}

Reply order_failed(const Error *error) {
    return reply_error(STATUS_BAD_REQUEST, "failed", "%s", error->text);
}

int64_t order_find_run(Db *db, const char *text, char id[ID_SIZE], Error *error) {
    DbRows found = db_select(db,
                             "SELECT id, uid FROM runs WHERE uid >= ?1 AND uid < ?1 || 'g' "
                             "AND length(?1) >= ?2 AND player NOT NULL LIMIT 2",
                             DB_TEXT(text), DB_INT(RUN_PREFIX_MIN));
    int64_t run = 0;
    int count = 0;
    for (; db_next(&found); count++) {
        run = db_int(&found, 0);
        text_copy(id, ID_SIZE, db_text(&found, 1));
    }
    if (count != 1) {
        error_set(error, count ? "several runs start with \"%s\"" : "there is no run \"%s\"", text);
    }
    return count == 1 ? run : 0;
}

static void answer(Order *order) {
    bool ok = order->reply.status == STATUS_OK;
    ScoresAnswer told = {
        .ok = ok,
        .text = ok ? buffer_text(&order->text) : reply_message(&order->reply),
        .json = order->reply.json,
    };
    order->answered(order->context, &told);
    reply_free(&order->reply);
    buffer_free(&order->text);
    free(order);
}

static void work_order(Task *task, Db *db) {
    Order *order = (Order *)task;
    order->reply = rows[order->row].handler(order, db);
}

static void end_order(Task *task) {
    Order *order = (Order *)task;
    task->scores->commands_running--;
    if (!task->ok) {
        reply_free(&order->reply);
        order->reply = reply_error(STATUS_UNAVAILABLE, "storage", "%s", task->error.text);
    } else if (rows[order->row].handler == command_retry) {
        courier_hurry(task->scores, true);
    }
    answer(order);
}

static bool prepare(Order *order, const char *name, const char *const *arguments, int count,
                    Error *error) {
    while (order->row < COUNT_OF(rows) && !text_equal(rows[order->row].command.name, name)) {
        order->row++;
    }
    if (order->row == COUNT_OF(rows)) {
        return error_set(error, "there is no command \"%s\"", name);
    }
    const ScoresCommand *command = &rows[order->row].command;
    if (count < command->arguments_min || count > command->arguments_max) {
        return error_set(error, "usage: %s %s", name, command->usage);
    }
    for (int i = 0; i < count; i++) {
        if (!text_copy(order->arguments[i], PATH_SIZE, arguments[i]) || !arguments[i][0] ||
            !text_is_printable(arguments[i])) {
            return error_set(error, "argument %d is empty, too long or not printable", i + 1);
        }
    }
    return true;
}

void scores_command(Scores *scores, const char *name, const char *const *arguments, int count,
                    ScoresAnswered *answered, void *context) {
    Order *order = NEW(Order);
    order->answered = answered;
    order->context = context;
    Error error;
    bool startable = prepare(order, name, arguments, count, &error) &&
                     ((scores->commands_running < COMMANDS_MAX && !atomic_load(&scores->closing)) ||
                      error_set(&error, "the boards are busy with other commands, or closing"));
    if (!startable) {
        order->reply = order_failed(&error);
        answer(order);
        return;
    }
    scores->commands_running++;
    task_start(scores, rows[order->row].command.changes ? LANE_WRITER : LANE_CLERK, &order->task,
               work_order, end_order);
}
