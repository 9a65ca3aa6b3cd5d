/* ledger.h: writing a game down. One transaction holds its replay, its runs, their places on the
 * boards and their rows in the outbox, so none of them exists without the others. */
#pragma once

#include "proto/hub/signed.h"
#include "server/scores/db.h"
#include "server/scores/terms.h"
#include "server/scores/trail.h"

typedef enum {
    ORIGIN_OWN,      /* this server ran it */
    ORIGIN_TRUSTED,  /* a server in trusted_keys did */
    ORIGIN_STRANGER, /* anyone else, who is believed only about their own key */
} Origin;

/* Somebody's word about a game, whose results have been computed here. */
typedef struct {
    Replay replay;
    IdText game;
    Origin origin;
    PublicKey signer;
    char signer_name[NAME_SIZE];
    int64_t reported_ms;
    SeatMask seats;
    Verdict verdicts[SEATS_MAX];
    SeatMask added; /* seats that were new to the ledger, and ranked */
} Report;

/* Leaves every seat's verdict open (VERDICT_LATER), with its run's id. */
void report_begin(Report *report);
/* The seats that are still open. */
SeatMask report_open_seats(const Report *report);
void report_refuse(Report *report, int seat, const char *code, const char *format, ...)
    PRINTF_LIKE(4);

/* Settles the seats that need no simulation to be judged: those that cannot rank, those that
 * belong to someone else, and those that the ledger has already. Only reads. */
void ledger_screen(Db *db, const Terms *terms, Report *report, int64_t now_ms);
/* Screens, then saves and accepts the seats that are left. A game of our own is saved even if
 * nobody in it ranks. Returns the game's row, or 0 if nothing was saved. */
int64_t ledger_save(Db *db, const Terms *terms, Report *report, int64_t now_ms);

/* Names the mode, its physics version, the course and the tuning. */
IdText course_id(const Replay *replay);
