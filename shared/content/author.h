/* author.h: how a mode's courses get from what people write to the packed bytes of Mode.load.
 * This is apart from the Mode, so that a simulation needs no parser. */
#pragma once

#include "shared/content/folder.h"
#include "shared/modes/mode.h"

/* A course of several files. */
typedef struct {
    const char *path; /* for errors */
    Folder files;
    Folder parts; /* what courses share: the operator's, over the built-in ones */
} CourseFolder;

typedef struct {
    const Mode *mode;
    /* Courses are FOLDER/NAME + ENDING, in a content folder or in shared/assets. */
    const char *folder;
    const char *ending;
    /* Optional: whether a text with this ending is a course rather than some other file. */
    bool (*claims)(const char *text);
    /* `text` is UTF-8 with '\n' line ends; `file` is for errors. Files that mean the same pack to
     * the same bytes. */
    bool (*pack)(const char *text, const char *file, Buffer *packed, Error *error);
    /* In place of `pack`: a course is the folder FOLDER/NAME, with files that have the ending,
     * and may use what is in `parts_folder`, which lies beside FOLDER. */
    bool (*pack_folder)(const CourseFolder *course, Buffer *packed, Error *error);
    const char *parts_folder;

    /* Optional: courses that come from their name alone. `generate` is false for other names. */
    bool (*generate)(const char *name, Buffer *packed);
    /* With this, the course "daily" means "daily-YYYY-MM-DD" for today in UTC. */
    bool has_daily;
    int listed_count;
    void (*listed_name)(int index, char name[NAME_SIZE]);

    /* Optional: any course's name may end in one of these, for another game on that course. The
     * first is "", and `pack_game` is for the others. */
    const char *const *game_suffixes;
    int game_count;
    void (*pack_game)(int game, Bytes course, Buffer *packed);
} Author;

const Author *author_of(const Mode *mode);
/* Whether what is at this path is of the sort that an author's courses are, by its name alone or,
 * for a folder, by the names in it. */
bool author_reads(const Author *author, const char *path);
