#include "shared/content/source.h"

#include "shared/core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(int descriptor, size_t size_max, Buffer *bytes, Error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return error_set(error, "is not a file");
    }
    size_t size = (size_t)status.st_size;
    if (size > size_max) {
        return error_set(error, "is %zu bytes long; the limit is %zu", size, size_max);
    }
    buffer_truncate(bytes, 0);
    uint8_t *target = buffer_extend(bytes, size);
    size_t done = 0;
    while (done < size) {
        ssize_t got = read(descriptor, target + done, size - done);
        if (got < 0 && errno != EINTR) {
            return error_set(error, "%s", strerror(errno));
        }
        if (got == 0) {
            break;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    buffer_truncate(bytes, done);
    return true;
}

bool source_read(const char *path, size_t size_max, Buffer *bytes, Error *error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for its writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return error_set(error, "%s: %s", path, strerror(errno));
    }
    bool done = read_all(descriptor, size_max, bytes, error);
    close(descriptor);
    return done || error_prefix(error, "%s", path);
}

static bool convert_utf16(Buffer *text) {
    Buffer converted = {0};
    size_t in_left = text->size;
    size_t out_left = text->size * 2;
    char *in = (char *)text->data;
    char *out = (char *)buffer_extend(&converted, out_left);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool opened = (intptr_t)converter != -1;
    bool done = opened && iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    if (opened) {
        iconv_close(converter);
    }
    buffer_truncate(&converted, converted.size - out_left);
    buffer_free(text);
    *text = converted;
    return done;
}

static void unify_line_ends(Buffer *text) {
    size_t kept = 0;
    for (size_t i = 0; i < text->size; i++) {
        if (text->data[i] != '\r') {
            text->data[kept++] = text->data[i];
        } else if (text->data[i + 1] != '\n') {
            text->data[kept++] = '\n';
        }
    }
    buffer_truncate(text, kept);
}

/* 0 if every line is UTF-8. */
static int first_broken_line(const Buffer *text) {
    int line = 1;
    const char *end = buffer_text(text) + text->size;
    for (const char *at = buffer_text(text); at < end;) {
        int32_t character = text_next_character(&at);
        if (character <= 0) {
            return line;
        }
        line += character == '\n';
    }
    return 0;
}

bool source_read_text(const char *path, Buffer *text, Error *error) {
    return source_read_text_within(path, SOURCE_BYTES_MAX, text, error);
}

bool source_read_text_within(const char *path, size_t size_max, Buffer *text, Error *error) {
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    if (!source_read(path, size_max, text, error)) {
        return false;
    }
    bool utf16 = text_starts_with(buffer_text(text), "\xFF\xFE") ||
                 text_starts_with(buffer_text(text), "\xFE\xFF");
    if (utf16 && !convert_utf16(text)) {
        return error_set(error, "%s: is broken UTF-16; save it again as UTF-8", path);
    }
    if (text_starts_with(buffer_text(text), utf8_mark)) {
        buffer_drop_front(text, sizeof utf8_mark - 1);
    }
    unify_line_ends(text);
    int line = first_broken_line(text);
    return line == 0 || error_set(error, "%s:%d: is not UTF-8 text; save it as UTF-8", path, line);
}

int source_space_at(const char *text) {
    static const char *const wide[] = {"\u00a0", "\u2009", "\u200b", "\u202f", "\u3000", "\ufeff"};
    for (int i = 0; (uint8_t)text[0] > INT8_MAX && i < COUNT_OF(wide); i++) {
        if (text[0] == wide[i][0] && text_starts_with(text, wide[i])) {
            return (int)strlen(wide[i]);
        }
    }
    return text[0] == ' ' || text[0] == '\t';
}

bool source_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool source_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *source_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
