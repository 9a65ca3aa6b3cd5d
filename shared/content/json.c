#include "shared/content/json.h"

#include "shared/content/source.h"
#include "shared/core/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}

/* From an opening quote to its closing one, or to the end of the line if there is none. */
static size_t string_length(const char *quote) {
    size_t length = 1;
    while (quote[length] && quote[length] != '"' && quote[length] != '\n') {
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    }
    return length;
}

/* Returns where the comment ends, or NULL if it never does. Lines stay where they were. */
static char *blank_comment(char *start) {
    char *end = start[1] == '/' ? strchrnul(start, '\n') : strstr(start + 2, "*/");
    if (!end) {
        return NULL;
    }
    end += *end == '*' ? 2 : 0;
    for (char *at = start; at < end; at++) {
        *at = *at == '\n' ? '\n' : ' ';
    }
    return end;
}

/* cJSON cuts a string short at \u0000 or a malformed \u, and says nothing. */
static bool escapes_are_sound(const char *string, size_t length) {
    enum { HEX_DIGITS = 4 };
    for (size_t i = 0; i < length; i++) {
        if (string[i] == '\\' && string[++i] == 'u') {
            const char *digits = string + i + 1;
            char copy[HEX_DIGITS + 1];
            uint8_t bytes[2];
            snprintf(copy, sizeof copy, "%.4s", digits);
            if (!text_to_bytes(copy, bytes, sizeof bytes) || (bytes[0] == 0 && bytes[1] == 0)) {
                return false;
            }
        }
    }
    return true;
}

/* Blanks comments and trailing commas. Returns NULL, or what is wrong at *cursor. */
static const char *make_strict(char **cursor) {
    char *comma = NULL;
    char previous = '[';
    int depth = 0;
    for (char *at = *cursor; *at; at++) {
        *cursor = at;
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = blank_comment(at);
            if (!at) {
                return "this comment is never closed";
            }
            at--;
        }
        if (isspace((uint8_t)*at)) {
            continue;
        }
        bool closes = *at == '}' || *at == ']';
        if (closes && comma) {
            *comma = ' ';
        }
        comma = *at == ',' && previous != '[' && previous != '{' ? at : NULL;
        previous = *at;
        depth += (*at == '{' || *at == '[') - closes;
        if (depth > JSON_DEPTH_MAX) {
            return "is nested more than 64 deep";
        }
        if (*at == '"') {
            at += string_length(at);
            if (*at != '"') {
                return "this text has no closing quote";
            }
            if (!escapes_are_sound(*cursor, (size_t)(at - *cursor))) {
                return "\\u must be followed by four hex digits, not all zero";
            }
        }
    }
    return NULL;
}

typedef struct {
    const char *at;
    int line;
} Cursor;

/* Moves over the next key, value or opening bracket of valid JSON, and returns its line. */
static int next_token_line(Cursor *cursor) {
    while (*cursor->at && ((uint8_t)*cursor->at <= ' ' || strchr(",:]}", *cursor->at))) {
        cursor->line += *cursor->at++ == '\n';
    }
    if (*cursor->at == '"') {
        cursor->at += string_length(cursor->at) + 1;
    } else if (*cursor->at == '{' || *cursor->at == '[') {
        cursor->at++;
    } else {
        cursor->at += strcspn(cursor->at, " \t\n,]}");
    }
    return cursor->line;
}

/* cJSON keeps no positions, but its nodes are in the order of the text. */
static void number_lines(cJSON *node, Cursor *cursor) {
    node->valueint = next_token_line(cursor);
    if (node->string) {
        next_token_line(cursor);
    }
    for (cJSON *child = node->child; child; child = child->next) {
        number_lines(child, cursor);
    }
}

static void describe_syntax_error(const char *text, const char *at, const char *file,
                                  Error *error) {
    enum { EXCERPT_BYTES = 30 };
    if (!text[strspn(text, " \t\n")]) {
        error_set(error, "%s: is empty", file);
    } else if (!at || !at[strspn(at, " \t\n")]) {
        error_set(error, "%s:%d: the JSON ends too early; is a bracket missing?", file,
                  line_at(text, text + strlen(text) - 1));
    } else {
        const char *start = at;
        while (start > text && start[-1] != '\n' && at - start < EXCERPT_BYTES) {
            start--;
        }
        start += strspn(start, " \t");
        size_t length = strcspn(start, "\n");
        error_set(error, "%s:%d: is not valid JSON (a missing comma or quote?) at: %.*s", file,
                  line_at(text, at), length < 2 * EXCERPT_BYTES ? (int)length : 2 * EXCERPT_BYTES,
                  start);
    }
}

cJSON *json_parse(const char *text, const char *file, Error *error) {
    Buffer copy = {0};
    buffer_assign(&copy, bytes_of_text(text));
    const char *strict = buffer_text(&copy);
    char *cursor = (char *)copy.data;
    const char *problem = make_strict(&cursor);
    const char *end = NULL;
    cJSON *root = problem ? NULL : cJSON_ParseWithOpts(strict, &end, true);
    if (root) {
        number_lines(root, &(Cursor){strict, 1});
    } else if (problem) {
        error_set(error, "%s:%d: %s", file, line_at(strict, cursor), problem);
    } else {
        describe_syntax_error(strict, end, file, error);
    }
    buffer_free(&copy);
    return root;
}

cJSON *json_read(const char *path, Error *error) {
    Buffer text = {0};
    bool read = source_read_text(path, &text, error);
    cJSON *root = read ? json_parse(buffer_text(&text), path, error) : NULL;
    buffer_free(&text);
    return root;
}

bool json_fail(Error *error, const char *file, const cJSON *node, const char *format, ...) {
    char cause[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return error_set(error, "%s:%d: %s", file, node->valueint, cause);
}

bool json_fail_unknown(Error *error, const char *file, const cJSON *node, const char *nearest) {
    if (nearest) {
        return json_fail(error, file, node, "unknown key \"%s\"; did you mean \"%s\"?",
                         node->string, nearest);
    }
    return json_fail(error, file, node, "unknown key \"%s\"", node->string);
}

bool json_take_version(cJSON *root, int newest, const char *file, Error *error) {
    if (!cJSON_IsObject(root)) {
        return json_fail(error, file, root, "must be an object, in { }");
    }
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(root, "version");
    if (!version) {
        return true;
    }
    double number = cJSON_IsNumber(version) ? version->valuedouble : 0.0;
    if (number > newest) {
        return json_fail(error, file, version, "is of version %g; this Slipwake reads up to %d",
                         number, newest);
    }
    if (number < 1.0 || number != (int)number) {
        return json_fail(error, file, version, "version must be a whole number from 1");
    }
    cJSON_DeleteItemFromObjectCaseSensitive(root, "version");
    return true;
}
