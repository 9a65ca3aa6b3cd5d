#include "server/process/content_files.h"

#include "proto/host/files.h"
#include "shared/content/author.h"

#include <dirent.h>
#include <stdlib.h>

static void visit_folder(const char *folder, const Author *author, CourseVisit *visit,
                         void *context) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char path[PATH_SIZE];
        if (name[0] != '.' && text_ends_with(name, author->ending) &&
            files_join(path, folder, name, &(Error){0})) {
            visit(context, path, author->mode);
        }
        free(entries[i]);
    }
    free(entries);
}

void content_visit_courses(const char *folder, CourseVisit *visit, void *context) {
    for (int i = 0; i < mode_count(); i++) {
        const Author *author = author_of(mode_at(i));
        char courses[PATH_SIZE];
        if (files_join(courses, folder, author->folder, &(Error){0})) {
            visit_folder(courses, author, visit, context);
        }
    }
}
