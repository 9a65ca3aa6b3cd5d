#include "proto/host/flags.h"

#include "shared/core/text.h"

#include <string.h>

enum { FLAG_NAME_SIZE = 64, HELP_COLUMN = 24 };

static bool add_word(Words *words, const char *word, Error *error) {
    if (words->count == FLAG_WORDS_MAX) {
        return error_set(error, "there are more than %d arguments", FLAG_WORDS_MAX);
    }
    words->items[words->count++] = word;
    return true;
}

static bool set_number(const Flag *flag, const char *value, void *member, Error *error) {
    int64_t whole = 0;
    double number = 0.0;
    bool fractional = flag->type == FLAG_NUMBER;
    bool read = text_to_number(value, &number) && (fractional || text_to_int(value, &whole));
    if (!read || number < flag->min || number > flag->max) {
        return error_set(error, "--%s must be a %snumber from %.15g to %.15g, got \"%s\"",
                         flag->name, fractional ? "" : "whole ", flag->min, flag->max, value);
    }
    if (fractional) {
        *(double *)member = number;
    } else if (flag->type == FLAG_INT64) {
        *(int64_t *)member = whole;
    } else {
        *(int32_t *)member = (int32_t)whole;
    }
    return true;
}

static bool set_flag(const Flag *flag, const char *value, void *options, Error *error) {
    void *member = (char *)options + flag->offset;
    if (flag->type == FLAG_SWITCH) {
        *(bool *)member = true;
        return !value || error_set(error, "--%s takes no value", flag->name);
    }
    if (!value) {
        return error_set(error, "--%s needs a value: --%s %s", flag->name, flag->name,
                         flag->value_name);
    }
    if (flag->type == FLAG_TEXT) {
        *(const char **)member = value;
        return true;
    }
    return flag->type == FLAG_TEXTS ? add_word(member, value, error)
                                    : set_number(flag, value, member, error);
}

static const Flag *find_flag(const Flag *flags, int count, const char *argument, Error *error) {
    const char *start = argument + strspn(argument, "-");
    char name[FLAG_NAME_SIZE];
    text_format(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < count; i++) {
        if (start == argument + 2 && text_equal(flags[i].name, name)) {
            return &flags[i];
        }
        suggestion_offer(&suggestion, flags[i].name);
    }
    int length = (int)strcspn(argument, "=");
    if (suggestion.best) {
        error_set(error, "unknown flag %.*s; did you mean --%s?", length, argument,
                  suggestion.best);
    } else {
        error_set(error, "unknown flag %.*s; --help lists them", length, argument);
    }
    return NULL;
}

bool flags_parse(const Flag *flags, int count, int argc, char *const *argv, void *options,
                 Words *rest, Error *error) {
    bool flags_ended = false;
    for (int i = 0; i < argc; i++) {
        const char *argument = argv[i];
        double ignored = 0.0;
        if (!flags_ended && text_equal(argument, "--")) {
            flags_ended = true;
            continue;
        }
        if (flags_ended || argument[0] != '-' || !argument[1] ||
            text_to_number(argument, &ignored)) {
            if (!add_word(rest, argument, error)) {
                return false;
            }
            continue;
        }
        const Flag *flag = find_flag(flags, count, argument, error);
        if (!flag) {
            return false;
        }
        const char *equals = strchr(argument, '=');
        const char *value = equals ? equals + 1 : NULL;
        if (!value && flag->type != FLAG_SWITCH && i + 1 < argc) {
            value = argv[++i];
        }
        if (!set_flag(flag, value, options, error)) {
            return false;
        }
    }
    return true;
}

void flags_print_help(FILE *out, const Flag *flags, int count) {
    for (int i = 0; i < count; i++) {
        char usage[2 * FLAG_NAME_SIZE];
        text_format(usage, sizeof usage, "--%s %s", flags[i].name,
                    flags[i].value_name ? flags[i].value_name : "");
        fprintf(out, "  %-*s %s\n", HELP_COLUMN, usage, flags[i].help);
    }
}
