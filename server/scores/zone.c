#include "server/scores/zone.h"

#include "shared/content/source.h"
#include "shared/core/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ZONE_FOLDER "/usr/share/zoneinfo"

enum {
    MINUTE_S = 60,
    HOUR_S = 60 * MINUTE_S,
    DAY_S = 24 * HOUR_S,
    WEEK_DAYS = 7,
    EPOCH_DAYS_AFTER_MONDAY = 3,
    ZONE_FILE_BYTES_MAX = 64 * KIB,
    HEADER_BYTES = 44,
    HEADER_COUNTS_AT = 20,
    TYPE_BYTES = 6,
    RULE_NUMBER_MAX = 167,
};

/* --- The rule at the end of the file, such as CET-1CEST,M3.5.0,M10.5.0/3 --- */

static bool skip(const char **at, char wanted) {
    bool there = **at == wanted;
    *at += there;
    return there;
}

static int read_number(const char **at) {
    int number = 0;
    while (isdigit((unsigned char)**at) && number <= RULE_NUMBER_MAX) {
        number = number * 10 + (*(*at)++ - '0');
    }
    return number;
}

static void skip_abbreviation(const char **at) {
    if (skip(at, '<')) {
        *at += strcspn(*at, ">");
        skip(at, '>');
    }
    while (isalpha((unsigned char)**at)) {
        (*at)++;
    }
}

static int32_t read_duration_s(const char **at) {
    int sign = skip(at, '-') ? -1 : 1;
    skip(at, '+');
    int32_t seconds = read_number(at) * HOUR_S;
    seconds += skip(at, ':') ? read_number(at) * MINUTE_S : 0;
    seconds += skip(at, ':') ? read_number(at) : 0;
    return sign * seconds;
}

static bool read_yearly_date(const char **at, YearlyDate *date) {
    if (!skip(at, ',') || !skip(at, 'M')) {
        return false;
    }
    date->month = read_number(at);
    date->week = skip(at, '.') ? read_number(at) : 0;
    date->weekday = skip(at, '.') ? read_number(at) : 0;
    date->time_s = skip(at, '/') ? read_duration_s(at) : 2 * HOUR_S;
    return date->week > 0;
}

/* A rule in any other form leaves the last offset in force. */
static void read_rule(const char *at, Zone *zone) {
    skip(&at, '\n');
    skip_abbreviation(&at);
    zone->winter_offset_s = -read_duration_s(&at);
    skip_abbreviation(&at);
    zone->summer_offset_s = *at == ',' ? zone->winter_offset_s + HOUR_S : -read_duration_s(&at);
    zone->has_summer =
        read_yearly_date(&at, &zone->summer_start) && read_yearly_date(&at, &zone->summer_end);
}

/* --- The file: a block with 4-byte times, the same with 8-byte times, and the rule --- */

static uint64_t big_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

typedef struct {
    uint64_t changes;
    uint64_t types;
    uint64_t end;
} Block;

static bool read_block(Bytes file, uint64_t start, uint64_t time_bytes, Block *block) {
    enum { UT_MARKS, STANDARD_MARKS, LEAPS, CHANGES, TYPES, LETTERS, COUNTS };
    if (start + HEADER_BYTES > file.size || memcmp(file.data + start, "TZif", 4) != 0) {
        return false;
    }
    uint64_t counts[COUNTS];
    for (size_t i = 0; i < COUNTS; i++) {
        counts[i] = big_endian(file.data + start + HEADER_COUNTS_AT + 4 * i, 4);
    }
    block->changes = counts[CHANGES];
    block->types = counts[TYPES];
    block->end = start + HEADER_BYTES + counts[CHANGES] * (time_bytes + 1) +
                 counts[TYPES] * TYPE_BYTES + counts[LETTERS] + counts[LEAPS] * (time_bytes + 4) +
                 counts[STANDARD_MARKS] + counts[UT_MARKS];
    return block->end <= file.size;
}

static bool read_zone(Bytes file, Zone *zone) {
    Block old;
    Block block;
    if (!read_block(file, 0, sizeof(int32_t), &old) ||
        !read_block(file, old.end, sizeof(int64_t), &block) || block.types == 0 ||
        block.changes > ZONE_CHANGES_MAX) {
        return false;
    }
    const uint8_t *times = file.data + old.end + HEADER_BYTES;
    const uint8_t *type_of = times + block.changes * sizeof(int64_t);
    const uint8_t *types = type_of + block.changes;
    zone->first_offset_s = (int32_t)big_endian(types, sizeof(int32_t));
    zone->change_count = (int)block.changes;
    for (size_t i = 0; i < block.changes; i++) {
        if (type_of[i] >= block.types) {
            return false;
        }
        zone->change_unix_s[i] = (int64_t)big_endian(times + i * sizeof(int64_t), sizeof(int64_t));
        zone->change_offset_s[i] =
            (int32_t)big_endian(types + type_of[i] * TYPE_BYTES, sizeof(int32_t));
    }
    read_rule((const char *)file.data + block.end, zone);
    return true;
}

bool zone_load(const char *name, Zone *zone, Error *error) {
    *zone = (Zone){0};
    if (text_equal(name, "UTC")) {
        return true;
    }
    char path[PATH_SIZE];
    Buffer file = {0};
    bool loaded = !strchr(name, '.') && text_format(path, sizeof path, ZONE_FOLDER "/%s", name) &&
                  source_read(path, ZONE_FILE_BYTES_MAX, &file, error) &&
                  read_zone(buffer_bytes(&file), zone);
    buffer_free(&file);
    return loaded ||
           error_set(error, "there is no time zone \"%s\" in " ZONE_FOLDER "; try Europe/Paris",
                     name);
}

/* --- Dates --- */

static int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static struct tm date_of(int64_t seconds) {
    time_t time = (time_t)seconds;
    struct tm date = {0};
    gmtime_r(&time, &date);
    return date;
}

static int64_t yearly_unix_s(const YearlyDate *rule, int year, int32_t offset_s) {
    struct tm first = {.tm_year = year, .tm_mon = rule->month - 1, .tm_mday = 1};
    int64_t first_s = timegm(&first);
    int64_t days = (rule->weekday - first.tm_wday + WEEK_DAYS) % WEEK_DAYS;
    days += (rule->week - 1) * WEEK_DAYS;
    if (date_of(first_s + days * DAY_S).tm_mon != first.tm_mon) {
        days -= WEEK_DAYS;
    }
    return first_s + days * DAY_S + rule->time_s - offset_s;
}

int32_t zone_offset_s(const Zone *zone, int64_t unix_s) {
    int passed = zone->change_count;
    while (passed > 0 && zone->change_unix_s[passed - 1] > unix_s) {
        passed--;
    }
    if (passed < zone->change_count || !zone->has_summer) {
        return passed > 0 ? zone->change_offset_s[passed - 1] : zone->first_offset_s;
    }
    int year = date_of(unix_s + zone->winter_offset_s).tm_year;
    int64_t start = yearly_unix_s(&zone->summer_start, year, zone->winter_offset_s);
    int64_t end = yearly_unix_s(&zone->summer_end, year, zone->summer_offset_s);
    bool summer = start < end ? unix_s >= start && unix_s < end : unix_s >= start || unix_s < end;
    return summer ? zone->summer_offset_s : zone->winter_offset_s;
}

static int64_t local_day(const Zone *zone, int64_t unix_s) {
    return floor_divide(unix_s + zone_offset_s(zone, unix_s), DAY_S);
}

/* By search, since in some zones midnight is skipped or comes twice. */
static int64_t day_start_ms(const Zone *zone, int64_t day) {
    int64_t before = (day - 1) * DAY_S;
    int64_t within = (day + 1) * DAY_S;
    while (within - before > 1) {
        int64_t middle = before + (within - before) / 2;
        if (local_day(zone, middle) >= day) {
            within = middle;
        } else {
            before = middle;
        }
    }
    return within * MS_PER_S;
}

Window zone_window(const Zone *zone, Span span, int64_t unix_ms) {
    if (span == SPAN_ALL) {
        return (Window){INT64_MIN, INT64_MAX};
    }
    int64_t day = local_day(zone, floor_divide(unix_ms, MS_PER_S));
    if (span == SPAN_DAY) {
        return (Window){day_start_ms(zone, day), day_start_ms(zone, day + 1)};
    }
    int64_t week = floor_divide(day + EPOCH_DAYS_AFTER_MONDAY, WEEK_DAYS);
    int64_t monday = week * WEEK_DAYS - EPOCH_DAYS_AFTER_MONDAY;
    return (Window){day_start_ms(zone, monday), day_start_ms(zone, monday + WEEK_DAYS)};
}

void zone_format(const Zone *zone, int64_t unix_ms, char text[DATE_TEXT_SIZE]) {
    int64_t unix_s = floor_divide(unix_ms, MS_PER_S);
    int32_t offset_s = zone_offset_s(zone, unix_s);
    struct tm date = date_of(unix_s + offset_s);
    size_t length = strftime(text, DATE_TEXT_SIZE, "%Y-%m-%dT%H:%M:%S", &date);
    text_format(text + length, DATE_TEXT_SIZE - length, "%c%02d:%02d", offset_s < 0 ? '-' : '+',
                abs(offset_s) / HOUR_S, abs(offset_s) % HOUR_S / MINUTE_S);
}

const char *span_name(Span span) {
    static const char *const names[SPAN_COUNT] = {"all", "week", "day"};
    return names[span];
}

bool span_parse(const char *name, Span *span) {
    for (Span candidate = SPAN_ALL; candidate < SPAN_COUNT; candidate++) {
        if (text_equal(name, span_name(candidate))) {
            *span = candidate;
            return true;
        }
    }
    return false;
}
