#include "server/console/arguments.h"

#include "proto/host/calendar.h"
#include "shared/core/text.h"

#include <string.h>

enum { NUMBER_MAX = 1000 };

static Parameter parameter_of(const char *word, size_t length) {
    Parameter parameter = {.optional = word[0] == '['};
    word += parameter.optional;
    length -= parameter.optional ? 2 : 0;
    const char *equals = memchr(word, '=', length);
    if (equals) {
        text_format(parameter.key, sizeof parameter.key, "%.*s", (int)(equals - word), word);
        length -= (size_t)(equals + 1 - word);
        word = equals + 1;
    }
    size_t kind_length = strcspn(word, ".] ");
    text_format(parameter.kind, sizeof parameter.kind, "%.*s", (int)kind_length, word);
    parameter.takes_rest = kind_length < length;
    return parameter;
}

Arguments arguments_of_usage(const char *usage) {
    Arguments arguments = {0};
    while (*usage && arguments.count < PARAMETERS_MAX) {
        size_t length = strcspn(usage, " ");
        arguments.parameters[arguments.count++] = parameter_of(usage, length);
        usage += length + (usage[length] == ' ');
    }
    return arguments;
}

void arguments_free(Arguments *arguments) {
    buffer_free(&arguments->rest);
}

Parameter *arguments_next(Arguments *arguments) {
    Parameter *next = NULL;
    for (int i = arguments->count - 1; i >= 0; i--) {
        Parameter *parameter = &arguments->parameters[i];
        if (parameter->key[0]) {
            continue;
        }
        if (parameter->value) {
            break;
        }
        next = parameter;
    }
    return next;
}

Parameter *arguments_keyed(Arguments *arguments, const char *word) {
    for (int i = 0; i < arguments->count; i++) {
        Parameter *parameter = &arguments->parameters[i];
        const char *key = parameter->key;
        if (key[0] && text_starts_with(word, key) && word[strlen(key)] == '=') {
            return parameter;
        }
    }
    return NULL;
}

static bool is_one_of(const char *choices, const char *word) {
    while (*choices) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(word) && strncmp(choices, word, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool give(Parameter *parameter, const char *value, Error *error) {
    const char *kind = parameter->kind;
    const char *name = parameter->key[0] ? parameter->key : kind;
    int64_t number = 0;
    if (parameter->value) {
        return error_set(error, "%s is given twice", name);
    }
    parameter->value = value;
    if (text_equal(kind, "COUNT") || text_equal(kind, "N")) {
        int least = text_equal(kind, "COUNT");
        return (text_to_int(value, &number) && number >= least && number <= NUMBER_MAX) ||
               error_set(error, "%s must be a whole number from %d to %d, got \"%s\"", name, least,
                         NUMBER_MAX, value);
    }
    if (text_equal(kind, "SPAN")) {
        return text_equal(value, "forever") || calendar_parse_span(value, &number) ||
               error_set(error, "%s must be like 90s, 15m, 12h, 7d or forever, got \"%s\"", name,
                         value);
    }
    return !strchr(kind, '|') || is_one_of(kind, value) ||
           error_set(error, "%s must be %s, got \"%s\"", name, kind, value);
}

/* A misspelt key must not slip into a name or a message. */
static bool check_no_stray_key(const Arguments *arguments, const char *word, Error *error) {
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    if (length == 0 || word[length] != '=') {
        return true;
    }
    char key[PARAMETER_WORD_SIZE];
    text_format(key, sizeof key, "%.*s", (int)length, word);
    Suggestion suggestion = {.word = key};
    for (int i = 0; i < arguments->count; i++) {
        if (arguments->parameters[i].key[0]) {
            suggestion_offer(&suggestion, arguments->parameters[i].key);
        }
    }
    return !suggestion.best ||
           error_set(error, "there is no %s=; did you mean %s=?", key, suggestion.best);
}

/* In  [SPAN] [REASON...]  a word that is nothing like a span begins the reason. */
static Parameter *parameter_for(Arguments *arguments, const char *word) {
    Parameter *next = arguments_next(arguments);
    Parameter *last = next ? &arguments->parameters[arguments->count - 1] : NULL;
    bool like_span = (word[0] >= '0' && word[0] <= '9') || text_equal(word, "forever");
    return next && text_equal(next->kind, "SPAN") && last->takes_rest && !like_span ? last : next;
}

bool arguments_take(Arguments *arguments, const char *const *words, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        Parameter *keyed = arguments_keyed(arguments, words[i]);
        Parameter *next = keyed ? keyed : parameter_for(arguments, words[i]);
        if (!keyed && !check_no_stray_key(arguments, words[i], error)) {
            return false;
        }
        if (!next) {
            return error_set(error, "\"%s\" is one word too many", words[i]);
        }
        if (next->takes_rest) {
            for (int first = i; i < count; i++) {
                buffer_printf(&arguments->rest, "%s%s", i > first ? " " : "", words[i]);
            }
            next->value = buffer_text(&arguments->rest);
        } else if (!give(next, keyed ? strchr(words[i], '=') + 1 : words[i], error)) {
            return false;
        }
    }
    return true;
}

bool arguments_are_whole(const Arguments *arguments, Error *error) {
    for (int i = 0; i < arguments->count; i++) {
        const Parameter *parameter = &arguments->parameters[i];
        if (!parameter->optional && !parameter->value) {
            return error_set(error, "%s is missing", parameter->kind);
        }
    }
    return true;
}
