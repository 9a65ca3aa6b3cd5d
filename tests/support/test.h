/* test.h: cmocka, with tests that list themselves, so that none can be left out of a run.
 *
 *     TEST(a_lap_needs_every_checkpoint) {
 *         assert_int_equal(...);
 *     }
 *
 * Give a test program a pattern to run only some:  build/tests/unit/test_hover 'a_lap*' */
#pragma once

#include "shared/content/source.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    struct CMUnitTest test;
    int line;
} ListedTest;

#define TEST(name)                                                                                 \
    static void name(void **state);                                                                \
    static const ListedTest name##_listed = {cmocka_unit_test(name), __LINE__};                    \
    static const ListedTest *const name##_entry __attribute__((used, section("listed_tests"))) =   \
        &name##_listed;                                                                            \
    static void name(void **state __attribute__((unused)))

/* Unlike cmocka's own assertions, these tell the analyser that a failure does not return. */
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);
#define test_fail(...) test_fail_at(__FILE__, __LINE__, __VA_ARGS__)
#define assert_that(condition, ...) ((condition) ? (void)0 : test_fail(__VA_ARGS__))
#undef assert_non_null
#define assert_non_null(pointer) assert_that((pointer) != NULL, "%s is NULL", #pointer)

void test_check_between(double value, double low, double high, const char *what, const char *file,
                        int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);
#define assert_between(value, low, high)                                                           \
    test_check_between((value), (low), (high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_contains(text, part) test_check_contains((text), (part), __FILE__, __LINE__)

/* True under `make acceptance`. */
bool test_full_length(void);
/* How many seeds, laps or the like to run: few in `make test`, all in `make acceptance`. */
int test_length(int short_form, int full_length);
/* Reports a measured figure at the end of the run. */
void test_figure(const char *format, ...) PRINTF_LIKE(1);

typedef struct {
    char text[PATH_SIZE];
} Path;

/* A new, empty folder, which the test runner removes. */
Path test_folder(void);
Path path_in(const Path *folder, const char *name);
/* Makes the folders on the way. */
Path test_write(const Path *folder, const char *name, const char *text);
