/* process.h: the running program: a Server with the real world plugged into it.
 *
 *     tick thread    signals, consoles, finished jobs, server_tick, scores_update
 *     disk jobs      reloads, bans, the audit log, the watch for saved files
 *     console jobs   replies into text and JSON
 *     fleet jobs     requests to the Agones sidecar
 *     HTTP, log      threads of their own, which read only copies
 *
 * The struct is open to the console's commands, which run on the tick thread. */
#pragma once

#include "proto/console/local.h"
#include "server/process/audit.h"
#include "server/process/bans.h"
#include "server/process/data_folder.h"
#include "server/process/notify.h"
#include "server/process/pod.h"
#include "server/process/queries.h"
#include "server/process/reload.h"
#include "server/process/rest.h"
#include "server/venue/venue.h"

#include <pthread.h>

typedef struct Console Console;

/* The last vitals that the tick published, for the HTTP thread. */
typedef struct {
    pthread_mutex_t lock;
    Vitals vitals;
} Bulletin;

/* The totals from which the next Rates are measured. */
typedef struct {
    int64_t taken_us;
    double cpu_s;
    TransportCounters traffic;
    Rates rates;
} Meter;

struct Process {
    const ConfigSources *sources;
    Config config; /* in force */
    Config loaded; /* as the sources last said */
    int32_t clients_opened_for;

    Log *log;
    DataFolder folder;
    Signpost signpost;
    Identity identity;
    Library *library;
    Transport *transport;
    Scores *scores;
    Server *server;
    Venue *venue; /* or NULL */
    Http *http;   /* or NULL */
    Console *console;
    Jobs *disk_jobs;

    Audit audit;
    Bans bans;
    Queries queries;
    Watch watch;
    ReloadState reloads;
    Notifier notifier;
    Pod pod;

    Now started;
    Now now; /* of this tick */
    Ticks ticks;
    Rest rest;
    Meter meter;
    Census tally; /* for the next bulletin */
    Bulletin bulletin;
    pid_t parent;
    int64_t drain_ends_us; /* 0 for no limit */
    bool stopping;
};

/* Borrows `sources`. When it returns, every port is open. */
Process *process_open(const ConfigSources *sources, Error *error);
/* Ticks until a signal, `shutdown`, the end of a drain, or the end of a private server's parent. */
void process_run(Process *process);
/* False if a result could not be saved. */
bool process_close(Process *process);

/* Puts new settings in force, all of them or none. Those that take a restart must be as before. */
bool process_apply(Process *process, const Config *config, Error *error);
/* Whether the setting can go to its value in `wanted` without a restart. */
bool process_can_change(const Process *process, const Setting *setting, const Settings *wanted);
void process_drain(Process *process, int64_t limit_s);

Ports process_ports(const Process *process);
void process_take_vitals(Process *process, Census census, Vitals *vitals);
/* Brings what HTTP and A2S tell up to date. */
void process_publish(Process *process);
/* Call it first of all: threads inherit the mask, and only process_run takes these signals. */
void process_hold_signals(void);
