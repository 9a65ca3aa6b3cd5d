#include "server/process/audit.h"
#include "shared/core/text.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define FORGERY "x\n2030-01-01T00:00:00.000Z error   forged: \x1b[2J\xC2\x9B\xE2\x80\xAE\"\\\xFF"

static void log_forgery(LogFormat format, Buffer *written) {
    Path folder = test_folder();
    Path path = test_write(&folder, "log", "");
    int file = open(path.text, O_WRONLY);
    Log *log = log_create(file);
    log_configure(log, LOG_INFO, format);
    log_write(log, LOG_DEBUG, "chatter", "below the level");
    log_write(log, LOG_WARNING, "player_joined", "%s", FORGERY);
    log_destroy(log);
    close(file);
    assert_true(source_read(path.text, MIB, written, &(Error){0}));
    assert_int_equal(strcspn(buffer_text(written), "\n"), written->size - 1);
    buffer_truncate(written, written->size - 1);
    assert_true(text_is_printable(buffer_text(written)));
}

TEST(a_name_cannot_forge_a_line_or_reach_the_terminal) {
    Buffer line = {0};
    log_forgery(LOG_AS_TEXT, &line);
    assert_contains(buffer_text(&line), "Z warning player_joined: x?2030");

    log_forgery(LOG_AS_JSON, &line);
    cJSON *json = cJSON_ParseWithOpts(buffer_text(&line), NULL, true);
    assert_non_null(json);
    assert_string_equal(cJSON_GetObjectItem(json, "event")->valuestring, "player_joined");
    assert_true(text_ends_with(cJSON_GetObjectItem(json, "text")->valuestring, "?[2J??\"\\?"));
    cJSON_Delete(json);
    buffer_free(&line);
}

TEST(a_blocked_output_costs_the_oldest_lines_and_says_so) {
    enum { LINES = 5 * LOG_LINES_KEPT };
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Log *log = log_create(ends[1]);
    for (int i = 0; i < LINES; i++) {
        log_write(log, LOG_INFO, "count", "%0200d", i);
    }
    log_write(log, LOG_INFO, "last", "line");
    uint64_t dropped = log_counters(log).dropped;
    assert_true(dropped > 0);

    FILE *reader = fdopen(ends[0], "r");
    char line[KIB] = "";
    int kept = 0;
    int gaps = 0;
    while (!strstr(line, "last: line") && fgets(line, sizeof line, reader)) {
        kept += strstr(line, " count: ") != NULL;
        gaps += strstr(line, " log_dropped: ") != NULL;
    }
    assert_int_equal(kept + dropped, LINES);
    assert_true(gaps > 0);
    log_destroy(log);
    fclose(reader);
    close(ends[1]);
}

TEST(warnings_outlast_any_amount_of_chatter) {
    Log *log = log_create(-1);
    log_write(log, LOG_ERROR, "first", "one");
    for (int i = 0; i < LOG_LINES_KEPT + 5; i++) {
        log_write(log, LOG_INFO, "chatter", "%d", i);
    }
    LogLine lines[LOG_WARNINGS_KEPT];
    assert_int_equal(log_warnings(log, lines), 1);
    assert_string_equal(lines[0].event, "first");

    uint64_t cursor = 0;
    assert_true(log_next(log, &cursor, lines));
    assert_string_equal(lines[0].text, "5");
    log_destroy(log);
}

TEST(the_audit_log_goes_on_after_a_torn_line) {
    Path folder = test_folder();
    Audit audit = {.jobs = jobs_create(JOBS_INLINE, 8)};
    text_copy(audit.path, PATH_SIZE, test_write(&folder, "audit.log", "{\"version\":1,\"ti").text);
    audit_record(&audit, &(Actor){.way = "save"}, "one", true, "");
    audit_record(&audit, &(Actor){.way = "save"}, FORGERY, false, "no");
    jobs_destroy(audit.jobs);

    cJSON *entries = audit_read_last(&audit, 10, &(Error){0});
    assert_int_equal(cJSON_GetArraySize(entries), 2);
    assert_string_equal(cJSON_GetObjectItem(entries->child, "action")->valuestring, "one");
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(entries->child->next, "ok")));
    cJSON_Delete(entries);
}

TEST(a_change_that_the_audit_log_cannot_take_is_counted_and_logged) {
    Audit audit = {.jobs = jobs_create(JOBS_INLINE, 8), .log = log_create(-1)};
    text_copy(audit.path, PATH_SIZE, test_folder().text);
    audit_record(&audit, &(Actor){.way = "save"}, "kick 3", true, "");
    jobs_destroy(audit.jobs);

    LogLine lines[LOG_WARNINGS_KEPT];
    assert_int_equal(audit.failures, 1);
    assert_int_equal(log_warnings(audit.log, lines), 1);
    assert_contains(lines[0].text, "Is a directory; not recorded there: save: kick 3");
    log_destroy(audit.log);
}
