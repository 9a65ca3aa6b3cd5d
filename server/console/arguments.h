/* arguments.h: a usage line such as  ROOM [COUNT] [level=LEVEL] [REASON...]  read as a grammar.
 * Brackets mark what may be left out, key=VALUE may come anywhere before the last parameter, and
 * "..." takes all the words that are left. COUNT, N, SPAN and a|b are checked here. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"

enum { PARAMETERS_MAX = 8, PARAMETER_WORD_SIZE = 40 };

typedef struct {
    char key[PARAMETER_WORD_SIZE]; /* "" if it goes by position */
    char kind[PARAMETER_WORD_SIZE];
    bool optional;
    bool takes_rest;
    const char *value; /* NULL if it was not given */
} Parameter;

typedef struct {
    Parameter parameters[PARAMETERS_MAX];
    int count;
    Buffer rest; /* with one space between its words */
} Arguments;

/* No values yet. */
Arguments arguments_of_usage(const char *usage);
/* Borrows the words. False if one is wrong or too many; one that is missing is no fault here. */
bool arguments_take(Arguments *arguments, const char *const *words, int count, Error *error);
bool arguments_are_whole(const Arguments *arguments, Error *error);
void arguments_free(Arguments *arguments);

/* The next that goes by position and has no value, or NULL. */
Parameter *arguments_next(Arguments *arguments);
/* The one that a word such as laps=3 is for, or NULL. */
Parameter *arguments_keyed(Arguments *arguments, const char *word);
