/* run.h: the load from start to end, with a thread for each batch. */
#pragma once

#include "client/load/batch.h"

/* Fills the rooms, and keeps them playing for the def's seconds once all are in. SIGINT or SIGTERM
 * ends it early, with what was measured so far. Progress goes to standard error. */
bool load_run(const LoadDef *def, Tally *tally, Error *error);
