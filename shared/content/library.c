#include "shared/content/library.h"

#include "shared/content/json.h"
#include "shared/content/names.h"
#include "shared/content/source.h"
#include "shared/core/assets.h"
#include "shared/core/memory.h"

#include <dirent.h>
#include <string.h>

struct Library {
    char folder[PATH_SIZE];
    Buffer *tunings; /* by mode index */
    atomic_int holders;
};

static const Asset *built_in_tuning(const Mode *mode) {
    char path[PATH_SIZE];
    text_format(path, sizeof path, "tuning/%s.json", mode->name);
    return assets_find(&shared_assets, path);
}

/* `changes` is a mode's part of a tuning file, or NULL. */
static bool pack_tuning(const Mode *mode, const cJSON *changes, const char *file, Buffer *packed,
                        Error *error) {
    const Schema *schema = mode->tuning_schema;
    const Asset *asset = built_in_tuning(mode);
    void *values = memory_new(1, mode->tuning_size);
    cJSON *base = json_parse((const char *)asset->bytes.data, asset->path, error);
    bool bound = base && json_bind(base, schema, values, BIND_WHOLE, asset->path, error) &&
                 (!changes || json_bind(changes, schema, values, BIND_CHANGES, file, error));
    if (bound) {
        Wire wire = wire_appender(packed);
        schema_wire(&wire, schema, values);
    }
    cJSON_Delete(base);
    free(values);
    return bound;
}

static bool check_mode_keys(const cJSON *root, const char *file, Error *error) {
    for (const cJSON *child = root->child; child; child = child->next) {
        Suggestion suggestion = {.word = child->string};
        for (int i = 0; i < mode_count(); i++) {
            suggestion_offer(&suggestion, mode_at(i)->name);
        }
        if (!mode_find(child->string, error)) {
            return json_fail_unknown(error, file, child, suggestion.best);
        }
    }
    return true;
}

/* Values can each be in range and still not go together, which only the mode can tell. */
static bool tuning_loads(const Library *library, const Mode *mode, const cJSON *changes,
                         const char *file, Error *error) {
    World *world = library_load(library, mode, mode->default_course, error);
    world_release(world);
    return world || json_fail(error, file, changes, "%s", error->text);
}

static bool pack_tunings(Library *library, cJSON *root, const char *file, Error *error) {
    if (root && !(json_take_version(root, TUNING_VERSION, file, error) &&
                  check_mode_keys(root, file, error))) {
        return false;
    }
    for (int i = 0; i < mode_count(); i++) {
        const Mode *mode = mode_at(i);
        const cJSON *changes = cJSON_GetObjectItemCaseSensitive(root, mode->name);
        if (!pack_tuning(mode, changes, file, &library->tunings[i], error) ||
            (changes && !tuning_loads(library, mode, changes, file, error))) {
            return false;
        }
    }
    return true;
}

Library *library_open_tuning(const char *path, Error *error) {
    cJSON *root = path ? json_read(path, error) : NULL;
    if (path && !root) {
        return NULL;
    }
    Library *library = NEW(Library);
    library->tunings = NEW_ARRAY(Buffer, mode_count());
    atomic_init(&library->holders, 1);
    bool packed = pack_tunings(library, root, path, error);
    cJSON_Delete(root);
    if (!packed) {
        library_release(library);
        return NULL;
    }
    return library;
}

Library *library_open(const char *folder, Error *error) {
    if (!folder || !folder[0]) {
        return library_open_tuning(NULL, error);
    }
    char path[PATH_SIZE];
    if (!source_is_folder(folder) ||
        !text_format(path, sizeof path, "%s/" TUNING_FILE_NAME, folder)) {
        error_set(error, "%s: there is no such content folder", folder);
        return NULL;
    }
    if (!name_check_content(folder, error)) {
        return NULL;
    }
    Library *library = library_open_tuning(source_exists(path) ? path : NULL, error);
    if (library) {
        text_copy(library->folder, sizeof library->folder, folder);
    }
    return library;
}

Library *library_hold(Library *library) {
    atomic_fetch_add(&library->holders, 1);
    return library;
}

void library_release(Library *library) {
    if (!library || atomic_fetch_sub(&library->holders, 1) > 1) {
        return;
    }
    for (int i = 0; i < mode_count(); i++) {
        buffer_free(&library->tunings[i]);
    }
    free(library->tunings);
    free(library);
}

Bytes library_tuning(const Library *library, const Mode *mode) {
    int index = 0;
    while (mode_at(index) != mode) {
        index++;
    }
    return buffer_bytes(&library->tunings[index]);
}

void library_built_in_tuning(Buffer *text) {
    buffer_printf(text, "// Keep only what you change: the rest stays as built in.\n");
    buffer_printf(text, "{\n  \"version\": %d", TUNING_VERSION);
    for (int i = 0; i < mode_count(); i++) {
        buffer_printf(text, ",\n  \"%s\": ", mode_at(i)->name);
        for (const char *at = (const char *)built_in_tuning(mode_at(i))->bytes.data; *at; at++) {
            if (*at != '\n') {
                buffer_append(text, at, 1);
            } else if (at[1]) {
                buffer_printf(text, at[1] == '\n' ? "\n" : "\n  ");
            }
        }
    }
    buffer_printf(text, "\n}\n");
}

/* --- Courses --- */

typedef struct {
    char folder[PATH_SIZE];
    struct dirent **entries;
    int count;
} Listing;

static Listing listing_open(const Library *library, const Author *author) {
    Listing listing = {0};
    if (library->folder[0] &&
        text_format(listing.folder, PATH_SIZE, "%s/%s", library->folder, author->folder)) {
        listing.count = max_int(scandir(listing.folder, &listing.entries, NULL, alphasort), 0);
    }
    return listing;
}

static void listing_close(Listing *listing) {
    for (int i = 0; i < listing->count; i++) {
        free(listing->entries[i]);
    }
    free(listing->entries);
}

/* False if the listing's entry is no course. */
static bool listed_course(const Listing *listing, const Author *author, int index, CourseName *name,
                          char path[PATH_SIZE]) {
    const char *file = listing->entries[index]->d_name;
    return name_of_course(author, file, name) &&
           text_format(path, PATH_SIZE, "%s/%s", listing->folder, file) &&
           (!author->pack_folder || source_is_folder(path));
}

/* False if the asset is not a course, or a file of one. */
static bool built_in_course(const Author *author, const char *path, CourseName *name) {
    size_t length = strlen(author->folder);
    if (!text_starts_with(path, author->folder) || path[length] != '/') {
        return false;
    }
    const char *below = path + length + 1;
    char file[PATH_SIZE];
    text_format(file, sizeof file, "%.*s", (int)strcspn(below, "/"), below);
    return name_of_course(author, file, name);
}

/* `path` is "" if the folder has no such course. Fails if it has two. */
static bool find_installed(const Library *library, const Author *author, const char *name,
                           char path[PATH_SIZE], Error *error) {
    Listing listing = listing_open(library, author);
    CourseName wanted;
    bool named = name_compose(name, strlen(name), &wanted);
    bool sound = true;
    path[0] = '\0';
    for (int i = 0; named && sound && i < listing.count; i++) {
        CourseName each;
        char found[PATH_SIZE];
        if (listed_course(&listing, author, i, &each, found) &&
            text_equal(each.text, wanted.text)) {
            sound = !path[0] || error_set(error, "%s: %s has the same name; keep one", found,
                                          source_base_name(path));
            text_copy(path, PATH_SIZE, found);
        }
    }
    listing_close(&listing);
    return sound;
}

static int list_once(CourseName *names, int count, const CourseName *name) {
    for (int i = 0; i < count; i++) {
        if (text_equal(names[i].text, name->text)) {
            return count;
        }
    }
    if (count < LISTED_COURSES_MAX) {
        names[count++] = *name;
    }
    return count;
}

int library_list(const Library *library, const Mode *mode, CourseName names[LISTED_COURSES_MAX]) {
    const Author *author = author_of(mode);
    CourseName name;
    int count = 0;
    for (; count < author->listed_count; count++) {
        author->listed_name(count, names[count].text);
    }
    for (int i = 0; i < shared_assets.count; i++) {
        if (built_in_course(author, shared_assets.files[i].path, &name)) {
            count = list_once(names, count, &name);
        }
    }
    Listing listing = listing_open(library, author);
    for (int i = 0; i < listing.count; i++) {
        char path[PATH_SIZE];
        if (listed_course(&listing, author, i, &name, path)) {
            count = list_once(names, count, &name);
        }
    }
    listing_close(&listing);
    return count;
}

static bool fail_unknown_course(const Library *library, const Mode *mode, const char *name,
                                Error *error) {
    CourseName *names = NEW_ARRAY(CourseName, LISTED_COURSES_MAX);
    Suggestion suggestion = {.word = name};
    int count = library_list(library, mode, names);
    for (int i = 0; i < count; i++) {
        suggestion_offer(&suggestion, names[i].text);
    }
    error_set(error, "%s has no course \"%s\"; try \"%s\"", mode->name, name,
              suggestion.best ? suggestion.best : mode->default_course);
    free(names);
    return false;
}

static bool add_parts(CourseFolder *course, const char *content, const Author *author,
                      Error *error) {
    char path[PATH_SIZE];
    return !content[0] || !text_format(path, sizeof path, "%s/%s", content, author->parts_folder) ||
           folder_add_disk(&course->parts, path, error);
}

/* The content folder that a course's folder lies in, or "" if it lies elsewhere. */
static void find_content_around(const Author *author, const char *path, char content[PATH_SIZE]) {
    char parent[PATH_SIZE];
    bool inside = text_format(parent, sizeof parent, "%s/..", path) && realpath(parent, content) &&
                  text_equal(source_base_name(content), author->folder);
    content[inside ? source_base_name(content) - content - 1 : 0] = '\0';
}

/* Frees the course's lists. */
static bool pack_folder(const Library *library, const Author *author, CourseFolder *course,
                        bool on_disk, Buffer *packed, Error *error) {
    char around[PATH_SIZE] = "";
    if (on_disk && !library->folder[0]) {
        find_content_around(author, course->path, around);
    }
    bool listed = (!on_disk || folder_add_disk(&course->files, course->path, error)) &&
                  add_parts(course, library->folder[0] ? library->folder : around, author, error);
    folder_add_built_in(&course->parts, author->parts_folder);
    bool done = listed && author->pack_folder(course, packed, error);
    folder_free(&course->files);
    folder_free(&course->parts);
    return done;
}

static bool pack_path(const Library *library, const Author *author, const char *path,
                      Buffer *packed, Error *error) {
    if (author->pack_folder) {
        return source_is_folder(path) ? pack_folder(library, author, &(CourseFolder){.path = path},
                                                    true, packed, error)
                                      : error_set(error, "%s: there is no such folder", path);
    }
    Buffer text = {0};
    bool done = source_read_text(path, &text, error) &&
                author->pack(buffer_text(&text), path, packed, error);
    buffer_free(&text);
    return done;
}

static bool pack_named(const Library *library, const Mode *mode, const char *name, Buffer *packed,
                       Error *error) {
    const Author *author = author_of(mode);
    char path[PATH_SIZE];
    buffer_truncate(packed, 0);
    if (!find_installed(library, author, name, path, error)) {
        return false;
    }
    if (path[0]) {
        return pack_path(library, author, path, packed, error);
    }
    if (author->pack_folder) {
        CourseFolder course = {.path = path};
        text_format(path, sizeof path, "%s/%s", author->folder, name);
        folder_add_built_in(&course.files, path);
        return course.files.count > 0 ? pack_folder(library, author, &course, false, packed, error)
                                      : fail_unknown_course(library, mode, name, error);
    }
    text_format(path, sizeof path, "%s/%s%s", author->folder, name, author->ending);
    const Asset *asset = assets_find(&shared_assets, path);
    if (asset) {
        return author->pack((const char *)asset->bytes.data, path, packed, error);
    }
    return (author->generate && author->generate(name, packed)) ||
           fail_unknown_course(library, mode, name, error);
}

/* Cuts the suffix of a game off a course's name, and returns the game: 0 if there is none. */
static int take_game(const Author *author, char *name) {
    for (int game = 1; game < author->game_count; game++) {
        const char *suffix = author->game_suffixes[game];
        if (text_ends_with(name, suffix)) {
            name[strlen(name) - strlen(suffix)] = '\0';
            return game;
        }
    }
    return 0;
}

bool library_course(const Library *library, const Mode *mode, const char *name, Buffer *packed,
                    Error *error) {
    const Author *author = author_of(mode);
    CourseName plain;
    int game = text_copy(plain.text, sizeof plain.text, name) ? take_game(author, plain.text) : 0;
    if (game == 0) {
        return pack_named(library, mode, name, packed, error);
    }
    Buffer course = {0};
    bool done = pack_named(library, mode, plain.text, &course, error);
    buffer_truncate(packed, 0);
    if (done) {
        author->pack_game(game, buffer_bytes(&course), packed);
    }
    buffer_free(&course);
    return done;
}

static World *load_packed(const Library *library, const Mode *mode, const Buffer *course,
                          const char *origin, Error *error) {
    World *world = world_load(mode, buffer_bytes(course), library_tuning(library, mode), error);
    if (!world) {
        error_prefix(error, "%s", origin);
    }
    return world;
}

World *library_load(const Library *library, const Mode *mode, const char *name, Error *error) {
    Buffer course = {0};
    bool packed = library_course(library, mode, name, &course, error);
    World *world = packed ? load_packed(library, mode, &course, name, error) : NULL;
    buffer_free(&course);
    return world;
}

World *library_load_file(const Library *library, const Mode *mode, const char *path, Error *error) {
    Buffer course = {0};
    bool packed = pack_path(library, author_of(mode), path, &course, error);
    World *world = packed ? load_packed(library, mode, &course, path, error) : NULL;
    buffer_free(&course);
    return world;
}

World *library_load_installed(const Library *library, const Mode *mode, const char *path,
                              Error *error) {
    CourseName name;
    char found[PATH_SIZE];
    bool reachable = name_of_course_at(author_of(mode), path, &name, error) &&
                     find_installed(library, author_of(mode), name.text, found, error);
    int game = reachable ? take_game(author_of(mode), name.text) : 0;
    if (game != 0) {
        error_set(error, "%s: rename it; \"%s\" at the end of a name asks for a game on a course",
                  path, author_of(mode)->game_suffixes[game]);
        return NULL;
    }
    return reachable ? library_load_file(library, mode, path, error) : NULL;
}

static bool author_claims(const Author *author, const char *path) {
    if (!author_reads(author, path)) {
        return false;
    }
    Buffer text = {0};
    Error ignored;
    bool claimed = !author->claims ||
                   (source_read_text(path, &text, &ignored) && author->claims(buffer_text(&text)));
    buffer_free(&text);
    return claimed;
}

const Mode *course_file_mode(const char *path) {
    for (int i = 0; i < mode_count(); i++) {
        if (author_claims(author_of(mode_at(i)), path)) {
            return mode_at(i);
        }
    }
    return NULL;
}
