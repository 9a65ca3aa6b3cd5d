/* interrupt.h: SIGINT, SIGTERM and SIGHUP as something that a loop asks about, so that the
 * program can give up its seat and report before it ends. */
#pragma once

#include "shared/core/base.h"

/* Call it before any thread starts. */
void interrupt_defer(void);
/* Waits that long, unless one of them has come. */
bool interrupt_wait(int64_t wait_us);
