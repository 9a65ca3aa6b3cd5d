#include "client/xr/prop_models.h"

enum { FLOOR_TILES_OUT = 24, RING_SIDES = 20, SIDES = 10 };
#define FLOOR_SEAM_M 0.015f
#define RING_THICKNESS 0.03f

#define SHINING ((Paint){.colour = COLOUR_WHITE, .glow = 1.3f})
#define BODYWORK ((Paint){.colour = COLOUR_WHITE, .glow = 0.35f})
#define GLASS ((Paint){.colour = RGB(0x20243c), .glow = 0.4f, .untinted = true})

static void add_level_quad(MeshBuilder *builder, Vec3 centre, float half_x, float half_z) {
    builder->origin = centre;
    mesh_quad(builder, (Vec3){-half_x, 0, -half_z}, (Vec3){half_x, 0, -half_z},
              (Vec3){half_x, 0, half_z}, (Vec3){-half_x, 0, half_z});
}

/* Tiles of a metre, with the sky showing in their seams. */
static void build_floor(MeshBuilder *builder) {
    for (int x = -FLOOR_TILES_OUT; x < FLOOR_TILES_OUT; x++) {
        for (int z = -FLOOR_TILES_OUT; z < FLOOR_TILES_OUT; z++) {
            builder->paint = (Paint){.colour = (x + z) % 2 ? RGB(0x2c2858) : RGB(0x343068)};
            add_level_quad(builder, (Vec3){(float)x + 0.5f, 0.0f, (float)z + 0.5f},
                           0.5f - FLOOR_SEAM_M, 0.5f - FLOOR_SEAM_M);
        }
    }
}

static void build_panel(MeshBuilder *builder) {
    Corner corners[] = {{{-0.5f, -0.5f, 0.0f}, SHINING, 0.0f, 0.0f},
                        {{0.5f, -0.5f, 0.0f}, SHINING, 1.0f, 0.0f},
                        {{0.5f, 0.5f, 0.0f}, SHINING, 1.0f, 1.0f},
                        {{-0.5f, 0.5f, 0.0f}, SHINING, 0.0f, 1.0f}};
    mesh_face(builder, corners, COUNT_OF(corners));
}

static void build_bar(MeshBuilder *builder) {
    mesh_box(builder, VEC3_ZERO, (Vec3){1.0f, 1.0f, 1.0f});
}

static void build_bead(MeshBuilder *builder) {
    mesh_sphere(builder, VEC3_ZERO, (Vec3){1.0f, 1.0f, 1.0f}, SIDES);
}

static void build_ring(MeshBuilder *builder) {
    float half_side = tanf(PI / RING_SIDES);
    for (int side = 0; side < RING_SIDES; side++) {
        builder->rotation = quat_about(VEC3_UP, TAU * (float)side / RING_SIDES);
        mesh_box(builder, VEC3_FORWARD, (Vec3){2.0f * half_side, RING_THICKNESS, RING_THICKNESS});
    }
}

static void build_warning(MeshBuilder *builder) {
    mesh_cylinder(builder, (Vec3){0, 0.06f, 0}, (Vec3){0, 0.26f, 0}, 0.015f, 0.035f, SIDES);
    mesh_sphere(builder, VEC3_ZERO, (Vec3){0.028f, 0.028f, 0.028f}, SIDES);
}

static void build_controller(MeshBuilder *builder) {
    builder->paint = GLASS;
    mesh_cylinder(builder, (Vec3){0, -0.05f, 0.035f}, (Vec3){0, 0.02f, -0.02f}, 0.015f, 0.02f,
                  SIDES);
    builder->paint = BODYWORK;
    mesh_sphere(builder, (Vec3){0, 0.025f, -0.03f}, (Vec3){0.03f, 0.016f, 0.042f}, SIDES);
    builder->paint = SHINING;
    mesh_cylinder(builder, (Vec3){0, 0.02f, -0.06f}, (Vec3){0, 0.015f, -0.085f}, 0.01f, 0, SIDES);
}

static void build_head(MeshBuilder *builder) {
    builder->paint = BODYWORK;
    mesh_sphere(builder, (Vec3){0, 0, 0.07f}, (Vec3){0.09f, 0.12f, 0.105f}, SIDES);
    builder->paint = GLASS;
    mesh_box(builder, (Vec3){0, 0.005f, -0.02f}, (Vec3){0.18f, 0.085f, 0.09f});
}

static void build_trunk(MeshBuilder *builder) {
    static const struct {
        float y, half_width, half_depth;
    } levels[] = {{0, 0.1f, 0.08f}, {0.6f, 0.17f, 0.11f}, {0.94f, 0.22f, 0.12f}, {1, 0.1f, 0.07f}};
    Vec3 points[COUNT_OF(levels) * SIDES];
    for (int i = 0; i < COUNT_OF(points); i++) {
        float angle = TAU * (float)(i % SIDES) / SIDES;
        int level = i / SIDES;
        points[i] = (Vec3){levels[level].half_width * cosf(angle), levels[level].y,
                           0.1f + levels[level].half_depth * sinf(angle)};
    }
    builder->paint = BODYWORK;
    mesh_loft(builder, points, COUNT_OF(levels), SIDES);
}

static void (*const builders[PROP_COUNT])(MeshBuilder *builder) = {
    [PROP_FLOOR] = build_floor,
    [PROP_PANEL] = build_panel,
    [PROP_BAR] = build_bar,
    [PROP_BEAD] = build_bead,
    [PROP_RING] = build_ring,
    [PROP_WARNING] = build_warning,
    [PROP_CONTROLLER] = build_controller,
    [PROP_HEAD] = build_head,
    [PROP_TRUNK] = build_trunk,
};

Mesh *prop_build(Prop prop) {
    MeshBuilder builder = mesh_builder();
    builder.paint = SHINING;
    builders[prop](&builder);
    return mesh_finish(&builder);
}
