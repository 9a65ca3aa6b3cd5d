#include "tests/support/browser.h"

#include "proto/host/clock.h"
#include "proto/host/files.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <fcntl.h>
#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HUNG_S = 180, POLL_MS = 50, PHONE_WIDTH_MAX = 500, SCRIPT_SIZE = 4096 };

struct Browser {
    Program *program;
    int commands;
    int answers;
    Buffer received; /* messages are JSON, each followed by a NUL */
    int calls;
    char session[NAME_SIZE];
    cJSON *answer;
};

static void receive(Browser *browser, int64_t deadline_us) {
    while (!browser->received.size || !memchr(browser->received.data, 0, browser->received.size)) {
        if (poll(&(struct pollfd){browser->answers, POLLIN}, 1, POLL_MS) > 0) {
            char piece[64 * KIB];
            ssize_t size = read(browser->answers, piece, sizeof piece);
            buffer_append(&browser->received, piece, size > 0 ? (size_t)size : 0);
        } else if (!program_is_running(browser->program) || clock_now().us > deadline_us) {
            program_fail(browser->program, "Chromium does not answer");
        }
    }
    const char *message = buffer_text(&browser->received);
    cJSON_Delete(browser->answer);
    browser->answer = cJSON_Parse(message);
    buffer_drop_front(&browser->received, strlen(message) + 1);
}

/* Takes the parameters. */
static void send_call(Browser *browser, const char *method, cJSON *parameters) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddNumberToObject(message, "id", ++browser->calls);
    cJSON_AddStringToObject(message, "method", method);
    cJSON_AddItemToObject(message, "params", parameters);
    if (browser->session[0]) {
        cJSON_AddStringToObject(message, "sessionId", browser->session);
    }
    char *text = cJSON_PrintUnformatted(message);
    assert_int_equal(write(browser->commands, text, strlen(text) + 1), strlen(text) + 1);
    cJSON_free(text);
    cJSON_Delete(message);
}

/* NULL if the call failed, as it may while one page gives way to the next. */
static const cJSON *call(Browser *browser, const char *method, cJSON *parameters) {
    send_call(browser, method, parameters);
    int64_t deadline_us = clock_now().us + (int64_t)HUNG_S * US_PER_S;
    do {
        receive(browser, deadline_us);
    } while (cJSON_GetNumberValue(cJSON_GetObjectItem(browser->answer, "id")) != browser->calls);
    return cJSON_GetObjectItem(browser->answer, "result");
}

static cJSON *with_text(const char *key, const char *value) {
    cJSON *parameters = cJSON_CreateObject();
    cJSON_AddStringToObject(parameters, key, value);
    return parameters;
}

static int open_fifo(const Path *path) {
    assert_int_equal(mkfifo(path->text, FILE_PRIVATE), 0);
    return open(path->text, O_RDWR | O_CLOEXEC);
}

Browser *browser_start(void) {
    Browser *browser = NEW(Browser);
    Path folder = test_folder();
    Path commands = path_in(&folder, "commands");
    Path answers = path_in(&folder, "answers");
    browser->commands = open_fifo(&commands);
    browser->answers = open_fifo(&answers);
    /* Its sandbox does not start as root. */
    browser->program = program_start(
        ARGS("sh", "-c",
             "exec chromium --headless --disable-gpu --disable-quic --no-first-run "
             "--disable-background-networking --disable-component-update --disable-sync "
             "--disable-dev-shm-usage --no-proxy-server --remote-debugging-pipe "
             "'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "
             "--user-data-dir=\"$0/profile\" $1 3<\"$0/commands\" 4>\"$0/answers\"",
             folder.text, geteuid() == 0 ? "--no-sandbox" : ""),
        NULL);
    const cJSON *target = call(browser, "Target.createTarget", with_text("url", "about:blank"));
    cJSON *parameters = with_text("targetId", json_text(target, "targetId"));
    cJSON_AddTrueToObject(parameters, "flatten");
    const cJSON *attached = call(browser, "Target.attachToTarget", parameters);
    text_copy(browser->session, sizeof browser->session, json_text(attached, "sessionId"));
    return browser;
}

void browser_stop(Browser *browser) {
    browser->session[0] = '\0';
    send_call(browser, "Browser.close", cJSON_CreateObject());
    program_wait(browser->program);
    program_free(browser->program);
    close(browser->commands);
    close(browser->answers);
    buffer_free(&browser->received);
    cJSON_Delete(browser->answer);
    free(browser);
}

void browser_resize(Browser *browser, int width, int height) {
    cJSON *parameters = cJSON_CreateObject();
    cJSON_AddNumberToObject(parameters, "width", width);
    cJSON_AddNumberToObject(parameters, "height", height);
    cJSON_AddNumberToObject(parameters, "deviceScaleFactor", 1);
    cJSON_AddBoolToObject(parameters, "mobile", width <= PHONE_WIDTH_MAX);
    assert_non_null(call(browser, "Emulation.setDeviceMetricsOverride", parameters));
}

const char *browser_evaluate(Browser *browser, const char *format, ...) {
    char expression[SCRIPT_SIZE];
    char script[2 * SCRIPT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expression, sizeof expression, format, arguments);
    va_end(arguments);
    text_format(script, sizeof script, "try { String(%s) } catch (error) { String(error) }",
                expression);
    const cJSON *outcome = call(browser, "Runtime.evaluate", with_text("expression", script));
    const char *value =
        cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(outcome, "result"), "value"));
    return value ? value : "(no value)";
}

void browser_wait_until(Browser *browser, const char *expression) {
    int64_t deadline_us = clock_now().us + (int64_t)HUNG_S * US_PER_S;
    while (!text_equal(browser_evaluate(browser, "%s", expression), "true")) {
        assert_that(clock_now().us < deadline_us, "never true: %s", expression);
        usleep(POLL_MS * US_PER_MS);
    }
}

void browser_visit(Browser *browser, const char *url) {
    browser_evaluate(browser, "window.isOldPage = true");
    assert_non_null(call(browser, "Page.navigate", with_text("url", url)));
    browser_wait_until(browser, "!window.isOldPage && document.readyState == 'complete'");
}

void browser_save_picture(Browser *browser, const char *path) {
    const char *data =
        json_text(call(browser, "Page.captureScreenshot", cJSON_CreateObject()), "data");
    size_t size = strlen(data);
    uint8_t *png = NEW_ARRAY(uint8_t, size);
    Error error;
    assert_int_equal(
        sodium_base642bin(png, size, data, size, NULL, &size, NULL, sodium_base64_VARIANT_ORIGINAL),
        0);
    assert_that(files_write(path, (Bytes){png, size}, FILE_ORDINARY, &error), "%s", error.text);
    free(png);
}
