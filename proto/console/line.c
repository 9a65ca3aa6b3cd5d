#include "proto/console/line.h"

#include "shared/core/text.h"

#include <string.h>

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t';
}

/* Copies one word to *out and moves both cursors past it. False if a quote is left open. */
static bool copy_word(const char **text, char **out) {
    bool quoted = false;
    const char *at = *text;
    for (; *at && (quoted || !is_space(*at)); at++) {
        if (*at == '"') {
            quoted = !quoted;
            continue;
        }
        at += quoted && at[0] == '\\' && at[1];
        *(*out)++ = *at;
    }
    *(*out)++ = '\0';
    *text = at;
    return !quoted;
}

bool line_split(const char *text, Line *line, Error *error) {
    *line = (Line){0};
    if (strlen(text) > LINE_BYTES_MAX) {
        return error_set(error, "a command may be at most %d bytes", LINE_BYTES_MAX);
    }
    char *out = (char *)buffer_extend(&line->storage, strlen(text) + 1);
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        if (line->count == LINE_WORDS_MAX) {
            return error_set(error, "a command may have at most %d words", LINE_WORDS_MAX);
        }
        const char *word = out;
        if (!copy_word(&text, &out)) {
            return error_set(error, "a quote is not closed");
        }
        if (!text_is_printable(word)) {
            return error_set(error, "a command must be UTF-8, with no control characters");
        }
        line->words[line->count++] = word;
    }
    return true;
}

void line_free(Line *line) {
    buffer_free(&line->storage);
    line->count = 0;
}

void line_append(Buffer *text, const char *word) {
    if (text->size > 0) {
        buffer_append(text, " ", 1);
    }
    if (word[0] && !strpbrk(word, " \t\"")) {
        buffer_printf(text, "%s", word);
        return;
    }
    buffer_append(text, "\"", 1);
    for (; *word; word++) {
        if (*word == '"' || *word == '\\') {
            buffer_append(text, "\\", 1);
        }
        buffer_append(text, word, 1);
    }
    buffer_append(text, "\"", 1);
}
