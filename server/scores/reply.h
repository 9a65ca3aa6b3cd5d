/* reply.h: an answer in HTTP's terms, whether it leaves by HTTP, the game link or the console. */
#pragma once

#include "proto/hub/status.h"
#include "shared/core/buffer.h"
#include "shared/game/results.h"

#include <cjson/cJSON.h>

enum { REPLY_FILE_NAME_SIZE = 80 };

/* Holds `json`, or else a `body` of some `type`. */
typedef struct {
    int status;
    cJSON *json;
    Buffer body;
    const char *type;
    char file_name[REPLY_FILE_NAME_SIZE]; /* of a download, or "" */
    Buffer next;                          /* the following page of a body that is not JSON */
    const char *allow;                    /* the methods that a 405 offers */
    int32_t retry_after_s;
} Reply;

/* Takes the JSON. */
Reply reply_json(int status, cJSON *json);
/* {"error": {"code", "message"}} */
Reply reply_error(int status, const char *code, const char *format, ...) PRINTF_LIKE(3);
/* The same, with "final": true, which tells a sender not to try again. */
Reply reply_final(Reply error);
/* Of an error, or "". */
const char *reply_message(const Reply *reply);
/* Turns JSON into the body. */
void reply_print(Reply *reply);
void reply_free(Reply *reply);

/* Reading our own JSON: what is missing or null is NULL, "", 0 or false. */
const cJSON *item_in(const cJSON *object, const char *key);
const char *text_in(const cJSON *object, const char *key);
int64_t int_in(const cJSON *object, const char *key);
bool flag_in(const cJSON *object, const char *key);

typedef struct {
    char text[32];
} ValueText;

/* An entry's time, score or distance, as measure_format writes it. */
ValueText value_text(const cJSON *entry);

/* Under its unit's name. Whatever is not a time is also the "score", which is all that a reader
 * needs to know. */
void add_measured(cJSON *object, MeasureUnit unit, int32_t value);
