/* agones.h: a stand-in for one pod's Agones sidecar and the record behind it, written from the
 * SDK's documentation. As in a cluster, a change of state is answered before it is recorded. */
#pragma once

#include "server/fleet/record.h"
#include "server/fleet/sidecar.h"
#include "tests/support/test.h"

#include <pthread.h>

enum { AGONES_STORY_SIZE = 512 };

typedef struct {
    /* How it misbehaves. */
    bool down;              /* in-process only: nothing answers */
    const char *fails_path; /* answered with `fails_with` */
    int fails_with;
    bool forgets;  /* what it has answered never reaches the record */
    int lag_reads; /* how many reads still show the state before */

    const char *state;
    bool deleted;
    int allocations;
    Counter counters[COUNTER_COUNT];
    char story[AGONES_STORY_SIZE]; /* the states asked for: "/ready /allocate " */
    int healths;
    int counter_writes;
    int requests;
    int malformed;

    const char *pending_state;
    int pending_reads;
} Cluster;

Cluster cluster_new(void);
/* As a matchmaker does. */
void cluster_allocate(Cluster *cluster);
/* Reaches it with no network. */
Sidecar cluster_sidecar(Cluster *cluster);

/* The same behind a port of loopback. */
typedef struct {
    int socket;
    char variable[PATH_SIZE]; /* for the server's environment */
    bool serving;
    pthread_t thread;
    pthread_mutex_t lock;
    Cluster cluster;
} StandIn;

/* It refuses connections until stand_in_serve. */
StandIn *stand_in_create(void);
void stand_in_serve(StandIn *stand_in);
Cluster stand_in_look(StandIn *stand_in);
void stand_in_allocate(StandIn *stand_in);
void stand_in_free(StandIn *stand_in);
