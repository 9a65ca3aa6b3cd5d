/* names.h: the names that programs rely on, one a line: flags, settings, commands, routes, metrics
 * and JSON keys, and each mode's fields on the wire. A release keeps its own in names.txt. */
#pragma once

#include "tests/compatibility/support/release.h"

/* Runs the programs on the copy, and changes it. The caller frees the text. */
Buffer names_gather(const Path *copy);
/* Takes a line without its end. */
bool names_have(const Buffer *names, const char *line);
/* Once only. */
void names_add(Buffer *names, const char *format, ...) PRINTF_LIKE(2);
/* Those that come from the tables in the code, with no program run. */
void names_add_tables(Buffer *names);
