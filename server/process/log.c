#include "server/process/log.h"

#include "proto/host/calendar.h"
#include "proto/host/clock.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { STALL_CHECK_MS = 250, FAREWELL_US = US_PER_S, ABANDON_S = 10 };

const char *const log_level_names[LOG_LEVEL_COUNT] = {"debug", "info", "warning", "error"};
const char *const log_format_names[LOG_FORMAT_COUNT] = {"text", "json"};

struct Log {
    int descriptor;
    bool threaded;
    pthread_t thread;
    atomic_int least;
    atomic_int format;
    _Atomic int64_t give_up_us; /* 0 until the log is being destroyed */

    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t changed;
    uint64_t end;
    uint64_t written;
    uint64_t warning_end;
    LogCounters counters;
    LogLine lines[LOG_LINES_KEPT];
    LogLine warnings[LOG_WARNINGS_KEPT];
};

/* The text is printable already, so only these two need escaping. */
static void append_json_text(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            buffer_append(out, "\\", 1);
        }
        buffer_append(out, text, 1);
    }
}

void log_format_line(const LogLine *line, LogFormat format, Buffer *out) {
    CalendarText time = calendar_moment(line->unix_ms);
    const char *level = log_level_names[line->level];
    if (format == LOG_AS_TEXT) {
        buffer_printf(out, "%s %-7s %s: %s\n", time.text, level, line->event, line->text);
        return;
    }
    buffer_printf(out, "{\"time\":\"%s\",\"level\":\"%s\",\"event\":\"%s\",\"text\":\"", time.text,
                  level, line->event);
    append_json_text(out, line->text);
    buffer_printf(out, "\"}\n");
}

/* --- The output thread --- */

static bool out_of_time(Log *log) {
    int64_t give_up_us = log->give_up_us;
    return give_up_us != 0 && clock_now().us > give_up_us;
}

/* A line is shorter than PIPE_BUF, so a write that poll has allowed does not wait. */
static void write_line(Log *log, const LogLine *line) {
    Buffer text = {0};
    log_format_line(line, (LogFormat)log->format, &text);
    while (text.size > 0 && !out_of_time(log)) {
        struct pollfd output = {.fd = log->descriptor, .events = POLLOUT};
        if (poll(&output, 1, STALL_CHECK_MS) <= 0) {
            continue;
        }
        ssize_t written = write(log->descriptor, text.data, text.size);
        if (written < 0 && errno != EAGAIN && errno != EINTR) {
            break;
        }
        buffer_drop_front(&text, written > 0 ? (size_t)written : 0);
    }
    buffer_free(&text);
}

static LogLine dropped_line(uint64_t count) {
    LogLine line = {.unix_ms = clock_now().unix_ms, .level = LOG_WARNING, .event = "log_dropped"};
    text_format(line.text, sizeof line.text, "%llu lines were lost while the output was blocked",
                (unsigned long long)count);
    return line;
}

static void *run_output(void *context) {
    Log *log = context;
    uint64_t reported = 0;
    pthread_mutex_lock(&log->lock);
    while (log->written < log->end || log->give_up_us == 0) {
        if (log->written == log->end) {
            pthread_cond_wait(&log->changed, &log->lock);
            continue;
        }
        uint64_t lost = log->counters.dropped - reported;
        LogLine line = log->lines[log->written++ % LOG_LINES_KEPT];
        reported += lost;
        pthread_mutex_unlock(&log->lock);
        if (lost > 0) {
            LogLine gap = dropped_line(lost);
            write_line(log, &gap);
        }
        write_line(log, &line);
        pthread_mutex_lock(&log->lock);
    }
    pthread_mutex_unlock(&log->lock);
    return NULL;
}

Log *log_create(int descriptor) {
    Log *log = NEW(Log);
    log->descriptor = descriptor;
    log_configure(log, LOG_INFO, LOG_AS_TEXT);
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->changed, NULL);
    /* With every signal blocked, a closed pipe is an error of the write and no more. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    log->threaded = descriptor >= 0 && pthread_create(&log->thread, NULL, run_output, log) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return log;
}

void log_destroy(Log *log) {
    if (!log) {
        return;
    }
    if (log->threaded) {
        pthread_mutex_lock(&log->lock);
        log->give_up_us = clock_now().us + FAREWELL_US;
        pthread_cond_signal(&log->changed);
        pthread_mutex_unlock(&log->lock);
        /* A terminal, or a pipe that others write to, can stall a write that poll allowed. */
        struct timespec deadline = {.tv_sec = clock_now().unix_ms / MS_PER_S + ABANDON_S};
        if (pthread_timedjoin_np(log->thread, NULL, &deadline) != 0) {
            return;
        }
    }
    pthread_cond_destroy(&log->changed);
    pthread_mutex_destroy(&log->lock);
    free(log);
}

void log_configure(Log *log, LogLevel least, LogFormat format) {
    log->least = (int)least;
    log->format = (int)format;
}

/* --- Writing and reading --- */

static void keep_line(Log *log, const LogLine *line) {
    pthread_mutex_lock(&log->lock);
    if (log->threaded && log->end - log->written == LOG_LINES_KEPT) {
        log->written++;
        log->counters.dropped++;
    }
    log->lines[log->end++ % LOG_LINES_KEPT] = *line;
    if (line->level >= LOG_WARNING) {
        log->warnings[log->warning_end++ % LOG_WARNINGS_KEPT] = *line;
    }
    log->counters.lines[line->level]++;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);
}

void log_write(Log *log, LogLevel level, const char *event, const char *format, ...) {
    if (!log || (int)level < log->least) {
        return;
    }
    char text[2 * LOG_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    LogLine line = {.unix_ms = clock_now().unix_ms, .level = level};
    text_copy(line.event, sizeof line.event, event);
    text_copy_printable(line.text, sizeof line.text, text);
    keep_line(log, &line);
}

uint64_t log_end(Log *log) {
    pthread_mutex_lock(&log->lock);
    uint64_t end = log->end;
    pthread_mutex_unlock(&log->lock);
    return end;
}

bool log_next(Log *log, uint64_t *cursor, LogLine *line) {
    pthread_mutex_lock(&log->lock);
    bool found = *cursor < log->end;
    if (found) {
        if (log->end - *cursor > LOG_LINES_KEPT) {
            *cursor = log->end - LOG_LINES_KEPT;
        }
        *line = log->lines[(*cursor)++ % LOG_LINES_KEPT];
    }
    pthread_mutex_unlock(&log->lock);
    return found;
}

int log_warnings(Log *log, LogLine lines[LOG_WARNINGS_KEPT]) {
    pthread_mutex_lock(&log->lock);
    uint64_t count = log->warning_end < LOG_WARNINGS_KEPT ? log->warning_end : LOG_WARNINGS_KEPT;
    for (uint64_t i = 0; i < count; i++) {
        lines[i] = log->warnings[(log->warning_end - count + i) % LOG_WARNINGS_KEPT];
    }
    pthread_mutex_unlock(&log->lock);
    return (int)count;
}

LogCounters log_counters(Log *log) {
    pthread_mutex_lock(&log->lock);
    LogCounters counters = log->counters;
    pthread_mutex_unlock(&log->lock);
    return counters;
}
