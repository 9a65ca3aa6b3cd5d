/* sandbox.h: the outside world, as fuzzed code meets it. There are no sockets and no threads, the
 * clock stands still, entropy is seeded, and only the scratch folder and the time zones can be
 * opened. So an input always does the same thing, and can do nothing to the machine.
 *
 * The stand-ins take the real functions' places at link time: fuzz.mk lists them. */
#pragma once

#include "tests/support/network.h"

/* Makes the scratch folder, in TMPDIR. What test_folder makes before the first entry stays. */
void sandbox_open(void);
/* Around each input. Leaving removes what it wrote. */
void sandbox_enter(void);
void sandbox_leave(void);
/* Until leaving, every time zone's file is this one. */
void sandbox_replace_zones(const char *path);
/* What the newest server listens on, in place of UDP. The caller destroys it. */
Network *sandbox_network(void);
