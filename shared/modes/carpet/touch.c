#include "shared/modes/carpet/touch.h"

#include "shared/core/vector.h"

/* In one frame's pixels, from its top left. */
typedef struct {
    int left, top, right, bottom;
    int box_area; /* also counts what lies outside the frame */
    float middle_x, middle_y;
} Overlap;

static bool is_near(const ThingKind *kind, Stance stance, HitBox box) {
    return fabsf(box.x_m - stance.x_m) * 2.0f < kind->width_m + box.width_m &&
           fabsf((box.y_m - stance.y_m) * 2.0f - kind->height_m) < kind->height_m + box.height_m;
}

bool touch_is_within(const ThingKind *kind, Stance stance, HitBox box) {
    return is_near(kind, stance, (HitBox){.x_m = box.x_m, .y_m = box.y_m});
}

static Overlap overlap_of(const ThingKind *kind, Stance stance, HitBox box) {
    float scale = kind->traits.pixels_per_m;
    float x = (box.x_m - stance.x_m) * scale + (float)kind->frame_width / 2.0f;
    float y = (float)kind->sprite.height - (box.y_m - stance.y_m) * scale;
    int left = (int)floorf(x - box.width_m * scale / 2.0f);
    int top = (int)floorf(y - box.height_m * scale / 2.0f);
    int right = (int)ceilf(x + box.width_m * scale / 2.0f);
    int bottom = (int)ceilf(y + box.height_m * scale / 2.0f);
    return (Overlap){
        .left = clamp_int(left, 0, kind->frame_width),
        .top = clamp_int(top, 0, kind->sprite.height),
        .right = clamp_int(right, 0, kind->frame_width),
        .bottom = clamp_int(bottom, 0, kind->sprite.height),
        .box_area = max_int((right - left) * (bottom - top), 1),
        .middle_x = (float)(left + right) / 2.0f,
        .middle_y = (float)(top + bottom) / 2.0f,
    };
}

float touch_cover(const ThingKind *kind, Stance stance, HitBox box) {
    if (!is_near(kind, stance, box)) {
        return 0.0f;
    }
    Overlap in = overlap_of(kind, stance, box);
    const uint32_t *sums = kind->opacity_sums + stance.frame * kind->frame_width;
    const uint32_t *above = sums + in.top * (kind->sprite.width + 1);
    const uint32_t *below = sums + in.bottom * (kind->sprite.width + 1);
    uint32_t opacity = (below[in.right] - below[in.left]) - (above[in.right] - above[in.left]);
    return (float)opacity / (float)(in.box_area * UINT8_MAX);
}

Heading touch_away(const ThingKind *kind, Stance stance, HitBox box) {
    /* Below this share of a pixel's offset for each unit of opacity, the cover is even. */
    const float even = 0.01f;
    Overlap in = overlap_of(kind, stance, box);
    const Pixel *frame = kind->sprite.pixels + stance.frame * kind->frame_width;
    Vec3 away = VEC3_ZERO;
    float total = 0.0f;
    for (int y = in.top; y < in.bottom; y++) {
        for (int x = in.left; x < in.right; x++) {
            float opacity = frame[y * kind->sprite.width + x].a;
            Vec3 offset = {in.middle_x - ((float)x + 0.5f), ((float)y + 0.5f) - in.middle_y, 0.0f};
            away = vec3_step(away, offset, opacity);
            total += opacity;
        }
    }
    if (vec3_length(away) <= even * total) {
        away = (Vec3){box.x_m - stance.x_m, box.y_m - stance.y_m - kind->height_m / 2.0f, 0.0f};
    }
    away = vec3_unit(away, VEC3_UP);
    return (Heading){away.x, away.y};
}
