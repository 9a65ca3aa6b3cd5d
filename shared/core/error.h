/* error.h: one line that tells a person what went wrong. The function that finds the cause sets
 * it, and callers add the place:  tuning.json:12: laps must be 1 to 20, got 0 */
#pragma once

#include "shared/core/base.h"

enum { ERROR_TEXT_SIZE = 512 };

typedef struct {
    char text[ERROR_TEXT_SIZE];
} Error;

/* Both return false, so that a failing function can end on `return error_set(...)`.
 * Control characters and broken UTF-8 are replaced: the text is safe to print. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Puts "PLACE: " before the text. */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);
