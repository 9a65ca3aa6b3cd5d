/* supply.h: gets the world that a room names by its digests: from what is already loaded, from
 * the cache, or from the server. Disk and loading happen on the job thread. */
#pragma once

#include "client/link/fetcher.h"

typedef enum { PART_COURSE, PART_TUNING, PART_COUNT } Part;

typedef struct {
    Digest digest;
    Buffer bytes;
    bool here;
    bool from_server;
    uint32_t fetch;
    float progress;
} SupplyPart;

typedef struct {
    Jobs *jobs;
    ContentCache cache;
    Fetcher *fetcher;

    const Mode *mode; /* NULL while nothing is wanted */
    uint32_t game;
    SupplyPart parts[PART_COUNT];
    uint32_t order; /* rises with each change of what is wanted; a job for an old one is void */
    bool cache_searched;
    bool busy;
    bool complete;

    /* In a change of tuning, or of a running game's course, the old world stays until the new one
     * is ready. */
    World *world;
    bool failed;
    Error failure;
} Supply;

void supply_open(Supply *supply, JobsKind jobs, ContentCache cache, Fetcher *fetcher);
void supply_close(Supply *supply);
/* `room` is NULL for nothing. */
void supply_want(Supply *supply, const RoomState *room);
/* `line` is NULL while the server cannot be asked. */
void supply_update(Supply *supply, Line *line);
float supply_progress(const Supply *supply);
