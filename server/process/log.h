/* log.h: one line an event. Any thread may write, and writing never waits for the output. */
#pragma once

#include "shared/core/base.h"

typedef struct Log Log;

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_LEVEL_COUNT } LogLevel;

/* `event` is a fixed word such as "room_made". The text may hold users' words: it is made
 * printable. A NULL log takes everything and keeps nothing. */
void log_write(Log *log, LogLevel level, const char *event, const char *format, ...) PRINTF_LIKE(4);
