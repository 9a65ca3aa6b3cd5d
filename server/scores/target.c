#include "server/scores/target.h"

#include "proto/hub/hub.h"

#define ID_MARK "{id}"

/* Decodes up to any of `stops`, and moves *out past the NUL that it writes. */
static bool decode(const char **at, const char *stops, char **out) {
    char *start = *out;
    while (**at && !strchr(stops, **at)) {
        uint8_t byte = (uint8_t)(**at == '+' ? ' ' : **at);
        if (**at == '%') {
            char hex[3];
            text_format(hex, sizeof hex, "%.2s", *at + 1);
            if (!text_to_bytes(hex, &byte, 1) || byte == 0) {
                return false;
            }
            *at += 2;
        }
        *(*out)++ = (char)byte;
        (*at)++;
    }
    *(*out)++ = '\0';
    return text_is_printable(start);
}

bool target_parse(const char *text, Target *target, Error *error) {
    /* A parameter without a value needs one byte more than it took. */
    if (strlen(text) >= TARGET_SIZE - TARGET_PARAMETERS_MAX) {
        return error_set(error, "the URL is too long");
    }
    char *out = target->path;
    bool good = decode(&text, "?", &out);
    out = target->query;
    for (target->parameter_count = 0; good && *text; target->parameter_count++) {
        if (target->parameter_count == TARGET_PARAMETERS_MAX) {
            return error_set(error, "the URL has over %d parameters", TARGET_PARAMETERS_MAX);
        }
        text++;
        good = decode(&text, "=&", &out);
        text += *text == '=';
        good = good && decode(&text, "&", &out);
    }
    return good || error_set(error, "the URL is badly escaped, or is not printable UTF-8");
}

static const char *following(const char *text) {
    return text + strlen(text) + 1;
}

const char *target_parameter(const Target *target, const char *name) {
    const char *at = target->query;
    for (int i = 0; i < target->parameter_count; i++, at = following(following(at))) {
        if (text_equal(at, name)) {
            return following(at);
        }
    }
    return "";
}

bool target_matches(const Target *target, const char *pattern, char id[ID_SIZE]) {
    const char *mark = strstr(pattern, ID_MARK);
    if (!mark) {
        id[0] = '\0';
        return text_equal(target->path, pattern);
    }
    size_t before = (size_t)(mark - pattern);
    if (strncmp(target->path, pattern, before) != 0) {
        return false;
    }
    const char *segment = target->path + before;
    int length = (int)strcspn(segment, "/");
    return length > 0 && text_equal(segment + length, mark + strlen(ID_MARK)) &&
           text_format(id, ID_SIZE, "%.*s", length, segment);
}

static void write_parameter(const char *name, const char *value, char *separator, Buffer *out) {
    if (value[0]) {
        buffer_append(out, separator, 1);
        hub_append_escaped(out, name);
        buffer_append(out, "=", 1);
        hub_append_escaped(out, value);
        *separator = '&';
    }
}

void target_write(const Target *target, const char *name, const char *value, Buffer *out) {
    buffer_printf(out, "%s", target->path);
    char separator = '?';
    const char *at = target->query;
    for (int i = 0; i < target->parameter_count; i++, at = following(following(at))) {
        if (!text_equal(at, name)) {
            write_parameter(at, following(at), &separator, out);
        }
    }
    write_parameter(name, value, &separator, out);
}
