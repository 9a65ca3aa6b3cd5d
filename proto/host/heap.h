/* heap.h: a heap for a program that visits hundreds of clients every tick. Their state is spread
 * over more small pages than the processor keeps addresses for, and huge pages save a fifth of
 * the server's time. */
#pragma once

#include "shared/core/base.h"

/* Call it before any thread starts. The main thread's next `bytes` of small blocks go on huge pages
 * where the kernel allows, and take memory only as they are used, 2 MiB at a time. */
void heap_prefer_huge_pages(size_t bytes);
/* Other threads then allocate from that same heap. */
void heap_share_between_threads(void);
