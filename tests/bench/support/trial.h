/* trial.h: a real server under slipwake-load, on loopback. */
#pragma once

#include "tests/support/real_server.h"

typedef struct {
    const char *mode;
    int rooms;
    int seconds;
    const char *const *load_flags;   /* or NULL */
    const char *const *server_flags; /* or NULL */
    int wait_s;                      /* before measuring */
    bool one_core;                   /* for all of the server's threads */
} TrialDef;

/* Of the time in which every client that got in was playing. */
typedef struct {
    double cpu_ms_per_s;
    double resident_mib; /* at the end */
    int rooms;
    int ticks;
    int late_ticks;
    int p99_us;
    int load_percent;
    double last_second_bytes; /* that the server sent */

    int clients;
    int dropped;
    int results;
    double snapshots_per_s;
    double bytes_down_per_s;
    double bytes_up_per_s;
    double own_missed_percent;
    Error refusal;
} Trial;

/* With room for every client that a benchmark sends. */
RealServer trial_server(const char *const *flags);
/* Stops it and removes its data. */
void trial_server_free(RealServer *server);
Trial trial_run(const TrialDef *def);
