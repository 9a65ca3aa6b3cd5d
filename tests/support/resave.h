/* resave.h: a text file as other editors, systems and hands would have saved it. */
#pragma once

#include "tests/support/test.h"

/* Each encoding, with each line end, tidy or with blank lines and stray spaces. Way 0 is the text
 * as it is. */
enum { RESAVE_WAYS = 4 * 3 * 2 };

/* Makes the folders on the way. */
Path resave(const Path *folder, const char *name, const char *text, int way);
/* A new folder with spaces and accents in its path. */
Path resave_folder(void);
