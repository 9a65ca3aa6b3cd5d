#include "proto/console/local.h"

#include "proto/host/files.h"
#include "proto/host/places.h"
#include "shared/core/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SIGNPOST_FOLDER "running"
#define USUAL_FOLDER "server"

enum { OWNER_AND_GROUP = 0660, BACKLOG = 64 };

typedef bool SocketStep(int descriptor, const struct sockaddr_un *address);

static bool bind_and_listen(int descriptor, const struct sockaddr_un *address) {
    unlink(address->sun_path);
    /* Nobody can connect before `listen`, and by then the mode is set. */
    return bind(descriptor, (const struct sockaddr *)address, sizeof *address) == 0 &&
           chmod(address->sun_path, OWNER_AND_GROUP) == 0 && listen(descriptor, BACKLOG) == 0;
}

static bool connect_to(int descriptor, const struct sockaddr_un *address) {
    return connect(descriptor, (const struct sockaddr *)address, sizeof *address) == 0;
}

/* A socket's address holds 107 bytes, so a longer path goes by way of the open folder. */
static int open_socket(const char *folder, SocketStep *step) {
    int opened_folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (opened_folder < 0) {
        return -1;
    }
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!text_format(address.sun_path, sizeof address.sun_path, "%s/" LOCAL_SOCKET_NAME, folder)) {
        text_format(address.sun_path, sizeof address.sun_path,
                    "/proc/self/fd/%d/" LOCAL_SOCKET_NAME, opened_folder);
    }
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool done = descriptor >= 0 && step(descriptor, &address);
    int cause = errno;
    if (!done && descriptor >= 0) {
        close(descriptor);
    }
    close(opened_folder);
    errno = cause;
    return done ? descriptor : -1;
}

int local_listen(const char *folder, Error *error) {
    int descriptor = open_socket(folder, bind_and_listen);
    if (descriptor < 0) {
        error_set(error, "%s/" LOCAL_SOCKET_NAME ": cannot listen: %s", folder, strerror(errno));
    }
    return descriptor;
}

void local_remove(const char *folder) {
    char path[PATH_SIZE];
    if (files_join(path, folder, LOCAL_SOCKET_NAME, &(Error){0})) {
        unlink(path);
    }
}

static bool nobody_listens(int cause) {
    return cause == ENOENT || cause == ECONNREFUSED || cause == ENOTDIR;
}

int local_connect(const char *folder, Error *error) {
    int descriptor = open_socket(folder, connect_to);
    if (descriptor >= 0) {
        return descriptor;
    }
    if (nobody_listens(errno)) {
        error_set(error, "%s: no server is running with this data folder", folder);
    } else if (errno == EACCES) {
        error_set(error, "%s/" LOCAL_SOCKET_NAME ": only the server's user and group may open this",
                  folder);
    } else {
        error_set(error, "%s/" LOCAL_SOCKET_NAME ": cannot connect: %s", folder, strerror(errno));
    }
    return -1;
}

/* --- Finding a server --- */

static bool is_served(const char *folder) {
    int descriptor = open_socket(folder, connect_to);
    if (descriptor < 0) {
        return !nobody_listens(errno);
    }
    close(descriptor);
    return true;
}

typedef void SignpostVisit(void *context, const char *link, const char *folder);

static void visit_signposts(SignpostVisit *visit, void *context) {
    char posts[PATH_SIZE];
    Error ignored;
    DIR *listing = files_user_folder(posts, SIGNPOST_FOLDER, &ignored) ? opendir(posts) : NULL;
    if (!listing) {
        return;
    }
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char link[PATH_SIZE];
        char folder[PATH_SIZE] = "";
        if (files_join(link, posts, entry->d_name, &ignored) &&
            readlink(link, folder, sizeof folder - 1) > 0) {
            visit(context, link, folder);
        }
    }
    closedir(listing);
}

/* A server that was killed leaves its signpost, and it may have had our folder. */
static void remove_if_stale(void *own_folder, const char *link, const char *folder) {
    if (text_equal(folder, own_folder) || !is_served(folder)) {
        unlink(link);
    }
}

void signpost_raise(Signpost *signpost, const char *folder, bool is_private) {
    char posts[PATH_SIZE];
    char target[PATH_SIZE];
    Error ignored;
    bool ready = realpath(folder, target) && files_user_folder(posts, SIGNPOST_FOLDER, &ignored) &&
                 files_make_folder(posts, &ignored) &&
                 text_format(signpost->link, PATH_SIZE, "%s/%s-%d", posts,
                             is_private ? "private" : "server", (int)getpid());
    if (ready) {
        visit_signposts(remove_if_stale, target);
    }
    if (!ready || symlink(target, signpost->link) != 0) {
        signpost->link[0] = '\0';
    }
}

void signpost_remove(const Signpost *signpost) {
    if (signpost->link[0]) {
        unlink(signpost->link);
    }
}

typedef struct {
    const char *kind;
    int count;
    Buffer folders; /* between commas */
} Search;

static void note_if_served(Search *search, const char *folder) {
    if (is_served(folder)) {
        buffer_printf(&search->folders, "%s%s", search->count++ ? ", " : "", folder);
    }
}

static void follow_signpost(void *context, const char *link, const char *folder) {
    Search *search = context;
    if (text_starts_with(source_base_name(link), search->kind)) {
        note_if_served(search, folder);
    }
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* The main service, or else those of single cores. */
static void search_services(Search *search) {
    char folder[PATH_SIZE];
    Error ignored;
    if (files_join(folder, places_services(), USUAL_FOLDER, &ignored)) {
        note_if_served(search, folder);
    }
    if (search->count > 0) {
        return;
    }
    struct dirent **entries = NULL;
    int count = scandir(places_services(), &entries, is_visible, versionsort);
    for (int i = 0; i < count; i++) {
        if (files_join(folder, places_services(), entries[i]->d_name, &ignored)) {
            note_if_served(search, folder);
        }
        free(entries[i]);
    }
    free(entries);
}

static void search_own(Search *search) {
    static const char *const kinds[] = {"server", "private"};
    char usual[PATH_SIZE];
    if (files_user_folder(usual, USUAL_FOLDER, &(Error){0})) {
        note_if_served(search, usual);
    }
    for (int i = 0; i < COUNT_OF(kinds) && search->count == 0; i++) {
        search->kind = kinds[i];
        visit_signposts(follow_signpost, search);
    }
}

bool local_find(char folder[PATH_SIZE], Error *error) {
    Search search = {0};
    search_own(&search);
    if (search.count == 0) {
        search_services(&search);
    }
    if (search.count == 0) {
        error_set(error, "no server is running as this user or as a service; "
                         "--data DIR names another's");
    } else if (search.count > 1) {
        error_set(error, "%d servers are running, so choose one with --data: %s", search.count,
                  buffer_text(&search.folders));
    } else {
        text_copy(folder, PATH_SIZE, buffer_text(&search.folders));
    }
    buffer_free(&search.folders);
    return search.count == 1;
}
