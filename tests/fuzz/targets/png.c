/* A PNG file as a layer, a curve, a sky or a sprite of a level, which is then flown over.
 *
 *     role and signature | chunk | chunk ...
 *
 * A chunk is its type and data, and gets a sound length and CRC. The type "ROWS" becomes an IDAT,
 * and its data is compressed here, so that mutations also reach filters and pixels. */
#include "shared/core/memory.h"
#include "shared/modes/carpet/carpet.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/trial.h"
#include "tests/support/png_writer.h"

#include <arpa/inet.h>
#include <zlib.h>

enum { SIGNATURE_SIZE = 8, WORD_BYTES = 4, ROWS_BYTES_MAX = 4 * KIB, SIDE = 9 };
static const ImageLimit quick_limit = {512, 512, 1 << 16};
static const char *const roles[] = {"level/tree.png", "level/curve.png", "level/sky.png",
                                    "sprites/tree.png"};

static void append_word(Buffer *file, uint32_t word) {
    buffer_append(file, &(uint32_t){htonl(word)}, WORD_BYTES);
}

static void append_chunk(Buffer *file, Bytes chunk) {
    append_word(file, (uint32_t)chunk.size - WORD_BYTES);
    buffer_append(file, chunk.data, chunk.size);
    append_word(file, (uint32_t)crc32(0, chunk.data, (uInt)chunk.size));
}

static void append_rows(Buffer *file, Bytes rows) {
    uLongf size = compressBound(rows.size);
    Buffer chunk = {0};
    buffer_printf(&chunk, "IDAT");
    assert_int_equal(compress2(buffer_extend(&chunk, size), &size, rows.data, rows.size, 0), Z_OK);
    append_chunk(file, (Bytes){chunk.data, WORD_BYTES + size});
    buffer_free(&chunk);
}

static bool fly_over(const Stock *stock, const char *role, Bytes file) {
    Path folder = test_folder();
    Path level = path_in(&folder, "level");
    CourseFolder course = {level.text};
    Buffer packed = {0};
    Error error;
    write_bytes(&folder, role, file);
    folder_add_disk(&course.files, level.text, &error);
    if (!text_equal(role, roles[0])) {
        folder_add_disk(&course.files, path_in(&stock->content, "levels/tiny").text, &error);
    }
    folder_add_disk(&course.parts, path_in(&folder, "sprites").text, &error);
    folder_add_disk(&course.parts, path_in(&stock->content, "sprites").text, &error);
    bool read = author_of(&carpet_mode)->pack_folder(&course, &packed, &error);
    if (read) {
        World *world = world_load(&carpet_mode, buffer_bytes(&packed),
                                  library_tuning(stock->library, &carpet_mode), &error);
        assert_that(world, "a level that was packed does not load: %s", error.text);
        trial_play(world, 1, 1, GO_TICK + TICK_HZ);
        world_release(world);
    }
    folder_free(&course.files);
    folder_free(&course.parts);
    buffer_free(&packed);
    return read;
}

static bool run(void *shared, const Feed *feed) {
    Bytes opening = feed_part(feed, 0);
    const char *role = roles[take_byte(&opening) % COUNT_OF(roles)];
    Buffer file = {0};
    buffer_assign(&file, opening);
    for (int i = 1; i < feed->count; i++) {
        Bytes chunk = feed->parts[i];
        if (chunk.size >= WORD_BYTES && memcmp(chunk.data, "ROWS", WORD_BYTES) == 0) {
            append_rows(&file, (Bytes){chunk.data + WORD_BYTES, chunk.size - WORD_BYTES});
        } else if (chunk.size >= WORD_BYTES) {
            append_chunk(&file, chunk);
        }
    }
    Image image = {0};
    bool read = png_decode(buffer_bytes(&file), role, quick_limit, &image, &(Error){0}) &&
                fly_over(shared, role, buffer_bytes(&file));
    free(image.pixels);
    buffer_free(&file);
    return read;
}

static void seed_chunks(Seeds *seeds, Bytes file, bool inflated) {
    for (size_t at = SIGNATURE_SIZE; at < file.size;) {
        uint32_t size = 0;
        memcpy(&size, file.data + at, WORD_BYTES);
        Bytes chunk = {file.data + at + WORD_BYTES, WORD_BYTES + ntohl(size)};
        uint8_t rows[ROWS_BYTES_MAX] = "ROWS";
        uLongf rows_size = sizeof rows - WORD_BYTES;
        at += WORD_BYTES + chunk.size + WORD_BYTES;
        if (inflated && memcmp(chunk.data, "IDAT", WORD_BYTES) == 0) {
            assert_int_equal(
                uncompress(rows + WORD_BYTES, &rows_size, chunk.data + WORD_BYTES, ntohl(size)),
                Z_OK);
            chunk = (Bytes){rows, WORD_BYTES + rows_size};
        }
        seed_part(seeds, chunk);
    }
}

static void seed(void *shared, Seeds *seeds) {
    (void)shared;
    Path folder = test_folder();
    Pixel pixels[SIDE * SIDE];
    for (int i = 0; i < COUNT_OF(pixels); i++) {
        uint8_t grey = i % 4 ? 0 : (uint8_t)(3 * i);
        pixels[i] = (Pixel){grey, grey, grey, UINT8_MAX};
    }
    for (int i = 0; i < SAVED_COUNT * COUNT_OF(roles); i++) {
        int role = i % COUNT_OF(roles);
        Image image = {text_ends_with(roles[role], "curve.png") ? 1 : SIDE, SIDE, pixels};
        PngForm form = {i % SAVED_COUNT, .wide = i % 3 == 0, .interlaced = i % 7 < 3};
        Buffer file = {0};
        assert_true(source_read(png_write(&folder, "seed.png", &image, form).text, SOURCE_BYTES_MAX,
                                &file, &(Error){0}));
        seed_tagged(seeds, role, (Bytes){file.data, SIGNATURE_SIZE});
        seed_chunks(seeds, buffer_bytes(&file), i >= SAVED_COUNT);
        seed_end(seeds);
        buffer_free(&file);
    }
}

FUZZ_TARGET(png, stock_prepare, seed, run, .short_runs = 1000);
