#include "client/views/raft/timbers.h"

enum { LANTERNS = 4, PLANKS = 5, FLAMES = 7, PENNANTS = 9, POSTS_PER_SIDE = 5 };

static const float LOG_RADIUS_M = 0.2f;
static const float LOG_Y_M = -0.27f;
static const float LOG_OVERHANG_M = 0.45f;
static const float RAIL_Y_M = 0.62f;
static const float PLANK_THICKNESS_M = 0.05f;
static const float PLANK_GAP_M = 0.018f;
static const float FLAME_HEIGHT_M = 1.05f;
static const float LANTERN_DROP_M = 0.23f; /* from its hook to its flame */

#define WOOD RGB(0x846848)
#define DARK_WOOD RGB(0x5c442c)
#define ROPE RGB(0xb8a070)
#define CHARCOAL RGB(0x201c1c)

/* Even corners are to port, and the first two at the bow. */
static Vec3 corner(const Deck *deck, int index, float y) {
    return (Vec3){(index % 2 ? 0.5f : -0.5f) * deck->width_m, y,
                  (index / 2 ? 0.5f : -0.5f) * deck->length_m};
}

/* The bow's lanterns hang low and outboard, where they are in nobody's line of fire. */
static Vec3 lantern_hook(const Deck *deck, int index) {
    bool stern = index / 2;
    Vec3 hook = corner(deck, index, stern ? 2.6f : 0.95f);
    hook.x += copysignf(0.4f, hook.x);
    hook.z += stern ? 0.1f : -0.45f;
    return hook;
}

static void add_pole(MeshBuilder *builder, Vec3 from, Vec3 to, float radius_m, Colour colour) {
    builder->paint = (Paint){.colour = colour};
    mesh_cylinder(builder, from, to, radius_m, 0.85f * radius_m, 6);
}

static void add_logs(MeshBuilder *builder, const Deck *deck) {
    int count = (int)(deck->width_m / (2 * LOG_RADIUS_M)) + 1;
    for (int i = 0; i < count; i++) {
        float x = ((float)i / (float)(count - 1) - 0.5f) * deck->width_m;
        float end_m = deck->length_m / 2 + LOG_OVERHANG_M * (0.6f + kit_luck(i, 0));
        add_pole(builder, (Vec3){x, LOG_Y_M, end_m}, (Vec3){x, LOG_Y_M, -end_m}, LOG_RADIUS_M,
                 colour_scaled(DARK_WOOD, 0.85f + 0.4f * kit_luck(i, 1)));
    }
}

static void add_rail(MeshBuilder *builder, Vec3 from, Vec3 to) {
    add_pole(builder, from, to, 0.07f, DARK_WOOD);
    Vec3 top = {0.0f, RAIL_Y_M, 0.0f};
    add_pole(builder, vec3_add(from, top), vec3_add(to, top), 0.035f, WOOD);
    add_pole(builder, vec3_step(from, top, 0.5f), vec3_step(to, top, 0.5f), 0.012f, ROPE);
    for (int i = 0; i < POSTS_PER_SIDE - 1; i++) {
        Vec3 foot = vec3_lerp(from, to, (float)i / (POSTS_PER_SIDE - 1));
        add_pole(builder, foot, vec3_step(foot, top, 1.12f), 0.045f, DARK_WOOD);
        add_pole(builder, vec3_step(foot, top, 0.93f), vec3_step(foot, top, 1.06f), 0.056f, ROPE);
    }
}

static Vec3 bunting_point(const Deck *deck, float share) {
    Vec3 point = vec3_lerp(corner(deck, 2, 2.55f), corner(deck, 3, 2.55f), share);
    return vec3_step(point, VEC3_UP, -share * (1.0f - share));
}

static void add_bunting(MeshBuilder *builder, const Deck *deck) {
    static const Colour colours[] = {RGB_INIT(0xf0b040), RGB_INIT(0x40b0a0), RGB_INIT(0xece4d0)};
    for (int i = 0; i < PENNANTS; i++) {
        Vec3 from = bunting_point(deck, (float)i / PENNANTS);
        Vec3 to = bunting_point(deck, (float)(i + 1) / PENNANTS);
        add_pole(builder, from, to, 0.008f, ROPE);
        Vec3 left = vec3_lerp(from, to, 0.25f);
        Vec3 outline[] = {left, vec3_lerp(from, to, 0.75f),
                          vec3_step(vec3_lerp(from, to, 0.5f), VEC3_UP, -0.24f)};
        builder->paint.colour = colours[i % COUNT_OF(colours)];
        mesh_prism(builder, outline, COUNT_OF(outline), (Vec3){0.0f, 0.0f, 0.004f});
    }
}

/* A post and a cradle for each portable thing. */
static void add_racks(MeshBuilder *builder, const Deck *deck) {
    for (int item = 0; item < DECK_ITEMS; item++) {
        DeckStation station = deck_station(deck, item);
        if (weapon_shape(station.weapon)->mounted) {
            continue;
        }
        float drop_m = station.weapon == WEAPON_EXTINGUISHER ? 0.46f : 0.28f;
        Vec3 cradle = vec3_step(station.pose.position, VEC3_UP, -drop_m);
        add_pole(builder, vec3_at_height(cradle, 0.0f), cradle, 0.04f, DARK_WOOD);
        builder->paint.colour = WOOD;
        mesh_box(builder, cradle, (Vec3){0.2f, 0.04f, 0.2f});
    }
}

Mesh *timbers_build(const Deck *deck) {
    static const int round_the_deck[] = {0, 1, 3, 2, 0};
    MeshBuilder builder = mesh_builder();
    add_logs(&builder, deck);
    for (int i = 0; i < LANTERNS; i++) {
        add_rail(&builder, corner(deck, round_the_deck[i], 0.0f),
                 corner(deck, round_the_deck[i + 1], 0.0f));
        Vec3 hook = lantern_hook(deck, i);
        Vec3 elbow = corner(deck, i, i / 2 ? hook.y : RAIL_Y_M);
        add_pole(&builder, corner(deck, i, 0.0f), elbow, 0.05f, DARK_WOOD);
        add_pole(&builder, elbow, hook, 0.025f, DARK_WOOD);
    }
    add_bunting(&builder, deck);
    add_racks(&builder, deck);
    return mesh_finish(&builder);
}

static Vec3 section_size(const Deck *deck) {
    return (Vec3){deck->width_m / DECK_COLUMNS, PLANK_THICKNESS_M, deck->length_m / DECK_ROWS};
}

/* A ruined section keeps only stumps of its planks, and so does all of a lost raft. */
static void draw_plank(const Kit *kit, const Moment *moment, int section, int index) {
    const RaftSection *state = &moment->things.sections[section];
    float luck = kit_luck(section, index);
    Vec3 size = section_size(moment->deck);
    Vec3 centre = deck_section_centre(moment->deck, section);
    centre.z += size.z * (((float)index + 0.5f) / PLANKS - 0.5f);
    centre.y = -PLANK_THICKNESS_M / 2;
    Instance plank = instance_at(centre, QUAT_IDENTITY);
    plank.scale = (Vec3){size.x - PLANK_GAP_M, size.y, size.z / PLANKS - PLANK_GAP_M};
    float charred = clamp_float(state->damage * (1.0f + luck), 0.0f, 1.0f);
    plank.tint = colour_mix(colour_scaled(WOOD, 0.8f + 0.25f * luck), CHARCOAL, charred);
    if (raft_section_ruined(state) || moment->doom > 0.3f + 0.4f * luck) {
        float side = index % 2 ? 1.0f : -1.0f;
        plank.scale.x *= 0.25f + 0.35f * luck;
        plank.position.x += side * (size.x - plank.scale.x) / 2;
        plank.position.y = max_float(0.04f, moment->water_y);
        plank.rotation = quat_about(VEC3_FORWARD, side * (0.15f + 0.35f * luck));
    }
    kit_draw(kit, MODEL_BLOCK, &plank);
}

static void draw_fire(const Kit *kit, Effects *effects, const Moment *moment, int section) {
    float fire = moment->things.sections[section].fire;
    Vec3 centre = deck_section_centre(moment->deck, section);
    Vec3 size = section_size(moment->deck);
    for (int i = 0; i < FLAMES; i++) {
        float outward = (float)i / FLAMES;
        float strength = (0.3f + 0.7f * fire) * (1.0f - 0.6f * outward) *
                         smoothstep(outward - 0.45f, outward - 0.2f, fire);
        Vec3 offset = bearing_point(2.4f * (float)i + (float)section, 0.45f * sqrtf(outward), 0.0f);
        Vec3 root = {centre.x + offset.x * size.x, 0.0f, centre.z + offset.z * size.z};
        if (strength > 0.02f) {
            kit_flame(kit, root, vec3_scale(VEC3_UP, FLAME_HEIGHT_M * strength), 0.2f * strength,
                      moment_flicker_s(moment) + TAU * kit_luck(section, i));
        }
    }
    Vec3 top = vec3_at_height(centre, 0.3f + 0.6f * fire);
    kit_light_pool(kit, centre, size.x, colour_faded(COLOUR_FLAME, 0.2f + 0.25f * fire));
    effects_stream(effects, EFFECT_EMBERS, top, moment->drift, 4.0f + 10.0f * fire);
    effects_stream(effects, EFFECT_SMOKE, vec3_step(top, VEC3_UP, 0.5f), moment->drift,
                   3.0f * fire);
}

/* All the fires share one light. */
static void draw_sections(const Kit *kit, Effects *effects, const Moment *moment) {
    Vec3 heart = VEC3_ZERO;
    float blaze = 0.0f;
    for (int section = 0; section < DECK_SECTIONS; section++) {
        for (int plank = 0; plank < PLANKS; plank++) {
            draw_plank(kit, moment, section, plank);
        }
        float fire = moment->things.sections[section].fire;
        if (fire > 0.0f && moment->water_y < 0.0f) {
            draw_fire(kit, effects, moment, section);
            blaze += fire;
            heart = vec3_lerp(heart, deck_section_centre(moment->deck, section), fire / blaze);
        }
    }
    if (blaze > 0.0f) {
        float strength = min_float(0.3f + 0.5f * blaze, 1.0f) *
                         (1.0f + 0.12f * sinf(19 * moment_flicker_s(moment)));
        renderer_light(kit->renderer,
                       &(Light){vec3_at_height(heart, 0.8f), COLOUR_FLAME, strength, 5.0f});
    }
}

/* They go out one by one as a lost raft sinks. */
static void draw_lantern(const Kit *kit, const Moment *moment, int index) {
    float phase = moment_flicker_s(moment) + 1.7f * (float)index;
    RaftPose pose = {lantern_hook(moment->deck, index),
                     quat_about(VEC3_RIGHT, 0.09f * sinf(1.9f * phase))};
    bool lit = moment->doom < 0.35f + 0.12f * (float)index;
    kit_place(kit, MODEL_LANTERN, pose, vec3_all(1.0f), lit ? COLOUR_WHITE : COLOUR_BLACK);
    if (lit) {
        Vec3 flame = raft_pose_apply(pose, (Vec3){0.0f, -LANTERN_DROP_M, 0.0f});
        float flicker = 1.0f + 0.06f * sinf(9.0f * phase) * sinf(5.3f * phase);
        kit_halo(kit, flame, 0.5f * flicker, colour_faded(COLOUR_AMBER, 0.45f));
        renderer_light(kit->renderer, &(Light){flame, RGB(0xffc478), 0.95f * flicker, 7.0f});
    }
}

void timbers_draw(const Mesh *frame, const Kit *kit, Effects *effects, const Moment *moment) {
    const Deck *deck = moment->deck;
    Instance instance = instance_at(VEC3_ZERO, QUAT_IDENTITY);
    renderer_draw_with(kit->renderer, frame, kit->materials[FINISH_ACTOR], &instance);
    draw_sections(kit, effects, moment);
    for (int i = 0; i < LANTERNS; i++) {
        draw_lantern(kit, moment, i);
        effects_wake(effects, corner(deck, i, 0.0f), 1.5f, 0.2f + 0.5f * moment->drift.z);
    }
}
