/* stock.h: small courses of every mode, which load and play quickly. */
#pragma once

#include "proto/messages.h"
#include "shared/content/library.h"
#include "tests/support/test.h"

enum { STOCK_COURSES = 6 };

#define STOCK_VENUE_PLAN                                                                           \
    "{\"arenas\": [{\"name\": \"main\", \"mode\": \"raft\", \"course\": \"short\", \"width_m\": "  \
    "4,"                                                                                           \
    " \"length_m\": 5, \"marks\": [{\"x_m\": -1, \"z_m\": 0}, {\"x_m\": 1, \"z_m\": 0}],"          \
    " \"stations\": [{\"name\": \"red\"}, {\"name\": \"spare\"}]}]}"

typedef struct {
    Path content;
    Library *library;
    const char *names[STOCK_COURSES];
    World *worlds[STOCK_COURSES];
} Stock;

/* A FuzzTarget's `prepare`. */
void *stock_prepare(void);
/* A room on one of them, for one player and `bots`. */
RoomPlan stock_plan(const Stock *stock, int course, int bots);
