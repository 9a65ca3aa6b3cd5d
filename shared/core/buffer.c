#include "shared/core/buffer.h"

#include "shared/core/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    uint8_t *added = buffer->data + buffer->size;
    memset(added, 0, size + 1);
    buffer->size += size;
    return added;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    uint8_t *added = buffer_extend(buffer, size);
    if (size > 0) {
        memcpy(added, data, size);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0) {
        return;
    }
    char *added = (char *)buffer_extend(buffer, (size_t)length);
    va_start(arguments, format);
    vsnprintf(added, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void buffer_assign(Buffer *buffer, Bytes bytes) {
    buffer_truncate(buffer, 0);
    buffer_append(buffer, bytes.data, bytes.size);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data) {
        buffer->data[size] = 0;
    }
}

void buffer_drop_front(Buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    if (size > 0) {
        memmove(buffer->data, buffer->data + size, buffer->size - size);
        buffer_truncate(buffer, buffer->size - size);
    }
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
