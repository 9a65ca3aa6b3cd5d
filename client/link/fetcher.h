/* fetcher.h: downloads that are under way on a link. Zero it first. */
#pragma once

#include "client/link/link.h"
#include "proto/net/line.h"

/* The caller's, and two for the room's content. */
enum { FETCHER_PLACES = FETCHES_MAX + 2 };

typedef struct {
    uint32_t ids[FETCHER_PLACES]; /* 0 for a free place */
    Fetched fetched[FETCHER_PLACES];
    uint32_t last_id;
} Fetcher;

int fetcher_count(const Fetcher *fetcher);
/* Returns the id, or 0 if there is no place or the path cannot be sent. */
uint32_t fetcher_begin(Fetcher *fetcher, Line *line, const char *path);
void fetcher_hear(Fetcher *fetcher, const Chunk *chunk);
/* As link_fetched. */
Fetched fetcher_take(Fetcher *fetcher, uint32_t id);
void fetcher_cancel(Fetcher *fetcher, uint32_t id);
/* Ends those that are not done, with status 0. */
void fetcher_fail_all(Fetcher *fetcher);
void fetcher_clear(Fetcher *fetcher);
