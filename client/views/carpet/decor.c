#include "client/views/carpet/decor.h"

#include "shared/core/assets.h"

#include <stdlib.h>

/* Haze begins at one distance, and hides this much at another. */
#define HAZE_FROM_M 35.0f
#define HAZE_FULL_M 420.0f
#define HAZE_MOST 0.88f
#define MOONLIGHT RGB(0x94a4fc)

extern const AssetSet client_assets;

static const struct {
    const char *path;
    int columns, rows;
} sheets[PROP_COUNT] = {
    [PROP_RIDER] = {"carpet/rider.png", RIDER_ROLLS, RIDER_RIPPLES},
    [PROP_RIDER_DYE] = {"carpet/rider_dye.png", RIDER_ROLLS, RIDER_RIPPLES},
    [PROP_GROUND] = {"carpet/ground.png", 1, 1},
    [PROP_HORIZON] = {"carpet/horizon.png", 1, 2},
    [PROP_MOTES] = {"carpet/motes.png", MOTE_COUNT, 1},
    [PROP_FINISH] = {"carpet/finish.png", 1, 1},
    [PROP_BORDER] = {"carpet/border.png", 1, 1},
};

static Colour colour_of(Pixel pixel) {
    return colour_scaled((Colour){pixel.r, pixel.g, pixel.b, 1.0f}, 1.0f / UINT8_MAX);
}

Colour decor_sky(const Decor *decor, float share) {
    float place = clamp_float(share, 0.0f, 1.0f) * (SKY_BANDS - 1);
    int band = min_int((int)place, SKY_BANDS - 2);
    const Pixel *sky = decor->level->sky;
    return colour_mix(colour_of(sky[band]), colour_of(sky[band + 1]), place - (float)band);
}

/* A red sky warms the light, and a dark one makes it the moon's. */
static void take_light_from_sky(Decor *decor) {
    Colour middle = decor_sky(decor, 0.6f);
    float warmth = clamp_float(middle.r - middle.g, 0.0f, 1.0f);
    Colour day = {1.0f, 1.0f - 0.3f * warmth, 1.0f - 0.25f * warmth, 1.0f};
    decor->night = 1.0f - smoothstep(0.9f, 1.6f, middle.r + middle.g + middle.b);
    decor->light = colour_mix(day, MOONLIGHT, decor->night);
    decor->haze = decor_sky(decor, 0.96f);
}

bool decor_create(Decor *decor, const Level *level, Error *error) {
    const ImageLimit limit = {ART_FRAME_WIDTH_MAX, ART_FRAME_WIDTH_MAX, INT32_MAX};
    *decor = (Decor){.level = level};
    for (int i = 0; i < PROP_COUNT; i++) {
        Image image;
        const Asset *asset = assets_find(&client_assets, sheets[i].path);
        if (!png_decode(asset->bytes, asset->path, limit, &image, error)) {
            return false;
        }
        decor->art[i] = art_create(&image, sheets[i].columns, sheets[i].rows);
        free(image.pixels);
    }
    _Static_assert((int)SPRITE_WIDTH_MAX <= (int)ART_FRAME_WIDTH_MAX, "any sprite can be drawn");
    for (int i = 0; i < level->kind_count; i++) {
        decor->kinds[i] = art_create(&level->kinds[i].sprite, level->kinds[i].traits.frames, 1);
    }
    take_light_from_sky(decor);
    return true;
}

void decor_destroy(Decor *decor) {
    for (int i = 0; i < PROP_COUNT; i++) {
        art_destroy(&decor->art[i]);
    }
    for (int i = 0; i < LEVEL_KINDS_MAX; i++) {
        art_destroy(&decor->kinds[i]);
    }
}

void decor_light(const Decor *decor, Stamp *stamp, Colour colour, bool glows, float depth_m) {
    float far = clamp_float((depth_m - HAZE_FROM_M) / (HAZE_FULL_M - HAZE_FROM_M), 0.0f, 1.0f);
    float hazed = glows ? 0.0f : HAZE_MOST * far * (2.0f - far);
    stamp->tint =
        rgba_of(colour) * rgba_of(colour_scaled(glows ? COLOUR_WHITE : decor->light, 1.0f - hazed));
    stamp->haze = (Rgba){decor->haze.r, decor->haze.g, decor->haze.b, 0.0f} * (hazed * colour.a);
}
