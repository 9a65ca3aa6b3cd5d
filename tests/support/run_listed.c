/* The main of every test program. */
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

/* The linker names the ends of a section so. */
extern const ListedTest *const first_listed[] __asm__("__start_listed_tests");
extern const ListedTest *const end_of_listed[] __asm__("__stop_listed_tests");

int main(int argc, char **argv) {
    size_t count = (size_t)(end_of_listed - first_listed);
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        for (size_t other = 0; other < count; other++) {
            int apart = first_listed[other]->line - first_listed[i]->line;
            earlier += apart < 0 || (apart == 0 && other < i);
        }
        tests[earlier] = first_listed[i]->test;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    int failures = _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL);
    free(tests);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
