#include "shared/content/library.h"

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
