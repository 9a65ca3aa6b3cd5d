#include "client/views/hover/craft_meshes.h"

#define LIVERY ((Paint){.colour = RGB(0xe8e8e8), .glow = 0.12f})
#define STRIPE ((Paint){.colour = RGB(0xffffff), .glow = 3.0f})
#define PEARL ((Paint){.colour = RGB(0xd8dcf0), .untinted = true})
#define CARBON ((Paint){.colour = RGB(0x34344c), .untinted = true})
#define GLASS ((Paint){.colour = RGB(0x183c68), .glow = 0.5f, .untinted = true})
enum { ENGINE_SIDES = 8 };

/* Shapes are given in shares of the craft's half width, half height and half length. */
typedef struct {
    MeshBuilder builder;
    Vec3 half;
} Shop;

static Vec3 sized(const Shop *shop, Vec3 share) {
    return (Vec3){share.x * shop->half.x, share.y * shop->half.y, share.z * shop->half.z};
}

static void add_body(Shop *shop, Paint paint, Rib *ribs, int count, int sides) {
    for (int i = 0; i < count; i++) {
        ribs[i] = (Rib){sized(shop, ribs[i].centre), ribs[i].half_width * shop->half.x,
                        ribs[i].half_height * shop->half.y};
    }
    shop->builder.paint = paint;
    shop->builder.mirrored = ribs[0].centre.x != 0.0f;
    mesh_hull(&shop->builder, ribs, count, sides);
}

/* A wing or a fin of four corners, on both sides. */
static void add_plate(Shop *shop, Paint paint, const Vec3 corners[4]) {
    static const float thickness_m = 0.09f;
    Vec3 outline[4];
    for (int i = 0; i < 4; i++) {
        outline[i] = sized(shop, corners[i]);
    }
    Vec3 normal = vec3_unit(
        vec3_cross(vec3_sub(outline[2], outline[0]), vec3_sub(outline[3], outline[1])), VEC3_UP);
    for (int i = 0; i < 4; i++) {
        outline[i] = vec3_step(outline[i], normal, -0.5f * thickness_m);
    }
    shop->builder.paint = paint;
    shop->builder.mirrored = corners[2].x != 0.0f;
    mesh_prism(&shop->builder, outline, 4, vec3_scale(normal, thickness_m));
}

static void add_stripe(Shop *shop, Vec3 from, Vec3 to) {
    shop->builder.paint = STRIPE;
    shop->builder.mirrored = to.x != 0.0f;
    mesh_cylinder(&shop->builder, sized(shop, from), sized(shop, to), 0.065f, 0.065f, 4);
}

/* Its last two corners are the tip, which carries a light. */
static void add_lit_plate(Shop *shop, Paint paint, const Vec3 corners[4]) {
    add_plate(shop, paint, corners);
    add_stripe(shop, corners[2], corners[3]);
}

static void add_canopy(Shop *shop, float y, float z, float half_width) {
    Rib ribs[] = {{{0, y - 0.15f, z - 0.36f}, 0.02f, 0.02f},
                  {{0, y, z - 0.08f}, half_width, 0.42f},
                  {{0, y, z + 0.1f}, half_width, 0.46f},
                  {{0, y - 0.05f, z + 0.34f}, 0.05f, 0.1f}};
    add_body(shop, GLASS, ribs, COUNT_OF(ribs), 6);
}

/* An arrowhead with twin tails. */
static void shape_kestrel(Shop *shop) {
    Rib body[] = {{{0, -0.3f, -1.0f}, 0.04f, 0.04f},
                  {{0, -0.1f, -0.45f}, 0.26f, 0.42f},
                  {{0, 0.0f, 0.25f}, 0.42f, 0.7f},
                  {{0, 0.05f, 0.88f}, 0.22f, 0.4f}};
    add_body(shop, PEARL, body, COUNT_OF(body), 6);
    add_canopy(shop, 0.52f, -0.05f, 0.19f);
    add_lit_plate(
        shop, LIVERY,
        (Vec3[]){
            {0.3f, 0, 0.7f}, {0.15f, -0.1f, -0.6f}, {1.05f, -0.5f, 0.45f}, {1.05f, -0.5f, 0.95f}});
    add_lit_plate(
        shop, LIVERY,
        (Vec3[]){
            {0.5f, 0.5f, 0.8f}, {0.5f, 0.5f, 0.3f}, {0.72f, 1.8f, 0.78f}, {0.72f, 1.8f, 1.0f}});
    add_stripe(shop, (Vec3){0, 0.62f, 0.3f}, (Vec3){0, 0.4f, 0.88f});
}

/* A rocket with one tall fin and two skids. */
static void shape_comet(Shop *shop) {
    Rib body[] = {{{0, -0.25f, -1.0f}, 0.02f, 0.02f},
                  {{0, -0.15f, -0.55f}, 0.26f, 0.42f},
                  {{0, -0.07f, 0.0f}, 0.46f, 0.8f},
                  {{0, -0.07f, 0.4f}, 0.5f, 0.9f}};
    add_body(shop, PEARL, body, COUNT_OF(body), 8);
    add_canopy(shop, 0.5f, -0.25f, 0.2f);
    add_lit_plate(shop, LIVERY,
                  (Vec3[]){{0, 0.8f, 0.8f}, {0, 0.7f, 0.05f}, {0, 2.0f, 0.75f}, {0, 2.0f, 1.0f}});
    add_plate(
        shop, CARBON,
        (Vec3[]){
            {0.4f, -0.1f, 0.7f}, {0.3f, -0.1f, -0.1f}, {0.92f, -0.6f, 0.3f}, {0.92f, -0.6f, 0.7f}});
    Rib skid[] = {{{0.92f, -0.6f, -0.3f}, 0.01f, 0.01f},
                  {{0.92f, -0.6f, 0.3f}, 0.14f, 0.28f},
                  {{0.92f, -0.6f, 0.9f}, 0.1f, 0.2f}};
    add_body(shop, LIVERY, skid, COUNT_OF(skid), 4);
    add_stripe(shop, (Vec3){0.92f, -0.33f, 0.3f}, (Vec3){0.92f, -0.42f, 0.92f});
}

/* Two prongs, and a wing across the tail. */
static void shape_hornet(Shop *shop) {
    Rib body[] = {{{0, -0.1f, -0.45f}, 0.06f, 0.1f},
                  {{0, 0.0f, 0.0f}, 0.3f, 0.6f},
                  {{0, 0.0f, 0.55f}, 0.34f, 0.62f},
                  {{0, 0.0f, 0.9f}, 0.16f, 0.3f}};
    add_body(shop, PEARL, body, COUNT_OF(body), 6);
    add_canopy(shop, 0.45f, 0.05f, 0.17f);
    Rib prong[] = {{{0.5f, -0.5f, -1.0f}, 0.02f, 0.03f},
                   {{0.68f, -0.4f, -0.3f}, 0.2f, 0.36f},
                   {{0.76f, -0.4f, 0.5f}, 0.2f, 0.46f}};
    add_body(shop, LIVERY, prong, COUNT_OF(prong), 4);
    add_stripe(shop, (Vec3){0.52f, -0.42f, -0.95f}, (Vec3){0.68f, -0.04f, -0.3f});
    add_plate(
        shop, CARBON,
        (Vec3[]){{0.2f, 0, 0.75f}, {0.2f, 0, 0}, {0.75f, -0.35f, -0.2f}, {0.75f, -0.35f, 0.7f}});
    add_plate(
        shop, CARBON,
        (Vec3[]){
            {0.42f, 0.6f, 0.8f}, {0.42f, 0.6f, 0.5f}, {0.5f, 1.4f, 0.75f}, {0.5f, 1.4f, 0.92f}});
    add_lit_plate(
        shop, LIVERY,
        (Vec3[]){{0, 1.4f, 0.94f}, {0, 1.3f, 0.62f}, {0.9f, 1.4f, 0.76f}, {0.9f, 1.5f, 1.04f}});
}

static void add_engine(MeshBuilder *builder, const EngineTuning *engine) {
    float radius_m = engine->radius_m;
    float length_m = 0.9f + 1.5f * radius_m;
    builder->mirrored = false;
    builder->origin = (Vec3){engine->x_m, engine->y_m, engine->z_m};
    builder->paint = LIVERY;
    mesh_cylinder(builder, (Vec3){.z = -length_m}, (Vec3){.z = -0.4f}, 0.8f * radius_m,
                  1.12f * radius_m, ENGINE_SIDES);
    builder->paint = CARBON;
    mesh_cylinder(builder, (Vec3){.z = -0.4f}, VEC3_ZERO, 1.18f * radius_m, radius_m, ENGINE_SIDES);
    builder->paint = (Paint){.colour = COLOUR_WHITE, .glow = 1.4f};
    mesh_cylinder(builder, VEC3_ZERO, (Vec3){.z = 0.03f}, 0.74f * radius_m, 0.7f * radius_m,
                  ENGINE_SIDES);
}

Mesh *craft_mesh_create(CraftModel model, const CraftTuning *tuning) {
    static void (*const shapes[CRAFT_MODEL_COUNT])(Shop *) = {
        [CRAFT_KESTREL] = shape_kestrel,
        [CRAFT_COMET] = shape_comet,
        [CRAFT_HORNET] = shape_hornet,
    };
    Vec3 size = {tuning->width_m, tuning->height_m, tuning->length_m};
    Shop shop = {mesh_builder(), vec3_scale(size, 0.5f)};
    shapes[model](&shop);
    for (int i = 0; i < tuning->engine_count; i++) {
        add_engine(&shop.builder, &tuning->engines[i]);
    }
    return mesh_finish(&shop.builder);
}

Mesh *flame_mesh_create(void) {
    MeshBuilder builder = mesh_builder();
    builder.paint = (Paint){.colour = COLOUR_WHITE, .glow = 4.0f};
    mesh_cylinder(&builder, VEC3_ZERO, (Vec3){.z = 1.0f}, 1.0f, 0.0f, ENGINE_SIDES);
    return mesh_finish(&builder);
}
