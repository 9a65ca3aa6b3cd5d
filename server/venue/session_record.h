/* session_record.h: one party's session, as the journal and the ledger keep it. */
#pragma once

#include "proto/replay/replay.h"

enum { SESSION_ID_SIZE = 17, PARTY_MAX = 4 };

typedef enum {
    SESSION_RUNNING,
    SESSION_WON,
    SESSION_LOST,
    SESSION_FINISHED,    /* a game that has no win or loss */
    SESSION_STOPPED,     /* by staff, or because everyone left */
    SESSION_INTERRUPTED, /* by a crash, after which it could not go on */
    SESSION_OUTCOME_COUNT,
} SessionOutcome;

typedef struct {
    char nickname[NAME_SIZE]; /* "" for a seat that the party does not use */
    char station[NAME_SIZE];  /* "" once the guest has left */
} Guest;

typedef struct {
    char id[SESSION_ID_SIZE];
    char arena[NAME_SIZE];
    bool staff_test;
    bool paused; /* by staff */
    int64_t started_unix_ms;
    int64_t noted_unix_ms; /* when this was last true; in the end, when the session ended */
    SessionOutcome outcome;
    int32_t restores;
    Guest guests[PARTY_MAX]; /* by seat */
} SessionRecord;

const char *session_outcome_name(SessionOutcome outcome);
void session_record_wire(Wire *wire, SessionRecord *record);
/* Guests play under the venue's key. */
Roster session_roster(const SessionRecord *record, const PublicKey *venue_key);
