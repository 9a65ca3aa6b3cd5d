#include "tests/support/agones.h"

#include "proto/hub/status.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "tests/support/tcp.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define COUNTERS_PATH "/v1beta1/counters/"

enum { DECLARED_CAPACITY = 1, BACKLOG = 16 };

/* --- The record --- */

Cluster cluster_new(void) {
    return (Cluster){.state = "Scheduled",
                     .counters = {{0, DECLARED_CAPACITY}, {0, DECLARED_CAPACITY}}};
}

static void set_state(Cluster *cluster, const char *state) {
    cluster->state = state;
    cluster->allocations += text_equal(state, "Allocated");
}

void cluster_allocate(Cluster *cluster) {
    set_state(cluster, "Allocated");
}

static void settle(Cluster *cluster) {
    if (cluster->pending_state && cluster->pending_reads-- <= 0) {
        if (!cluster->deleted && !text_equal(cluster->state, "Shutdown")) {
            set_state(cluster, cluster->pending_state);
        }
        cluster->pending_state = NULL;
    }
}

static int give_record(Cluster *cluster, Buffer *answer) {
    settle(cluster);
    buffer_printf(answer, "{\"object_meta\":{\"deletion_timestamp\":\"%d\",\"annotations\":{",
                  cluster->deleted);
    if (cluster->allocations > 0) {
        buffer_printf(answer, "\"agones.dev/last-allocated\":\"2027-01-01T00:00:00.%dZ\"",
                      cluster->allocations);
    }
    buffer_printf(answer, "}},\"status\":{\"state\":\"%s\",\"counters\":{", cluster->state);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        buffer_printf(answer, "%s\"%s\":{\"count\":\"%d\",\"capacity\":\"%d\"}", i ? "," : "",
                      counter_names[i], (int)cluster->counters[i].count,
                      (int)cluster->counters[i].capacity);
    }
    buffer_printf(answer, "}}}");
    return STATUS_OK;
}

static bool take_post(Cluster *cluster, const char *path) {
    static const char *const states[][2] = {
        {"/ready", "Ready"}, {"/allocate", "Allocated"}, {"/shutdown", "Shutdown"}};
    for (int i = 0; i < COUNT_OF(states); i++) {
        if (text_equal(path, states[i][0])) {
            size_t told = strlen(cluster->story);
            text_format(cluster->story + told, sizeof cluster->story - told, "%s ", path);
            cluster->pending_state = cluster->forgets ? NULL : states[i][1];
            cluster->pending_reads = cluster->lag_reads;
            return true;
        }
    }
    cluster->healths += text_equal(path, "/health");
    return text_equal(path, "/health");
}

static bool read_quoted(const cJSON *object, const char *key, int64_t *number) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text && text_to_int(text, number);
}

static bool take_counter(Cluster *cluster, const char *name, const char *body) {
    cJSON *json = cJSON_Parse(body);
    Counter counter = {0};
    bool sound = read_quoted(json, "count", &counter.count) &&
                 read_quoted(json, "capacity", &counter.capacity) && counter.count >= 0 &&
                 counter.count <= counter.capacity;
    cJSON_Delete(json);
    for (int i = 0; sound && i < COUNTER_COUNT; i++) {
        if (text_equal(name, counter_names[i])) {
            cluster->counters[i] = cluster->forgets ? cluster->counters[i] : counter;
            cluster->counter_writes++;
            return true;
        }
    }
    return false;
}

static int exchange(void *context, const SidecarRequest *request, Buffer *answer, Error *error) {
    Cluster *cluster = context;
    const char *body = request->body ? request->body : "";
    cluster->requests++;
    if (cluster->down) {
        error_set(error, "connection refused");
        return 0;
    }
    if (cluster->fails_path && text_starts_with(request->path, cluster->fails_path)) {
        buffer_printf(answer, "{\"code\":2,\"message\":\"out of order\"}");
        return cluster->fails_with;
    }
    if (text_equal(request->method, "GET") && text_equal(request->path, "/gameserver")) {
        return give_record(cluster, answer);
    }
    bool taken = text_equal(request->method, "POST")
                     ? text_equal(body, "{}") && take_post(cluster, request->path)
                     : text_equal(request->method, "PATCH") &&
                           text_starts_with(request->path, COUNTERS_PATH) &&
                           take_counter(cluster, request->path + strlen(COUNTERS_PATH), body);
    cluster->malformed += !taken;
    buffer_printf(answer, "{}");
    return taken ? STATUS_OK : STATUS_BAD_REQUEST;
}

Sidecar cluster_sidecar(Cluster *cluster) {
    return (Sidecar){cluster, exchange, NULL};
}

/* --- The port --- */

static void serve_one(StandIn *stand_in, int socket) {
    Buffer request = {0};
    Buffer body = {0};
    Buffer answer = {0};
    char method[16];
    char path[64];
    size_t head = tcp_read_http(socket, &request);
    const char *text = buffer_text(&request);
    if (head > 0 && sscanf(text, "%15s %63s", method, path) == 2) {
        bool is_json = strstr(text, "Content-Type: application/json\r\n") != NULL;
        pthread_mutex_lock(&stand_in->lock);
        int status = exchange(&stand_in->cluster,
                              &(SidecarRequest){method, path, is_json ? text + head : NULL}, &body,
                              &(Error){0});
        pthread_mutex_unlock(&stand_in->lock);
        buffer_printf(&answer,
                      "HTTP/1.1 %d X\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s", status,
                      body.size, buffer_text(&body));
        tcp_send(socket, buffer_bytes(&answer));
    }
    buffer_free(&request);
    buffer_free(&body);
    buffer_free(&answer);
}

static void *serve(void *context) {
    StandIn *stand_in = context;
    for (int socket; (socket = accept4(stand_in->socket, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        serve_one(stand_in, socket);
        close(socket);
    }
    return NULL;
}

StandIn *stand_in_create(void) {
    StandIn *stand_in = NEW(StandIn);
    int port = 0;
    stand_in->socket = tcp_reserve(&port);
    stand_in->cluster = cluster_new();
    text_format(stand_in->variable, sizeof stand_in->variable, "AGONES_SDK_HTTP_PORT=%d", port);
    pthread_mutex_init(&stand_in->lock, NULL);
    return stand_in;
}

void stand_in_serve(StandIn *stand_in) {
    assert_int_equal(listen(stand_in->socket, BACKLOG), 0);
    assert_int_equal(pthread_create(&stand_in->thread, NULL, serve, stand_in), 0);
    stand_in->serving = true;
}

Cluster stand_in_look(StandIn *stand_in) {
    pthread_mutex_lock(&stand_in->lock);
    Cluster cluster = stand_in->cluster;
    pthread_mutex_unlock(&stand_in->lock);
    return cluster;
}

void stand_in_allocate(StandIn *stand_in) {
    pthread_mutex_lock(&stand_in->lock);
    cluster_allocate(&stand_in->cluster);
    pthread_mutex_unlock(&stand_in->lock);
}

void stand_in_free(StandIn *stand_in) {
    if (stand_in->serving) {
        shutdown(stand_in->socket, SHUT_RDWR);
        pthread_join(stand_in->thread, NULL);
    }
    assert_int_equal(stand_in->cluster.malformed, 0);
    close(stand_in->socket);
    pthread_mutex_destroy(&stand_in->lock);
    free(stand_in);
}
