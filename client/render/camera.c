#include "client/render/camera.h"

#define DEFAULT_NEAR_M 0.1f
#define DEFAULT_FAR_M 4000.0f

Camera camera_perspective(Vec3 position, Quat rotation, float vertical_fov_radians, float aspect) {
    float up = tanf(0.5f * vertical_fov_radians);
    return (Camera){.position = position,
                    .rotation = rotation,
                    .left = -up * aspect,
                    .right = up * aspect,
                    .down = -up,
                    .up = up,
                    .near_m = DEFAULT_NEAR_M,
                    .far_m = DEFAULT_FAR_M};
}

static Vec3 in_view(const Camera *camera, Vec3 point) {
    return quat_rotate(quat_inverse(camera->rotation), vec3_sub(point, camera->position));
}

static bool past_edge(float aside, float depth, float tangent, float radius_m) {
    return aside - depth * tangent > radius_m * sqrtf(1.0f + tangent * tangent);
}

bool camera_sees(const Camera *camera, Vec3 centre, float radius_m) {
    Vec3 at = in_view(camera, centre);
    float depth = -at.z;
    return depth + radius_m >= camera->near_m && depth - radius_m <= camera->far_m &&
           !past_edge(at.x, depth, camera->right, radius_m) &&
           !past_edge(-at.x, depth, -camera->left, radius_m) &&
           !past_edge(at.y, depth, camera->up, radius_m) &&
           !past_edge(-at.y, depth, -camera->down, radius_m);
}

bool camera_project(const Camera *camera, Vec3 point, float *x, float *y) {
    Vec3 at = in_view(camera, point);
    float depth = -at.z;
    if (depth < camera->near_m || camera->worn) {
        return false;
    }
    *x = (at.x / depth - camera->left) / (camera->right - camera->left);
    *y = (camera->up - at.y / depth) / (camera->up - camera->down);
    return true;
}

void spring_follow(Spring *spring, Vec3 target, float time_constant_s, float dt_s) {
    float stiffness = 1.0f / time_constant_s;
    float decay = expf(-stiffness * dt_s);
    Vec3 offset = vec3_sub(spring->value, target);
    Vec3 drift = vec3_step(spring->rate, offset, stiffness);
    spring->value = vec3_step(target, vec3_step(offset, drift, dt_s), decay);
    spring->rate = vec3_scale(vec3_step(spring->rate, drift, -stiffness * dt_s), decay);
}
