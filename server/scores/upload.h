/* upload.h: the inside of an Upload. inbox.c admits it on the sender's thread, and checker.c
 * takes it from there. */
#pragma once

#include "server/scores/ledger.h"
#include "server/scores/state.h"

struct Upload {
    Task task;
    Upload *next;
    atomic_int holders;
    atomic_bool finished;
    Buffer body;
    Signed message;
    Report report;
    Tracing tracing;
    Reply reply; /* its status is 0 while the upload may go on */
};

/* The oldest that is waiting, or NULL. */
Upload *inbox_take(Scores *scores);
/* Gives an upload that was taken its reply, and lets go of it. */
void inbox_finish(Scores *scores, Upload *upload, Reply reply);
Reply reply_stopping(void);
