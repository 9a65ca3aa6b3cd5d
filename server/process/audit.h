/* audit.h: DATA/audit.log, where every change has a line of JSON that says who made it and when.
 * The server only ever appends, and opens the file anew each time, so it can be rotated. */
#pragma once

#include "proto/host/jobs.h"
#include "server/process/log.h"
#include "shared/content/source.h"

#include <cjson/cJSON.h>
#include <sys/types.h>

enum { AUDIT_VERSION = 1, ACTOR_SIZE = 64 };
#define AUDIT_FILE_NAME "audit.log"

/* Who acts: "console" with a user, "rcon 192.0.2.7:5000", "signal" or "save". */
typedef struct {
    char way[ACTOR_SIZE];
    bool has_user;
    uid_t user;
} Actor;

/* The jobs and the log are borrowed. */
typedef struct {
    char path[PATH_SIZE];
    Jobs *jobs;
    Log *log;
    uint64_t failures; /* entries that reached only the log */
} Audit;

/* Never waits. `outcome` says what was done, or why not. The log gets the entry too. */
void audit_record(Audit *audit, const Actor *actor, const char *action, bool ok,
                  const char *outcome);
/* The last `count` entries, oldest first. It reads the disk: call it in one of audit->jobs, and
 * it sees all that was recorded before. The caller owns the array. */
cJSON *audit_read_last(const Audit *audit, int count, Error *error);
