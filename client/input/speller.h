/* speller.h: a name from a wheel of letters and two axes alone. Left and right turn the wheel,
 * faster the further they lean; up takes what it shows, and down erases. Nothing times out. */
#pragma once

#include "client/input/controls.h"

enum { SPELLER_LETTERS_MAX = 12, SPELLER_END = '\n' };

/* A zeroed Speller has no letters, and its wheel shows SPELLER_END. */
typedef struct {
    char letters[SPELLER_LETTERS_MAX + 1];
    int wheel;
    bool done;   /* SPELLER_END was taken; down goes back to spelling */
    bool armed;  /* it has been level since the last letter */
    int turning; /* -1, 0 or 1 */
    float turned;
} Speller;

void speller_update(Speller *speller, Stick lean, float dt_s);
/* What the wheel shows that many places to the right. */
char speller_letter(const Speller *speller, int places);
/* The letters with no space at the end: a valid name, or "". */
void speller_name(const Speller *speller, char name[SPELLER_LETTERS_MAX + 1]);
