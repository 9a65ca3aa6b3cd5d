#include "shared/content/json_strict.h"

#include "shared/content/json.h"
#include "shared/content/source.h"
#include "shared/core/text.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    char *at;
    char *comma;   /* if it is the last thing read, and follows a value */
    char previous; /* the last character of the last thing read */
    int depth;
    bool in_object[JSON_DEPTH_MAX + 1]; /* by depth */
    int values;
    Error *error;
} Pass;

size_t json_string_length(const char *quote) {
    size_t length = 1;
    while (quote[length] && quote[length] != '"' && quote[length] != '\n') {
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    }
    return length;
}

/* Lines stay where they were. */
static void blank_until(Pass *pass, const char *end) {
    for (; pass->at < end; pass->at++) {
        *pass->at = *pass->at == '\n' ? '\n' : ' ';
    }
}

static bool blank_comment(Pass *pass) {
    if (pass->at[1] == '/') {
        blank_until(pass, strchrnul(pass->at, '\n'));
        return true;
    }
    /* Not strstr, which under a sanitizer measures the whole text at each call. */
    const char *end = pass->at + 2;
    while (*end && !(end[0] == '*' && end[1] == '/')) {
        end++;
    }
    if (!*end) {
        return error_set(pass->error, "this comment is never closed");
    }
    blank_until(pass, end + 2);
    return true;
}

/* cJSON cuts a string short at \u0000 or a malformed \u, and says nothing. */
static bool check_escape(const char *escape, Error *error) {
    enum { HEX_DIGITS = 4 };
    if (*escape != 'u') {
        return strchr("\"\\/bfnrt", *escape) || error_set(error, "write \\\\ for a backslash");
    }
    int digits = 0;
    bool all_zero = true;
    while (digits < HEX_DIGITS && isxdigit((uint8_t)escape[1 + digits])) {
        all_zero &= escape[1 + digits++] == '0';
    }
    return (digits == HEX_DIGITS && !all_zero) ||
           error_set(error, "\\u must be followed by four hex digits, not all zero");
}

static bool pass_string(Pass *pass) {
    size_t length = json_string_length(pass->at);
    if (pass->at[length] != '"') {
        return error_set(pass->error, "this text has no closing quote");
    }
    for (size_t i = 0; i < length; i++) {
        if (pass->at[i] == '\\' && !check_escape(pass->at + ++i, pass->error)) {
            return false;
        }
    }
    pass->at += length;
    return true;
}

/* Habits from word processors, other languages and other countries. NULL if there is none here. */
static const char *slip_at(const Pass *pass) {
    const char *at = pass->at;
    if (*at == '\'' || text_starts_with(at, "\u201c") || text_starts_with(at, "\u201d") ||
        text_starts_with(at, "\u201e")) {
        return "text goes between straight double quotes: \"";
    }
    if (*at == '#') {
        return "a comment begins with //";
    }
    bool splits_number = *at == ',' && isdigit((uint8_t)pass->previous) && isdigit((uint8_t)at[1]);
    return splits_number && pass->in_object[pass->depth]
               ? "a number has no comma in it; mark decimals with a point"
               : NULL;
}

static bool pass_token(Pass *pass) {
    char token = *pass->at;
    bool opens = token == '{' || token == '[';
    const char *slip = slip_at(pass);
    if (slip) {
        return error_set(pass->error, "%s", slip);
    }
    if (opens && pass->depth == JSON_DEPTH_MAX) {
        return error_set(pass->error, "is nested more than %d deep", JSON_DEPTH_MAX);
    }
    if ((opens || token == ',') && ++pass->values > JSON_VALUES_MAX) {
        return error_set(pass->error, "holds more than %d values", JSON_VALUES_MAX);
    }
    if (opens) {
        pass->in_object[++pass->depth] = token == '{';
    } else if (token == '}' || token == ']') {
        pass->depth -= pass->depth > 0;
        if (pass->comma) {
            *pass->comma = ' ';
        }
    } else if (token == '"' && !pass_string(pass)) {
        return false;
    }
    bool follows_value = pass->previous != '[' && pass->previous != '{';
    pass->comma = token == ',' && follows_value ? pass->at : NULL;
    pass->previous = *pass->at++;
    return true;
}

static bool pass_next(Pass *pass) {
    if (pass->at[0] == '/' && (pass->at[1] == '/' || pass->at[1] == '*')) {
        return blank_comment(pass);
    }
    int space = isspace((uint8_t)*pass->at) ? 1 : source_space_at(pass->at);
    blank_until(pass, pass->at + space);
    return space > 0 || pass_token(pass);
}

bool json_make_strict(char *text, const char **fault, Error *error) {
    Pass pass = {.previous = '[', .error = error};
    pass.at = text;
    bool sound = true;
    while (sound && *pass.at) {
        sound = pass_next(&pass);
    }
    *fault = pass.at;
    return sound;
}
