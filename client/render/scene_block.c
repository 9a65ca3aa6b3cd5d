#include "client/render/scene_block.h"

static Vec4 project(const Camera *camera, Vec3 world_axis) {
    Vec3 at = quat_rotate(quat_inverse(camera->rotation), world_axis);
    float width = camera->right - camera->left;
    float height = camera->up - camera->down;
    float depth_m = camera->far_m - camera->near_m;
    return (Vec4){{(2.0f * at.x + (camera->right + camera->left) * at.z) / width,
                   (2.0f * at.y + (camera->up + camera->down) * at.z) / height,
                   -(camera->far_m + camera->near_m) / depth_m * at.z},
                  -at.z};
}

void scene_block_set_camera(SceneBlock *block, const Camera *camera) {
    block->eye = camera->position;
    block->view_projection[0] = project(camera, (Vec3){1.0f, 0.0f, 0.0f});
    block->view_projection[1] = project(camera, (Vec3){0.0f, 1.0f, 0.0f});
    block->view_projection[2] = project(camera, (Vec3){0.0f, 0.0f, 1.0f});
    block->view_projection[3].xyz.z =
        -2.0f * camera->far_m * camera->near_m / (camera->far_m - camera->near_m);

    Vec3 corner = {camera->left, camera->down, -1.0f};
    Vec3 across = {camera->right - camera->left, 0.0f, 0.0f};
    Vec3 upward = {0.0f, camera->up - camera->down, 0.0f};
    block->sky_rays[0].xyz = quat_rotate(camera->rotation, corner);
    block->sky_rays[1].xyz = quat_rotate(camera->rotation, across);
    block->sky_rays[2].xyz = quat_rotate(camera->rotation, upward);
}

static float inverse_or_zero(float length_m) {
    return length_m > 0.0f ? 1.0f / length_m : 0.0f;
}

SceneBlock scene_block(const Camera *camera, const Atmosphere *atmosphere, float time_s) {
    SceneBlock block = {
        .time_s = time_s,
        .zenith = colour_to_linear(atmosphere->zenith),
        .stars = atmosphere->stars,
        .horizon = colour_to_linear(atmosphere->horizon),
        .fog_per_m = inverse_or_zero(atmosphere->fog_half_m),
        .sun_direction = vec3_unit(atmosphere->sun_direction, VEC3_UP),
        .sun_radius = atmosphere->sun_radius,
        .sun = colour_to_linear(atmosphere->sun),
        .sun_stripes = atmosphere->sun_stripes,
        .ridge = colour_to_linear(atmosphere->ridge),
        .ridge_height = atmosphere->ridge_height,
        .light_direction = vec3_unit(atmosphere->light_direction, VEC3_UP),
        .mist_top_m = atmosphere->mist_top_m,
        .light = colour_to_linear(atmosphere->light),
        .mist_per_m = inverse_or_zero(atmosphere->mist_depth_m),
        .ambient_above = colour_to_linear(atmosphere->ambient_above),
        .ambient_below = colour_to_linear(atmosphere->ambient_below),
        .rim = colour_to_linear(atmosphere->rim),
    };
    scene_block_set_camera(&block, camera);
    return block;
}

/* -1 if every light in a full block is nearer than this one. */
static int slot_for_light(SceneBlock *block, const Light *light) {
    if (block->light_count < LIGHTS_MAX) {
        return block->light_count++;
    }
    int farthest = -1;
    float farthest_m = vec3_distance(light->position, block->eye);
    for (int i = 0; i < LIGHTS_MAX; i++) {
        float distance_m = vec3_distance(block->light_places[i].xyz, block->eye);
        if (distance_m > farthest_m) {
            farthest = i;
            farthest_m = distance_m;
        }
    }
    return farthest;
}

void scene_block_add_light(SceneBlock *block, const Light *light) {
    int slot = light->reach_m > 0.0f ? slot_for_light(block, light) : -1;
    if (slot >= 0) {
        block->light_places[slot] =
            (Vec4){light->position, 1.0f / (light->reach_m * light->reach_m)};
        block->light_colours[slot].xyz =
            vec3_scale(colour_to_linear(light->colour), light->strength);
    }
}
