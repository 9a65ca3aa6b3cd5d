/* batch.h: the rooms that one thread of the load plays. It fills them a few at a time, as players
 * would arrive, so that a server that runs out of room can say so. */
#pragma once

#include "client/load/driver.h"
#include "client/load/shelf.h"

/* The whole load. */
typedef struct {
    Address server;
    Entropy entropy;
    char password[PASSWORD_SIZE];
    uint32_t tag; /* in every name, so that several loads can share a server */
    int rooms;
    RoomPlan plan; /* `players` clients come to each */
    int seconds;
    int batches;
} LoadDef;

typedef struct {
    const LoadDef *def;
    int number; /* it has this room, and every def->batches-th after it */
    int room_count;
    int rooms_opened;
    int64_t *opened_us; /* by room */
    Driver *drivers;    /* room by room */
    bool turned_away;   /* so it opens no more rooms */
    Shelf shelf;
} Batch;

/* Borrows the def. */
Batch *batch_create(const LoadDef *def, int number);
void batch_destroy(Batch *batch);
/* Once a tick. */
void batch_update(Batch *batch, int64_t now_us);
/* Each of its clients is playing, or has been refused. */
bool batch_is_settled(const Batch *batch);
int batch_playing(const Batch *batch);
/* Gives up on those who are not playing yet. */
void batch_begin_measuring(Batch *batch, int64_t now_us);
Tally batch_tally(const Batch *batch, int64_t now_us);
/* Once a tick, after the tally. True when all have left. */
bool batch_leave(Batch *batch, int64_t now_us);
