#include "client/views/tube/islands.h"

#include "shared/core/random.h"

enum { SIDES = 9, TIERS_MAX = 9 };
#define ROCK RGB_INIT(0xd8b890)
#define DARK_ROCK RGB_INIT(0xb89478)
#define JUNGLE RGB_INIT(0x28a838)
#define MEADOW RGB_INIT(0x68d038)
#define SAND RGB_INIT(0xfff0b8)

typedef struct {
    float radius;
    float height;
    Colour colour; /* from the tier below up to this one */
} Tier;

/* Limestone, undercut by the sea and capped with jungle. */
static const Tier crag[] = {
    {0.75f, -0.05f, ROCK},  {0.95f, 0.16f, DARK_ROCK}, {0.88f, 0.4f, ROCK},
    {1.0f, 0.48f, JUNGLE},  {0.82f, 0.6f, JUNGLE},     {0.8f, 0.8f, ROCK},
    {0.92f, 0.88f, JUNGLE}, {0.62f, 0.97f, MEADOW},    {0.0f, 1.0f, MEADOW},
};
static const Tier stack[] = {
    {1.0f, -0.05f, ROCK},  {0.8f, 0.25f, ROCK},    {0.9f, 0.5f, DARK_ROCK}, {0.82f, 0.78f, ROCK},
    {1.0f, 0.86f, JUNGLE}, {0.88f, 0.93f, JUNGLE}, {0.58f, 0.98f, MEADOW},  {0.0f, 1.0f, MEADOW},
};
static const Tier islet[] = {{1.15f, -0.1f, ROCK},
                             {0.98f, 0.15f, RGB_INIT(0xffffff)},
                             {0.6f, 0.7f, SAND},
                             {0.0f, 1.0f, MEADOW}};

static void add_mound(MeshBuilder *builder, const Tier *tiers, int count, Random *random) {
    Vec3 rings[TIERS_MAX][SIDES];
    builder->one_sided = true;
    for (int tier = 0; tier < count; tier++) {
        for (int side = 0; side < SIDES; side++) {
            float angle = TAU * ((float)side + 0.5f * (float)tier) / SIDES;
            float radius = tiers[tier].radius * random_between(random, 0.84f, 1.06f);
            float height = tiers[tier].height + radius * random_between(random, -0.035f, 0.035f);
            rings[tier][side] = (Vec3){radius * cosf(angle), height, radius * sinf(angle)};
        }
    }
    for (int tier = 1; tier < count; tier++) {
        const Vec3 *low = rings[tier - 1];
        const Vec3 *high = rings[tier];
        for (int side = 0; side < SIDES; side++) {
            int next = (side + 1) % SIDES;
            builder->paint.colour =
                colour_scaled(tiers[tier].colour, random_between(random, 0.9f, 1.0f));
            mesh_triangle(builder, low[side], high[side], low[next]);
            mesh_triangle(builder, low[next], high[side], high[next]);
        }
    }
}

/* Of a leaf that arches out along x. */
static Vec3 on_rib(float share, float droop) {
    return (Vec3){0.52f * share, share * (0.3f - droop * share), 0.0f};
}

/* Folded down to either side of its rib. */
static void add_frond(MeshBuilder *builder, float droop) {
    enum { LINKS = 3 };
    static const float widths[LINKS + 1] = {0.01f, 0.085f, 0.07f, 0.0f};
    for (int i = 0; i < LINKS; i++) {
        Vec3 near = on_rib((float)i / LINKS, droop);
        Vec3 far = on_rib((float)(i + 1) / LINKS, droop);
        for (int side = -1; side <= 1; side += 2) {
            Vec3 out = {0.0f, -0.6f, (float)side};
            mesh_quad(builder, near, far, vec3_step(far, out, widths[i + 1]),
                      vec3_step(near, out, widths[i]));
        }
    }
}

/* One twisted diamond, which has some width from every side. */
static void add_far_frond(MeshBuilder *builder, float droop) {
    Vec3 middle = on_rib(0.45f, droop);
    mesh_quad(builder, VEC3_ZERO, vec3_add(middle, (Vec3){0.0f, 0.02f, 0.09f}), on_rib(1.0f, droop),
              vec3_add(middle, (Vec3){0.0f, -0.08f, -0.09f}));
}

static const Vec3 trunk[] = {{0, -0.1f, 0}, {0.1f, 0.35f, 0}, {0.16f, 0.7f, 0}, {0.18f, 1, 0}};

static void add_crown(MeshBuilder *builder, void (*add_leaf)(MeshBuilder *, float droop)) {
    enum { FRONDS = 8 };
    builder->origin = trunk[COUNT_OF(trunk) - 1];
    for (int i = 0; i < FRONDS; i++) {
        builder->paint = (Paint){.colour = i % 2 ? RGB(0x18983c) : RGB(0x48c030), .glow = 0.25f};
        builder->rotation = quat_about(VEC3_UP, TAU * (float)i / FRONDS);
        add_leaf(builder, i % 2 ? 0.55f : 0.32f);
    }
}

static void add_palm(MeshBuilder *builder) {
    for (int i = 1; i < COUNT_OF(trunk); i++) {
        builder->paint.colour = i % 2 ? RGB(0xa87848) : RGB(0x90643c);
        mesh_cylinder(builder, trunk[i - 1], trunk[i], 0.05f - 0.007f * (float)i,
                      0.043f - 0.007f * (float)i, 4);
    }
    add_crown(builder, add_frond);
}

Mesh *island_far_palm_mesh(void) {
    MeshBuilder builder = mesh_builder();
    builder.paint.colour = RGB(0xa87848);
    mesh_cylinder(&builder, trunk[0], trunk[COUNT_OF(trunk) - 1], 0.05f, 0.025f, 3);
    add_crown(&builder, add_far_frond);
    return mesh_finish(&builder);
}

static void add_cloud(MeshBuilder *builder, Random *random) {
    enum { PUFFS = 6 };
    builder->paint = (Paint){.colour = RGB(0xf4faff), .glow = 1.9f};
    for (int i = 0; i < PUFFS; i++) {
        float x = 2.0f * (float)i / (PUFFS - 1) - 1.0f;
        float radius = random_between(random, 0.38f, 0.52f) * (1.0f - 0.5f * x * x);
        Vec3 centre = {0.8f * x, 0.5f * radius, random_between(random, -0.25f, 0.25f)};
        mesh_sphere(builder, centre, (Vec3){radius, 0.7f * radius, radius}, 8);
    }
}

Mesh *island_prop_mesh(PropKind kind) {
    MeshBuilder builder = mesh_builder();
    Random random = random_seeded(1, kind);
    if (kind == PROP_CRAG) {
        add_mound(&builder, crag, COUNT_OF(crag), &random);
    } else if (kind == PROP_STACK) {
        add_mound(&builder, stack, COUNT_OF(stack), &random);
    } else if (kind == PROP_ISLET) {
        add_mound(&builder, islet, COUNT_OF(islet), &random);
    } else if (kind == PROP_PALM) {
        add_palm(&builder);
    } else {
        add_cloud(&builder, &random);
    }
    return mesh_finish(&builder);
}
