#include "client/views/carpet/raster.h"

#include "shared/core/memory.h"

enum { ALPHA = 3 };
/* Smaller than this, nothing would show. */
#define SCALE_MIN 1e-3f

Art art_create(const Image *image, int columns, int rows) {
    Art art = {image->width, image->width / columns, image->height / rows,
               NEW_ARRAY(Rgba, image->width * (image->height + 1))};
    for (int i = 0; i < image->width * image->height; i++) {
        Pixel pixel = image->pixels[i];
        Rgba colour = (Rgba){pixel.r, pixel.g, pixel.b, UINT8_MAX} / UINT8_MAX;
        art.sums[i + image->width] = art.sums[i] + colour * ((float)pixel.a / UINT8_MAX);
    }
    return art;
}

void art_destroy(Art *art) {
    free(art->sums);
}

/* A level line through a frame, as the two rows of sums that it lies between. */
typedef struct {
    const Rgba *above;
    const Rgba *below;
    float share;
} Cut;

static Cut cut_at(const Stamp *stamp, float down) {
    const Art *art = stamp->art;
    down = clamp_float(down, 0.0f, (float)art->frame_height);
    int row = min_int((int)down, art->frame_height - 1);
    const Rgba *above = art->sums + (stamp->row * art->frame_height + row) * art->width +
                        stamp->column * art->frame_width;
    return (Cut){above, above + art->width, down - (float)row};
}

static inline Rgba sum_above(Cut cut, int column) {
    return cut.above[column] + (cut.below[column] - cut.above[column]) * cut.share;
}

/* The pixels that a stamp covers in a row, and the frame's columns that they show. */
typedef struct {
    int left, right;
    int first, last;
} Reach;

static Reach reach_of(const Raster *raster, const Stamp *stamp) {
    float width = (float)stamp->art->frame_width;
    float left = floorf(clamp_float(stamp->left, 0.0f, (float)raster->width));
    float right =
        ceilf(clamp_float(stamp->left + width * stamp->scale_x, 0.0f, (float)raster->width));
    return (Reach){(int)left, (int)right,
                   (int)clamp_float((left - stamp->left) / stamp->scale_x, 0.0f, width),
                   (int)ceilf(clamp_float((right - stamp->left) / stamp->scale_x, 0.0f, width))};
}

/* `running[i]` is the sum of all that is left of column i, and runs on to `last` + 1. */
static void blend_row(Rgba *row, const Stamp *stamp, Reach reach, const Rgba *running,
                      float weight) {
    float step = 1.0f / stamp->scale_x;
    Rgba tint = stamp->tint * (weight * stamp->scale_x);
    Rgba haze = stamp->haze * (weight * stamp->scale_x);
    Rgba before = {0};
    for (int x = reach.left; x <= reach.right; x++) {
        float across =
            clamp_float(((float)x - stamp->left) * step, (float)reach.first, (float)reach.last);
        int column = (int)across;
        Rgba after =
            running[column] + (running[column + 1] - running[column]) * (across - (float)column);
        if (x > reach.left) {
            Rgba covered = after - before;
            Rgba colour = covered * tint + haze * covered[ALPHA];
            row[x - 1] = colour + row[x - 1] * (1.0f - colour[ALPHA]);
        }
        before = after;
    }
}

void raster_stamp(Raster *raster, const Stamp *stamp) {
    if (!(stamp->scale_x > SCALE_MIN && stamp->scale_y > SCALE_MIN)) {
        return;
    }
    Reach reach = reach_of(raster, stamp);
    float bottom = stamp->top + (float)stamp->art->frame_height * stamp->scale_y;
    int end = (int)ceilf(clamp_float(bottom, 0.0f, RASTER_HEIGHT));
    Rgba running[ART_FRAME_WIDTH_MAX + 2];
    for (int y = (int)clamp_float(stamp->top, 0.0f, RASTER_HEIGHT);
         y < end && reach.left < reach.right; y++) {
        Cut upper = cut_at(stamp, ((float)y - stamp->top) / stamp->scale_y);
        Cut lower = cut_at(stamp, ((float)y + 1.0f - stamp->top) / stamp->scale_y);
        Rgba sum = {0};
        for (int column = reach.first; column < reach.last; column++) {
            running[column] = sum;
            sum += sum_above(lower, column) - sum_above(upper, column);
        }
        running[reach.last] = sum;
        running[reach.last + 1] = sum;
        blend_row(raster->pixels[y], stamp, reach, running, stamp->scale_y);
    }
}

void raster_floor_row(Raster *raster, int y, const Stamp *stamp, float from, float to) {
    const Art *art = stamp->art;
    float height = (float)art->frame_height;
    float repeats = floorf(to / height) - floorf(from / height);
    Cut upper = cut_at(stamp, from - floorf(from / height) * height);
    Cut lower = cut_at(stamp, to - floorf(to / height) * height);
    Cut whole = cut_at(stamp, height);
    Rgba running[ART_FRAME_WIDTH_MAX + 2];
    Rgba sum = {0};
    for (int column = 0; column < art->frame_width; column++) {
        running[column] = sum;
        sum += sum_above(lower, column) - sum_above(upper, column) + whole.below[column] * repeats;
    }
    running[art->frame_width] = sum;
    running[art->frame_width + 1] = sum;

    int quarter = art->frame_width / 4;
    Rgba beyond = running[quarter] / ((float)quarter * (to - from)) * stamp->tint + stamp->haze;
    for (int x = 0; x < raster->width; x++) {
        raster->pixels[y][x] = beyond;
    }
    blend_row(raster->pixels[y], stamp, reach_of(raster, stamp), running, 1.0f / (to - from));
}

void raster_span(Raster *raster, int y, int left, int right, Rgba colour) {
    Rgba *row = raster->pixels[y];
    for (int x = max_int(left, 0); x < min_int(right, raster->width); x++) {
        row[x] = colour + row[x] * (1.0f - colour[ALPHA]);
    }
}

void raster_read(const Raster *raster, Pixel *out, int stride) {
    typedef int32_t Words __attribute__((vector_size(sizeof(Rgba))));
    for (int y = 0; y < RASTER_HEIGHT; y++) {
        for (int x = 0; x < raster->width; x++) {
            Words words = __builtin_convertvector(raster->pixels[y][x] * UINT8_MAX + 0.5f, Words);
            words &= words > 0;
            words |= words > UINT8_MAX;
            out[y * stride + x] =
                (Pixel){(uint8_t)words[0], (uint8_t)words[1], (uint8_t)words[2], UINT8_MAX};
        }
    }
}
