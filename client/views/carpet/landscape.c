#include "client/views/carpet/landscape.h"

#include "shared/core/random.h"

enum { SKY_HEIGHT_PX = 190, SKY_STEPS = 22, STARS = 160, SUN_PERIOD_PX = 1100 };
#define GROUND_PX_PER_M 4.0f
/* The row at the very horizon would reach for ever. */
#define HORIZON_GAP_PX 0.25f

static float wrapped(float value, float period) {
    return value - floorf(value / period) * period;
}

/* In steps, with a row of each step's colour woven into the one before. */
static void draw_sky(Raster *raster, const Decor *decor, const Lens *lens, int horizon) {
    for (int y = 0; y < horizon; y++) {
        float down = 1.0f - (lens->vanishing.y - (float)y) / SKY_HEIGHT_PX;
        float step = floorf(down * SKY_STEPS + (y % 2 ? 0.2f : -0.2f) + 0.5f);
        Rgba colour = rgba_of(decor_sky(decor, step / SKY_STEPS));
        for (int x = 0; x < raster->width; x++) {
            raster->pixels[y][x] = colour;
        }
    }
}

static void draw_mote(Raster *raster, const Decor *decor, MoteShape shape, Point at, float size_px,
                      Colour colour) {
    const Art *art = &decor->art[PROP_MOTES];
    float scale = size_px / (float)art->frame_width;
    raster_stamp(raster, &(Stamp){art, shape, 0, at.x - size_px / 2.0f, at.y - size_px / 2.0f,
                                  scale, scale, .tint = rgba_of(colour)});
}

static void draw_heavens(Raster *raster, const Decor *decor, const Lens *lens, float turned_px) {
    Random random = random_seeded(0, 0);
    for (int i = 0; i < STARS && decor->night > 0.0f; i++) {
        float x =
            wrapped(random_between(&random, 0, RASTER_WIDTH_MAX) - turned_px, RASTER_WIDTH_MAX);
        float high = random_between(&random, 0.2f, 1.0f);
        draw_mote(raster, decor, MOTE_SPARKLE, (Point){x, lens->vanishing.y - high * SKY_HEIGHT_PX},
                  i % 9 ? 2.5f : 6.0f, colour_faded(COLOUR_WHITE, decor->night * high));
    }
    /* The warmer the light, the lower and larger the sun. */
    float dusk = smoothstep(0.0f, 0.12f, decor->light.r - decor->light.g);
    Point at = {lens->vanishing.x +
                    wrapped(70.0f - turned_px + SUN_PERIOD_PX / 2.0f, SUN_PERIOD_PX) -
                    SUN_PERIOD_PX / 2.0f,
                lens->vanishing.y - lerp(100.0f, 48.0f, dusk)};
    float size_px = lerp(32.0f, 64.0f, dusk);
    Colour shine = colour_mix(RGB(0xfff8d0), RGB(0xe4f0ff), decor->night);
    draw_mote(raster, decor, MOTE_GLOW, at, 3.0f * size_px, colour_faded(shine, 0.8f));
    draw_mote(raster, decor, MOTE_DISC, at, size_px, shine);
}

static void draw_horizon(Raster *raster, const Decor *decor, const Lens *lens, int row,
                         float turned_px, Colour colour) {
    const Art *art = &decor->art[PROP_HORIZON];
    Stamp stamp = {art,
                   0,
                   row,
                   .top = ceilf(lens->vanishing.y) - (float)art->frame_height,
                   .scale_x = 1.0f,
                   .scale_y = 1.0f,
                   .tint = rgba_of(colour)};
    int first = -(int)wrapped(turned_px, (float)art->frame_width);
    for (int left = first; left < raster->width; left += art->frame_width) {
        stamp.left = (float)left;
        raster_stamp(raster, &stamp);
    }
}

static void draw_ground(Raster *raster, const Decor *decor, const Lens *lens, int horizon) {
    const Art *art = &decor->art[PROP_GROUND];
    float reach = lens->focal_px * max_float(lens->y_m, 0.5f);
    float travelled = (float)fmod(lens->z_m * GROUND_PX_PER_M, art->frame_height);
    for (int y = horizon; y < RASTER_HEIGHT; y++) {
        float below_px = max_float((float)y - lens->vanishing.y, HORIZON_GAP_PX);
        float depth_m = reach / (below_px + 0.5f);
        float px_per_m = lens->focal_px / depth_m;
        Stamp stamp = {art, .scale_x = px_per_m / GROUND_PX_PER_M};
        stamp.left = lens->vanishing.x + (lens_shift_m(lens, depth_m) - lens->x_m) * px_per_m -
                     (float)art->frame_width * stamp.scale_x / 2.0f;
        decor_light(decor, &stamp, COLOUR_WHITE, false, depth_m);
        raster_floor_row(raster, y, &stamp, travelled + reach / (below_px + 1.0f) * GROUND_PX_PER_M,
                         travelled + reach / below_px * GROUND_PX_PER_M);
    }
}

void landscape_draw(Raster *raster, const Decor *decor, const Lens *lens) {
    int horizon = clamp_int((int)ceilf(lens->vanishing.y), 0, RASTER_HEIGHT);
    float turned_px = lens->bearing * lens->focal_px;
    Colour shadow = colour_mix(decor_sky(decor, 0.15f), RGB(0x9c3c98), 0.6f - 0.5f * decor->night);
    draw_sky(raster, decor, lens, horizon);
    draw_heavens(raster, decor, lens, 0.7f * turned_px);
    draw_horizon(raster, decor, lens, 0, 0.8f * turned_px, colour_mix(decor->haze, shadow, 0.5f));
    draw_horizon(raster, decor, lens, 1, turned_px, colour_mix(decor->haze, shadow, 0.2f));
    draw_ground(raster, decor, lens, horizon);
}
