#include "client/views/carpet/parade.h"

#include <stdlib.h>

#define FINISH_M_PER_PX 0.125f
/* The followed rider is drawn at actual size, and is sharpest on whole pixels. */
#define ACTUAL_SIZE_TOLERANCE 1e-3f
#define FADE_IN_M 50.0f
/* Things are gone this far after the followed carpet has passed them. */
#define FADE_OUT_M 4.0f
#define SHADOW_SIGHT_M 140.0f
/* Along the road: a share of its width, up to a limit. */
#define SHADOW_DEPTH 0.35f
#define SHADOW_DEPTH_MAX_M 2.2f
#define SHADOW ((Colour){0.25f, 0.10f, 0.25f, 0.36f})
#define TUMBLE_GRAVITY_MPS2 22.0f
#define TUMBLE_DRAG_PER_S 1.1f
/* A frame's drawing stops short rather than stall, in a level that is painted solid. */
enum { THINGS_SEEN_MAX = 3000, PIXELS_MAX = 40 * 320 * RASTER_HEIGHT };

void parade_add(Parade *parade, const Figure *figure) {
    if (parade->count < FIGURES_MAX) {
        parade->figures[parade->count++] = *figure;
    }
}

void parade_add_mote(Parade *parade, const Decor *decor, MoteShape shape, Place middle,
                     float size_m, Colour colour) {
    const Art *art = &decor->art[PROP_MOTES];
    middle.y_m -= size_m / 2.0f;
    parade_add(parade, &(Figure){art, shape, 0, middle, size_m / (float)art->frame_height, colour,
                                 .glows = shape != MOTE_PUFF});
}

typedef struct {
    Raster *raster;
    const Decor *decor;
    const Lens *lens;
    float time_s;
    CarpetTumbleView tumbles[TUMBLES_MAX];
    int tumble_count;
} Pass;

static Figure figure_of(const Pass *pass, const Thing *thing, float time_s) {
    const ThingKind *kind = &pass->decor->level->kinds[thing->kind];
    Stance stance = thing_stance(pass->decor->level, thing, time_s);
    return (Figure){.art = &pass->decor->kinds[thing->kind],
                    .column = stance.frame,
                    .foot = {stance.x_m, stance.y_m, thing->row},
                    .m_per_px = 1.0f / kind->traits.pixels_per_m,
                    .colour = COLOUR_WHITE,
                    .glows = kind->traits.glows,
                    .shadow_m = kind->width_m * (stance.y_m > 0.0f ? 0.7f : 1.15f)};
}

static bool is_creature(const Pass *pass, const Thing *thing) {
    return pass->decor->level->kinds[thing->kind].traits.nature == NATURE_CREATURE;
}

static bool is_tumbling(const Pass *pass, const Thing *thing) {
    for (int i = 0; i < pass->tumble_count; i++) {
        if (pass->tumbles[i].row == thing->row && pass->tumbles[i].column == thing->column) {
            return is_creature(pass, thing);
        }
    }
    return false;
}

/* Thrown, and then bouncing along the ground, lower each time. */
static float bounced_height_m(float height_m, float up_mps, float age_s) {
    const float kept = 0.6f;
    for (int bounce = 0; bounce < 8; bounce++) {
        float landing_mps = sqrtf(up_mps * up_mps + 2.0f * TUMBLE_GRAVITY_MPS2 * height_m);
        float flight_s = (up_mps + landing_mps) / TUMBLE_GRAVITY_MPS2;
        if (age_s < flight_s) {
            return height_m + (up_mps - TUMBLE_GRAVITY_MPS2 * age_s / 2.0f) * age_s;
        }
        age_s -= flight_s;
        height_m = 0.0f;
        up_mps = landing_mps * kept;
    }
    return 0.0f;
}

static void add_tumbler(Parade *parade, const Pass *pass, const CarpetTumbleView *tumble) {
    float hit_s = (float)tumble->tick * TICK_S;
    float age_s = max_float(pass->time_s - hit_s, 0.0f);
    float carried_s = (1.0f - expf(-TUMBLE_DRAG_PER_S * age_s)) / TUMBLE_DRAG_PER_S;
    Slice row = level_slice(pass->decor->level, tumble->row, tumble->row + 1);
    for (const Thing *thing = row.first; thing < row.end; thing++) {
        if (thing->column == tumble->column && is_creature(pass, thing)) {
            Figure figure = figure_of(pass, thing, hit_s);
            figure.column = figure_of(pass, thing, 4.0f * pass->time_s).column;
            figure.foot = (Place){figure.foot.x_m + tumble->right_mps * carried_s,
                                  bounced_height_m(figure.foot.y_m, tumble->up_mps, age_s),
                                  figure.foot.z_m + tumble->forward_mps * carried_s};
            parade_add(parade, &figure);
        }
    }
}

static float presence(const Lens *lens, float depth_m) {
    return smoothstep(SIGHT_M, SIGHT_M - FADE_IN_M, depth_m) *
           smoothstep(lens->subject_m - FADE_OUT_M, lens->subject_m - 0.5f, depth_m);
}

static void draw_shadow(const Pass *pass, const Figure *figure) {
    Sighting ground;
    Place below = {figure->foot.x_m, 0.0f, figure->foot.z_m};
    if (figure->shadow_m == 0.0f || !lens_see(pass->lens, below, &ground) ||
        ground.depth_m > SHADOW_SIGHT_M) {
        return;
    }
    const Art *art = &pass->decor->art[PROP_MOTES];
    float width = figure->shadow_m * ground.px_per_m;
    float depth_m = min_float(figure->shadow_m * SHADOW_DEPTH, SHADOW_DEPTH_MAX_M);
    float height = depth_m * ground.px_per_m * min_float(pass->lens->y_m / ground.depth_m, 1.0f);
    float strength = figure->colour.a * presence(pass->lens, ground.depth_m) *
                     smoothstep(SHADOW_SIGHT_M, SHADOW_SIGHT_M - FADE_IN_M, ground.depth_m);
    raster_stamp(pass->raster,
                 &(Stamp){art, MOTE_DISC, 0, ground.at.x - width / 2.0f,
                          ground.at.y - height / 2.0f, width / (float)art->frame_width,
                          height / (float)art->frame_height,
                          .tint = rgba_of(colour_faded(SHADOW, strength))});
}

/* False if none of it would show. */
static bool stamp_of(const Pass *pass, const Figure *figure, Stamp *stamp) {
    Sighting seen;
    if (!lens_see(pass->lens, figure->foot, &seen)) {
        return false;
    }
    const Art *art = figure->art;
    float scale = seen.px_per_m * figure->m_per_px;
    Colour colour = colour_faded(figure->colour, presence(pass->lens, seen.depth_m));
    *stamp = (Stamp){art,
                     figure->column,
                     figure->row,
                     seen.at.x - (float)art->frame_width * scale / 2.0f,
                     seen.at.y - (float)art->frame_height * scale,
                     scale,
                     .scale_y = scale};
    if (fabsf(scale - 1.0f) < ACTUAL_SIZE_TOLERANCE) {
        stamp->left = roundf(stamp->left);
        stamp->top = roundf(stamp->top);
    }
    decor_light(pass->decor, stamp, colour, figure->glows, seen.depth_m);
    return colour.a > 0.0f;
}

static void draw_figure(const Pass *pass, const Figure *figure) {
    Stamp stamp;
    if (stamp_of(pass, figure, &stamp)) {
        raster_stamp(pass->raster, &stamp);
    }
}

/* Draws their shadows, from the nearest on, and ends the slice where the budget does. */
static Slice lay_things(const Pass *pass) {
    int row = (int)pass->lens->z_m;
    Slice slice = level_slice(pass->decor->level, row, row + SIGHT_M + 1);
    float pixels = 0.0f;
    const Thing *thing = slice.first;
    for (; thing < slice.end && thing - slice.first < THINGS_SEEN_MAX && pixels < PIXELS_MAX;
         thing++) {
        Figure figure = figure_of(pass, thing, pass->time_s);
        Stamp stamp;
        if (!is_tumbling(pass, thing) && stamp_of(pass, &figure, &stamp)) {
            float right = stamp.left + (float)figure.art->frame_width * stamp.scale_x;
            float seen = min_float(right, (float)pass->raster->width) - max_float(stamp.left, 0.0f);
            float rows = min_float((float)figure.art->frame_height * stamp.scale_y, RASTER_HEIGHT);
            pixels += seen > 0.0f ? (seen + (float)figure.art->frame_width) * rows : 0.0f;
            draw_shadow(pass, &figure);
        }
    }
    return (Slice){slice.first, thing};
}

/* By insertion, since qsort allocates. */
static void sort_furthest_first(Parade *parade) {
    for (int i = 1; i < parade->count; i++) {
        Figure figure = parade->figures[i];
        int place = i;
        for (; place > 0 && parade->figures[place - 1].foot.z_m < figure.foot.z_m; place--) {
            parade->figures[place] = parade->figures[place - 1];
        }
        parade->figures[place] = figure;
    }
}

void parade_draw(Parade *parade, Raster *raster, const Decor *decor, const Lens *lens,
                 const Scene *scene, double tick) {
    Pass pass = {raster, decor, lens, .time_s = (float)tick * TICK_S};
    for (int i = 0; scene && i < TUMBLES_MAX; i++) {
        if (carpet_tumble_in_scene(scene, i, &pass.tumbles[pass.tumble_count])) {
            add_tumbler(parade, &pass, &pass.tumbles[pass.tumble_count++]);
        }
    }
    parade_add(parade, &(Figure){&decor->art[PROP_FINISH], .foot = {.z_m = decor->level->rows},
                                 FINISH_M_PER_PX, COLOUR_WHITE, .glows = true});
    sort_furthest_first(parade);
    for (int i = 0; i < parade->count; i++) {
        draw_shadow(&pass, &parade->figures[i]);
    }
    Slice things = lay_things(&pass);
    for (int next = 0; next < parade->count || things.end > things.first;) {
        if (things.end == things.first ||
            (next < parade->count && parade->figures[next].foot.z_m > things.end[-1].row)) {
            draw_figure(&pass, &parade->figures[next++]);
        } else if (!is_tumbling(&pass, --things.end)) {
            Figure figure = figure_of(&pass, things.end, pass.time_s);
            draw_figure(&pass, &figure);
        }
    }
    parade->count = 0;
}
