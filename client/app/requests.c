#include "client/app/requests.h"

#include "shared/core/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

enum { HTTP_OK = 200, HUB_JOBS_MAX = 16 };

struct Request {
    Request *next;
    Asked asked;
    char path[FETCH_PATH_SIZE];
    Hub hub;
    uint32_t fetch_id; /* 0 until the link has taken it */
    atomic_bool dropped;
    bool done;
    float progress;
    /* The job thread has these until `done`. */
    bool succeeded;
    Buffer body;
    Error error;
    cJSON *json;
};

struct Requests {
    Hub hub;
    Jobs *jobs; /* NULL if there is no hub */
    Request *first;
};

Requests *requests_create(const Hub *hub) {
    Requests *requests = NEW(Requests);
    requests->hub = *hub;
    requests->jobs = hub->url ? jobs_create(JOBS_THREADED, HUB_JOBS_MAX) : NULL;
    return requests;
}

static void free_dropped(Requests *requests) {
    Request **place = &requests->first;
    while (*place) {
        Request *request = *place;
        if (request->done && request->dropped) {
            *place = request->next;
            cJSON_Delete(request->json);
            buffer_free(&request->body);
            free(request);
        } else {
            place = &request->next;
        }
    }
}

void requests_destroy(Requests *requests) {
    jobs_destroy(requests->jobs);
    requests_disconnect(requests);
    free_dropped(requests);
    free(requests);
}

static void fail(Request *request, const char *why) {
    error_set(&request->error, "%s", why);
    request->done = true;
}

void requests_disconnect(Requests *requests) {
    for (Request *request = requests->first; request; request = request->next) {
        if (request->asked == ASK_SERVER && !request->done) {
            fail(request, "there is no connection to a server");
        }
    }
}

static void fail_by_status(Request *request, int status) {
    cJSON *answer = cJSON_Parse(buffer_text(&request->body));
    char message[NOTICE_SIZE];
    answer_text(answer_member(answer, "error"), "message", message, sizeof message);
    cJSON_Delete(answer);
    if (!message[0]) {
        text_format(message, sizeof message, "the server answered with status %d", status);
    }
    fail(request, message);
}

static void follow_fetch(Request *request, Link *link) {
    if (request->fetch_id == 0) {
        request->done = request->dropped;
        request->fetch_id = request->done ? 0 : link_fetch(link, request->path);
        return;
    }
    Fetched fetched = link_fetched(link, request->fetch_id);
    request->progress = fetched.progress;
    if (fetched.done && fetched.status == 0) {
        /* The link went down, so ask again once it is back. */
        request->fetch_id = 0;
        buffer_free(&fetched.body);
    } else if (fetched.done) {
        request->done = true;
        request->body = fetched.body;
        request->succeeded = fetched.status == HTTP_OK;
        if (!request->succeeded) {
            fail_by_status(request, fetched.status);
        }
    }
}

void requests_update(Requests *requests, Connection *connection) {
    if (requests->jobs) {
        jobs_collect(requests->jobs);
    }
    if (!connection) {
        requests_disconnect(requests);
    }
    for (Request *request = requests->first; request; request = request->next) {
        if (request->asked == ASK_SERVER && !request->done) {
            follow_fetch(request, connection_lock(connection));
            connection_unlock(connection);
        }
    }
    free_dropped(requests);
}

static void ask_hub(void *job) {
    Request *request = job;
    request->succeeded =
        !request->dropped && hub_get(&request->hub, request->path, &request->body, &request->error);
}

static void mark_done(void *job) {
    ((Request *)job)->done = true;
}

Request *request_start(Requests *requests, Asked asked, const char *path_format, ...) {
    Request *request = NEW(Request);
    va_list arguments;
    va_start(arguments, path_format);
    vsnprintf(request->path, sizeof request->path, path_format, arguments);
    va_end(arguments);
    request->asked = asked;
    request->hub = requests->hub;
    request->hub.cancel = &request->dropped;
    request->next = requests->first;
    requests->first = request;
    if (asked == ASK_HUB && !requests->jobs) {
        fail(request, "no hub was named with --hub");
    } else if (asked == ASK_HUB && !jobs_submit(requests->jobs, ask_hub, mark_done, request)) {
        fail(request, "the hub is slow to answer");
    }
    return request;
}

void request_drop(Request **request) {
    if (*request) {
        (*request)->dropped = true;
        *request = NULL;
    }
}

bool request_is_done(const Request *request) {
    return request && request->done;
}

float request_progress(const Request *request) {
    return request->progress;
}

bool request_bytes(const Request *request, Bytes *body, Error *error) {
    if (!request->succeeded) {
        *error = request->error;
        return false;
    }
    *body = buffer_bytes(&request->body);
    return true;
}

const cJSON *request_json(Request *request, Error *error) {
    Bytes body;
    if (!request_bytes(request, &body, error)) {
        return NULL;
    }
    if (!request->json) {
        request->json = cJSON_Parse(buffer_text(&request->body));
    }
    if (!cJSON_IsObject(request->json)) {
        error_set(error, "the answer to %s is not a JSON object", request->path);
        return NULL;
    }
    return request->json;
}

const cJSON *answer_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

void answer_text(const cJSON *object, const char *key, char *out, size_t size) {
    const char *text = cJSON_GetStringValue(answer_member(object, key));
    text_copy_printable(out, size, text ? text : "");
}

void answer_id(const cJSON *object, const char *key, char out[ID_SIZE]) {
    answer_text(object, key, out, ID_SIZE);
    for (const char *letter = out; *letter; letter++) {
        if (!isalnum((unsigned char)*letter)) {
            out[0] = '\0';
            return;
        }
    }
}

int32_t answer_int(const cJSON *object, const char *key) {
    const cJSON *number = answer_member(object, key);
    return cJSON_IsNumber(number) ? number->valueint : 0;
}

bool answer_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(answer_member(object, key));
}
