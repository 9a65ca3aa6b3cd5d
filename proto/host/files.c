#include "proto/host/files.h"

#include "shared/core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_ACCESS = 0750 };

static bool write_all(int descriptor, Bytes bytes) {
    size_t done = 0;
    while (done < bytes.size) {
        ssize_t written = write(descriptor, bytes.data + done, bytes.size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* A rename is on the disk only once its folder is. */
static void sync_folder_of(const char *path) {
    char copy[PATH_SIZE];
    text_copy(copy, sizeof copy, path);
    int descriptor = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool files_write(const char *path, Bytes bytes, FileAccess access, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return error_set(error, "%s: cannot write: it is not an ordinary file", path);
    }
    char temporary[PATH_SIZE];
    if (!text_format(temporary, sizeof temporary, "%s.part-XXXXXX", path)) {
        return error_set(error, "%s: the path is too long", path);
    }
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0) {
        return error_set(error, "%s: cannot write: %s", path, strerror(errno));
    }
    bool written = fchmod(descriptor, (mode_t)access) == 0 && write_all(descriptor, bytes) &&
                   fsync(descriptor) == 0 && rename(temporary, path) == 0;
    if (written) {
        sync_folder_of(path);
    } else {
        error_set(error, "%s: cannot write: %s", path, strerror(errno));
        unlink(temporary);
    }
    close(descriptor);
    return written;
}

bool files_make_folder(const char *path, Error *error) {
    char part[PATH_SIZE];
    if (!path[0] || !text_format(part, sizeof part, "%s/", path)) {
        return error_set(error, "\"%s\" cannot be a folder", path);
    }
    for (char *slash = strchr(part + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(part, FOLDER_ACCESS) != 0) {
            int cause = errno == EEXIST ? ENOTDIR : errno;
            if (!source_is_folder(part)) {
                return error_set(error, "%s: cannot make the folder: %s", part, strerror(cause));
            }
        }
        *slash = '/';
    }
    return true;
}

bool files_join(char path[PATH_SIZE], const char *folder, const char *name, Error *error) {
    return text_format(path, PATH_SIZE, "%s/%s", folder, name) ||
           error_set(error, "%s: the path is too long", folder);
}

bool files_user_folder(char path[PATH_SIZE], const char *name, Error *error) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data_home && data_home[0] == '/') {
        return text_format(path, PATH_SIZE, "%s/slipwake/%s", data_home, name) ||
               error_set(error, "XDG_DATA_HOME is too long");
    }
    if (!home || !home[0]) {
        return error_set(error, "neither HOME nor XDG_DATA_HOME is set, so name a folder");
    }
    return text_format(path, PATH_SIZE, "%s/.local/share/slipwake/%s", home, name) ||
           error_set(error, "HOME is too long");
}
