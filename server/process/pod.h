/* pod.h: how the process differs as a member of an Agones fleet. Its disk goes when it does, so
 * whatever stops it, it first ends its games, then empties its outbox, and then tells Agones. */
#pragma once

#include "server/fleet/fleet.h"

typedef struct Process Process;

typedef struct {
    Fleet *fleet;       /* NULL outside a fleet, where nothing here has any effect */
    bool terminated;    /* SIGTERM has come */
    bool leaving;       /* its games have been ended */
    int64_t give_up_us; /* on the hub; 0 for never */
    bool finished;
} Pod;

bool pod_open(Process *process, Error *error);
/* Logs what is unwise about the settings. */
void pod_announce(Process *process);
/* Before the scores close. False if results that the hub lacks go with the pod. */
bool pod_close(Process *process);

/* Once a tick. */
void pod_update(Process *process);
/* Kubernetes' first SIGTERM is notice of a later SIGKILL, and so begins a drain. */
bool pod_drains_on(Pod *pod, int signal_number);
/* Call it on each tick at which the process would otherwise stop. */
bool pod_leave(Process *process);
