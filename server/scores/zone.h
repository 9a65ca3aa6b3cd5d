/* zone.h: a time zone from the system's tzdata (RFC 8536), and the days and weeks in it.
 * The C library has only one zone for a whole process, which no thread may safely change. */
#pragma once

#include "shared/core/error.h"

enum { ZONE_CHANGES_MAX = 512, DATE_TEXT_SIZE = 40 };

/* "The second Sunday of March at 02:00", by the clocks as they stand before the change. */
typedef struct {
    int month;   /* 1 to 12 */
    int week;    /* 1 to 4, or 5 for the last */
    int weekday; /* 0 is Sunday */
    int32_t time_s;
} YearlyDate;

/* A zeroed Zone is UTC. Offsets are east of Greenwich. */
typedef struct {
    int32_t first_offset_s;
    int change_count;
    int64_t change_unix_s[ZONE_CHANGES_MAX];
    int32_t change_offset_s[ZONE_CHANGES_MAX];
    /* After the last change: */
    bool has_summer;
    int32_t winter_offset_s;
    int32_t summer_offset_s;
    YearlyDate summer_start;
    YearlyDate summer_end;
} Zone;

bool zone_load(const char *name, Zone *zone, Error *error);
int32_t zone_offset_s(const Zone *zone, int64_t unix_s);

typedef enum { SPAN_ALL, SPAN_WEEK, SPAN_DAY, SPAN_COUNT } Span; /* stored, so never reordered */

typedef struct {
    int64_t start_ms;
    int64_t end_ms; /* the first moment outside */
} Window;

const char *span_name(Span span);
bool span_parse(const char *name, Span *span);
/* The one that holds this moment. A week starts on Monday. */
Window zone_window(const Zone *zone, Span span, int64_t unix_ms);
/* 2027-01-04T00:00:00+01:00 */
void zone_format(const Zone *zone, int64_t unix_ms, char text[DATE_TEXT_SIZE]);
