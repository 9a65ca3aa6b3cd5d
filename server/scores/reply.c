#include "server/scores/reply.h"

#include "shared/core/error.h"
#include "shared/core/text.h"
#include "shared/game/results.h"

#include <stdarg.h>
#include <stdio.h>

Reply reply_json(int status, cJSON *json) {
    return (Reply){.status = status, .json = json};
}

Reply reply_error(int status, const char *code, const char *format, ...) {
    char raw[ERROR_TEXT_SIZE];
    char message[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_copy_printable(message, sizeof message, raw);

    cJSON *json = cJSON_CreateObject();
    cJSON *error = cJSON_AddObjectToObject(json, "error");
    cJSON_AddStringToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", message);
    return reply_json(status, json);
}

Reply reply_final(Reply error) {
    cJSON_AddTrueToObject(cJSON_GetObjectItemCaseSensitive(error.json, "error"), "final");
    return error;
}

const char *reply_message(const Reply *reply) {
    return text_in(item_in(reply->json, "error"), "message");
}

void reply_print(Reply *reply) {
    if (reply->json) {
        char *text = cJSON_PrintUnformatted(reply->json);
        buffer_printf(&reply->body, "%s\n", text);
        cJSON_free(text);
        cJSON_Delete(reply->json);
        reply->json = NULL;
        reply->type = "application/json";
    }
}

void reply_free(Reply *reply) {
    cJSON_Delete(reply->json);
    buffer_free(&reply->body);
    buffer_free(&reply->next);
    *reply = (Reply){0};
}

const cJSON *item_in(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

const char *text_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(item_in(object, key));
    return text ? text : "";
}

int64_t int_in(const cJSON *object, const char *key) {
    const cJSON *item = item_in(object, key);
    return cJSON_IsNumber(item) ? (int64_t)item->valuedouble : 0;
}

bool flag_in(const cJSON *object, const char *key) {
    return cJSON_IsTrue(item_in(object, key));
}

ValueText value_text(const cJSON *entry) {
    ValueText value = {""};
    for (MeasureUnit unit = 0; unit < MEASURE_UNIT_COUNT; unit++) {
        if (item_in(entry, unit_name(unit))) {
            measure_format(value.text, unit, (int32_t)int_in(entry, unit_name(unit)));
        }
    }
    return value;
}

void add_measured(cJSON *object, MeasureUnit unit, int32_t value) {
    cJSON_AddNumberToObject(object, unit_name(unit), value);
    if (unit != MEASURE_TIME_MS && unit != MEASURE_SCORE) {
        cJSON_AddNumberToObject(object, unit_name(MEASURE_SCORE), value);
    }
}
