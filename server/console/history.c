#include "proto/host/calendar.h"
#include "server/console/handlers.h"
#include "server/console/show.h"
#include "shared/core/memory.h"

enum { LINES_UNLESS_TOLD = 20, FOLLOWED_LINES_PER_TICK = 32 };

static cJSON *line_json(const LogLine *line) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "time", calendar_moment(line->unix_ms).text);
    cJSON_AddStringToObject(json, "level", log_level_names[line->level]);
    cJSON_AddStringToObject(json, "event", line->event);
    cJSON_AddStringToObject(json, "text", line->text);
    return json;
}

static bool level_of(Call *call, LogLevel *least) {
    const char *name = call_text(call, "level");
    for (int level = 0; level < LOG_LEVEL_COUNT; level++) {
        if (!name || text_equal(name, log_level_names[level])) {
            *least = (LogLevel)level;
            return true;
        }
    }
    return error_set(&call->error, "level must be debug, info, warning or error, got \"%s\"", name);
}

/* --- log, warnings --- */

static cJSON *build_log(Call *call) {
    const LogLevel *least = call->data;
    int spare = call_number(call, "COUNT", LINES_UNLESS_TOLD);
    cJSON *lines = cJSON_CreateArray();
    uint64_t end = log_end(call->process->log);
    uint64_t cursor = 0;
    LogLine line;
    while (cursor < end && log_next(call->process->log, &cursor, &line)) {
        if (line.level >= *least) {
            cJSON_AddItemToArray(lines, line_json(&line));
            if (--spare < 0) {
                cJSON_DeleteItemFromArray(lines, 0);
            }
        }
    }
    return object_with("lines", lines);
}

void run_log(Call *call) {
    LogLevel *least = NEW(LogLevel);
    call->data = least;
    if (level_of(call, least)) {
        call_build(call, build_log, least);
    } else {
        call_fail_usage(call);
    }
}

cJSON *warnings_json(Log *log) {
    LogLine lines[LOG_WARNINGS_KEPT];
    int count = log_warnings(log, lines);
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, line_json(&lines[i]));
    }
    return list;
}

void run_warnings(Call *call) {
    call_reply(call, object_with("lines", warnings_json(call->process->log)));
}

void show_log(const cJSON *result, Buffer *text) {
    const cJSON *line = value_at(result, "lines")->child;
    if (!line) {
        buffer_printf(text, "no such lines in the log\n");
    }
    for (; line; line = line->next) {
        buffer_printf(text, "%s %-7s %s: %s\n", text_at(line, "time"), text_at(line, "level"),
                      text_at(line, "event"), text_at(line, "text"));
    }
}

/* --- follow --- */

typedef struct {
    uint64_t cursor;
    LogLevel least;
} Follower;

static void send_line(Call *call, const LogLine *line) {
    call->result = line_json(line);
    buffer_truncate(&call->text, 0);
    log_format_line(line, LOG_AS_TEXT, &call->text);
    call->caller.encode(call, &call->wire);
    cJSON_Delete(call->result);
    call->result = NULL;
}

static void stream_lines(Call *call) {
    Follower *follower = call->data;
    LogLine line;
    for (int i = 0; i < FOLLOWED_LINES_PER_TICK; i++) {
        uint64_t expected = follower->cursor + 1;
        if (!log_next(call->process->log, &follower->cursor, &line)) {
            return;
        }
        if (follower->cursor > expected) {
            LogLine gap = {.unix_ms = line.unix_ms, .level = LOG_WARNING, .event = "log_dropped"};
            text_format(gap.text, sizeof gap.text,
                        "%llu lines were lost while you were not reading",
                        (unsigned long long)(follower->cursor - expected));
            send_line(call, &gap);
        }
        if (line.level >= follower->least) {
            send_line(call, &line);
        }
    }
}

void run_follow(Call *call) {
    Follower *follower = NEW(Follower);
    call->data = follower;
    if (!level_of(call, &follower->least)) {
        call_fail_usage(call);
    } else if (call->caller.access != ACCESS_LOCAL) {
        error_set(&call->error, "RCON has one answer for each command, so use log");
        call_fail(call);
    } else {
        uint64_t end = log_end(call->process->log);
        follower->cursor = end > LINES_UNLESS_TOLD ? end - LINES_UNLESS_TOLD : 0;
        call->stream = stream_lines;
        call->answered = true;
    }
}

/* --- audit --- */

static void read_audit(void *job) {
    Call *call = job;
    cJSON *entries = audit_read_last(&call->process->audit,
                                     call_number(call, "COUNT", LINES_UNLESS_TOLD), &call->error);
    call->result = entries ? object_with("entries", entries) : NULL;
}

static void reply_with_audit(void *job) {
    Call *call = job;
    if (call->result) {
        call_reply(call, call->result);
    } else {
        call_fail(call);
    }
}

void run_audit(Call *call) {
    call_on_disk(call, read_audit, reply_with_audit);
}

void show_audit(const cJSON *result, Buffer *text) {
    static const Column columns[] = {
        {"TIME", "time", ALIGN_LEFT},       {"WHO", "who", ALIGN_LEFT},
        {"ACTION", "action", ALIGN_LEFT},   {"OK", "ok", ALIGN_LEFT},
        {"OUTCOME", "outcome", ALIGN_LEFT},
    };
    show_table(text, value_at(result, "entries"), columns, COUNT_OF(columns),
               "nothing has been changed");
}
