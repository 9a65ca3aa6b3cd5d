/* memory.h: allocation that does not fail. Every size that comes from outside is bounded before
 * it gets here, so running out of memory is not the input's fault, and aborts. Release by free. */
#pragma once

#include "shared/core/base.h"

#include <stdlib.h>

/* Zeroed. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
/* What is added is not zeroed. */
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

#define NEW(type) ((type *)memory_new(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)memory_new((size_t)(count), sizeof(type)))
