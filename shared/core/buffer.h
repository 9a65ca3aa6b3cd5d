/* buffer.h: borrowed bytes, and owned bytes that grow. A zeroed Buffer is empty. Its data is
 * always followed by a NUL, so one that holds text is also a C string. */
#pragma once

#include "shared/core/base.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

Bytes bytes_of_text(const char *text);
bool bytes_equal(Bytes a, Bytes b);

/* Adds `size` zeroed bytes and returns them. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* Replaces the contents by a copy of `bytes`. */
void buffer_assign(Buffer *buffer, Bytes bytes);
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_drop_front(Buffer *buffer, size_t size);
Bytes buffer_bytes(const Buffer *buffer);
/* Never NULL. */
const char *buffer_text(const Buffer *buffer);
void buffer_free(Buffer *buffer);
