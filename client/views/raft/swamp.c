#include "client/views/raft/swamp.h"

#include "client/views/raft/props.h"
#include "shared/core/memory.h"

enum { POINTS_PER_BANK = 24, BANK_STRIDE = 2, WATER_RINGS = 16, WATER_SPOKES = 24 };

static const float WATER_FIRST_RING_M = 1.6f;
static const float WATER_RING_RATIO = 1.42f;
static const float MIST_FAINTEST = 0.01f;
static const float BANK_SIGHT_M = 150.0f;
/* At low quality things are seen from only this share as far. */
static const float LOW_SIGHT = 0.72f;
/* A prop grows out of the fog over this last share of its sight. */
static const float GROWING_SHARE = 0.15f;

/* A bank's slope, from the water's edge outward. */
static const struct {
    float out_m;
    float height_m;
    Colour colour;
} slope[] = {
    {-0.5f, 0.0f, RGB_INIT(0x3a3424)}, {1.2f, 0.35f, RGB_INIT(0x4c5c30)},
    {6.0f, 0.6f, RGB_INIT(0x40602e)},  {20.0f, 0.9f, RGB_INIT(0x34502c)},
    {45.0f, 1.6f, RGB_INIT(0x30482c)}, {110.0f, 4.0f, RGB_INIT(0x30482c)},
};

/* Things that hang in the air, one to each square of a grid that lies over the swamp. */
typedef struct {
    float cell_m;
    int reach; /* in cells, each way from the raft */
} Scatter;

/* Three depths of fog: scraps on the water near by, banks among the trees, and a far wall. */
static const struct {
    Scatter scatter;
    float nearest_m;
    float height_m;
    float opacity;
} mists[] = {
    {{9.0f, 2}, 5.0f, 0.45f, 0.13f},
    {{20.0f, 2}, 22.0f, 1.6f, 0.3f},
    {{36.0f, 2}, 48.0f, 5.0f, 0.55f},
};

static const Scatter fireflies = {4.0f, 6};

struct Swamp {
    Props props;
    Mesh *water;
    int bank_count;
    Mesh **banks;
};

static Vec3 water_point(int ring, int spoke) {
    float radius_m = ring > 0 ? WATER_FIRST_RING_M * powf(WATER_RING_RATIO, (float)ring) : 0.0f;
    return bearing_point(TAU * (float)(spoke % WATER_SPOKES) / WATER_SPOKES, radius_m, 0.0f);
}

/* In rings, because at low quality light and fog are worked out only at corners. */
static Mesh *build_water(void) {
    MeshBuilder builder = mesh_builder();
    builder.paint.colour = RGB(0x1a2a24);
    for (int ring = 0; ring < WATER_RINGS; ring++) {
        for (int spoke = 0; spoke < WATER_SPOKES; spoke++) {
            mesh_quad(&builder, water_point(ring, spoke), water_point(ring + 1, spoke),
                      water_point(ring + 1, spoke + 1), water_point(ring, spoke + 1));
        }
    }
    return mesh_finish(&builder);
}

/* Land runs out along x, not square to the river, so that it cannot fold over in a bend. */
static Corner bank_corner(const River *river, int index, float side, int step) {
    const RiverPoint *point = &river->points[min_int(index, river->point_count - 1)];
    float luck = kit_luck(index, step + (side > 0.0f ? COUNT_OF(slope) : 0));
    Vec3 edge = bearing_point(point->bearing + side * PI / 2, point->width_m / 2, 0.0f);
    Vec3 position = vec3_add(point->centre, edge);
    position.x += side * (slope[step].out_m + luck);
    position.y = slope[step].height_m * (0.6f + 0.8f * luck);
    return (Corner){
        position, {.colour = colour_scaled(slope[step].colour, 0.85f + 0.3f * luck)}, .u = 0.0f};
}

static void add_bank_strip(MeshBuilder *builder, const River *river, int index, float side) {
    for (int step = 0; step + 1 < COUNT_OF(slope); step++) {
        Corner corners[] = {bank_corner(river, index, side, step),
                            bank_corner(river, index, side, step + 1),
                            bank_corner(river, index + BANK_STRIDE, side, step + 1),
                            bank_corner(river, index + BANK_STRIDE, side, step)};
        mesh_face(builder, corners, COUNT_OF(corners));
    }
}

static Mesh *build_bank(const River *river, int first) {
    MeshBuilder builder = mesh_builder();
    for (int index = first; index < first + POINTS_PER_BANK; index += BANK_STRIDE) {
        add_bank_strip(&builder, river, index, -1.0f);
        add_bank_strip(&builder, river, index, 1.0f);
    }
    return mesh_finish(&builder);
}

Swamp *swamp_create(const RaftWorld *world) {
    Swamp *swamp = NEW(Swamp);
    swamp->props = props_plan(world);
    swamp->water = build_water();
    swamp->bank_count = (world->river.point_count + POINTS_PER_BANK - 1) / POINTS_PER_BANK;
    swamp->banks = NEW_ARRAY(Mesh *, swamp->bank_count);
    for (int i = 0; i < swamp->bank_count; i++) {
        swamp->banks[i] = build_bank(&world->river, i * POINTS_PER_BANK);
    }
    return swamp;
}

void swamp_destroy(Swamp *swamp) {
    for (int i = 0; i < swamp->bank_count; i++) {
        mesh_destroy(swamp->banks[i]);
    }
    mesh_destroy(swamp->water);
    free(swamp->banks);
    free(swamp->props.items);
    free(swamp);
}

/* Of something that stands on the water at a place in the world. */
static Instance afloat(const Moment *moment, Vec3 place, Quat rotation) {
    return instance_at(vec3_at_height(moment_from_world(moment, place), moment->water_y),
                       quat_multiply(quat_inverse(moment->raft.rotation), rotation));
}

static void draw_reflected(const Kit *kit, const Mesh *mesh, Instance instance, bool reflected) {
    const Material *material = kit->materials[FINISH_SCENERY];
    renderer_draw_with(kit->renderer, mesh, material, &instance);
    if (reflected && kit->detailed) {
        instance.scale.y = -instance.scale.y;
        instance.extra[1] = 1.0f;
        renderer_draw_with(kit->renderer, mesh, material, &instance);
    }
}

static void draw_props(const Props *props, const Kit *kit, const Moment *moment) {
    Vec3 raft = moment->raft.position;
    float sight = kit->detailed ? 1.0f : LOW_SIGHT;
    int end = props_first_from(props, raft.z + PROP_SIGHT_MAX_M);
    for (int i = props_first_from(props, raft.z - PROP_SIGHT_MAX_M); i < end; i++) {
        const Prop *prop = &props->items[i];
        float share = level_length(vec3_sub(prop->position, raft)) / (prop->sight_m * sight);
        float grown = min_float((1.0f - share) / GROWING_SHARE, 1.0f);
        if (grown > 0.01f) {
            Instance instance = afloat(moment, prop->position, prop->rotation);
            instance.scale = vec3_scale(prop->scale, grown);
            instance.tint = colour_scaled(COLOUR_WHITE, prop->shade);
            instance.extra[0] = prop->sway;
            draw_reflected(kit, kit->meshes[prop->model], instance, prop->model != MODEL_LILIES);
        }
    }
}

static void draw_banks(const Swamp *swamp, const Kit *kit, const Moment *moment) {
    for (int i = 0; i < swamp->bank_count; i++) {
        float middle_m = ((float)i + 0.5f) * POINTS_PER_BANK * RIVER_SPACING_M - RIVER_MARGIN_M;
        if (fabsf(middle_m - moment->distance_m) < BANK_SIGHT_M) {
            draw_reflected(kit, swamp->banks[i], afloat(moment, VEC3_ZERO, QUAT_IDENTITY), true);
        }
    }
}

static void draw_water(const Swamp *swamp, const Kit *kit, const Moment *moment) {
    Instance water = afloat(moment, moment->raft.position, QUAT_IDENTITY);
    water.extra[0] = moment->raft.position.x;
    water.extra[1] = moment->raft.position.z;
    water.tint.a = kit->detailed ? 0.99f : 1.0f;
    renderer_draw_with(kit->renderer, swamp->water, kit->materials[FINISH_WATER], &water);
}

static int scatter_count(Scatter scatter) {
    return (2 * scatter.reach + 1) * (2 * scatter.reach + 1);
}

typedef struct {
    Vec3 position; /* on the water, in the raft's frame */
    float luck;
    float presence; /* falls to 0 at the edge of the grid */
} Mote;

static Mote scatter_mote(Scatter scatter, int index, const Moment *moment) {
    int side = 2 * scatter.reach + 1;
    Vec3 raft = moment->raft.position;
    int column = (int)floorf(raft.x / scatter.cell_m) + index % side - scatter.reach;
    int row = (int)floorf(raft.z / scatter.cell_m) + index / side - scatter.reach;
    Vec3 place = {((float)column + kit_luck(column, row)) * scatter.cell_m, 0.0f,
                  ((float)row + kit_luck(row, ~column)) * scatter.cell_m};
    Vec3 position = vec3_at_height(moment_from_world(moment, place), moment->water_y);
    float edge = level_length(position) / (scatter.cell_m * (float)scatter.reach);
    return (Mote){position, kit_luck(~row, column), 1.0f - smoothstep(0.8f, 1.0f, edge)};
}

static void draw_mist(const Kit *kit, const Moment *moment, int depth, Colour colour) {
    Scatter scatter = mists[depth].scatter;
    for (int i = 0; i < scatter_count(scatter); i++) {
        Mote mote = scatter_mote(scatter, i, moment);
        Vec3 sight = vec3_sub(mote.position, moment->camera.position);
        float nearest_m = mists[depth].nearest_m;
        float opacity = mists[depth].opacity * mote.presence *
                        smoothstep(0.8f * nearest_m, 1.2f * nearest_m, level_length(sight));
        /* Each is a great many pixels, so low quality has only every other one. */
        if (opacity < MIST_FAINTEST || (!kit->detailed && mote.luck < 0.5f)) {
            continue;
        }
        Vec3 across = bearing_point(bearing_of(sight) + PI / 2, 1.4f * scatter.cell_m, 0.0f);
        float drift = 0.2f * sinf(0.15f * moment->time_s + TAU * mote.luck);
        Vec3 start = vec3_step(mote.position, across, drift - 0.5f);
        start.y += mists[depth].height_m * (0.6f + 0.5f * mote.luck);
        renderer_sprite(kit->renderer, &(Sprite){.position = start,
                                                 .stretch = across,
                                                 .radius_m = mists[depth].height_m,
                                                 .colour = colour_faded(colour, opacity),
                                                 .blended = true});
    }
}

static void draw_fireflies(const Kit *kit, const Moment *moment) {
    for (int i = 0; i < scatter_count(fireflies); i++) {
        Mote mote = scatter_mote(fireflies, i, moment);
        float phase = moment->time_s * (0.4f + 0.4f * mote.luck) + 40.0f * mote.luck;
        Vec3 wander = {sinf(phase), 0.7f + 2.5f * mote.luck + 0.4f * sinf(1.7f * phase),
                       cosf(0.8f * phase)};
        float shine = mote.presence * smoothstep(-0.3f, 0.6f, sinf(2.3f * phase));
        Vec3 position = vec3_add(mote.position, wander);
        shine *= smoothstep(1.0f, 3.0f, vec3_distance(position, moment->camera.position));
        renderer_sprite(kit->renderer, &(Sprite){.position = position,
                                                 .radius_m = 0.075f,
                                                 .colour = colour_faded(RGB(0xd8ff70), shine),
                                                 .glow = 3.0f});
    }
}

void swamp_draw(const Swamp *swamp, const Kit *kit, const Moment *moment) {
    draw_props(&swamp->props, kit, moment);
    draw_banks(swamp, kit, moment);
    draw_water(swamp, kit, moment);
}

void swamp_draw_air(const Kit *kit, const Moment *moment, const Atmosphere *atmosphere) {
    for (int depth = COUNT_OF(mists) - 1; depth >= 0; depth--) {
        draw_mist(kit, moment, depth, colour_scaled(atmosphere->horizon, 1.05f));
    }
    draw_fireflies(kit, moment);
}
