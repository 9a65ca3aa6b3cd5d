/* target.h: the path and query of a request, such as /api/v1/boards/5f0c?window=day. */
#pragma once

#include "proto/messages.h"

enum { TARGET_SIZE = 1024, TARGET_PARAMETERS_MAX = 16 };

typedef struct {
    char path[TARGET_SIZE];
    char query[TARGET_SIZE]; /* decoded: each name and each value ends in a NUL */
    int parameter_count;
} Target;

/* False if it is too long, badly escaped or not printable. */
bool target_parse(const char *text, Target *target, Error *error);
/* "" if it is not given. */
const char *target_parameter(const Target *target, const char *name);
/* `pattern` may hold one {id}, which stands for a segment and is copied out. */
bool target_matches(const Target *target, const char *pattern, char id[ID_SIZE]);
/* Appends the target again, escaped, with one parameter set anew or, for "", left out. */
void target_write(const Target *target, const char *name, const char *value, Buffer *out);
