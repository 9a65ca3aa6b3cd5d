#include "client/views/tube/inflatables.h"

#include "shared/modes/tube/section.h"

enum { AROUND = 24, THROUGH = 8, STRIPE_EVERY = 6 };
#define SKIN_RADIUS_M 0.28f
#define VINYL_GLOW 0.25f
#define SKIN RGB(0xe0a070)
#define DARK RGB(0x202038)

static const Colour vinyl[TUBE_STYLE_COUNT] = {
    [TUBE_RING] = RGB_INIT(0xff8c1a),
    [TUBE_DUCK] = RGB_INIT(0xffe020),
    [TUBE_FLAMINGO] = RGB_INIT(0xff78b8),
    [TUBE_SHARK] = RGB_INIT(0x8890b8),
};

static void paint(MeshBuilder *builder, Colour colour) {
    builder->paint = (Paint){.colour = colour, .glow = VINYL_GLOW, .untinted = true};
}

static void ball(MeshBuilder *builder, Vec3 centre, float radius_m) {
    mesh_sphere(builder, centre, (Vec3){radius_m, radius_m, radius_m}, 8);
}

/* As air goes, the ring flattens, spreads, and folds into creases. */
static Vec3 on_ring(int around, int through, float air) {
    float turn = TAU * (float)around / AROUND;
    float angle = TAU * (float)through / THROUGH;
    float slack = 1.0f - air;
    float crease = (around % 2 ? -0.5f : 0.3f) + 0.45f * sinf(5.0f * turn);
    float thickness_m = SKIN_RADIUS_M * lerp(0.18f, 1.0f, air) * (1.0f + 0.9f * slack * crease);
    float radius_m = TUBE_RADIUS_M - SKIN_RADIUS_M + SKIN_RADIUS_M * cosf(angle) +
                     slack * (0.1f * sinf(3.0f * turn) + 0.07f * crease);
    float height_m =
        lerp(0.1f, 0.19f, air) + thickness_m * sinf(angle) + 0.04f * slack * sinf(4.0f * turn);
    return (Vec3){radius_m * cosf(turn), height_m, radius_m * sinf(turn)};
}

static void add_ring(MeshBuilder *builder, TubeStyle style, float air) {
    for (int i = 0; i < AROUND; i++) {
        int place = (i + 4) % STRIPE_EVERY;
        paint(builder, place < 2 ? COLOUR_WHITE : vinyl[style]);
        builder->paint.untinted = place != 0;
        for (int j = 0; j < THROUGH; j++) {
            mesh_quad(builder, on_ring(i, j, air), on_ring(i + 1, j, air),
                      on_ring(i + 1, j + 1, air), on_ring(i, j + 1, air));
        }
    }
}

static void add_head(MeshBuilder *builder, Vec3 centre, float radius_m, Vec3 beak, Colour colour) {
    ball(builder, centre, radius_m);
    paint(builder, colour);
    mesh_cylinder(builder, centre, vec3_add(centre, beak), 0.6f * radius_m, 0.03f, 5);
    paint(builder, DARK);
    builder->mirrored = true;
    ball(builder, vec3_step(centre, (Vec3){0.82f, 0.35f, -0.3f}, radius_m), 0.04f);
    builder->mirrored = false;
}

/* It stands on the front of the ring, and hangs its head as the air goes. */
static void add_figurehead(MeshBuilder *builder, TubeStyle style, float air) {
    static const Vec3 neck[] = {
        {0, 0, 0}, {0, 0.4f, -0.16f}, {0, 0.75f, -0.04f}, {0, 1.0f, -0.12f}};
    float slack = 1.0f - air;
    builder->origin = (Vec3){0.0f, lerp(0.1f, 0.3f, air), SKIN_RADIUS_M - TUBE_RADIUS_M};
    builder->rotation =
        quat_about(vec3_unit((Vec3){-0.5f, 0.0f, -1.0f}, VEC3_FORWARD), 1.5f * slack);
    paint(builder, vinyl[style]);
    if (style == TUBE_DUCK) {
        mesh_cylinder(builder, VEC3_ZERO, neck[1], 0.2f, 0.15f, 6);
        add_head(builder, (Vec3){0.0f, 0.52f, -0.18f}, 0.27f, (Vec3){0.0f, -0.05f, -0.5f},
                 RGB(0xff8c1a));
    } else if (style == TUBE_FLAMINGO) {
        for (int i = 1; i < COUNT_OF(neck); i++) {
            mesh_cylinder(builder, neck[i - 1], neck[i], 0.15f - 0.02f * (float)i,
                          0.13f - 0.02f * (float)i, 6);
        }
        add_head(builder, neck[COUNT_OF(neck) - 1], 0.17f, (Vec3){0.0f, -0.2f, -0.38f}, DARK);
    } else if (style == TUBE_SHARK) {
        const Vec3 fin[] = {
            {-0.05f, 0, -0.3f}, {-0.05f, 0.5f, -0.05f}, {-0.05f, 0.75f, 0.25f}, {-0.05f, 0, 0.2f}};
        mesh_prism(builder, fin, COUNT_OF(fin), (Vec3){0.1f, 0.0f, 0.0f});
    }
}

Mesh *inflatable_mesh(TubeStyle style, float air) {
    MeshBuilder builder = mesh_builder();
    add_ring(&builder, style, air);
    add_figurehead(&builder, style, air);
    return mesh_finish(&builder);
}

static void add_limb(MeshBuilder *builder, Vec3 root, Vec3 joint, Vec3 tip, float radius_m) {
    mesh_cylinder(builder, root, joint, radius_m, 0.85f * radius_m, 6);
    mesh_cylinder(builder, joint, tip, 0.85f * radius_m, 0.7f * radius_m, 6);
    ball(builder, joint, 0.9f * radius_m);
    ball(builder, tip, 1.1f * radius_m);
}

Mesh *bather_mesh(bool cheering) {
    MeshBuilder builder = mesh_builder();
    builder.paint = (Paint){.colour = COLOUR_WHITE, .glow = VINYL_GLOW};
    mesh_cylinder(&builder, (Vec3){0, 0.15f, 0.02f}, (Vec3){0, 0.78f, 0.32f}, 0.21f, 0.24f, 8);
    paint(&builder, SKIN);
    ball(&builder, (Vec3){0.0f, 1.0f, 0.35f}, 0.19f);
    builder.mirrored = true;
    add_limb(&builder, (Vec3){0.12f, 0.22f, 0}, (Vec3){0.3f, 0.6f, -0.45f},
             (Vec3){0.42f, 0.45f, -0.92f}, 0.1f);
    Vec3 elbow = cheering ? (Vec3){0.5f, 1.0f, 0.3f} : (Vec3){0.52f, 0.58f, 0.28f};
    Vec3 hand = cheering ? (Vec3){0.62f, 1.42f, 0.22f} : (Vec3){0.64f, 0.48f, -0.08f};
    add_limb(&builder, (Vec3){0.22f, 0.74f, 0.3f}, elbow, hand, 0.075f);
    builder.mirrored = false;
    paint(&builder, DARK);
    mesh_box(&builder, (Vec3){0.0f, 1.02f, 0.18f}, (Vec3){0.3f, 0.08f, 0.06f});
    paint(&builder, RGB(0xfff0b8));
    mesh_cylinder(&builder, (Vec3){0, 1.1f, 0.37f}, (Vec3){0, 1.14f, 0.38f}, 0.33f, 0.27f, 10);
    builder.paint.untinted = false;
    mesh_cylinder(&builder, (Vec3){0, 1.14f, 0.38f}, (Vec3){0, 1.27f, 0.41f}, 0.18f, 0.14f, 8);
    return mesh_finish(&builder);
}
