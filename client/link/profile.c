#include "client/link/profile.h"

#include "proto/host/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SERVERS_VERSION = 1, DECIMAL = 10 };
static const char SERVERS_HEADING[] = "# slipwake-known-servers";
static const char CACHE_FOLDER[] = "content";

bool profile_folder(char path[PATH_SIZE], const char *folder, Error *error) {
    if (!folder) {
        return files_user_folder(path, "profile", error);
    }
    return text_copy(path, PATH_SIZE, folder) || error_set(error, "the profile's path is too long");
}

bool profile_open(Profile *profile, const char *folder, Error *error) {
    char key_path[PATH_SIZE];
    return profile_folder(profile->folder, folder, error) &&
           files_make_folder(profile->folder, error) &&
           files_join(key_path, profile->folder, PROFILE_KEY_FILE, error) &&
           identity_open(key_path, entropy_system(), &profile->identity, error);
}

static bool read_servers(const Profile *profile, char path[PATH_SIZE], Buffer *text, Error *error) {
    if (!files_join(path, profile->folder, PROFILE_SERVERS_FILE, error)) {
        return false;
    }
    buffer_printf(text, "%s %d\n", SERVERS_HEADING, SERVERS_VERSION);
    if (source_exists(path) && !source_read_text(path, text, error)) {
        return false;
    }
    const char *heading = strstr(buffer_text(text), SERVERS_HEADING);
    long version = heading ? strtol(heading + strlen(SERVERS_HEADING), NULL, DECIMAL) : 1;
    return version <= SERVERS_VERSION ||
           error_set(error, "%s: is of version %ld; this Slipwake reads up to %d", path, version,
                     SERVERS_VERSION);
}

/* A line is a server and its key. False if this one is neither that, a comment nor blank. */
static bool read_line(char *line, const char *server, bool *matches, PublicKey *key) {
    char *rest = NULL;
    const char *name = strtok_r(line, " \t", &rest);
    *matches = false;
    if (!name || name[0] == '#') {
        return true;
    }
    const char *hex = strtok_r(NULL, " \t", &rest);
    *matches = text_equal(name, server);
    return hex && key_parse(hex, key);
}

/* Gathers the lines about other servers, and finds this one's key unless `key` is NULL. */
static bool scan_servers(const Profile *profile, const char *server, bool *known, PublicKey *key,
                         Buffer *others, Error *error) {
    char path[PATH_SIZE];
    Buffer text = {0};
    bool sound = read_servers(profile, path, &text, error);
    char *rest = (char *)text.data;
    *known = false;
    for (int number = 1; sound && rest && *rest; number++) {
        char *line = strsep(&rest, "\n");
        size_t kept = others->size;
        bool matches = false;
        PublicKey found = {0};
        buffer_printf(others, "%s\n", line);
        sound = read_line(line, server, &matches, &found) ||
                error_set(error, "%s:%d: is not a server and its key", path, number);
        if (sound && matches && key) {
            sound = !*known || key_equal(key, &found) ||
                    error_set(error, "%s:%d: gives %s a second key", path, number, server);
            *known = true;
            *key = found;
        }
        if (matches) {
            buffer_truncate(others, kept);
        }
    }
    buffer_free(&text);
    return sound;
}

bool profile_pinned_key(const Profile *profile, const char *server, bool *known, PublicKey *key,
                        Error *error) {
    Buffer others = {0};
    bool sound = scan_servers(profile, server, known, key, &others, error);
    buffer_free(&others);
    return sound;
}

bool profile_pin_key(const Profile *profile, const char *server, const PublicKey *key,
                     Error *error) {
    char path[PATH_SIZE];
    Buffer text = {0};
    bool done = scan_servers(profile, server, &(bool){false}, NULL, &text, error);
    if (key) {
        buffer_printf(&text, "%s %s\n", server, key_text(key).text);
    }
    done = done && files_join(path, profile->folder, PROFILE_SERVERS_FILE, error) &&
           files_write(path, buffer_bytes(&text), FILE_PRIVATE, error);
    buffer_free(&text);
    return done;
}

static bool cache_path(const Profile *profile, const Digest *digest, char path[PATH_SIZE]) {
    return text_format(path, PATH_SIZE, "%s/%s/%s", profile->folder, CACHE_FOLDER,
                       digest ? digest_text(digest).text : "");
}

static bool read_cached(void *context, const Digest *digest, Buffer *bytes) {
    char path[PATH_SIZE];
    bool read = cache_path(context, digest, path) &&
                source_read(path, COURSE_BYTES_MAX, bytes, &(Error){0});
    if (read) {
        utimensat(AT_FDCWD, path, NULL, 0);
    }
    return read;
}

/* Removes the file that was used longest ago, if there are too many. Each write adds one. */
static void trim_cache(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    HexText oldest = {""};
    double oldest_s = INFINITY;
    int count = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat status;
        if (!digest_parse(entry->d_name, &(Digest){0}) ||
            fstatat(dirfd(listing), entry->d_name, &status, 0) != 0) {
            continue;
        }
        count++;
        if ((double)status.st_mtime < oldest_s) {
            oldest_s = (double)status.st_mtime;
            text_copy(oldest.text, sizeof oldest.text, entry->d_name);
        }
    }
    if (count >= CACHED_FILES_MAX) {
        unlinkat(dirfd(listing), oldest.text, 0);
    }
    closedir(listing);
}

/* A player is waiting, so this does not wait for the disk. What is lost or torn fails its digest,
 * and is fetched again. */
static void write_cached(void *context, const Digest *digest, Bytes bytes) {
    char path[PATH_SIZE];
    Error ignored;
    if (!cache_path(context, NULL, path) || !files_make_folder(path, &ignored)) {
        return;
    }
    trim_cache(path);
    FILE *file = cache_path(context, digest, path) ? fopen(path, "wbe") : NULL;
    if (file) {
        fwrite(bytes.data, 1, bytes.size, file);
        fclose(file);
    }
}

ContentCache profile_cache(Profile *profile) {
    return (ContentCache){.context = profile, .read = read_cached, .write = write_cached};
}
