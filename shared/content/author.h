/* author.h: how a mode's courses get from what people write to the packed bytes of Mode.load.
 * This is apart from the Mode, so that a simulation needs no parser. */
#pragma once

#include "shared/core/text.h"
#include "shared/modes/mode.h"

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

    /* Optional: courses that come from their name alone. `generate` is false for other names. */
    bool (*generate)(const char *name, Buffer *packed);
    /* With this, the course "daily" means "daily-YYYY-MM-DD" for today in UTC. */
    bool has_daily;
    int listed_count;
    void (*listed_name)(int index, char name[NAME_SIZE]);
} Author;

const Author *author_of(const Mode *mode);
