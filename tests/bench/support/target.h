/* target.h: a line of a benchmark's report: a figure beside what it must reach. */
#pragma once

#include "shared/core/base.h"

void target_at_most(const char *what, double figure, double limit, const char *unit);
void target_at_least(const char *what, double figure, double limit, const char *unit);
