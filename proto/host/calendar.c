#include "proto/host/calendar.h"

#include "shared/core/text.h"

#include <string.h>
#include <time.h>

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, DAY_S = 24 * HOUR_S, WEEK_S = 7 * DAY_S };
#define SPAN_MAX_S ((int64_t)DAY_S * 36525)

CalendarText calendar_moment(int64_t unix_ms) {
    time_t seconds = unix_ms / MS_PER_S;
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    CalendarText moment;
    size_t length = strftime(moment.text, sizeof moment.text, "%Y-%m-%dT%H:%M:%S", &parts);
    text_format(moment.text + length, sizeof moment.text - length, ".%03dZ",
                (int)(unix_ms % MS_PER_S));
    return moment;
}

CalendarText calendar_span(int64_t seconds) {
    long long s = seconds;
    CalendarText span;
    if (s < MINUTE_S) {
        text_format(span.text, sizeof span.text, "%llds", s);
    } else if (s < HOUR_S) {
        text_format(span.text, sizeof span.text, "%lldm%02llds", s / MINUTE_S, s % MINUTE_S);
    } else if (s < DAY_S) {
        text_format(span.text, sizeof span.text, "%lldh%02lldm", s / HOUR_S, s % HOUR_S / MINUTE_S);
    } else {
        text_format(span.text, sizeof span.text, "%lldd%02lldh", s / DAY_S, s % DAY_S / HOUR_S);
    }
    return span;
}

bool calendar_parse_span(const char *text, int64_t *seconds) {
    static const char units[] = "smhdw";
    static const int64_t unit_s[] = {1, MINUTE_S, HOUR_S, DAY_S, WEEK_S};
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] && !text[digits + 1] ? strchr(units, text[digits]) : NULL;
    char number[CALENDAR_TEXT_SIZE];
    int64_t count = 0;
    if (!unit || !text_format(number, sizeof number, "%.*s", (int)digits, text) ||
        !text_to_int(number, &count) || count < 1 || count > SPAN_MAX_S / unit_s[unit - units]) {
        return false;
    }
    *seconds = count * unit_s[unit - units];
    return true;
}
