#include "shared/content/json.h"

#include "shared/content/json_strict.h"
#include "shared/content/source.h"
#include "shared/core/memory.h"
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
        cursor->at += json_string_length(cursor->at) + 1;
    } else if (*cursor->at == '{' || *cursor->at == '[') {
        cursor->at++;
    } else {
        while (isalnum((uint8_t)*cursor->at) || (*cursor->at && strchr("+-.", *cursor->at))) {
            cursor->at++;
        }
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

typedef struct {
    const char *key;
    int line;
} Member;

static int by_key_then_line(const void *first, const void *second) {
    const Member *a = first;
    const Member *b = second;
    int order = strcmp(a->key, b->key);
    return order ? order : a->line - b->line;
}

static bool check_keys_differ(const cJSON *object, const char *file, Error *error) {
    Member *members = NEW_ARRAY(Member, cJSON_GetArraySize(object));
    size_t count = 0;
    for (const cJSON *child = object->child; child; child = child->next) {
        members[count++] = (Member){child->string, child->valueint};
    }
    qsort(members, count, sizeof *members, by_key_then_line);
    bool differ = true;
    for (size_t i = 1; differ && i < count; i++) {
        differ = !text_equal(members[i].key, members[i - 1].key) ||
                 error_set(error, "%s:%d: %s is given twice, first on line %d", file,
                           members[i].line, members[i].key, members[i - 1].line);
    }
    free(members);
    return differ;
}

/* cJSON keeps both of two members with one key, and finds only the first. */
static bool check_objects(const cJSON *node, const char *file, Error *error) {
    bool sound = !cJSON_IsObject(node) || !node->child || check_keys_differ(node, file, error);
    for (const cJSON *child = node->child; sound && child; child = child->next) {
        sound = check_objects(child, file, error);
    }
    return sound;
}

static cJSON *parse_strict(const char *text, const char *file, Error *error) {
    const char *end = NULL;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    if (!root) {
        describe_syntax_error(text, end, file, error);
        return NULL;
    }
    number_lines(root, &(Cursor){text, 1});
    if (!check_objects(root, file, error)) {
        cJSON_Delete(root);
        return NULL;
    }
    return root;
}

cJSON *json_parse(const char *text, const char *file, Error *error) {
    Buffer copy = {0};
    buffer_assign(&copy, bytes_of_text(text));
    const char *fault = NULL;
    cJSON *root = NULL;
    if (json_make_strict((char *)copy.data, &fault, error)) {
        root = parse_strict(buffer_text(&copy), file, error);
    } else {
        error_prefix(error, "%s:%d", file, line_at(buffer_text(&copy), fault));
    }
    buffer_free(&copy);
    return root;
}

bool json_has_either_key(const char *text, const char *key, const char *other_key) {
    cJSON *root = json_parse(text, "", &(Error){0});
    if (!root) {
        return strstr(text, key) || strstr(text, other_key);
    }
    bool has = cJSON_GetObjectItemCaseSensitive(root, key) ||
               cJSON_GetObjectItemCaseSensitive(root, other_key);
    cJSON_Delete(root);
    return has;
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
