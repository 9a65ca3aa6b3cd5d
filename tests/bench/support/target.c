#include "tests/bench/support/target.h"

#include <stdio.h>

static void print_target(const char *what, double figure, const char *bound, double limit,
                         const char *unit, bool met) {
    printf("%-6s %-52s %9.*f %s (%s %g)\n", met ? "met" : "MISSED", what, figure < 100 ? 2 : 0,
           figure, unit, bound, limit);
    fflush(stdout);
}

void target_at_most(const char *what, double figure, double limit, const char *unit) {
    print_target(what, figure, "at most", limit, unit, figure <= limit);
}

void target_at_least(const char *what, double figure, double limit, const char *unit) {
    print_target(what, figure, "at least", limit, unit, figure >= limit);
}
