/* scorekeeper.h: all that rooms know of where results go. The tick thread calls it, so none of
 * it may wait. */
#pragma once

#include "proto/messages.h"

#define RECEIPT_TEXT_DISK_FAILS                                                                    \
    "the server cannot write to its disk, which may be full; it keeps trying"

typedef enum { SCORE_RECEIPT, SCORE_ANSWER } ScoreNewsKind;

typedef struct {
    ScoreNewsKind kind;
    uint64_t ticket;
    Receipt receipt; /* the room fills in `game` */
    int status;      /* of an answer, as in HTTP */
    Buffer answer;   /* the receiver frees it */
} ScoreNews;

typedef struct {
    void *context;
    /* Takes the replay of a game that this server ran, also a practice game or one ended early.
     * One or more receipts follow for each person in its roster. */
    void (*record)(void *context, uint64_t ticket, Buffer replay);
    /* Asks for one of the HTTP API's GET routes, for a player. Exactly one answer follows. */
    void (*fetch)(void *context, uint64_t ticket, const PublicKey *asker, const char *path);
    bool (*next_news)(void *context, ScoreNews *news);
} Scorekeeper;
