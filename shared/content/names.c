#include "shared/content/names.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static const char EDITORS_ENDING[] = ".txt";

bool name_is_litter(const char *file) {
    return file[0] == '.' || file[0] == '~';
}

bool name_compose(const char *text, size_t length, CourseName *name) {
    utf8proc_uint8_t *composed = NULL;
    utf8proc_ssize_t size = utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length,
                                         &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    bool named = size > 0 && text_copy(name->text, sizeof name->text, (const char *)composed) &&
                 text_is_name(name->text);
    free(composed);
    return named;
}

bool name_of_course(const Author *author, const char *file, CourseName *name) {
    const char *ending = author->pack_folder ? "" : author->ending;
    return !name_is_litter(file) && text_ends_with(file, ending) &&
           name_compose(file, strlen(file) - strlen(ending), name);
}

bool name_of_course_at(const Author *author, const char *path, CourseName *name, Error *error) {
    return name_of_course(author, source_base_name(path), name) ||
           error_set(error,
                     "%s: rename it; a course's name is 1 to %d printable characters, with no "
                     "space at either end",
                     path, NAME_CHARACTERS_MAX);
}

/* Another case, a space at the end, or the second ending that an editor adds. */
static bool resembles(const char *file, const char *wanted) {
    if (strncasecmp(file, wanted, strlen(wanted)) != 0) {
        return false;
    }
    const char *rest = file + strlen(wanted);
    bool ending_added = strcasecmp(rest, EDITORS_ENDING) == 0 || strcasecmp(rest, ".json") == 0;
    return rest[strspn(rest, " ")] == '\0' || (strchr(wanted, '.') && ending_added);
}

static bool check_entry(const char *folder, const char *file, const char *wanted, Error *error) {
    char path[PATH_SIZE];
    return !wanted || !resembles(file, wanted) ||
           !text_format(path, sizeof path, "%s/%s", folder, wanted) || source_exists(path) ||
           text_equal(file, wanted) ||
           error_set(error, "%s/%s: would not be read; rename it to \"%s\"", folder, file, wanted);
}

/* Such as "blackwater.json.txt" with no "blackwater.json". */
static bool check_course_files(const char *content, const Author *author, Error *error) {
    char folder[PATH_SIZE];
    if (author->pack_folder ||
        !text_format(folder, sizeof folder, "%s/%s", content, author->folder)) {
        return true;
    }
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool sound = true;
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        if (sound && !name_is_litter(file) && text_ends_with(file, EDITORS_ENDING)) {
            char meant[PATH_SIZE];
            text_format(meant, sizeof meant, "%.*s", (int)(strlen(file) - strlen(EDITORS_ENDING)),
                        file);
            sound = !author_reads(author, meant) || check_entry(folder, file, meant, error);
        }
        free(entries[i]);
    }
    free(entries);
    return sound;
}

bool name_check_content(const char *folder, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool sound = true;
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        sound = sound && check_entry(folder, file, TUNING_FILE_NAME, error);
        for (int mode = 0; sound && mode < mode_count(); mode++) {
            const Author *author = author_of(mode_at(mode));
            sound = check_entry(folder, file, author->folder, error) &&
                    check_entry(folder, file, author->parts_folder, error);
        }
        free(entries[i]);
    }
    free(entries);
    for (int mode = 0; sound && mode < mode_count(); mode++) {
        sound = check_course_files(folder, author_of(mode_at(mode)), error);
    }
    return sound;
}
