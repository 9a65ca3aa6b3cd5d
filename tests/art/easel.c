#include "tests/art/easel.h"

#include "proto/host/files.h"
#include "shared/content/source.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <png.h>
#include <stdio.h>

const Ramp CLAY = {0xa8664cff, 0xd4955fff, 0xeebc7cff, 0xfde0a6ff};
const Ramp CHALK = {0x9c86a8ff, 0xd2bfc2ff, 0xf4e6d4ff, 0xfffaf0ff};
const Ramp BRICK = {0x74384aff, 0xa5524aff, 0xcb7451ff, 0xe89e68ff};
const Ramp TEAL = {0x14507aff, 0x128a9cff, 0x22c2bcff, 0x9cf4dcff};
const Ramp GOLD = {0xa85a20ff, 0xe8961cff, 0xffcc38ff, 0xfff6b0ff};
const Ramp LEAF = {0x17484aff, 0x1c7450ff, 0x3ea84eff, 0x9ad85cff};
const Ramp WOOD = {0x4e2c38ff, 0x7c4a3aff, 0xb0763eff, 0xdca860ff};
const Ramp PLUM = {0x421e5cff, 0x7c2a80ff, 0xc43e8cff, 0xf884a8ff};
const Ramp CLOTH = {0x686868ff, 0x9c9c9cff, 0xd8d8d8ff, 0xffffffff};

Easel easel_create(int frame_width, int frame_height, int columns, int rows) {
    Easel easel = {frame_width * columns, frame_height * rows, frame_width, frame_height};
    easel.pixels = NEW_ARRAY(Dye, easel.width * easel.height);
    easel.random = random_seeded((uint64_t)easel.width, (uint64_t)easel.height);
    return easel;
}

void easel_save(Easel *easel, const char *folder, const char *name) {
    char path[PATH_SIZE];
    text_format(path, sizeof path, "%s/%s.png", folder, name);
    uint8_t *bytes = NEW_ARRAY(uint8_t, easel->width * easel->height * 4);
    for (int i = 0; i < easel->width * easel->height * 4; i++) {
        bytes[i] = (uint8_t)(easel->pixels[i / 4] >> (24 - 8 * (i % 4)));
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)easel->width,
                       .height = (png_uint_32)easel->height,
                       .format = PNG_FORMAT_RGBA};
    Error error = {""};
    if (!files_make_folder(folder, &error) ||
        !png_image_write_to_file(&image, path, 0, bytes, 0, NULL)) {
        fprintf(stderr, "%s: %s%s\n", path, error.text, image.message);
        exit(EXIT_FAILED);
    }
    free(bytes);
    free(easel->pixels);
}

Dye *easel_pixel(const Easel *easel, int x, int y) {
    int across = x + easel->frame_width / 2;
    if (across < 0 || across >= easel->frame_width || y < 0 || y >= easel->frame_height) {
        return NULL;
    }
    int down = (easel->row + 1) * easel->frame_height - 1 - y;
    return &easel->pixels[down * easel->width + easel->column * easel->frame_width + across];
}

float easel_between(Easel *easel, float low, float high) {
    return random_between(&easel->random, low, high);
}

/* --- Shapes: each says whether a point is in it, and how lit it is there, from 0 to 1 --- */

typedef struct Shape Shape;
struct Shape {
    bool (*holds)(const Shape *shape, At point, float *light);
    At a, b;
    float size_a, size_b;
    Dye dye;
    const Dye *ramp; /* in place of the dye */
};

/* A chequer softens the steps of a ramp. */
static Dye shade(const Dye *ramp, float light, int x, int y) {
    float step = light * RAMP_STEPS + ((x + y) & 1 ? 0.1f : -0.1f);
    return ramp[clamp_int((int)step, 0, RAMP_STEPS - 1)];
}

static void fill(Easel *easel, Shape shape) {
    float sine = maths_sin(easel->roll);
    float cosine = maths_cos(easel->roll);
    for (int y = 0; y < easel->frame_height; y++) {
        for (int x = -easel->frame_width / 2; easel_pixel(easel, x, y); x++) {
            At seen = {(float)x + 0.5f, (float)y + 0.5f - easel->pivot_y};
            At point = {seen.x * cosine - seen.y * sine,
                        seen.x * sine + seen.y * cosine + easel->pivot_y};
            float light = 0.0f;
            if (shape.holds(&shape, point, &light) ||
                (easel->mirrored && shape.holds(&shape, (At){-point.x, point.y}, &light))) {
                *easel_pixel(easel, x, y) = shape.ramp ? shade(shape.ramp, light, x, y) : shape.dye;
            }
        }
    }
}

static float round_light(float across, float up) {
    float facing = sqrtf(max_float(1.0f - across * across - up * up, 0.0f));
    return 0.3f - 0.32f * across + 0.32f * up + 0.32f * facing;
}

static bool in_box(const Shape *shape, At point, float *light) {
    *light = round_light((point.x - shape->a.x) / (shape->b.x - shape->a.x) * 2.0f - 1.0f, 0.2f);
    return point.x >= shape->a.x && point.x < shape->b.x && point.y >= shape->a.y &&
           point.y < shape->b.y;
}

static bool in_oval(const Shape *shape, At point, float *light) {
    float across = (point.x - shape->a.x) / shape->size_a;
    float up = (point.y - shape->a.y) / shape->size_b;
    *light = round_light(across, up);
    return across * across + up * up <= 1.0f;
}

static bool in_stroke(const Shape *shape, At point, float *light) {
    (void)light;
    At along = {shape->b.x - shape->a.x, shape->b.y - shape->a.y};
    At off = {point.x - shape->a.x, point.y - shape->a.y};
    float share = clamp_float(
        (off.x * along.x + off.y * along.y) / (along.x * along.x + along.y * along.y), 0.0f, 1.0f);
    At gap = {off.x - along.x * share, off.y - along.y * share};
    return sqrtf(gap.x * gap.x + gap.y * gap.y) <= lerp(shape->size_a, shape->size_b, share);
}

static bool in_archway(const Shape *shape, At point, float *light) {
    (void)light;
    float rise = min_float(shape->size_a * 1.15f, shape->size_b);
    float up = max_float((point.y - shape->a.y - (shape->size_b - rise)) / rise, 0.0f);
    float half_width = shape->size_a * lerp(sqrtf(max_float(1 - up * up, 0)), 1 - up * up, 0.7f);
    return point.y >= shape->a.y && fabsf(point.x - shape->a.x) < half_width;
}

static bool in_dome(const Shape *shape, At point, float *light) {
    float up = (point.y - shape->a.y) / shape->size_a - 0.55f;
    float bulb = sqrtf(max_float(1.0f - up * up * 1.1f, 0.0f));
    float tip = up > 0.0f ? max_float(1.3f - up, 0.0f) * 0.9f : 0.0f;
    float half_width = shape->size_a * max_float(bulb, min_float(tip, 0.6f));
    float across = (point.x - shape->a.x) / max_float(half_width, 0.01f);
    *light = round_light(across * 0.9f, min_float(up * 0.6f, 0.4f));
    return point.y >= shape->a.y && fabsf(across) < 1.0f;
}

void paint_box(Easel *easel, float left, float foot, float right, float top, Dye dye) {
    fill(easel, (Shape){in_box, {left, foot}, {right, top}, .dye = dye});
}

void paint_column(Easel *easel, float left, float foot, float right, float top, const Ramp ramp) {
    fill(easel, (Shape){in_box, {left, foot}, {right, top}, .ramp = ramp});
}

void paint_oval(Easel *easel, At middle, float half_width, float half_height, Dye dye) {
    fill(easel, (Shape){in_oval, middle, .size_a = half_width, half_height, dye});
}

void paint_ball(Easel *easel, At middle, float half_width, float half_height, const Ramp ramp) {
    fill(easel, (Shape){in_oval, middle, .size_a = half_width, half_height, .ramp = ramp});
}

void paint_stroke(Easel *easel, At from, At to, float from_radius, float to_radius, Dye dye) {
    fill(easel, (Shape){in_stroke, from, to, from_radius, to_radius, dye});
}

void paint_archway(Easel *easel, At foot, float half_width, float height, Dye dye) {
    fill(easel, (Shape){in_archway, foot, .size_a = half_width, height, dye});
}

void paint_dome(Easel *easel, At foot, float half_width, const Ramp ramp) {
    At tip = {foot.x, foot.y + half_width * 1.75f};
    paint_stroke(easel, tip, (At){tip.x, tip.y + 6}, 1.2f, 0.7f, GOLD[2]);
    fill(easel, (Shape){in_dome, foot, .size_a = half_width, .ramp = ramp});
    paint_ball(easel, (At){tip.x, tip.y + 2}, 2.2f, 2.2f, GOLD);
}

/* --- Finishes --- */

void paint_flecks(Easel *easel, Dye on, Dye dye, int count, int length) {
    for (int i = 0; i < count; i++) {
        int x = random_below(&easel->random, easel->frame_width) - easel->frame_width / 2;
        int y = random_below(&easel->random, easel->frame_height);
        int end = x + length / 2 + 1 + random_below(&easel->random, length / 2 + 1);
        for (; x < end && easel_pixel(easel, x, y) && *easel_pixel(easel, x, y) == on; x++) {
            *easel_pixel(easel, x, y) = dye;
        }
    }
}

static bool is_clear(const Easel *easel, int x, int y) {
    return !easel_pixel(easel, x, y) || *easel_pixel(easel, x, y) == CLEAR;
}

void paint_edge(Easel *easel, Dye dye) {
    for (int y = 0; y < easel->frame_height; y++) {
        for (int x = -easel->frame_width / 2; easel_pixel(easel, x, y); x++) {
            if (!is_clear(easel, x, y) &&
                (is_clear(easel, x - 1, y) || is_clear(easel, x + 1, y) ||
                 is_clear(easel, x, y - 1) || is_clear(easel, x, y + 1))) {
                *easel_pixel(easel, x, y) = dye;
            }
        }
    }
}
