/* command.h: the one table of commands that feeds every way in, and one call of a command.
 *
 * A row's usage is also its argument check and its completion (arguments.h). A handler runs on the
 * tick thread with sound arguments, and answers exactly once, then or later, with a JSON object.
 * The row's `show` turns that into text. Both are written out by a job, off the tick. */
#pragma once

#include "proto/console/line.h"
#include "server/console/arguments.h"
#include "server/process/process.h"

typedef struct Call Call;
typedef void Handler(Call *call);
typedef void Show(const cJSON *result, Buffer *text);

typedef enum { READS, CHANGES } Effect;

typedef struct {
    const char *name;
    const char *usage;
    Effect effect;
    Handler *handler;
    Show *show; /* NULL to print the result's "message" */
    const char *help;
    const char *section;             /* on the first row of each */
    const ScoresCommand *for_scores; /* the leaderboards check these rows' arguments themselves */
} Command;

int command_count(void);
Command command_at(int index);
bool command_find(const char *name, Command *command, Error *error);
/* The tables of docs/commands.md. */
void commands_write_reference(Buffer *markdown);

/* --- A call --- */

typedef enum { ACCESS_NONE, ACCESS_READ, ACCESS_REMOTE, ACCESS_LOCAL } Access;

/* Puts an answer into the bytes of one way in: call->result if there is one and JSON was asked
 * for, or else call->text, or call->error. Any thread may be running it. */
typedef void Encoder(const Call *call, Buffer *wire);

typedef struct {
    Actor actor;
    Access access;
    Encoder *encode;
    bool paged; /* a last word such as page=2 is for the encoder */
    int32_t request_id;
} Caller;

/* Makes the result off the tick from call->data, or returns NULL with call->error set. */
typedef cJSON *Builder(Call *call);

struct Call {
    Process *process;
    Jobs *jobs;
    Caller caller;
    Line line;
    const char *folder; /* where the caller is, for a relative path; or NULL */
    bool wants_json;
    int page;
    Command command;
    const char *const *words; /* those after the command's name */
    int word_count;
    Arguments arguments;

    void *data; /* the handler's own; released by free with the call */
    Builder *build;
    void (*stream)(Call *call); /* if set, it adds to `wire` until the caller hangs up */

    ExitStatus status;
    Error error;
    cJSON *result;
    Buffer text;
    Buffer wire;
    bool answered; /* `wire` is ready, and no job has the call */
};

/* Runs one line. `jobs` must have room for a job for each call that is open. */
Call *call_begin(Process *process, Jobs *jobs, const Caller *caller, const char *line);
/* Only once it is answered. */
void call_free(Call *call);

/* The ways to answer. */
void call_reply(Call *call, cJSON *result);
void call_build(Call *call, Builder *build, void *data);
/* With call->error. */
void call_fail(Call *call);
void call_fail_usage(Call *call);
/* {"message": ...} if `done`, or else call->error. */
void call_conclude(Call *call, bool done, const char *format, ...) PRINTF_LIKE(3);
/* Runs `work` on the disk's thread and then `done` on the tick's, each with the call. If the disk
 * is too far behind, the call fails and neither runs. */
bool call_on_disk(Call *call, JobStep *work, JobStep *done);

/* By its name in the usage: "ROOM", or "laps" for [laps=N]. NULL if it was left out. */
const char *call_text(const Call *call, const char *name);
int32_t call_number(const Call *call, const char *name, int32_t otherwise);
/* 0 if it was left out, or is "forever". */
int64_t call_span_s(const Call *call, const char *name);
