#include "server/process/setting_value.h"

#include <string.h>

enum { NUMBER_TEXT_SIZE = 32 };

static void *member_of(const Setting *setting, Settings *settings) {
    return (char *)settings + setting->offset;
}

static const void *value_of(const Setting *setting, const Settings *settings) {
    return (const char *)settings + setting->offset;
}

static bool is_text(const Setting *setting) {
    return setting->type >= SETTING_TEXT;
}

void setting_describe_range(const Setting *setting, Buffer *out) {
    if (setting->type == SETTING_NUMBER) {
        buffer_printf(out, "%d to %d", setting->min, setting->max);
    }
    for (int i = 0; setting->type == SETTING_CHOICE && i <= setting->max; i++) {
        const char *gap = i == setting->max ? " or " : ", ";
        buffer_printf(out, "%s%s", i ? gap : "", setting->choices[i]);
    }
}

static bool fail_range(const Setting *setting, const char *text, Error *error) {
    Buffer range = {0};
    setting_describe_range(setting, &range);
    error_set(error, "%s must be %s%s, got \"%s\"", setting->name,
              setting->type == SETTING_NUMBER ? "a whole number from " : "", buffer_text(&range),
              text);
    buffer_free(&range);
    return false;
}

static bool parse_number(const Setting *setting, const char *text, int32_t *member, Error *error) {
    int64_t number = 0;
    if (!text_to_int(text, &number) || number < setting->min || number > setting->max) {
        return fail_range(setting, text, error);
    }
    *member = (int32_t)number;
    return true;
}

static bool parse_choice(const Setting *setting, const char *text, int32_t *member, Error *error) {
    for (int i = 0; i <= setting->max; i++) {
        if (strcasecmp(setting->choices[i], text) == 0) {
            *member = i;
            return true;
        }
    }
    return fail_range(setting, text, error);
}

static bool parse_switch(const Setting *setting, const char *text, bool *member, Error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(words[i], text) == 0) {
            *member = i % 2 == 1;
            return true;
        }
    }
    return error_set(error, "%s must be true or false, got \"%s\"", setting->name, text);
}

static bool parse_text(const Setting *setting, const char *text, char *member, Error *error) {
    if (setting->accepts && !setting->accepts(text)) {
        return error_set(error, "%s must be %s, got \"%s\"", setting->name, setting->wanted, text);
    }
    if (strlen(text) >= setting->size || !text_is_printable(text)) {
        return error_set(error, "%s must be one line of UTF-8, of at most %zu bytes", setting->name,
                         setting->size - 1);
    }
    return text_copy(member, setting->size, text);
}

bool setting_parse(const Setting *setting, const char *text, Settings *settings, Error *error) {
    void *member = member_of(setting, settings);
    switch (setting->type) {
    case SETTING_NUMBER:
        return parse_number(setting, text, member, error);
    case SETTING_SWITCH:
        return parse_switch(setting, text, member, error);
    case SETTING_CHOICE:
        return parse_choice(setting, text, member, error);
    default:
        return parse_text(setting, text, member, error);
    }
}

bool setting_bind(const Setting *setting, const cJSON *value, Settings *settings, Error *error) {
    const char *quotes = cJSON_IsString(value) ? ", without quotes" : "";
    if (setting->type == SETTING_SWITCH) {
        return cJSON_IsBool(value)
                   ? setting_parse(setting, cJSON_IsTrue(value) ? "true" : "false", settings, error)
                   : error_set(error, "%s must be true or false%s", setting->name, quotes);
    }
    if (setting->type == SETTING_NUMBER) {
        char number[NUMBER_TEXT_SIZE];
        text_format(number, sizeof number, "%.15g", value->valuedouble);
        return cJSON_IsNumber(value)
                   ? setting_parse(setting, number, settings, error)
                   : error_set(error, "%s must be a number%s", setting->name, quotes);
    }
    return cJSON_IsString(value) ? setting_parse(setting, value->valuestring, settings, error)
                                 : error_set(error, "%s must be text, in quotes", setting->name);
}

cJSON *setting_json(const Setting *setting, const Settings *settings) {
    const void *value = value_of(setting, settings);
    switch (setting->type) {
    case SETTING_NUMBER:
        return cJSON_CreateNumber(*(const int32_t *)value);
    case SETTING_SWITCH:
        return cJSON_CreateBool(*(const bool *)value);
    case SETTING_CHOICE:
        return cJSON_CreateString(setting->choices[*(const int32_t *)value]);
    case SETTING_SECRET:
        return cJSON_CreateString(*(const char *)value ? "(hidden)" : "");
    default:
        return cJSON_CreateString(value);
    }
}

static Bytes bytes_of(const Setting *setting, const Settings *settings) {
    const void *value = value_of(setting, settings);
    return is_text(setting) ? bytes_of_text(value) : (Bytes){value, setting->size};
}

bool setting_equal(const Setting *setting, const Settings *a, const Settings *b) {
    return bytes_equal(bytes_of(setting, a), bytes_of(setting, b));
}

void setting_copy(const Setting *setting, Settings *to, const Settings *from) {
    memcpy(member_of(setting, to), value_of(setting, from), setting->size);
}

Digest settings_digest(const Settings *settings) {
    Buffer all = {0};
    Settings defaults;
    settings_set_defaults(&defaults);
    for (int i = 0; i < setting_count(); i++) {
        /* So that a release that adds a setting changes no digest. */
        if (setting_equal(setting_at(i), settings, &defaults)) {
            continue;
        }
        Bytes value = bytes_of(setting_at(i), settings);
        buffer_printf(&all, "%s %zu ", setting_at(i)->name, value.size);
        buffer_append(&all, value.data, value.size);
    }
    Digest digest = digest_of((Bytes){(const uint8_t *)buffer_text(&all), all.size});
    buffer_free(&all);
    return digest;
}
