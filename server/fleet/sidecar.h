/* sidecar.h: the way to the Agones SDK server, which runs beside us in the pod. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"

enum { SIDECAR_DEFAULT_PORT = 9358, SIDECAR_TIMEOUT_MS = 2000 };
#define SIDECAR_PORT_VARIABLE "AGONES_SDK_HTTP_PORT"

typedef struct {
    const char *method;
    const char *path;
    const char *body; /* JSON, or NULL */
} SidecarRequest;

typedef struct {
    void *context;
    /* Waits for the network, so call it on a job thread. Appends to `answer` and returns the HTTP
     * status, or 0 with the cause in `error`. */
    int (*exchange)(void *context, const SidecarRequest *request, Buffer *answer, Error *error);
    void (*destroy)(void *context); /* or NULL */
} Sidecar;

/* `variable` is the value of SIDECAR_PORT_VARIABLE, or NULL. */
bool sidecar_port_parse(const char *variable, uint16_t *port, Error *error);
/* On loopback, by libcurl, which hub_client_curl has readied. Nothing is sent yet. */
bool sidecar_open(uint16_t port, Sidecar *sidecar, Error *error);
