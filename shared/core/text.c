#include "shared/core/text.h"

#include "shared/core/maths.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SUGGESTED_WORD_MAX = 64, S_PER_MINUTE = 60, UNICODE_LAST = 0x10FFFF };

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* Removes the last character of a text that was cut, if the cut went through it. */
static void drop_torn_character(char *text) {
    size_t start = strlen(text);
    while (start > 0 && is_continuation(text[start - 1])) {
        start--;
    }
    if (start > 0) {
        const char *last = text + start - 1;
        if (text_next_character(&last) < 0) {
            text[start - 1] = '\0';
        }
    }
}

bool text_copy(char *out, size_t size, const char *text) {
    return text_format(out, size, "%s", text);
}

bool text_format(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(out, size, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < size) {
        return true;
    }
    drop_torn_character(out);
    return false;
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

/* Decoded here, not by a library, so that the simulation links with nothing but libc. */
int32_t text_next_character(const char **text) {
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = (*text)++;
    uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return -1;
    }
    int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    int32_t character = lead & (0x3F >> following);
    for (int i = 1; i <= following; i++) {
        if (!is_continuation(bytes[i])) {
            return -1;
        }
        character = (character << 6) | (bytes[i] & 0x3F);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[following] || character > UNICODE_LAST || surrogate) {
        return -1;
    }
    *text += following;
    return character;
}

static bool is_printable(int32_t character) {
    bool control = character < 0x20 || (character >= 0x7F && character <= 0x9F);
    bool separator_or_override = character >= 0x2028 && character <= 0x202E;
    bool isolate = character >= 0x2066 && character <= 0x2069;
    return !control && !separator_or_override && !isolate;
}

void text_copy_printable(char *out, size_t size, const char *text) {
    size_t used = 0;
    while (*text) {
        const char *start = text;
        bool printable = is_printable(text_next_character(&text));
        size_t length = printable ? (size_t)(text - start) : 1;
        if (used + length >= size) {
            break;
        }
        memmove(out + used, printable ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

bool text_is_printable(const char *text) {
    while (*text) {
        if (!is_printable(text_next_character(&text))) {
            return false;
        }
    }
    return true;
}

bool text_is_name(const char *text) {
    int characters = 0;
    for (const char *at = text; *at; characters++) {
        text_next_character(&at);
    }
    return characters >= 1 && characters <= NAME_CHARACTERS_MAX && text_is_printable(text) &&
           text[0] != ' ' && !text_ends_with(text, " ");
}

bool text_to_int(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno == 0 && end != text && *end == '\0' && !isspace((uint8_t)text[0]);
}

bool text_to_number(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    bool decimal = strspn(text, "0123456789+-.eE") == strlen(text);
    return decimal && end != text && *end == '\0' && isfinite(*value);
}

void text_format_time(char out[TIME_TEXT_SIZE], int64_t time_ms) {
    int64_t magnitude_ms = time_ms < 0 ? -time_ms : time_ms;
    int64_t seconds = magnitude_ms / MS_PER_S;
    text_format(out, TIME_TEXT_SIZE, "%s%" PRId64 ":%02d.%03d", time_ms < 0 ? "-" : "",
                seconds / S_PER_MINUTE, (int)(seconds % S_PER_MINUTE),
                (int)(magnitude_ms % MS_PER_S));
}

void text_format_hex(char *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        out[2 * i] = digits[bytes[i] >> 4];
        out[2 * i + 1] = digits[bytes[i] & 0x0F];
    }
    out[2 * size] = '\0';
}

bool text_to_bytes(const char *hex, uint8_t *bytes, size_t size) {
    if (strlen(hex) != 2 * size || strspn(hex, "0123456789abcdefABCDEF") != 2 * size) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        char pair[] = {hex[2 * i], hex[2 * i + 1], '\0'};
        bytes[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return true;
}

/* Levenshtein's distance, a row at a time. */
static int edit_distance(const char *a, const char *b, int b_length) {
    int row[SUGGESTED_WORD_MAX + 1] = {0};
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (int i = 0; a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            int replaced = diagonal + (tolower((uint8_t)a[i]) != tolower((uint8_t)b[j - 1]));
            diagonal = row[j];
            row[j] = min_int(replaced, min_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(candidate);
    if (length > SUGGESTED_WORD_MAX || strlen(suggestion->word) > SUGGESTED_WORD_MAX) {
        return;
    }
    int distance = edit_distance(suggestion->word, candidate, (int)length);
    bool close = distance <= max_int(2, (int)length / 3);
    if (close && (!suggestion->best || distance < suggestion->best_distance)) {
        suggestion->best = candidate;
        suggestion->best_distance = distance;
    }
}
