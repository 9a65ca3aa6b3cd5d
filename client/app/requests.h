/* requests.h: GET routes of the API, asked of the game server over its link or of the hub over
 * HTTP, without waiting. Start one, look at it each frame, and drop it when it is not wanted. */
#pragma once

#include "client/link/connection.h"
#include "proto/hub/hub.h"

#include <cjson/cJSON.h>

typedef struct Requests Requests;
typedef struct Request Request;

typedef enum { ASK_SERVER, ASK_HUB } Asked;

/* Copies the hub, whose `url` is NULL if there is none. */
Requests *requests_create(const Hub *hub);
/* Every request must have been dropped. */
void requests_destroy(Requests *requests);
/* `connection` is NULL while there is none. */
void requests_update(Requests *requests, Connection *connection);
/* Fails what was asked of a connection that is about to close. */
void requests_disconnect(Requests *requests);

Request *request_start(Requests *requests, Asked asked, const char *path_format, ...)
    PRINTF_LIKE(3);
/* Done or not. Sets the pointer to NULL, and takes one that already is. */
void request_drop(Request **request);

/* False for NULL. */
bool request_is_done(const Request *request);
float request_progress(const Request *request);
/* These are for a request that is done, which owns what they give. */
bool request_bytes(const Request *request, Bytes *body, Error *error);
const cJSON *request_json(Request *request, Error *error);

/* What a stranger's JSON holds: a missing or mistyped member gives "", 0, false or NULL. */
const cJSON *answer_member(const cJSON *object, const char *key);
void answer_text(const cJSON *object, const char *key, char *out, size_t size);
/* Letters and digits only, and so safe in a path. */
void answer_id(const cJSON *object, const char *key, char out[ID_SIZE]);
int32_t answer_int(const cJSON *object, const char *key);
bool answer_flag(const cJSON *object, const char *key);
