/* log.h: one line an event. Any thread may write, and writing never waits for the output: lines go
 * into a ring, and a thread of the log's own copies them out. If the output stalls for so long
 * that the ring wraps, the oldest lines are dropped and counted. */
#pragma once

#include "shared/core/buffer.h"

typedef struct Log Log;

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_LEVEL_COUNT } LogLevel;
typedef enum { LOG_AS_TEXT, LOG_AS_JSON, LOG_FORMAT_COUNT } LogFormat;

extern const char *const log_level_names[LOG_LEVEL_COUNT];
extern const char *const log_format_names[LOG_FORMAT_COUNT];

enum { LOG_EVENT_SIZE = 32, LOG_TEXT_SIZE = 640, LOG_LINES_KEPT = 1024, LOG_WARNINGS_KEPT = 16 };

typedef struct {
    int64_t unix_ms;
    LogLevel level;
    char event[LOG_EVENT_SIZE];
    char text[LOG_TEXT_SIZE];
} LogLine;

typedef struct {
    uint64_t lines[LOG_LEVEL_COUNT];
    uint64_t dropped;
} LogCounters;

/* Borrows the descriptor. With -1, lines are only kept for log_next. */
Log *log_create(int descriptor);
/* Gives a stalled output a second to take what is left. Takes NULL. */
void log_destroy(Log *log);
/* At first: LOG_INFO, as text. */
void log_configure(Log *log, LogLevel least, LogFormat format);

/* `event` is a fixed word such as "room_made". The text may hold users' words: it is made
 * printable. A NULL log takes everything and keeps nothing. */
void log_write(Log *log, LogLevel level, const char *event, const char *format, ...) PRINTF_LIKE(4);

/* Lines are numbered from 0. This is the number that the next one will have. */
uint64_t log_end(Log *log);
/* Copies line *cursor, or the oldest that is still kept, and moves past it. False at the end. */
bool log_next(Log *log, uint64_t *cursor, LogLine *line);
/* The last warnings and errors, oldest first, however much has been logged since. */
int log_warnings(Log *log, LogLine lines[LOG_WARNINGS_KEPT]);
LogCounters log_counters(Log *log);

/* Appends the line, with its '\n'. */
void log_format_line(const LogLine *line, LogFormat format, Buffer *out);
