/* json_strict.h: one pass that turns JSON as people write it into what cJSON reads. It also
 * enforces the limits, before any tree is built, and names the commonest slips. */
#pragma once

#include "shared/core/error.h"

/* Blanks comments, trailing commas and unusual spaces; every other byte stays where it is. On
 * failure the error holds the cause alone, and `fault` is where it lies. */
bool json_make_strict(char *text, const char **fault, Error *error);
/* From an opening quote to its closing one, or to the end of the line if there is none. */
size_t json_string_length(const char *quote);
