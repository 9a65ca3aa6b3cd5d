/* raster.h: sprites, scaled into a small picture by the CPU. Each pixel gets the exact mean of the
 * part of the sprite that it covers. Near sprites so keep hard square pixels, far ones do not
 * sparkle, and both glide by fractions of a pixel. The cost is small and the same on any GPU. */
#pragma once

#include "client/render/colour.h"
#include "shared/content/png.h"

enum { RASTER_WIDTH_MAX = 864, RASTER_HEIGHT = 360, ART_FRAME_WIDTH_MAX = 1024 };

/* Red, green, blue and alpha, premultiplied. */
typedef float Rgba __attribute__((vector_size(4 * sizeof(float))));

static inline Rgba rgba_of(Colour colour) {
    return (Rgba){colour.r, colour.g, colour.b, 1.0f} * colour.a;
}

/* A sheet of frames, kept as running sums down each column. */
typedef struct {
    int width;
    int frame_width;
    int frame_height;
    Rgba *sums;
} Art;

Art art_create(const Image *image, int columns, int rows);
void art_destroy(Art *art);

typedef struct {
    int width; /* up to RASTER_WIDTH_MAX */
    Rgba pixels[RASTER_HEIGHT][RASTER_WIDTH_MAX];
} Raster;

/* One frame, placed in the raster's pixels. */
typedef struct {
    const Art *art;
    int column, row;
    float left, top;
    float scale_x, scale_y;
    Rgba tint; /* multiplies it; with no alpha, it adds light */
    Rgba haze; /* is added wherever it is opaque */
} Stamp;

void raster_stamp(Raster *raster, const Stamp *stamp);
/* One row of a floor: the stamp's rows from `from` to `to`, which repeat without end. Beyond its
 * sides is the mean colour of its left quarter. */
void raster_floor_row(Raster *raster, int y, const Stamp *stamp, float from, float to);
/* Lays a colour over part of a row. */
void raster_span(Raster *raster, int y, int left, int right, Rgba colour);
/* `out` has `stride` pixels to a row. */
void raster_read(const Raster *raster, Pixel *out, int stride);
