#include "client/views/tube/flume.h"

#include "client/views/tube/trough.h"
#include "client/views/tube/water.h"
#include "shared/core/memory.h"

enum {
    STRETCH_M = 60,
    STRETCHES_BEHIND = 5,
    STRETCHES_AHEAD = 14,
    STRETCHES_AHEAD_LOW = 7,
    STRETCHES_KEPT = STRETCHES_BEHIND + 1 + STRETCHES_AHEAD,
    /* At low quality, only those this near have their full detail. */
    STRETCHES_FINE_LOW = 1,
    /* The most is in a stretch that has a jump's arch and hoops. */
    TROUGH_VERTICES = 6144,
    WATER_VERTICES = 1024,
};
/* Between rows of vertices. */
#define WATER_STEP_M 2.0f
#define TROUGH_STEP_M 2.5f
#define COARSE_STEP_M 5.0f
#define HAZARDS_BEHIND_M 90.0
#define HAZARDS_AHEAD_M 320.0
#define MINE_PULSE_HZ 2.0f

typedef struct {
    bool made;
    int number;
    bool coarse;
    Mesh *trough;
    Mesh *water;
} Stretch;

struct Flume {
    Renderer *renderer;
    Material *water;
    Mesh *mine;
    Mesh *buoy;
    MeshBuilder builder;
    Stretch stretches[STRETCHES_KEPT];
};

static Mesh *make_mine(void) {
    enum { SPIKES = 20 };
    const float golden_angle = 2.39996f;
    MeshBuilder builder = mesh_builder();
    builder.paint = (Paint){.colour = COLOUR_DANGER, .glow = 0.7f};
    mesh_sphere(&builder, VEC3_ZERO, (Vec3){0.58f, 0.58f, 0.58f}, 8);
    builder.paint = (Paint){.colour = RGB(0x24101c)};
    for (int i = 0; i < SPIKES; i++) {
        float height = 1.0f - 1.5f * (float)i / SPIKES;
        float girth = sqrtf(1.0f - height * height);
        Vec3 out = {girth * cosf(golden_angle * (float)i), height,
                    girth * sinf(golden_angle * (float)i)};
        mesh_cylinder(&builder, vec3_scale(out, 0.5f), vec3_scale(out, 0.95f), 0.11f, 0.0f, 4);
    }
    return mesh_finish(&builder);
}

static Mesh *make_buoy(void) {
    static const Rib bands[] = {{{0, -0.6f, 0}, 0.4f, 0},
                                {{0, 0, 0}, 0.56f, 0},
                                {{0, 0.4f, 0}, 0.46f, 0},
                                {{0, 0.8f, 0}, 0.3f, 0},
                                {{0, 1.15f, 0}, 0.14f, 0}};
    MeshBuilder builder = mesh_builder();
    for (int i = 1; i < COUNT_OF(bands); i++) {
        builder.paint = (Paint){.colour = i % 2 ? COLOUR_WHITE : RGB(0xffd21e), .glow = 0.3f};
        mesh_cylinder(&builder, bands[i - 1].centre, bands[i].centre, bands[i - 1].half_width,
                      bands[i].half_width, 8);
    }
    builder.paint = (Paint){.colour = RGB(0x203070)};
    mesh_sphere(&builder, (Vec3){0.0f, 1.28f, 0.0f}, (Vec3){0.2f, 0.2f, 0.2f}, 6);
    return mesh_finish(&builder);
}

Flume *flume_create(Renderer *renderer, Error *error) {
    Material *water = tube_water_material(renderer, error);
    if (water == NULL) {
        return NULL;
    }
    Flume *flume = NEW(Flume);
    *flume = (Flume){.renderer = renderer,
                     .water = water,
                     .mine = make_mine(),
                     .buoy = make_buoy(),
                     .builder = mesh_builder_with_room(TROUGH_VERTICES)};
    for (int i = 0; i < STRETCHES_KEPT; i++) {
        flume->stretches[i].trough = mesh_with_room(TROUGH_VERTICES);
        flume->stretches[i].water = mesh_with_room(WATER_VERTICES);
    }
    return flume;
}

void flume_destroy(Flume *flume) {
    if (flume == NULL) {
        return;
    }
    for (int i = 0; i < STRETCHES_KEPT; i++) {
        mesh_destroy(flume->stretches[i].trough);
        mesh_destroy(flume->stretches[i].water);
    }
    mesh_builder_free(&flume->builder);
    mesh_destroy(flume->mine);
    mesh_destroy(flume->buoy);
    material_destroy(flume->water);
    free(flume);
}

/* In its section's space. */
static void make_stretch(Stretch *stretch, MeshBuilder *builder, const Kit *kit,
                         const SlideSection *section) {
    float from_m = section_along(section->index, (double)stretch->number * STRETCH_M);
    float to_m = from_m + STRETCH_M;
    const float wet[2][2] = {{from_m, min_float(to_m, section->lip_m)},
                             {max_float(from_m, section->landing_m), to_m}};
    for (int i = 0; i < COUNT_OF(wet); i++) {
        if (wet[i][0] < wet[i][1]) {
            tube_water_strip(builder, kit, section, wet[i][0], wet[i][1],
                             stretch->coarse ? COARSE_STEP_M : WATER_STEP_M);
        }
    }
    mesh_refill(stretch->water, builder);
    for (int i = 0; i < COUNT_OF(wet); i++) {
        if (wet[i][0] < wet[i][1]) {
            trough_extrude(builder, kit, section, wet[i][0], wet[i][1],
                           stretch->coarse ? COARSE_STEP_M : TROUGH_STEP_M);
        }
    }
    trough_furnish(builder, kit, section, from_m, to_m);
    mesh_refill(stretch->trough, builder);
}

static void draw_stretch(Flume *flume, const Slide *slide, int here, int ahead) {
    int number = here + ahead;
    int slot = slide_slot(slide, section_index_at((double)number * STRETCH_M));
    bool coarse =
        renderer_quality(flume->renderer) == QUALITY_LOW && abs(ahead) > STRETCHES_FINE_LOW;
    Stretch *stretch = &flume->stretches[(number + STRETCHES_KEPT) % STRETCHES_KEPT];
    if (!stretch->made || stretch->number != number || stretch->coarse != coarse) {
        *stretch = (Stretch){true, number, coarse, stretch->trough, stretch->water};
        make_stretch(stretch, &flume->builder, slide->world->kit, &slide->sections[slot]);
    }
    Instance instance = instance_at(slide->origins[slot], QUAT_IDENTITY);
    instance.extra[0] = slide->world->tuning->water.wave_scale;
    renderer_draw_with(flume->renderer, stretch->water, flume->water, &instance);
    renderer_draw(flume->renderer, stretch->trough, &instance);
}

static void draw_row(const Flume *flume, const Slide *slide, const HazardRow *row,
                     double distance_m) {
    for (int i = 0; i < row->count; i++) {
        const SlideHazard *hazard = &row->hazards[i];
        SplineFrame frame = slide_surface(slide, hazard->across_m, distance_m);
        float beat = sinf(TAU * MINE_PULSE_HZ * slide->time_s);
        float sway = sinf(PI * slide->time_s + hazard->across_m + row->along_m);
        Quat rocking = quat_multiply(quat_about(VEC3_FORWARD, 0.15f * sway),
                                     quat_about(VEC3_UP, hazard->across_m + 0.4f * sway));
        Instance instance = instance_at(vec3_step(frame.position, frame.up, 0.3f),
                                        quat_multiply(quat_look(frame.forward, frame.up), rocking));
        instance.glow = hazard->mine ? 0.25f * (1.0f + beat) : 0.0f;
        renderer_draw(flume->renderer, hazard->mine ? flume->mine : flume->buoy, &instance);
        if (hazard->mine) {
            /* A beacon, which shows from far off and over a wave. */
            Sprite beacon = {.position = vec3_step(frame.position, frame.up, 1.5f),
                             .radius_m = 0.42f + 0.08f * beat,
                             .colour = COLOUR_DANGER,
                             .glow = 0.8f,
                             .blended = true};
            renderer_sprite(flume->renderer, &beacon);
        }
    }
}

void flume_draw(Flume *flume, const Slide *slide, double distance_m) {
    for (const SlideSection *at = slide->sections; at < slide->sections + SLIDE_KEPT; at++) {
        for (int i = 0; at->index >= 0 && i < at->row_count; i++) {
            double row_m = (double)at->index * SLIDE_SECTION_M + at->rows[i].along_m;
            if (row_m > distance_m - HAZARDS_BEHIND_M && row_m < distance_m + HAZARDS_AHEAD_M) {
                draw_row(flume, slide, &at->rows[i], row_m);
            }
        }
    }
    int here = (int)(distance_m / STRETCH_M);
    bool high = renderer_quality(flume->renderer) == QUALITY_HIGH;
    for (int i = 0; i <= (high ? STRETCHES_AHEAD : STRETCHES_AHEAD_LOW); i++) {
        draw_stretch(flume, slide, here, i);
    }
    for (int i = 1; i <= STRETCHES_BEHIND; i++) {
        draw_stretch(flume, slide, here, -i);
    }
}
