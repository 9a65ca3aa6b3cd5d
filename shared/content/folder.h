/* folder.h: the files of one folder, whether it is on the disk or built in, for courses that are
 * made of several files. Names are matched whatever their case, and what editors and file
 * managers leave lying about is passed over. */
#pragma once

#include "shared/content/source.h"
#include "shared/core/assets.h"
#include "shared/core/text.h"

typedef struct {
    char *name; /* in lower case */
    char *path;
    const Asset *asset; /* NULL on the disk */
} FolderFile;

/* Zeroed, it is empty. */
typedef struct {
    FolderFile *files; /* by name */
    int count;
} Folder;

/* These two add the files whose names the folder lacks so far, so that one folder can lie over
 * another. One that is not there adds nothing. It is an error if two names differ only in case. */
bool folder_add_disk(Folder *folder, const char *path, Error *error);
void folder_add_built_in(Folder *folder, const char *path);
void folder_free(Folder *folder);

/* The file STEM + ENDING, or NULL. */
const FolderFile *folder_find(const Folder *folder, const char *stem, const char *ending);
/* Whether a folder on the disk has a file with this ending. */
bool folder_holds(const char *path, const char *ending);
/* The name without its ending. */
void folder_file_stem(const FolderFile *file, char stem[NAME_SIZE]);
/* As source_read and source_read_text. */
bool folder_file_read(const FolderFile *file, Buffer *bytes, Error *error);
bool folder_file_read_text(const FolderFile *file, Buffer *text, Error *error);
