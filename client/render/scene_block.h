/* scene_block.h: what shaders know of a scene, laid out as the Scene block in shaders/common.glsl.
 * Only client/render includes this. */
#pragma once

#include "client/render/renderer.h"

typedef struct {
    Vec3 xyz;
    float w;
} Vec4;

typedef struct {
    Vec4 view_projection[4]; /* by column */
    Vec3 eye;
    float time_s;
    Vec3 zenith;
    float stars;
    Vec3 horizon;
    float fog_per_m;
    Vec3 sun_direction;
    float sun_radius;
    Vec3 sun;
    float sun_stripes;
    Vec3 ridge;
    float ridge_height;
    Vec3 light_direction;
    float mist_top_m;
    Vec3 light;
    float mist_per_m;
    Vec3 ambient_above;
    int32_t light_count;
    Vec3 ambient_below;
    float unused_1;
    Vec3 rim;
    float unused_2;
    Vec4 light_places[LIGHTS_MAX];
    Vec4 light_colours[LIGHTS_MAX];
    Vec4 sky_rays[3];
} SceneBlock;

/* The same curve as to_linear in the shaders. */
static inline Vec3 colour_to_linear(Colour colour) {
    return (Vec3){colour.r * colour.r, colour.g * colour.g, colour.b * colour.b};
}

SceneBlock scene_block(const Camera *camera, const Atmosphere *atmosphere, float time_s);
/* Once the block is full, the light replaces the farthest if it is nearer. */
void scene_block_add_light(SceneBlock *block, const Light *light);
void scene_block_set_camera(SceneBlock *block, const Camera *camera);
