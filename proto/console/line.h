/* line.h: a command as one line of words. Spaces part the words; double quotes keep spaces in
 * one, and inside them a backslash keeps the next character. An apostrophe is a letter. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"

enum { LINE_BYTES_MAX = 16 * KIB, LINE_WORDS_MAX = 128 };

typedef struct {
    const char *words[LINE_WORDS_MAX];
    int count;
    Buffer storage;
} Line;

/* Fails on an open quote and on what is not printable. Free the line either way. */
bool line_split(const char *text, Line *line, Error *error);
void line_free(Line *line);
/* Adds a word so that line_split gives it back. */
void line_append(Buffer *text, const char *word);
