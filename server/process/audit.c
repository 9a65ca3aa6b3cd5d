#include "server/process/audit.h"

#include "proto/host/calendar.h"
#include "proto/host/clock.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

enum { OWNER_WRITES_GROUP_READS = 0640, ACTION_SIZE = 2 * KIB, TAIL_BYTES = MIB };

typedef struct {
    Audit *audit;
    Actor actor;
    int64_t unix_ms;
    char action[ACTION_SIZE];
    bool ok;
    char outcome[ERROR_TEXT_SIZE];
    bool written;
} Entry;

/* Looking up a user may ask a directory service, which is one more reason to be off the tick. */
static void name_actor(const Actor *actor, char *out, size_t size) {
    struct passwd entry;
    struct passwd *found = NULL;
    char storage[4 * KIB];
    if (!actor->has_user) {
        text_copy(out, size, actor->way);
    } else if (getpwuid_r(actor->user, &entry, storage, sizeof storage, &found) == 0 && found) {
        text_format(out, size, "%s %s", actor->way, found->pw_name);
    } else {
        text_format(out, size, "%s uid %u", actor->way, (unsigned)actor->user);
    }
}

static void format_entry(const Entry *entry, const char *who, Buffer *line) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", AUDIT_VERSION);
    cJSON_AddStringToObject(json, "time", calendar_moment(entry->unix_ms).text);
    cJSON_AddStringToObject(json, "who", who);
    cJSON_AddStringToObject(json, "action", entry->action);
    cJSON_AddBoolToObject(json, "ok", entry->ok);
    cJSON_AddStringToObject(json, "outcome", entry->outcome);
    char *text = cJSON_PrintUnformatted(json);
    buffer_printf(line, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(json);
}

/* A full disk or a power cut can leave half a line, which must not swallow the next. */
static bool ends_mid_line(int file) {
    char last = '\n';
    off_t size = lseek(file, 0, SEEK_END);
    return size > 0 && pread(file, &last, 1, size - 1) == 1 && last != '\n';
}

static bool append_entry(const Entry *entry, const char *who) {
    int file =
        open(entry->audit->path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, OWNER_WRITES_GROUP_READS);
    if (file < 0) {
        return false;
    }
    Buffer line = {0};
    buffer_printf(&line, "%s", ends_mid_line(file) ? "\n" : "");
    format_entry(entry, who, &line);
    errno = ENOSPC; /* which is what a short write means */
    bool written = write(file, line.data, line.size) == (ssize_t)line.size && fdatasync(file) == 0;
    int cause = errno;
    buffer_free(&line);
    close(file);
    errno = cause;
    return written;
}

static void write_entry(void *job) {
    Entry *entry = job;
    Log *log = entry->audit->log;
    char who[2 * ACTOR_SIZE];
    name_actor(&entry->actor, who, sizeof who);
    entry->written = append_entry(entry, who);
    if (!entry->written) {
        log_write(log, LOG_ERROR, "audit_failed", "%s: %s; not recorded there: %s: %s",
                  entry->audit->path, strerror(errno), who, entry->action);
    }
    log_write(log, LOG_INFO, "audit", "%s: %s%s", who, entry->action, entry->ok ? "" : " (failed)");
}

static void end_entry(void *job) {
    Entry *entry = job;
    entry->audit->failures += !entry->written;
    free(entry);
}

void audit_record(Audit *audit, const Actor *actor, const char *action, bool ok,
                  const char *outcome) {
    Entry *entry = NEW(Entry);
    *entry = (Entry){.audit = audit, .actor = *actor, .unix_ms = clock_now().unix_ms, .ok = ok};
    text_copy_printable(entry->action, sizeof entry->action, action);
    text_copy_printable(entry->outcome, sizeof entry->outcome, outcome);
    if (!jobs_submit(audit->jobs, write_entry, end_entry, entry)) {
        log_write(audit->log, LOG_ERROR, "audit_failed", "the disk is behind; not recorded: %s: %s",
                  actor->way, action);
        end_entry(entry);
    }
}

static bool read_tail(const char *path, Buffer *tail, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno == ENOENT || error_set(error, "%s: cannot read: %s", path, strerror(errno));
    }
    off_t size = lseek(file, 0, SEEK_END);
    ssize_t got = pread(file, buffer_extend(tail, TAIL_BYTES), TAIL_BYTES,
                        size > TAIL_BYTES ? size - TAIL_BYTES : 0);
    if (got < 0) {
        error_set(error, "%s: cannot read: %s", path, strerror(errno));
    }
    buffer_truncate(tail, got < 0 ? 0 : (size_t)got);
    close(file);
    return got >= 0;
}

cJSON *audit_read_last(const Audit *audit, int count, Error *error) {
    Buffer tail = {0};
    cJSON *entries = read_tail(audit->path, &tail, error) ? cJSON_CreateArray() : NULL;
    const char *text = buffer_text(&tail);
    size_t end = tail.size;
    while (entries && end > 0 && count > 0) {
        const char *newline = memrchr(text, '\n', end - 1);
        size_t start = newline ? (size_t)(newline + 1 - text) : 0;
        cJSON *entry = cJSON_ParseWithLength(text + start, end - start);
        if (cJSON_IsObject(entry)) {
            cJSON_InsertItemInArray(entries, 0, entry);
            count--;
        } else {
            cJSON_Delete(entry);
        }
        end = start;
    }
    buffer_free(&tail);
    return entries;
}
