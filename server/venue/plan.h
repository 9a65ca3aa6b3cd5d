/* plan.h: the venue's file, which names its arenas and their stations. docs/venue.md has one. */
#pragma once

#include "proto/messages.h"
#include "shared/content/library.h"

enum { VENUE_PLAN_VERSION = 1, ARENAS_MAX = 16 };

typedef struct {
    char name[NAME_SIZE];
} StationPlan;

typedef struct {
    char name[NAME_SIZE];
    char mode[MODE_NAME_SIZE];
    char course[NAME_SIZE]; /* "" for the mode's default */
    float width_m;
    float length_m;
    FloorMark marks[ARENA_MARKS];
    int32_t mark_count;
    StationPlan stations[STATIONS_MAX];
    int32_t station_count;
} ArenaPlan;

typedef struct {
    ArenaPlan arenas[ARENAS_MAX];
    int32_t arena_count;
} VenuePlan;

bool venue_plan_read(const char *path, VenuePlan *plan, Error *error);
/* Of a plan that was read: whether the arena's course loads, and fits its floor. */
bool arena_plan_check_course(const ArenaPlan *plan, Library *library, int64_t unix_ms,
                             Error *error);
