/* shelf.h: content and worlds in memory, so that the clients of one thread fetch and load a course
 * once between them. */
#pragma once

#include "client/link/link.h"

enum { SHELF_WORLDS = 64, SHELF_CONTENTS = 2 * SHELF_WORLDS };

typedef struct {
    Digest digest;
    Buffer bytes;
} ShelvedContent;

/* Zero it first. When it is full, the oldest gives way. */
typedef struct {
    ShelvedContent contents[SHELF_CONTENTS];
    uint32_t contents_added;
    World *worlds[SHELF_WORLDS];
    uint32_t worlds_added;
} Shelf;

/* For links whose jobs run inline, all on one thread. */
ContentCache shelf_cache(Shelf *shelf);
void shelf_clear(Shelf *shelf);
