/* thread.h: starting a thread. */
#pragma once

#include "shared/core/base.h"

#include <pthread.h>

/* Signals are the main thread's business, so the new one has all of them blocked. */
bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context);
