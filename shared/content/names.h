/* names.h: what the names in a content folder mean, as file managers and editors leave them. */
#pragma once

#include "shared/content/library.h"

/* Hidden files, and the locks that office programs put beside an open one. */
bool name_is_litter(const char *file);
/* Accents as single characters, however a file system or a keyboard gave them. False if that is
 * no name for a course. */
bool name_compose(const char *text, size_t length, CourseName *name);
/* The name of the course in this file or folder. False if it is not named like one. */
bool name_of_course(const Author *author, const char *file, CourseName *name);
/* The same from its path, with the reason if no room could ask for it. */
bool name_of_course_at(const Author *author, const char *path, CourseName *name, Error *error);
/* Fails if the folder has something like "Circuits" or "tuning.json.txt" in place of what would be
 * read, for the built-in content would be played without a word. */
bool name_check_content(const char *folder, Error *error);
