/* copies.h: every person's path on every course, kept to recognise a run that is signed anew. */
#pragma once

#include "server/scores/ledger.h"

/* Stores a game's paths and its course's outline, and marks it traced. `tracing` may be empty. */
void copies_remember(Db *db, int64_t game, const Tracing *tracing);
/* Refuses the report's open seats that repeat the path or the inputs of someone other than its
 * signer. */
void copies_screen(Db *db, Report *report, const Tracing *tracing);
/* Deletes the path of one seat of a game. */
void copies_forget(Db *db, int64_t game, int64_t seat);

/* A point as [x, y, z] in metres, to a tenth. */
cJSON *point_json(double x_m, double y_m, double z_m);
