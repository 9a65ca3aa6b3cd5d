/* progress.h: the player's best result in each round of each championship, kept in the profile.
 * What is open and what has been won follow from those results. */
#pragma once

#include "client/views/contests.h"
#include "proto/messages.h"

#define PROGRESS_FILE "championship.json"
enum { PROGRESS_ROUNDS_MAX = 256, POINTS_FOR_A_WIN = 10 };

typedef struct {
    char mode[MODE_NAME_SIZE];
    char course[NAME_SIZE];
    int32_t place; /* the best of each, which may be from different races */
    int32_t time_ms;
} RoundResult;

typedef struct {
    RoundResult rounds[PROGRESS_ROUNDS_MAX];
    int32_t round_count;
} Progress;

/* A profile without the file has no progress. */
bool progress_read(Progress *progress, const char *profile_folder, Error *error);
/* Merges a result into the file. One that cannot be read is left as it is. */
bool progress_record(const char *profile_folder, const RoundResult *result, Error *error);

/* Rounds count from 0. */
RoomPlan series_plan(const Mode *mode, const Series *series, int round);

typedef struct {
    RoundResult rounds[SERIES_ROUNDS]; /* place 0 where there is none */
    int cleared;                       /* so this round is the last that is open */
    int points;
    Medal trophy; /* that the points are worth */
} SeriesStanding;

SeriesStanding series_standing(const Progress *progress, const Mode *mode, const Series *series);
int points_for_place(int place);
int points_for_trophy(Medal trophy);
