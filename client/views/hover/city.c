#include "client/views/hover/city.h"

#include "client/views/hover/signs.h"
#include "shared/core/memory.h"

enum { GROUND_RINGS = 12, GROUND_SPOKES = 24, ROUND_SIDES = 8 };
#define GROUND_FIRST_RING_M 40.0f
#define GROUND_RING_RATIO 1.5f
/* Spires at least this tall carry a searchlight. */
#define SEARCHLIGHT_TOWER_M 190.0f
#define SEARCHLIGHT_M 700.0f
/* A tower is left out where it would look smaller than this. */
#define SMALLEST_RADIANS 0.06f
/* And a sign, where each glyph would. */
#define SMALLEST_GLYPH_RADIANS 0.012f

struct City {
    CityPlan *plan; /* the nearest tower first */
    float street_m;
    Mesh *shapes[TOWER_SHAPE_COUNT];
    Mesh *ground;
    Signs *signs;
    Material *tower_material;
    Material *ground_material;
};

/* Towers are modelled in a unit box that stands on the origin. What does not glow is wall, which
 * the shader colours and gives windows; what glows takes the tower's tint. */
static void add_storeys(MeshBuilder *builder, float width, float bottom, float top, float glow) {
    builder->paint = neon(COLOUR_WHITE, glow);
    mesh_box(builder, (Vec3){0.0f, 0.5f * (bottom + top), 0.0f},
             (Vec3){width, top - bottom, width});
}

static void build_slab(MeshBuilder *builder) {
    add_storeys(builder, 0.94f, 0.0f, 1.0f, 0.0f);
    add_storeys(builder, 0.97f, 0.975f, 0.987f, 2.6f);
    mesh_box(builder, (Vec3){0.47f, 0.6f, 0.47f}, (Vec3){0.03f, 0.75f, 0.03f});
    mesh_box(builder, (Vec3){-0.47f, 0.6f, -0.47f}, (Vec3){0.03f, 0.75f, 0.03f});
}

static void build_stepped(MeshBuilder *builder) {
    add_storeys(builder, 0.96f, 0.0f, 0.6f, 0.0f);
    add_storeys(builder, 0.72f, 0.6f, 0.85f, 0.0f);
    add_storeys(builder, 0.44f, 0.85f, 1.0f, 0.0f);
    add_storeys(builder, 0.99f, 0.58f, 0.59f, 2.6f);
    add_storeys(builder, 0.75f, 0.83f, 0.84f, 2.6f);
}

static void build_round(MeshBuilder *builder) {
    mesh_cylinder(builder, VEC3_ZERO, VEC3_UP, 0.48f, 0.44f, ROUND_SIDES);
    builder->paint = neon(COLOUR_WHITE, 2.6f);
    for (int ring = 0; ring < 2; ring++) {
        float y = 0.96f - 0.05f * (float)ring;
        mesh_cylinder(builder, (Vec3){.y = y}, (Vec3){.y = y + 0.012f}, 0.5f, 0.5f, ROUND_SIDES);
    }
}

static void build_spire(MeshBuilder *builder) {
    mesh_cylinder(builder, VEC3_ZERO, (Vec3){.y = 0.8f}, 0.5f, 0.38f, 4);
    mesh_cylinder(builder, (Vec3){.y = 0.8f}, (Vec3){.y = 0.9f}, 0.38f, 0.04f, 4);
    builder->paint = neon(COLOUR_WHITE, 3.0f);
    mesh_cylinder(builder, (Vec3){.y = 0.9f}, VEC3_UP, 0.035f, 0.01f, 3);
    builder->mirrored = true;
    mesh_cylinder(builder, (Vec3){0.47f, 0.2f, 0.0f}, (Vec3){0.38f, 0.8f, 0.0f}, 0.022f, 0.022f, 3);
}

/* Its walls stand back from the unit box, on whose faces the signs hang. */
static void build_signed(MeshBuilder *builder) {
    add_storeys(builder, 0.9f, 0.0f, 0.97f, 0.0f);
    add_storeys(builder, 0.96f, 0.955f, 0.962f, 2.6f);
    mesh_cylinder(builder, (Vec3){.y = 0.97f}, (Vec3){.y = 1.1f}, 0.04f, 0.01f, 3);
}

static Vec3 ground_point(int ring, int spoke) {
    float radius_m = ring < 0 ? 0.0f : GROUND_FIRST_RING_M * powf(GROUND_RING_RATIO, (float)ring);
    float angle = TAU * (float)(spoke % GROUND_SPOKES) / GROUND_SPOKES;
    return (Vec3){radius_m * cosf(angle), 0.0f, radius_m * sinf(angle)};
}

/* A disc that travels under the camera, in rings, because low quality has fog only by vertex. */
static Mesh *build_ground(void) {
    MeshBuilder builder = mesh_builder();
    for (int ring = 0; ring < GROUND_RINGS; ring++) {
        for (int spoke = 0; spoke < GROUND_SPOKES; spoke++) {
            mesh_quad(&builder, ground_point(ring - 1, spoke), ground_point(ring, spoke),
                      ground_point(ring, spoke + 1), ground_point(ring - 1, spoke + 1));
        }
    }
    return mesh_finish(&builder);
}

City *city_create(const Track *track, Renderer *renderer, Error *error) {
    static void (*const builders[TOWER_SHAPE_COUNT])(MeshBuilder *) = {
        [TOWER_SLAB] = build_slab,   [TOWER_STEPPED] = build_stepped, [TOWER_ROUND] = build_round,
        [TOWER_SPIRE] = build_spire, [TOWER_SIGNED] = build_signed,
    };
    City *city = NEW(City);
    city->tower_material = material_create(renderer, "shaders/hover_tower.glsl", error);
    city->ground_material = material_create(renderer, "shaders/hover_streets.glsl", error);
    city->signs = signs_create(renderer, error);
    if (city->tower_material == NULL || city->ground_material == NULL || city->signs == NULL) {
        city_destroy(city);
        return NULL;
    }
    for (int shape = 0; shape < TOWER_SHAPE_COUNT; shape++) {
        MeshBuilder builder = mesh_builder();
        builders[shape](&builder);
        city->shapes[shape] = mesh_finish(&builder);
    }
    city->ground = build_ground();
    city->plan = city_plan_create(track);
    city->street_m = street_level_m(track);
    return city;
}

void city_destroy(City *city) {
    if (city == NULL) {
        return;
    }
    for (int shape = 0; shape < TOWER_SHAPE_COUNT; shape++) {
        mesh_destroy(city->shapes[shape]);
    }
    mesh_destroy(city->ground);
    signs_destroy(city->signs);
    material_destroy(city->tower_material);
    material_destroy(city->ground_material);
    free(city->plan);
    free(city);
}

static Colour tower_colour(const Tower *tower) {
    const Colour colours[] = {NEON_CYAN, NEON_MAGENTA, NEON_VIOLET,
                              NEON_CYAN, NEON_MAGENTA, NEON_AMBER};
    return colours[(int)(tower->luck * 1000.0f) % COUNT_OF(colours)];
}

static void draw_searchlight(const Tower *tower, Renderer *renderer, float time_s) {
    float phase = TAU * tower->luck + 0.25f * time_s;
    Vec3 aim = {0.4f * sinf(phase), 1.0f, 0.4f * cosf(0.7f * phase)};
    Vec3 top = vec3_step(tower->base, VEC3_UP, 0.9f * tower->size.y);
    Colour colour = colour_mix(tower_colour(tower), COLOUR_WHITE, 0.3f);
    RibbonPoint beam[] = {
        {top, 3.0f, colour_faded(colour, 0.5f)},
        {vec3_step(top, aim, 0.1f * SEARCHLIGHT_M), 7.0f, colour_faded(colour, 0.25f)},
        {vec3_step(top, aim, 0.4f * SEARCHLIGHT_M), 19.0f, colour_faded(colour, 0.08f)},
        {vec3_step(top, aim, SEARCHLIGHT_M), 43.0f, colour_faded(colour, 0.0f)}};
    renderer_ribbon(renderer, beam, COUNT_OF(beam), 0.0f);
}

/* One pass of a bubble sort a frame is enough to keep near towers first, which saves overdraw. */
static void improve_order(CityPlan *plan, Vec3 eye) {
    for (int i = plan->count - 1; i > 0; i--) {
        Tower *pair = &plan->towers[i - 1];
        if (vec3_distance(pair[1].base, eye) < vec3_distance(pair[0].base, eye)) {
            Tower nearer = pair[1];
            pair[1] = pair[0];
            pair[0] = nearer;
        }
    }
}

void city_draw(City *city, Renderer *renderer, const Camera *camera, float time_s, bool calm) {
    bool high = renderer_quality(renderer) == QUALITY_HIGH;
    int step = calm ? SIGN_STEADY : sign_step(time_s);
    improve_order(city->plan, camera->position);
    for (int i = 0; i < city->plan->count; i++) {
        const Tower *tower = &city->plan->towers[i];
        float distance_m = vec3_distance(tower->base, camera->position);
        distance_m *= high ? 0.5f : 1.0f; /* which shows smaller things */
        if (tower->size.y < distance_m * SMALLEST_RADIANS) {
            continue;
        }
        Instance instance = {.position = tower->base,
                             .rotation = quat_about(VEC3_UP, tower->turn),
                             .scale = tower->size,
                             .tint = tower_colour(tower),
                             .extra = {tower->size.y, tower->luck}};
        renderer_draw_with(renderer, city->shapes[tower->shape], city->tower_material, &instance);
        if (high && tower->shape == TOWER_SPIRE && tower->size.y > SEARCHLIGHT_TOWER_M) {
            draw_searchlight(tower, renderer, calm ? 0.0f : time_s);
        }
        if (tower->shape == TOWER_SIGNED &&
            SIGN_WIDTH_SHARE * tower->size.x > distance_m * SMALLEST_GLYPH_RADIANS) {
            signs_draw(city->signs, renderer, tower, camera->position, step);
        }
    }
    Vec3 below = {camera->position.x, city->street_m, camera->position.z};
    Instance ground = instance_at(below, QUAT_IDENTITY);
    renderer_draw_with(renderer, city->ground, city->ground_material, &ground);
}
