#include "shared/content/folder.h"

#include "shared/core/memory.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

enum { FILES_MAX = 4096 };

static char *copy_of(const char *text) {
    char *copy = NEW_ARRAY(char, strlen(text) + 1);
    text_copy(copy, strlen(text) + 1, text);
    return copy;
}

static void lower_case(char *text) {
    for (; *text; text++) {
        *text = *text >= 'A' && *text <= 'Z' ? (char)(*text - 'A' + 'a') : *text;
    }
}

static bool is_dropping(const char *name) {
    return strchr(".~#", name[0]) || text_ends_with(name, "~") || text_ends_with(name, ".tmp.png");
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const FolderFile *)a)->name, ((const FolderFile *)b)->name);
}

/* Returns the file that has the name, which may have been there before. */
static const FolderFile *add(Folder *folder, const char *path, const Asset *asset) {
    FolderFile file = {.name = copy_of(source_base_name(path)), .asset = asset};
    lower_case(file.name);
    int place = folder->count; /* from the end, for files come nearly in order */
    while (place > 0 && by_name(&folder->files[place - 1], &file) >= 0) {
        place--;
    }
    if (place < folder->count && by_name(&folder->files[place], &file) == 0) {
        free(file.name);
        return &folder->files[place];
    }
    file.path = copy_of(path);
    folder->files = memory_resize(folder->files, (size_t)folder->count + 1, sizeof file);
    FolderFile *slot = folder->files + place;
    memmove(slot + 1, slot, (size_t)(folder->count++ - place) * sizeof file);
    *slot = file;
    return slot;
}

static bool add_entry(Folder *folder, const char *parent, const char *name, Error *error) {
    char path[PATH_SIZE];
    if (!text_format(path, sizeof path, "%s%s%s", parent, text_ends_with(parent, "/") ? "" : "/",
                     name)) {
        return error_set(error, "%s: the path is too long", name);
    }
    if (is_dropping(name) || source_is_folder(path)) {
        return true;
    }
    const char *held = add(folder, path, NULL)->path;
    return text_equal(held, path) || strcasecmp(held, path) != 0 ||
           error_set(error, "%s: %s has the same name; keep one", path, source_base_name(held));
}

bool folder_add_disk(Folder *folder, const char *path, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) {
        return errno == ENOENT || error_set(error, "%s: %s", path, strerror(errno));
    }
    bool done = count <= FILES_MAX || error_set(error, "%s: has over %d files", path, FILES_MAX);
    for (int i = 0; i < count; i++) {
        done = done && add_entry(folder, path, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return done;
}

void folder_add_built_in(Folder *folder, const char *path) {
    for (int i = 0; i < shared_assets.count; i++) {
        const Asset *asset = &shared_assets.files[i];
        if (text_starts_with(asset->path, path) &&
            source_base_name(asset->path) == asset->path + strlen(path) + 1) {
            add(folder, asset->path, asset);
        }
    }
}

void folder_free(Folder *folder) {
    for (int i = 0; i < folder->count; i++) {
        free(folder->files[i].name);
        free(folder->files[i].path);
    }
    free(folder->files);
    *folder = (Folder){0};
}

const FolderFile *folder_find(const Folder *folder, const char *stem, const char *ending) {
    char name[PATH_SIZE];
    text_format(name, sizeof name, "%s%s", stem, ending);
    return folder->count == 0 ? NULL
                              : bsearch(&(FolderFile){.name = name}, folder->files,
                                        (size_t)folder->count, sizeof(FolderFile), by_name);
}

bool folder_holds(const char *path, const char *ending) {
    Folder folder = {0};
    bool found = false;
    folder_add_disk(&folder, path, &(Error){0});
    for (int i = 0; i < folder.count; i++) {
        found |= text_ends_with(folder.files[i].name, ending);
    }
    folder_free(&folder);
    return found;
}

void folder_file_stem(const FolderFile *file, char stem[NAME_SIZE]) {
    const char *dot = strrchr(file->name, '.');
    size_t length = dot ? (size_t)(dot - file->name) : strlen(file->name);
    text_format(stem, NAME_SIZE, "%.*s", (int)length, file->name);
}

bool folder_file_read(const FolderFile *file, Buffer *bytes, Error *error) {
    if (!file->asset) {
        return source_read(file->path, SOURCE_BYTES_MAX, bytes, error);
    }
    buffer_assign(bytes, file->asset->bytes);
    return true;
}

bool folder_file_read_text(const FolderFile *file, Buffer *text, Error *error) {
    return file->asset ? folder_file_read(file, text, error)
                       : source_read_text(file->path, text, error);
}
