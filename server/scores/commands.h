/* commands.h: between the operator's commands that look (command_views.c), those that change
 * something (command_changes.c), and the table that runs them (commands.c). */
#pragma once

#include "server/scores/api.h"
#include "server/scores/state.h"

typedef struct {
    Task task;
    int row;
    char arguments[SCORES_ARGUMENTS_MAX][PATH_SIZE]; /* "" where none was given */
    ScoresAnswered *answered;
    void *context;
    Reply reply;
    Buffer text;
} Order;

/* Returns the JSON, and writes the same for people into order->text. */
typedef Reply OrderHandler(Order *order, Db *db);

OrderHandler command_boards, command_board, command_player, command_runs, command_outbox;
OrderHandler command_export, command_backup;
OrderHandler command_remove, command_reinstate, command_hide, command_unhide, command_rename;
OrderHandler command_ban, command_unban, command_erase, command_retry;

Reply order_failed(const Error *error);
/* By its id or the start of it. 0 unless exactly one run fits. */
int64_t order_find_run(Db *db, const char *text, char id[ID_SIZE], Error *error);
