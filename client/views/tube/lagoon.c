#include "client/views/tube/lagoon.h"

#include "client/views/tube/islands.h"
#include "shared/core/memory.h"
#include "shared/core/random.h"

enum { SAMPLES = 100, PROPS_MAX = 420, CRAGS = 44, ISLETS = 26, FALLS_ROCKS = 16, CLOUDS = 9 };
enum { SHEET_ROWS = 12, CURTAIN_ROWS = 1 };
#define UNDER_FLUME_M 14.0f
/* The falls are this far before the end of a section, under its jump. */
#define FALLS_BEFORE_END_M 56.0f
#define HORIZON_M 3500.0f
#define FLUME_CLEARANCE_M 13.0f

/* Things grow out of nothing over the last part of their range, rather than appear. */
#define GROWN_SHARE 0.8f
static const float range_m[PROP_KIND_COUNT] = {[PROP_CRAG] = 1200,
                                               [PROP_STACK] = 1200,
                                               [PROP_ISLET] = 1000,
                                               [PROP_PALM] = 520,
                                               [PROP_CLOUD] = 1200};
#define LOW_QUALITY_RANGE 0.6f
/* At low quality, a palm beyond this is a few pixels of a plainer mesh. */
#define FAR_PALM_M 90.0f

typedef struct {
    PropKind kind;
    Instance instance;
} Prop;

/* In its section's space. */
typedef struct {
    bool planned;
    int index;
    float level_m;
    Prop props[PROPS_MAX];
    int prop_count;
} Lagoon;

struct Lagoons {
    Renderer *renderer;
    Material *water;
    Material *falls;
    Mesh *sheet;
    Mesh *curtain;
    Mesh *far_palm;
    Mesh *meshes[PROP_KIND_COUNT];
    Lagoon lagoons[SLIDE_KEPT];
};

/* From z = 0 to -1. It has enough vertices to be fogged by vertex. */
static Mesh *make_sheet(int rows) {
    enum { CELLS = 12 };
    MeshBuilder builder = mesh_builder();
    for (int row = 0; row < rows; row++) {
        for (int column = -CELLS; column < CELLS; column++) {
            float left = (float)(column * abs(column)) / (CELLS * CELLS);
            float right = (float)((column + 1) * abs(column + 1)) / (CELLS * CELLS);
            float near = -(float)row / (float)rows;
            float far = -(float)(row + 1) / (float)rows;
            mesh_quad(&builder, (Vec3){left, 0, near}, (Vec3){right, 0, near},
                      (Vec3){right, 0, far}, (Vec3){left, 0, far});
        }
    }
    return mesh_finish(&builder);
}

Lagoons *lagoons_create(Renderer *renderer, Error *error) {
    Lagoons *lagoons = NEW(Lagoons);
    lagoons->renderer = renderer;
    lagoons->water = material_create(renderer, "shaders/tube_lagoon.glsl", error);
    lagoons->falls = material_create(renderer, "shaders/tube_falls.glsl", error);
    if (lagoons->water == NULL || lagoons->falls == NULL) {
        lagoons_destroy(lagoons);
        return NULL;
    }
    lagoons->sheet = make_sheet(SHEET_ROWS);
    lagoons->curtain = make_sheet(CURTAIN_ROWS);
    lagoons->far_palm = island_far_palm_mesh();
    for (int kind = 0; kind < PROP_KIND_COUNT; kind++) {
        lagoons->meshes[kind] = island_prop_mesh((PropKind)kind);
    }
    return lagoons;
}

void lagoons_destroy(Lagoons *lagoons) {
    if (lagoons == NULL) {
        return;
    }
    for (int kind = 0; kind < PROP_KIND_COUNT; kind++) {
        mesh_destroy(lagoons->meshes[kind]);
    }
    mesh_destroy(lagoons->far_palm);
    mesh_destroy(lagoons->curtain);
    mesh_destroy(lagoons->sheet);
    material_destroy(lagoons->falls);
    material_destroy(lagoons->water);
    free(lagoons);
}

/* --- Planning --- */

typedef struct {
    Lagoon *lagoon;
    Vec3 flume[SAMPLES];
    Vec3 end;
    Random random;
} Planner;

static float any(Planner *planner, float low, float high) {
    return random_between(&planner->random, low, high);
}

static void add_prop(Planner *planner, PropKind kind, Vec3 foot, float radius_m, float height_m) {
    Lagoon *lagoon = planner->lagoon;
    if (lagoon->prop_count < PROPS_MAX) {
        Instance instance = instance_at(foot, quat_about(VEC3_UP, any(planner, 0.0f, TAU)));
        instance.scale = (Vec3){radius_m, height_m, radius_m};
        lagoon->props[lagoon->prop_count++] = (Prop){kind, instance};
    }
}

static void add_palms(Planner *planner, Vec3 ground, float radius_m, int count) {
    for (int i = 0; i < count; i++) {
        float angle = TAU * ((float)i + any(planner, 0.0f, 0.7f)) / (float)count;
        Vec3 foot = vec3_step(ground, (Vec3){cosf(angle), 0.0f, sinf(angle)},
                              radius_m * any(planner, 0.2f, 0.55f));
        float height_m = any(planner, 9.0f, 14.0f);
        add_prop(planner, PROP_PALM, foot, height_m, height_m);
    }
}

/* Clear of this section's flume, and between its ends, beyond which the other sections lie. */
static bool has_room(const Planner *planner, Vec3 at, float radius_m) {
    float reach_m = radius_m + FLUME_CLEARANCE_M;
    for (int i = 0; i < SAMPLES; i++) {
        if (hypotf(planner->flume[i].x - at.x, planner->flume[i].z - at.z) < reach_m) {
            return false;
        }
    }
    return at.z + reach_m < FLUME_CLEARANCE_M &&
           at.z - reach_m > planner->end.z + FALLS_BEFORE_END_M / 2.0f;
}

/* Somewhere beside the flume, and as high as it is there. Near places are likelier. */
static Vec3 near_flume(Planner *planner, float furthest_m) {
    Vec3 at = planner->flume[random_below(&planner->random, SAMPLES)];
    float share = any(planner, -1.0f, 1.0f);
    at.x += copysignf(lerp(28.0f, furthest_m, powf(fabsf(share), 3.0f)), share);
    return at;
}

static void add_crag(Planner *planner) {
    Vec3 top = near_flume(planner, 420.0f);
    float radius_m = any(planner, 11.0f, 26.0f);
    float level_m = planner->lagoon->level_m;
    top.y = max_float(top.y + any(planner, -34.0f, 3.0f), level_m + 0.8f * radius_m);
    radius_m = max_float(radius_m, 0.2f * (top.y - level_m));
    if (has_room(planner, top, radius_m)) {
        Vec3 foot = {top.x, level_m, top.z};
        PropKind kind = random_chance(&planner->random, 0.5f) ? PROP_CRAG : PROP_STACK;
        add_prop(planner, kind, foot, radius_m, top.y - level_m);
        add_prop(planner, PROP_ISLET, foot, 1.7f * radius_m, 2.0f);
        add_palms(planner, vec3_lerp(foot, top, 0.96f), radius_m, 4);
    }
}

static void add_islet(Planner *planner) {
    Vec3 at = near_flume(planner, 300.0f);
    float radius_m = any(planner, 10.0f, 22.0f);
    at.y = planner->lagoon->level_m;
    if (has_room(planner, at, 0.5f * radius_m)) {
        add_prop(planner, PROP_ISLET, at, radius_m, 2.5f);
        add_palms(planner, at, radius_m, 3);
    }
}

/* They stand in the lagoon below, and break the edge into many falls. */
static void add_falls_rock(Planner *planner, int number) {
    float aside_m = 52.0f + 34.0f * (float)(number - number % 2) + any(planner, 0.0f, 16.0f);
    Vec3 top = {planner->end.x + (number % 2 ? aside_m : -aside_m),
                planner->lagoon->level_m + any(planner, 12.0f, 26.0f),
                planner->end.z + FALLS_BEFORE_END_M - 6.0f};
    float height_m = LAGOON_DEPTH_MAX_M / 2.0f;
    add_prop(planner, PROP_STACK, vec3_step(top, VEC3_UP, -height_m), any(planner, 17.0f, 23.0f),
             height_m);
    add_palms(planner, vec3_step(top, VEC3_UP, -0.04f * height_m), 18.0f, 3);
}

static void add_cloud(Planner *planner) {
    Vec3 at = planner->flume[random_below(&planner->random, SAMPLES)];
    at.x += any(planner, -700.0f, 700.0f);
    at.y = any(planner, 70.0f, 170.0f);
    float radius_m = any(planner, 35.0f, 70.0f);
    add_prop(planner, PROP_CLOUD, at, radius_m, radius_m);
}

static void plan(Lagoon *lagoon, const Kit *kit, const SlideSection *section) {
    lagoon->planned = true;
    lagoon->index = section->index;
    lagoon->prop_count = 0;
    lagoon->level_m = 0.0f;
    Planner planner = {.lagoon = lagoon,
                       .end = section->end,
                       .random = random_seeded((uint64_t)section->index, (uint64_t)kit->plan.seed)};
    for (int i = 0; i < SAMPLES; i++) {
        float along_m = (float)(i * SLIDE_SECTION_M) / SAMPLES;
        planner.flume[i] = section_query(kit, section, 0.0f, along_m).frame.position;
        lagoon->level_m = min_float(lagoon->level_m, planner.flume[i].y - UNDER_FLUME_M);
    }
    for (int i = 0; i < CLOUDS; i++) {
        add_cloud(&planner);
    }
    for (int i = 0; i < FALLS_ROCKS; i++) {
        add_falls_rock(&planner, i);
    }
    for (int i = 0; i < CRAGS; i++) {
        add_crag(&planner);
    }
    for (int i = 0; i < ISLETS; i++) {
        add_islet(&planner);
    }
}

/* --- Drawing --- */

static void draw_props(const Lagoons *lagoons, const Lagoon *lagoon, Vec3 origin, Vec3 eye) {
    bool high = renderer_quality(lagoons->renderer) == QUALITY_HIGH;
    float reach = high ? 1.0f : LOW_QUALITY_RANGE;
    for (const Prop *prop = lagoon->props; prop < lagoon->props + lagoon->prop_count; prop++) {
        Instance instance = prop->instance;
        instance.position = vec3_add(instance.position, origin);
        Vec3 away = vec3_sub(instance.position, eye);
        float share = hypotf(away.x, away.z) / (reach * range_m[prop->kind]);
        float grown = 1.0f - smoothstep(GROWN_SHARE, 1.0f, share);
        if (grown > 0.01f) {
            instance.scale = vec3_scale(instance.scale, grown);
            bool plain = !high && prop->kind == PROP_PALM && vec3_length(away) > FAR_PALM_M;
            renderer_draw(lagoons->renderer,
                          plain ? lagoons->far_palm : lagoons->meshes[prop->kind], &instance);
        }
    }
}

static void draw_water(const Lagoons *lagoons, const Slide *slide, const Lagoon *lagoon, int slot) {
    Vec3 corner = vec3_add(slide->origins[slot], (Vec3){0.0f, lagoon->level_m, FALLS_BEFORE_END_M});
    float length_m = slot == SLIDE_KEPT - 1 ? HORIZON_M : -slide->sections[slot].end.z;
    Instance sheet = instance_at(corner, QUAT_IDENTITY);
    sheet.scale = (Vec3){HORIZON_M, 1.0f, max_float(length_m, 1.0f)};
    sheet.extra[0] = length_m;
    renderer_draw_with(lagoons->renderer, lagoons->sheet, lagoons->water, &sheet);

    sheet.position.z -= length_m;
    sheet.rotation = quat_about(VEC3_RIGHT, -PI / 2.0f);
    sheet.scale.z = LAGOON_DEPTH_MAX_M;
    renderer_draw_with(lagoons->renderer, lagoons->curtain, lagoons->falls, &sheet);
}

static Lagoon *lagoon_in(Lagoons *lagoons, const Slide *slide, int slot) {
    const SlideSection *section = &slide->sections[slot];
    Lagoon *lagoon = &lagoons->lagoons[(section->index + SLIDE_KEPT) % SLIDE_KEPT];
    if (!lagoon->planned || lagoon->index != section->index) {
        plan(lagoon, slide->world->kit, section);
    }
    return lagoon;
}

void lagoons_draw(Lagoons *lagoons, const Slide *slide, Vec3 eye) {
    for (int slot = 0; slot < SLIDE_KEPT; slot++) {
        draw_props(lagoons, lagoon_in(lagoons, slide, slot), slide->origins[slot], eye);
    }
    for (int slot = 0; slot < SLIDE_KEPT; slot++) {
        draw_water(lagoons, slide, lagoon_in(lagoons, slide, slot), slot);
    }
}
