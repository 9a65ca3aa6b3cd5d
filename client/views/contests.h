/* contests.h: what there is to win in a mode: its games, its medals and its championship. A view
 * declares them in its Guide, and the app runs them without knowing the mode. */
#pragma once

#include "client/render/canvas.h"

/* One way to play any of a mode's courses. The server knows it as a course of its own, whose name
 * ends in the suffix. */
typedef struct {
    const char *title;
    const char *note;
    const char *suffix; /* "" for the first */
    bool alone;         /* choosing it sends the bots away */
} GameKind;

enum { SERIES_ROUNDS = 10 };

/* A championship at one difficulty: races against a full field, each opened by the one before. */
typedef struct {
    const char *title;
    const char *course_prefix; /* the round's number, from 1, completes a course's name */
    int laps;
    int qualifying_place; /* this place or a better one opens the next round */
    const char *ending;   /* told to whoever gets through the last */
} Series;

/* From the best. */
typedef enum { MEDAL_GOLD, MEDAL_SILVER, MEDAL_BRONZE, MEDAL_NONE } Medal;
enum { MEDAL_COUNT = MEDAL_NONE };

typedef struct {
    int32_t times_ms[MEDAL_COUNT];
} MedalTimes;

/* A time of 0 is no time, and wins nothing. */
Medal medal_for_time(const MedalTimes *medals, int32_t time_ms);
const char *medal_name(Medal medal);
Colour medal_colour(Medal medal);
/* It bears its rank as a numeral, so that colour is not all that tells one from another. One that
 * is not `won` is an outline. */
void medal_draw(Canvas *canvas, Point centre, float radius, Medal medal, bool won);
