/* calendar.h: dates and spans of time, as operators read and type them. */
#pragma once

#include "shared/core/base.h"

enum { CALENDAR_TEXT_SIZE = 32 };

typedef struct {
    char text[CALENDAR_TEXT_SIZE];
} CalendarText;

/* 2026-03-01T09:30:00.250Z */
CalendarText calendar_moment(int64_t unix_ms);
/* The two largest units: 45s, 3m05s, 2h00m, 12d03h. */
CalendarText calendar_span(int64_t seconds);
/* A whole number from 1 and a unit: 90s, 15m, 12h, 7d, 2w. At most a hundred years. */
bool calendar_parse_span(const char *text, int64_t *seconds);
