#include "proto/host/heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    RESERVE_BYTES_MAX = 512 * MIB,
    USUAL_PAD_BYTES = 128 * KIB,
    /* Larger blocks get a mapping of their own, and go back to the kernel when they are freed. */
    SMALL_BLOCK_BYTES_MAX = MIB,
};

/* glibc has no call that grows its heap, so this asks for more than is free, with a large pad. */
static void grow_heap(int bytes) {
    mallopt(M_MMAP_THRESHOLD, SMALL_BLOCK_BYTES_MAX);
    mallopt(M_TRIM_THRESHOLD, 2 * bytes);
    mallopt(M_TOP_PAD, bytes);
    void *volatile block = malloc(SMALL_BLOCK_BYTES_MAX / 2);
    free(block);
    mallopt(M_TOP_PAD, USUAL_PAD_BYTES);
}

void heap_prefer_huge_pages(size_t bytes) {
    char *before = sbrk(0);
    grow_heap(bytes < RESERVE_BYTES_MAX ? (int)bytes : RESERVE_BYTES_MAX);
    char *after = sbrk(0);
    char *first_page = before - (uintptr_t)before % (uintptr_t)getpagesize();
    /* Under another allocator the heap has not moved. A refusal costs only speed. */
    if (after > before) {
        madvise(first_page, (size_t)(after - first_page), MADV_HUGEPAGE);
    }
}

void heap_share_between_threads(void) {
    mallopt(M_ARENA_MAX, 1);
}
