/* text.h: UTF-8 in fixed arrays. Whatever is cut short is cut between characters. */
#pragma once

#include "shared/core/base.h"

enum {
    NAME_CHARACTERS_MAX = 24,
    NAME_SIZE = NAME_CHARACTERS_MAX * 4 + 1, /* of a player, a room, a course or a server */
    TIME_TEXT_SIZE = 24,
};

/* These two return false if the text did not fit. */
bool text_copy(char *out, size_t size, const char *text);
bool text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);
/* Copies with '?' in place of whatever text_is_printable refuses. */
void text_copy_printable(char *out, size_t size, const char *text);

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
/* Ignores ASCII case, as is right for file endings. */
bool text_ends_with(const char *text, const char *suffix);

/* Returns the character at *text and moves past it; -1, moving one byte, if it is not UTF-8. */
int32_t text_next_character(const char **text);
/* Valid UTF-8 with no control character, line separator or override of writing direction. */
bool text_is_printable(const char *text);
/* Printable, 1 to NAME_CHARACTERS_MAX characters, and no space at either end. */
bool text_is_name(const char *text);

/* The whole text must be the number. */
bool text_to_int(const char *text, int64_t *value);
bool text_to_number(const char *text, double *value);

/* 1:02.345 */
void text_format_time(char out[TIME_TEXT_SIZE], int64_t time_ms);
/* Lower case; `out` holds 2 * size + 1. */
void text_format_hex(char *out, const uint8_t *bytes, size_t size);
/* False unless the text is exactly `size` bytes in hex. */
bool text_to_bytes(const char *hex, uint8_t *bytes, size_t size);

/* Finds what a misspelt word was meant to be: zero it, set `word`, and offer each candidate. */
typedef struct {
    const char *word;
    const char *best; /* NULL while nothing was close */
    int best_distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
