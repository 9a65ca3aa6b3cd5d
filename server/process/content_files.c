#include "server/process/content_files.h"

#include "proto/host/files.h"
#include "shared/content/names.h"

#include <dirent.h>
#include <stdlib.h>

static void visit_folder(const char *folder, const Author *author, CourseVisit *visit,
                         void *context) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char path[PATH_SIZE];
        if (!name_is_litter(name) && files_join(path, folder, name, &(Error){0}) &&
            author_reads(author, path)) {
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

typedef struct {
    CourseVisit *visit;
    void *context;
} FileVisit;

static void visit_files(void *context, const char *path, const Mode *mode) {
    const FileVisit *files = context;
    Folder folder = {0};
    files->visit(files->context, path, mode);
    folder_add_disk(&folder, path, &(Error){0});
    for (int i = 0; i < folder.count; i++) {
        files->visit(files->context, folder.files[i].path, mode);
    }
    folder_free(&folder);
}

void content_visit_files(const char *folder, CourseVisit *visit, void *context) {
    FileVisit files = {visit, context};
    content_visit_courses(folder, visit_files, &files);
    for (int i = 0; i < mode_count(); i++) {
        const char *parts = author_of(mode_at(i))->parts_folder;
        char path[PATH_SIZE];
        if (parts && files_join(path, folder, parts, &(Error){0})) {
            visit_files(&files, path, mode_at(i));
        }
    }
}
