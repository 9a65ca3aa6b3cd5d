#include "shared/content/library.h"

#include <string.h>

enum { FIRST_YEAR = 1970, MONTHS = 12, FEBRUARY = 1, DAYS_IN_YEAR = 365 };

static bool is_leap(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static int days_in_month(int year, int month) {
    static const int days[MONTHS] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month] + (month == FEBRUARY && is_leap(year));
}

CourseName course_on_day(const Mode *mode, const char *name, int64_t unix_ms) {
    CourseName course;
    if (!author_of(mode)->has_daily || !text_equal(name, "daily")) {
        text_copy(course.text, sizeof course.text, name);
        return course;
    }
    int64_t day = unix_ms > 0 ? unix_ms / MS_PER_DAY : 0;
    int year = FIRST_YEAR;
    int month = 0;
    for (; day >= DAYS_IN_YEAR + is_leap(year); year++) {
        day -= DAYS_IN_YEAR + is_leap(year);
    }
    for (; month < MONTHS - 1 && day >= days_in_month(year, month); month++) {
        day -= days_in_month(year, month);
    }
    text_format(course.text, sizeof course.text, "daily-%d-%02d-%02d", year, month + 1,
                (int)day + 1);
    return course;
}

/* -1 unless all are digits. */
static int number_in(const char *text, int first, int count) {
    int number = 0;
    for (int i = first; i < first + count; i++) {
        if (text[i] < '0' || text[i] > '9') {
            return -1;
        }
        number = 10 * number + (text[i] - '0');
    }
    return number;
}

bool course_day(const char *name, int *day) {
    enum { YEAR_AT = 6, MONTH_AT = 11, DAY_AT = 14, LENGTH = 16 };
    if (!text_starts_with(name, "daily-") || strlen(name) != LENGTH || name[MONTH_AT - 1] != '-' ||
        name[DAY_AT - 1] != '-') {
        return false;
    }
    int year = number_in(name, YEAR_AT, 4);
    int month = number_in(name, MONTH_AT, 2) - 1;
    *day = number_in(name, DAY_AT, 2) - 1;
    if (year < FIRST_YEAR || month < 0 || month >= MONTHS || *day < 0 ||
        *day >= days_in_month(year, month)) {
        return false;
    }
    for (int past = 0; past < month; past++) {
        *day += days_in_month(year, past);
    }
    for (int past = FIRST_YEAR; past < year; past++) {
        *day += DAYS_IN_YEAR + is_leap(past);
    }
    return true;
}
