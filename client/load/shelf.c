#include "client/load/shelf.h"

static const ShelvedContent *find_content(const Shelf *shelf, const Digest *digest) {
    for (int i = 0; i < SHELF_CONTENTS; i++) {
        if (digest_equal(&shelf->contents[i].digest, digest)) {
            return &shelf->contents[i];
        }
    }
    return NULL;
}

static bool read_content(void *context, const Digest *digest, Buffer *bytes) {
    const ShelvedContent *content = find_content(context, digest);
    if (content) {
        buffer_assign(bytes, buffer_bytes(&content->bytes));
    }
    return content != NULL;
}

static void write_content(void *context, const Digest *digest, Bytes bytes) {
    Shelf *shelf = context;
    if (!find_content(shelf, digest)) {
        ShelvedContent *content = &shelf->contents[shelf->contents_added++ % SHELF_CONTENTS];
        content->digest = *digest;
        buffer_assign(&content->bytes, bytes);
    }
}

static World *load_world(void *context, const Mode *mode, Bytes course, Bytes tuning,
                         Error *error) {
    Shelf *shelf = context;
    for (int i = 0; i < SHELF_WORLDS; i++) {
        World *world = shelf->worlds[i];
        if (world && world->mode == mode && bytes_equal(buffer_bytes(&world->course), course) &&
            bytes_equal(buffer_bytes(&world->tuning), tuning)) {
            return world_hold(world);
        }
    }
    World *world = world_load(mode, course, tuning, error);
    if (world) {
        World **place = &shelf->worlds[shelf->worlds_added++ % SHELF_WORLDS];
        world_release(*place);
        *place = world_hold(world);
    }
    return world;
}

ContentCache shelf_cache(Shelf *shelf) {
    return (ContentCache){shelf, read_content, write_content, load_world};
}

void shelf_clear(Shelf *shelf) {
    for (int i = 0; i < SHELF_CONTENTS; i++) {
        buffer_free(&shelf->contents[i].bytes);
    }
    for (int i = 0; i < SHELF_WORLDS; i++) {
        world_release(shelf->worlds[i]);
    }
    *shelf = (Shelf){0};
}
