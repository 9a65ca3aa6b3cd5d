/* json.h: JSON as people write it, with comments and trailing commas, on top of cJSON.
 * Every error reads  FILE:LINE: cause. */
#pragma once

#include "shared/core/error.h"
#include "shared/core/schema.h"

#include <cjson/cJSON.h>

enum { JSON_DEPTH_MAX = 64, JSON_VALUES_MAX = 250000 };

/* `file` is only for errors. Release by cJSON_Delete. Each node's `valueint` holds its line, so
 * read numbers from `valuedouble`. A key that an object has twice is an error. */
cJSON *json_parse(const char *text, const char *file, Error *error);
cJSON *json_read(const char *path, Error *error);
/* At the top level; for telling one kind of file from another. In a text that does not parse, a
 * mention is enough, so that its author hears what is wrong with it. */
bool json_has_either_key(const char *text, const char *key, const char *other_key);

/* Sets the error at a node's line, and returns false. */
bool json_fail(Error *error, const char *file, const cJSON *node, const char *format, ...)
    PRINTF_LIKE(4);
/* Fails on a key that is not wanted, naming the nearest that is (or NULL). */
bool json_fail_unknown(Error *error, const char *file, const cJSON *node, const char *nearest);
/* Takes the "version" key out of a top-level object. A file without one is of version 1. */
bool json_take_version(cJSON *root, int newest, const char *file, Error *error);

typedef enum {
    BIND_WHOLE,   /* every key is needed, except optional ones */
    BIND_CHANGES, /* keys that are left out keep their value; a list is replaced whole */
} Binding;

/* Unknown keys, wrong types and values out of range are errors. On failure the
 * object is half written. */
bool json_bind(const cJSON *node, const Schema *schema, void *object, Binding binding,
               const char *file, Error *error);
