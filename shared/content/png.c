#include "shared/content/png.h"

#include "shared/core/memory.h"

#include <string.h>

/* The decoder inflates all that a file holds, whatever size its header gives. */
static void *resize_within_limit(void *memory, size_t size) {
    return size <= PNG_INFLATED_BYTES_MAX ? realloc(memory, size) : NULL;
}
#define STBI_MALLOC malloc
#define STBI_REALLOC resize_within_limit
#define STBI_FREE free

/* Debian's libstb has every format's decoder in it, and no checksums. */
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifndef __clang_analyzer__
#pragma GCC diagnostic ignored "-Wunused-function"
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

enum { SIGNATURE_SIZE = 8, WORD_SIZE = 4, CHUNK_FRAME_SIZE = 3 * WORD_SIZE, HEADER_SIZE = 13 };
enum { CHANNELS = 4, WIDE_STEPS_PER_STEP = 257 };
static const uint32_t CRC_POLYNOMIAL = 0xEDB88320;

static bool has_at(Bytes bytes, size_t offset, const char *mark) {
    return bytes.size >= offset + strlen(mark) &&
           memcmp(bytes.data + offset, mark, strlen(mark)) == 0;
}

static bool check_signature(Bytes bytes, Error *error) {
    static const char *const others[][2] = {
        {"\xFF\xD8\xFF", "JPEG"}, {"GIF8", "GIF"},      {"BM", "BMP"},   {"RIFF", "WebP"},
        {"8BPS", "Photoshop"},    {"gimp xcf", "GIMP"}, {"II*", "TIFF"},
    };
    if (has_at(bytes, 0, "\x89PNG\r\n\x1A\n")) {
        return true;
    }
    for (int i = 0; i < COUNT_OF(others); i++) {
        if (has_at(bytes, 0, others[i][0])) {
            return error_set(error, "is a %s file, not a PNG; export it as PNG", others[i][1]);
        }
    }
    return error_set(error, bytes.size ? "is not a PNG file" : "is empty");
}

static uint32_t word_at(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static uint32_t crc_of(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
        }
    }
    return ~crc;
}

/* A chunk is its length, its type, its data, and a checksum of the last two. Empty ones, which
 * say nothing and trip the decoder, are left out of the copy. */
static bool copy_sound_chunks(Bytes bytes, Buffer *copy, Error *error) {
    buffer_append(copy, bytes.data, SIGNATURE_SIZE);
    for (size_t at = SIGNATURE_SIZE; bytes.size - at >= CHUNK_FRAME_SIZE;) {
        size_t size = word_at(bytes.data + at);
        if (size > bytes.size - at - CHUNK_FRAME_SIZE) {
            break;
        }
        const uint8_t *type = bytes.data + at + WORD_SIZE;
        if (crc_of(type, WORD_SIZE + size) != word_at(type + WORD_SIZE + size)) {
            return error_set(error, "is damaged: the checksum at byte %zu is wrong", at);
        }
        bool last = has_at(bytes, at + WORD_SIZE, "IEND");
        if (size > 0 || last) {
            buffer_append(copy, bytes.data + at, CHUNK_FRAME_SIZE + size);
        }
        if (last) {
            return true;
        }
        at += CHUNK_FRAME_SIZE + size;
    }
    return error_set(error, "is cut short; it may still be being saved");
}

/* Before decoding, for a small file can hold a huge picture. */
static bool check_size(Bytes bytes, ImageLimit limit, Error *error) {
    const uint8_t *header = bytes.data + SIGNATURE_SIZE;
    if (word_at(header) != HEADER_SIZE || !has_at(bytes, SIGNATURE_SIZE + WORD_SIZE, "IHDR")) {
        return error_set(error, "is damaged: it has no header");
    }
    uint32_t width = word_at(header + 2 * WORD_SIZE);
    uint32_t height = word_at(header + 3 * WORD_SIZE);
    if (width > (uint32_t)limit.width || height > (uint32_t)limit.height ||
        (uint64_t)width * height > (uint64_t)limit.pixels) {
        return error_set(error, "is %u x %u pixels; the limit is %d wide, %d high and %d in all",
                         width, height, limit.width, limit.height, limit.pixels);
    }
    return true;
}

/* To the nearest, except that only zero gives zero: what is painted stays painted. */
static uint8_t narrowed(uint16_t sample) {
    int nearest = (sample + WIDE_STEPS_PER_STEP / 2) / WIDE_STEPS_PER_STEP;
    return (uint8_t)(sample > 0 && nearest == 0 ? 1 : nearest);
}

static Pixel *decode_wide(Bytes bytes, int *width, int *height) {
    uint16_t *samples =
        stbi_load_16_from_memory(bytes.data, (int)bytes.size, width, height, NULL, CHANNELS);
    Pixel *pixels = samples ? NEW_ARRAY(Pixel, *width * *height) : NULL;
    for (int i = 0; samples && i < *width * *height; i++) {
        const uint16_t *at = samples + i * CHANNELS;
        pixels[i] = (Pixel){narrowed(at[0]), narrowed(at[1]), narrowed(at[2]), narrowed(at[3])};
    }
    free(samples);
    return pixels;
}

static bool decode(Bytes bytes, Image *image, Error *error) {
    int size = (int)bytes.size;
    image->pixels = stbi_is_16_bit_from_memory(bytes.data, size)
                        ? decode_wide(bytes, &image->width, &image->height)
                        : (Pixel *)stbi_load_from_memory(bytes.data, size, &image->width,
                                                         &image->height, NULL, CHANNELS);
    if (!image->pixels) {
        return error_set(error, "is damaged: its pixels cannot be decoded");
    }
    for (int i = 0; i < image->width * image->height; i++) {
        if (image->pixels[i].a == 0) {
            image->pixels[i] = (Pixel){0};
        }
    }
    return true;
}

bool png_decode(Bytes bytes, const char *file, ImageLimit limit, Image *image, Error *error) {
    Buffer sound = {0};
    *image = (Image){0};
    bool done = check_signature(bytes, error) && copy_sound_chunks(bytes, &sound, error) &&
                check_size(buffer_bytes(&sound), limit, error) &&
                decode(buffer_bytes(&sound), image, error);
    buffer_free(&sound);
    return done || error_prefix(error, "%s", file);
}
