/* report.h: what the program prints on standard output. */
#pragma once

#include "client/app/board.h"
#include "client/app/visit.h"

void report_standings(const Standings *standings);
void report_board(const Board *board);
/* For --json. `failure` is NULL if all went well. */
void report_visit(const Visit *visit, const Error *failure);
/* Each seat's result, under the keys that `slipwake-server simulate` uses. */
cJSON *report_results_json(const Standings *standings);
/* Prints the object on one line, and deletes it. */
void report_json(cJSON *object);
