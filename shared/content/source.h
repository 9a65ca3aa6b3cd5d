/* source.h: reading the files that people write. Errors begin with the path. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"

enum { PATH_SIZE = 4096, SOURCE_BYTES_MAX = 16 * MIB };

/* Replaces the buffer's contents by a regular file of at most `size_max` bytes. */
bool source_read(const char *path, size_t size_max, Buffer *bytes, Error *error);
/* The same for text, which comes back as UTF-8 with no byte order mark and '\n' for every line's
 * end. The file may be UTF-8, or UTF-16 with a mark. */
bool source_read_text(const char *path, Buffer *text, Error *error);
/* With another limit than SOURCE_BYTES_MAX. */
bool source_read_text_within(const char *path, size_t size_max, Buffer *text, Error *error);
/* The bytes of the space or tab that the text starts with, or 0. The spaces that come with text
 * pasted from a web page or a word processor count. */
int source_space_at(const char *text);

bool source_exists(const char *path);
bool source_is_folder(const char *path);
/* What follows the last '/'. */
const char *source_base_name(const char *path);
