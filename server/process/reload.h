/* reload.h: reads the config and the content again, off the tick, and puts both in force or
 * neither. A setting takes its new value only if the sources have changed it, so a `set` on a
 * console outlasts a save that is about something else. */
#pragma once

#include "server/process/audit.h"
#include "server/process/config.h"

typedef struct Process Process;

/* `report` is NULL on failure. Otherwise it lists `changed` and `restart_needed` settings, and the
 * modes that were `retuned`, and sums them up in `message`. The receiver owns it. */
typedef void ReloadDone(void *context, cJSON *report, const Error *error);

/* With a `done`, the caller records the change in the audit log; without one, this does. */
void reload_begin(Process *process, const Actor *actor, ReloadDone *done, void *context);

/* Notices saves by looking at the files' sizes and times a few times a second. Unlike inotify,
 * that also works through renames, swapped links and network file systems. */
typedef struct {
    uint64_t loaded_stamp;
    int64_t loaded_unix_ms;
    uint64_t last_stamp;
    int64_t next_look_us;
    bool looking;
} Watch;

/* Before the content is first read. */
void watch_start(Process *process);
/* Once a tick. */
void watch_update(Process *process);
