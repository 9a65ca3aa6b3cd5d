/* base.h: what every file needs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SLIPWAKE_VERSION "0.1.0"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(printf, (format_index), (format_index) + 1)))

enum { MS_PER_S = 1000, US_PER_MS = 1000, US_PER_S = 1000000, KIB = 1024, MIB = KIB * KIB };

/* What the programs return. */
typedef enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 } ExitStatus;
