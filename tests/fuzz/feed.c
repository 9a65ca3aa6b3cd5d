#include "tests/fuzz/fuzz.h"

#include "shared/core/memory.h"

#include <stdio.h>

enum { STEEP_STEPS = 24 };

static Bytes copy_of(const uint8_t *data, size_t size) {
    return (Bytes){memcpy(memory_new(size ? size : 1, 1), data, size), size};
}

void feed_open(Feed *feed, Bytes input) {
    feed->count = 0;
    while (feed->count < PARTS_MAX) {
        const uint8_t *mark = memmem(input.data, input.size, MARK, MARK_BYTES);
        size_t size = mark ? (size_t)(mark - input.data) : input.size;
        feed->parts[feed->count++] = copy_of(input.data, size);
        if (!mark) {
            return;
        }
        input = (Bytes){mark + MARK_BYTES, input.size - size - MARK_BYTES};
    }
}

void feed_close(Feed *feed) {
    for (int i = 0; i < feed->count; i++) {
        free((void *)feed->parts[i].data);
    }
}

Bytes feed_part(const Feed *feed, int index) {
    return index < feed->count ? feed->parts[index] : bytes_of_text("");
}

uint8_t take_byte(Bytes *bytes) {
    if (bytes->size == 0) {
        return 0;
    }
    bytes->size--;
    return *bytes->data++;
}

char *text_of(Bytes bytes) {
    size_t length = strnlen((const char *)bytes.data, bytes.size);
    return memcpy(memory_new(length + 1, 1), bytes.data, length);
}

static void write_file(const char *path, Bytes bytes) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, file) == 1);
    assert_int_equal(fclose(file), 0);
}

Path write_bytes(const Path *folder, const char *name, Bytes bytes) {
    Path path = test_write(folder, name, "");
    write_file(path.text, bytes);
    return path;
}

double spread(uint8_t byte, double low, double high) {
    int from_end = min_int(byte, UINT8_MAX - byte);
    double share = (double)from_end / UINT8_MAX;
    if (from_end < STEEP_STEPS) {
        share = ldexp(share, from_end - STEEP_STEPS);
    }
    return from_end == byte ? low + (high - low) * share : high - (high - low) * share;
}

uint8_t to_an_end(uint64_t bits) {
    return bits & 1 ? (uint8_t)(bits >> 2) : (uint8_t)(bits >> 1 & 1) * UINT8_MAX;
}

void seed_part(Seeds *seeds, Bytes part) {
    buffer_append(&seeds->input, MARK, seeds->part_count++ ? MARK_BYTES : 0);
    buffer_append(&seeds->input, part.data, part.size);
}

void seed_tagged(Seeds *seeds, uint8_t tag, Bytes rest) {
    seed_part(seeds, BYTES(tag));
    buffer_append(&seeds->input, rest.data, rest.size);
}

void seed_end(Seeds *seeds) {
    char path[PATH_SIZE];
    assert_true(seeds->part_count <= PARTS_MAX);
    text_format(path, sizeof path, "%s/seed-%03d", seeds->folder, seeds->count++);
    write_file(path, buffer_bytes(&seeds->input));
    buffer_free(&seeds->input);
    seeds->part_count = 0;
}
