/* thread.h: starting a thread. */
#pragma once

#include "shared/core/base.h"

#include <pthread.h>

/* Signals are the main thread's business, so the new one has all of them blocked. */
bool thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

/* How much nicer than the main thread: on a core that they share, it gets a quarter or a tenth. */
typedef enum { THREAD_BACKGROUND = 5, THREAD_SPARE_TIME = 10 } ThreadRank;

/* Lowers the calling thread's priority, unless it is the main thread. */
void thread_give_way(ThreadRank rank);
