/* results.h: how a game went, and how boards measure it. */
#pragma once

#include "shared/core/text.h"
#include "shared/core/wire.h"

enum { SEATS_MAX = 8, STATS_MAX = 8, SPLITS_MAX = 80, MEASURES_MAX = 4, RULES_TEXT_SIZE = 64 };

enum { NO_SEAT = -1 };

/* Bit n is seat n. */
typedef uint32_t SeatMask;

static inline SeatMask seat_bit(int seat) {
    return (SeatMask)1 << seat;
}

static inline bool seat_in(SeatMask seats, int seat) {
    return (seats & seat_bit(seat)) != 0;
}

typedef enum { OUTCOME_NONE, OUTCOME_WON, OUTCOME_LOST, OUTCOME_COUNT } Outcome;

typedef struct {
    bool played;
    bool finished;
    int32_t place;   /* from 1 */
    int32_t time_ms; /* from GO_TICK to the finish */
    int32_t score;
    int32_t respawns;
    int32_t stats[STATS_MAX]; /* named by Mode.stats */
    int32_t split_count;
    int32_t splits_ms[SPLITS_MAX]; /* from GO_TICK to each mark passed */
} SeatResult;

typedef struct {
    Outcome outcome; /* of a co-op game */
    int32_t team_score;
    int32_t laps; /* the game fills in this and the next three */
    int32_t time_limit_s;
    bool skip_briefing;
    SeatMask bots; /* seats that a server's bot played at any time */
    SeatResult seats[SEATS_MAX];
} Results;

/* The least time is the best, and the most of the others. */
typedef enum { MEASURE_TIME_MS, MEASURE_SCORE, MEASURE_DISTANCE_M, MEASURE_UNIT_COUNT } MeasureUnit;

typedef struct {
    const char *name;
    const char *title;
    MeasureUnit unit;
    /* False if the seat earned no entry. */
    bool (*value)(const Results *results, int seat, int32_t *value);
    /* The rules that set this board apart from others on the course: "3 laps, 7 rivals". */
    void (*rules)(const Results *results, char text[RULES_TEXT_SIZE]);
} Measure;

/* "time_ms", "score" or "distance_m", which is also the key of such a value in JSON. */
const char *unit_name(MeasureUnit unit);
/* MEASURE_SCORE for any other name. */
MeasureUnit unit_named(const char *name);
/* "1:02.345", "1200" or "1200 m" */
void measure_format(char out[TIME_TEXT_SIZE], MeasureUnit unit, int32_t value);

/* Reading needs zeroed results. */
void results_wire(Wire *wire, Results *results);
bool results_equal(const Results *a, const Results *b);
int results_played(const Results *results);
