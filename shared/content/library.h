/* library.h: the built-in content, with an operator's content folder over it. Tuning is read
 * once, when the library opens; a course is read whenever it is asked for. Everything here may
 * touch the disk, and any thread may call it. docs/content.md describes the files. */
#pragma once

#include "shared/content/author.h"
#include "shared/game/world.h"

enum { TUNING_VERSION = 1, LISTED_COURSES_MAX = 1024, MS_PER_DAY = 24 * 60 * 60 * MS_PER_S };
#define TUNING_FILE_NAME "tuning.json"

typedef struct Library Library;

typedef struct {
    char text[NAME_SIZE];
} CourseName;

/* `folder` is NULL or "" for the built-in content alone. The caller holds the result. */
Library *library_open(const char *folder, Error *error);
/* The built-in content with one tuning file over it. */
Library *library_open_tuning(const char *path, Error *error);
Library *library_hold(Library *library);
/* Takes NULL. */
void library_release(Library *library);

/* The name itself, unless it is one whose meaning changes with the day. */
CourseName course_on_day(const Mode *mode, const char *name, int64_t unix_ms);
/* Whether it is some day's course, "daily-YYYY-MM-DD". Days count from 1970-01-01. */
bool course_day(const char *name, int *day);

/* Packed, and valid while the library is held. */
Bytes library_tuning(const Library *library, const Mode *mode);
/* Replaces the buffer's contents. A name is never taken as a path. */
bool library_course(const Library *library, const Mode *mode, const char *name, Buffer *packed,
                    Error *error);
/* Returns how many names there are: generated, built-in, and then the folder's. */
int library_list(const Library *library, const Mode *mode, CourseName names[LISTED_COURSES_MAX]);
World *library_load(const Library *library, const Mode *mode, const char *name, Error *error);

/* The mode whose course this file or folder is, or NULL. */
const Mode *course_file_mode(const char *path);
World *library_load_file(const Library *library, const Mode *mode, const char *path, Error *error);
/* The same for a file in the library's own folder, which a room must be able to ask for by name. */
World *library_load_installed(const Library *library, const Mode *mode, const char *path,
                              Error *error);
/* The built-in tuning of every mode as the text of one tuning file. */
void library_built_in_tuning(Buffer *text);
