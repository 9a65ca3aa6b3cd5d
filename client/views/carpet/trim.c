#include "client/views/carpet/trim.h"

enum { STREAKS = 22, STREAK_DOTS = 28, HEM_PX = 3 };
#define STREAK_LIFE_S 0.3f
#define CLOSES_FROM 0.5f
#define OPENS_S 0.4f
#define CURTAIN RGB(0x241838)
#define HEM RGB(0xffcc38)

static void draw_streaks(Raster *raster, const Lens *lens, float time_s, Colour colour) {
    for (int i = 0; i < STREAKS; i++) {
        float age = time_s / STREAK_LIFE_S + (float)i / STREAKS;
        Random random = random_seeded((uint64_t)max_float(age, 0.0f), (uint64_t)i);
        float angle = random_between(&random, 0.0f, TAU);
        float out = age - floorf(age);
        float radius_px = (0.3f + 0.5f * out * out) * (float)raster->width;
        for (int dot = 0; dot < STREAK_DOTS; dot++) {
            int x = (int)(lens->vanishing.x + (radius_px + (float)dot) * cosf(angle));
            int y = (int)(lens->vanishing.y + (radius_px + (float)dot) * sinf(angle));
            if (y >= 0 && y < RASTER_HEIGHT) {
                raster_span(raster, y, x, x + 1, rgba_of(colour_faded(colour, sinf(out * PI))));
            }
        }
    }
}

/* In steps of two pixels, like the lozenges of a rug. */
static void draw_curtain(Raster *raster, float open) {
    int middle = raster->width / 2;
    int widest = middle + RASTER_HEIGHT / 2 + 4 * HEM_PX;
    int radius = (int)(open * (float)widest);
    for (int y = 0; y < RASTER_HEIGHT; y++) {
        int half = (radius - max_int(y - RASTER_HEIGHT / 2, RASTER_HEIGHT / 2 - y)) / 4 * 4;
        for (int band = 0; band < 2; band++) {
            Rgba colour = rgba_of(band ? CURTAIN : HEM);
            int clear = max_int(half - (band ? 0 : 2 * HEM_PX), 0);
            raster_span(raster, y, 0, middle - clear, colour);
            raster_span(raster, y, middle + clear, raster->width, colour);
        }
    }
}

void trim_draw(Raster *raster, const Chase *chase, const Troupe *troupe) {
    const Performer *performer = troupe_find(troupe, chase->seat);
    if (!performer) {
        return;
    }
    const CarpetFlierView *flier = &performer->flier;
    float wind = max_float(chase->rush, flier->draft);
    if (wind > 0.05f && !chase->calm) {
        draw_streaks(raster, &chase->lens, (float)troupe->tick * TICK_S,
                     colour_faded(COLOUR_WHITE, 0.8f * wind));
    }
    float open = smoothstep(0.95f, CLOSES_FROM, flier->crashed) *
                 min_float(performer->respawned_s / OPENS_S, 1.0f);
    if (open < 1.0f) {
        draw_curtain(raster, open);
    }
}

void trim_border(Raster *raster, const Decor *decor, int gap) {
    const Art *tile = &decor->art[PROP_BORDER];
    int left = (raster->width - gap) / 2;
    for (int y = 0; y < RASTER_HEIGHT; y += tile->frame_height) {
        for (int x = left % tile->frame_width - tile->frame_width; x < raster->width;
             x += tile->frame_width) {
            raster_stamp(raster, &(Stamp){tile, 0, 0, (float)x, (float)y, 1.0f, 1.0f,
                                          .tint = rgba_of(COLOUR_WHITE)});
        }
    }
    for (int y = 0; y < RASTER_HEIGHT; y++) {
        int tassel = y % 6 < 3 ? 2 * HEM_PX : HEM_PX;
        raster_span(raster, y, left - tassel, left + gap + tassel, rgba_of(RGB(0xa85a20)));
        raster_span(raster, y, left - HEM_PX, left + gap + HEM_PX, rgba_of(HEM));
        raster_span(raster, y, left - 1, left + gap + 1, rgba_of(CURTAIN));
    }
}
