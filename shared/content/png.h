/* png.h: a PNG file of any colour type, depth and interlacing, as 8-bit RGBA. The decoder is for
 * an operator's own files: nothing that comes over the network may reach it. */
#pragma once

#include "shared/core/buffer.h"
#include "shared/core/error.h"

enum { PNG_INFLATED_BYTES_MAX = 128 * MIB };

typedef struct {
    uint8_t r, g, b, a;
} Pixel;

typedef struct {
    int width;
    int height;
    Pixel *pixels; /* from the top row down; release by free */
} Image;

typedef struct {
    int width;
    int height;
    int pixels;
} ImageLimit;

/* The same picture gives the same pixels however it was saved: a clear pixel is all zero, and
 * gamma is ignored. Errors begin with `file`. */
bool png_decode(Bytes bytes, const char *file, ImageLimit limit, Image *image, Error *error);

/* The B of a paint program's HSB. */
static inline int pixel_brightness(Pixel pixel) {
    int most = pixel.r > pixel.g ? pixel.r : pixel.g;
    return most > pixel.b ? most : pixel.b;
}
