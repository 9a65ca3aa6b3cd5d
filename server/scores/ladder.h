/* ladder.h: ranking. A board has six ladders (all time, this week, today; any run, or live runs
 * only), each holding every player's best in the `bests` table.
 *
 * A time or score is stored as a demerit: 32 bits in which less is always better. Triggers keep
 * `tallies`, which count the bests that start with each run of hex digits:
 *
 *     better than 0x…5A3  =  (…0xx to …4xx) + (…50x to …59x) + (…5A0 to …5A2) + …
 *
 * So a rank is the sum of at most 8 × 15 tallies, however many players there are. */
#pragma once

#include "server/scores/db.h"
#include "server/scores/zone.h"
#include "shared/game/results.h"

int64_t demerit_of(MeasureUnit unit, int32_t value);
int32_t demerit_value(MeasureUnit unit, int64_t demerit);

/* The windows that hold one moment. */
typedef struct {
    int64_t unix_ms;
    Window windows[SPAN_COUNT];
} Calendar;

Calendar calendar_at(const Zone *zone, int64_t unix_ms);

/* --- Writing --- */

/* Call after anything that changes which of a player's entries count on a board. */
void ladder_reconsider(Db *db, const Calendar *calendar, int64_t board, int64_t player);
/* Drops the ladders of other days and weeks, and builds those that are missing. */
void ladder_turn_calendar(Db *db, const Calendar *calendar);

/* --- Reading --- */

/* A place in a ladder's order. Among equals, the run that was saved first is listed first. */
typedef struct {
    int64_t demerit;
    int64_t run;
} Rung;

#define RUNG_ABOVE_ALL ((Rung){-1, 0})

typedef struct {
    Rung rung;
    int64_t rank;
} Standing;

/* 0, which reads as an empty ladder, if nobody has played in that window. */
int64_t ladder_find(Db *db, const Calendar *calendar, int64_t board, Span span, bool live);
int64_t ladder_size(Db *db, int64_t ladder);
/* One more than the number of players who did better. */
int64_t ladder_rank(Db *db, int64_t ladder, int64_t demerit);
/* False if the player is not on it. */
bool ladder_standing(Db *db, int64_t ladder, int64_t player, Standing *standing);
/* Up to `count` standings that follow `after`. Returns how many. */
int ladder_page(Db *db, int64_t ladder, Rung after, Standing *standings, int count);
/* Up to `reach` on each side of `centre`, and itself: at most 2 * reach + 1. Returns how many. */
int ladder_around(Db *db, int64_t ladder, Rung centre, int reach, Standing *standings);
