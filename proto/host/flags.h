/* flags.h: a command line as a table, which feeds parsing, checking and --help. */
#pragma once

#include "shared/core/error.h"

#include <stdio.h>

enum { FLAG_WORDS_MAX = 64 };

typedef struct {
    const char *items[FLAG_WORDS_MAX];
    int count;
} Words;

typedef enum {
    FLAG_SWITCH, /* bool */
    FLAG_TEXT,   /* const char *, pointing into argv */
    FLAG_TEXTS,  /* Words: the flag may be repeated */
    FLAG_INT,    /* int32_t */
    FLAG_INT64,  /* int64_t */
    FLAG_NUMBER, /* double */
} FlagType;

typedef struct {
    const char *name;       /* without the dashes */
    const char *value_name; /* NULL for a switch */
    FlagType type;
    size_t offset; /* in the options struct */
    double min;
    double max;
    const char *help;
} Flag;

/* Takes --name VALUE and --name=VALUE. What is no flag, or follows "--", goes to `rest`. */
bool flags_parse(const Flag *flags, int count, int argc, char *const *argv, void *options,
                 Words *rest, Error *error);
void flags_print_help(FILE *out, const Flag *flags, int count);
