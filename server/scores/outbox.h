/* outbox.h: what has yet to reach the hub. A row goes only when the hub has acknowledged its
 * run's id; sending twice is harmless, since the hub knows a run by that id. */
#pragma once

#include "server/scores/db.h"
#include "server/scores/terms.h"

/* Whether runs played under this key are forwarded. */
bool outbox_takes(const Terms *terms, const PublicKey *key);
void outbox_add(Db *db, int64_t run);

/* One request: the queued runs of one game, or one erasure. */
typedef struct {
    int64_t rows[SEATS_MAX]; /* by seat, or 0; an erasure has only the first */
    Verdicts verdicts;
} Parcel;

/* Sends what has been tried least, so that a run that the hub chokes on holds up no other.
 * Waits for the network, and only reads the database. False if nothing is queued. */
bool outbox_send(Db *db, const Terms *terms, const Hub *hub, Parcel *parcel);
/* Deletes, parks or keeps each row, as its verdict says. */
void outbox_settle(Db *db, const Parcel *parcel, int64_t now_ms);
/* What is left of the hub's last Retry-After, or 0. */
int64_t outbox_hold_left_ms(Db *db, int64_t now_ms);
/* Queues a parked run again, or all of them for "". Returns how many. */
int64_t outbox_unpark(Db *db, const char *run);
