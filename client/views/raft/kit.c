#include "client/views/raft/kit.h"

#include "shared/core/hash.h"
#include "shared/core/memory.h"

static const char *const shaders[FINISH_COUNT] = {
    [FINISH_ACTOR] = "shaders/raft_actor.glsl",
    [FINISH_SCENERY] = "shaders/raft_scenery.glsl",
    [FINISH_BAT] = "shaders/raft_bat.glsl",
    [FINISH_WATER] = "shaders/raft_water.glsl",
};

static const float HALO_RADII = 2.6f;
static const float HALO_OPACITY = 0.55f;
static const float FLICKER = 0.22f;

static void build(Kit *kit, const Model *models) {
    for (const Model *model = models; model->shapes != NULL; model++) {
        kit->meshes[model->id] = model_build(model);
        kit->finishes[model->id] = model->finish;
    }
}

Kit *kit_create(Renderer *renderer, Error *error) {
    Kit *kit = NEW(Kit);
    kit->renderer = renderer;
    kit->detailed = renderer_quality(renderer) == QUALITY_HIGH;
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        kit->materials[finish] = material_create(renderer, shaders[finish], error);
        if (kit->materials[finish] == NULL) {
            kit_destroy(kit);
            return NULL;
        }
    }
    build(kit, scenery_models);
    build(kit, gear_models);
    build(kit, avatar_models);
    build(kit, beast_models);
    return kit;
}

void kit_destroy(Kit *kit) {
    for (int model = 0; model < MODEL_COUNT; model++) {
        mesh_destroy(kit->meshes[model]);
    }
    for (int finish = 0; finish < FINISH_COUNT; finish++) {
        material_destroy(kit->materials[finish]);
    }
    free(kit);
}

void kit_draw(const Kit *kit, ModelId model, const Instance *instance) {
    renderer_draw_with(kit->renderer, kit->meshes[model], kit->materials[kit->finishes[model]],
                       instance);
}

void kit_place(const Kit *kit, ModelId model, RaftPose pose, Vec3 scale, Colour tint) {
    Instance instance = {pose.position, pose.rotation, scale, .tint = tint};
    kit_draw(kit, model, &instance);
}

Instance kit_span(Vec3 from, Vec3 to, float radius_m, Colour tint) {
    Vec3 way = vec3_unit(vec3_sub(to, from), VEC3_FORWARD);
    Quat rotation = bearing_rotation(bearing_of(way), elevation_of(way));
    float length_m = max_float(vec3_distance(from, to), radius_m / 100);
    return (Instance){from, rotation, {radius_m, radius_m, length_m}, .tint = tint};
}

void kit_limb(const Kit *kit, Vec3 from, Vec3 to, float radius_m, Colour tint) {
    Instance limb = kit_span(from, to, radius_m, tint);
    kit_draw(kit, MODEL_LIMB, &limb);
}

void kit_halo(const Kit *kit, Vec3 centre, float radius_m, Colour colour) {
    renderer_sprite(kit->renderer,
                    &(Sprite){.position = centre, .radius_m = radius_m, .colour = colour});
}

void kit_orb(const Kit *kit, Vec3 centre, float radius_m, Colour colour, float glow) {
    Instance ball = {centre, QUAT_IDENTITY, vec3_all(radius_m), colour, .glow = glow};
    kit_draw(kit, MODEL_BALL, &ball);
    kit_halo(kit, centre, HALO_RADII * radius_m, colour_faded(colour, HALO_OPACITY));
}

void kit_flame(const Kit *kit, Vec3 root, Vec3 reach, float radius_m, float phase) {
    float flicker = FLICKER * (sinf(11.0f * phase) + 0.6f * sinf(17.3f * phase));
    Vec3 sway = {sinf(6.1f * phase), 0.0f, cosf(7.7f * phase)};
    Vec3 tip = vec3_step(vec3_step(root, reach, 1.0f + flicker), sway, radius_m / 2);
    Instance flame = kit_span(root, tip, radius_m * (1.0f - flicker / 2), COLOUR_WHITE);
    flame.rotation = quat_multiply(flame.rotation, quat_about(VEC3_FORWARD, 3.0f * phase));
    kit_draw(kit, MODEL_FLAME, &flame);
}

void kit_shadow(const Kit *kit, Vec3 centre, float radius_m, float opacity) {
    renderer_shadow(kit->renderer, centre, vec3_scale(VEC3_RIGHT, radius_m),
                    vec3_scale(VEC3_FORWARD, radius_m), opacity);
}

void kit_light_pool(const Kit *kit, Vec3 centre, float radius_m, Colour colour) {
    renderer_light_pool(kit->renderer, centre, vec3_scale(VEC3_RIGHT, radius_m),
                        vec3_scale(VEC3_FORWARD, radius_m), colour);
}

float kit_luck(int index, int salt) {
    uint64_t key = (uint64_t)(uint32_t)index << 32 | (uint32_t)salt;
    return (float)(hash_scramble(key + 1) & UINT16_MAX) / UINT16_MAX;
}
