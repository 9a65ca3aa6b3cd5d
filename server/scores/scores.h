/* scores.h: results, boards and the outbox. docs/leaderboards.md tells the whole story.
 *
 *     a room's replay ------------------> save -> receipt -> outbox -> another hub
 *     a signed run -> admit -> re-simulate -^  `-> ladders -> API, pages, commands
 *
 * The tick thread calls everything here. Only opening, closing and restoring wait for the disk.
 * service.h has what other threads may call. */
#pragma once

#include "proto/host/clock.h"
#include "proto/host/jobs.h"
#include "proto/hub/hub.h"
#include "server/process/log.h"
#include "server/scorekeeper.h"
#include "server/scores/settings.h"
#include "shared/content/library.h"

#include <cjson/cJSON.h>

typedef struct Scores Scores;

/* The library is held, the log is borrowed, and the rest is copied. */
typedef struct {
    const char *data_folder; /* made if it is missing */
    const char *name;        /* of this server: its guests appear under it */
    const ScoresSettings *settings;
    Identity identity;
    Library *library;
    Log *log;
    JobsKind jobs;
    HubClient hub;        /* hub_client_curl(), or a stand-in; unused without a hub_url */
    bool disk_can_vanish; /* as a pod's does: a result is then saved only once the hub has it */
    Now now;
} ScoresDef;

Scores *scores_open(const ScoresDef *def, Error *error);
/* Saves what is waiting and answers every command. Call it after server_destroy and http_close.
 * False if a result could not be saved, which the log explains. Takes NULL. */
bool scores_close(Scores *scores);
/* Once a tick. */
void scores_update(Scores *scores, Now now);
Scorekeeper scores_keeper(Scores *scores);

/* Any setting may change while running. On failure nothing does. */
bool scores_configure(Scores *scores, const char *name, const ScoresSettings *settings,
                      Error *error);
void scores_use_library(Scores *scores, Library *library);

typedef struct {
    /* Totals since the start. */
    uint64_t games_saved;
    uint64_t runs_saved; /* played here */
    uint64_t save_failures;
    uint64_t uploads_accepted;
    uint64_t uploads_refused;
    uint64_t uploads_limited;
    uint64_t runs_delivered;
    uint64_t delivery_failures;
    uint64_t replays_pruned;
    /* As of now. */
    int64_t saves_waiting;
    int64_t checks_waiting;
    int64_t outbox_queued;
    int64_t outbox_parked;
    int64_t replay_bytes;
    bool storage_failing; /* the last write failed */
    bool hub_failing;     /* the last delivery failed */
} ScoresCounters;

ScoresCounters scores_counters(Scores *scores);

/* --- The operator's commands, as rows for the console's table --- */

enum { SCORES_ARGUMENTS_MAX = 4 };

typedef struct {
    const char *name;
    int arguments_min;
    int arguments_max;
    const char *usage; /* of the arguments */
    const char *help;
    bool changes;    /* worth a line in an audit log */
    bool takes_path; /* its last argument is a file that the server writes */
} ScoresCommand;

/* Valid during the call only. */
typedef struct {
    bool ok;
    const char *text;  /* printable lines; if not ok, one line without a newline */
    const cJSON *json; /* an object; if not ok, {"error":{"code","message"}} */
} ScoresAnswer;

typedef void ScoresAnswered(void *context, const ScoresAnswer *answer);

int scores_command_count(void);
const ScoresCommand *scores_command_at(int index);
/* Copies the arguments. `answered` is called exactly once: in a later scores_update or in
 * scores_close, or at once if the command cannot be started. */
void scores_command(Scores *scores, const char *name, const char *const *arguments, int count,
                    ScoresAnswered *answered, void *context);
