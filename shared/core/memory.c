#include "shared/core/memory.h"

#include <stdio.h>

static void *checked(void *block) {
    if (!block) {
        fputs("slipwake: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size ? size : 1));
}
