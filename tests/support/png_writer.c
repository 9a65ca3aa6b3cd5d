#include "tests/support/png_writer.h"

#include "shared/core/memory.h"

#include <png.h>
#include <stdio.h>

enum { LEVELS = 256 };

static const struct {
    int colour_type;
    const char *channels;
} layouts[SAVED_COUNT] = {
    [SAVED_RGBA] = {PNG_COLOR_TYPE_RGBA, "rgba"},
    [SAVED_RGB] = {PNG_COLOR_TYPE_RGB, "rgb"},
    [SAVED_GREY] = {PNG_COLOR_TYPE_GRAY, "r"},
    [SAVED_GREY_ALPHA] = {PNG_COLOR_TYPE_GRAY_ALPHA, "ra"},
    [SAVED_PALETTE] = {PNG_COLOR_TYPE_PALETTE, "i"},
};

/* The palette runs from white to black, so that an index is not its own brightness. */
static uint8_t sample_of(Pixel pixel, char channel) {
    const uint8_t samples[] = {pixel.r, pixel.g, pixel.b, pixel.a, (uint8_t)~pixel.r};
    static const char order[] = "rgbai";
    return samples[strchr(order, channel) - order];
}

static void set_palette(png_structp png, png_infop info) {
    png_color palette[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        palette[i] = (png_color){(uint8_t)~i, (uint8_t)~i, (uint8_t)~i};
    }
    png_set_PLTE(png, info, palette, LEVELS);
}

static void write_rows(png_structp png, const Image *image, const char *channels, int bytes) {
    uint8_t *row = NEW_ARRAY(uint8_t, image->width * 8);
    int passes = png_set_interlace_handling(png);
    for (int y = 0; y < passes * image->height; y++) {
        uint8_t *at = row;
        for (int x = 0; x < image->width; x++) {
            Pixel pixel = image->pixels[y % image->height * image->width + x];
            for (const char *channel = channels; *channel; channel++) {
                memset(at, sample_of(pixel, *channel), (size_t)bytes);
                at += bytes;
            }
        }
        png_write_row(png, row);
    }
    free(row);
}

Path png_write(const Path *folder, const char *name, const Image *image, PngForm form) {
    Path path = test_write(folder, name, "");
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    int bytes = form.wide && form.as != SAVED_PALETTE ? 2 : 1;
    png_init_io(png, file);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8 * bytes,
                 layouts[form.as].colour_type,
                 form.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (form.as == SAVED_PALETTE) {
        set_palette(png, info);
    }
    png_write_info(png, info);
    write_rows(png, image, layouts[form.as].channels, bytes);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    return path;
}
