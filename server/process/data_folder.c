#include "server/process/data_folder.h"

#include "proto/host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_locked(int lock, const char *path, Error *error) {
    if (errno != EACCES && errno != EAGAIN) {
        return error_set(error, "%s: cannot lock the data folder: %s", path, strerror(errno));
    }
    struct flock holder = {.l_type = F_WRLCK};
    fcntl(lock, F_GETLK, &holder);
    return error_set(error, "%s: another server (process %d) is using this data folder", path,
                     (int)holder.l_pid);
}

bool data_folder_open(DataFolder *folder, const char *path, Error *error) {
    char lock_path[PATH_SIZE];
    if (!files_make_folder(path, error) || !files_join(lock_path, path, "server.lock", error)) {
        return false;
    }
    bool found = realpath(path, folder->path) != NULL;
    folder->lock = found ? open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_PRIVATE) : -1;
    if (folder->lock < 0) {
        return error_set(error, "%s: cannot use the data folder: %s", path, strerror(errno));
    }
    folder->locked = fcntl(folder->lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
    if (!folder->locked) {
        fail_locked(folder->lock, path, error);
        close(folder->lock);
    }
    return folder->locked;
}

void data_folder_close(DataFolder *folder) {
    if (folder->locked) {
        close(folder->lock);
        folder->locked = false;
    }
}

bool data_folder_become_owner(const char *path, Owner *owner, Error *error) {
    struct stat status;
    if (geteuid() != 0 || stat(path, &status) != 0 || status.st_uid == 0) {
        return true;
    }
    if (setgroups(0, NULL) != 0 || setgid(status.st_gid) != 0 || setuid(status.st_uid) != 0) {
        return error_set(error, "%s: cannot act as its owner: %s", path, strerror(errno));
    }
    const struct passwd *entry = getpwuid(status.st_uid);
    if (entry) {
        text_copy(owner->name, sizeof owner->name, entry->pw_name);
    } else {
        text_format(owner->name, sizeof owner->name, "user %u", status.st_uid);
    }
    return true;
}
