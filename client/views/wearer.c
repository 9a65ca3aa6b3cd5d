#include "client/views/wearer.h"

/* Near enough for a hand before the face, unless the depth buffer would then be too coarse. */
#define NEAR_M 0.05f
#define FAR_OVER_NEAR_MAX 20000.0f

Camera wearer_camera(const Wearer *wearer, const Camera *anchor) {
    const BodyPose *head = &wearer->body.parts[BODY_HEAD];
    Camera camera = wearer->sight;
    camera.position = vec3_add(anchor->position, quat_rotate(anchor->rotation, head->position));
    camera.rotation = quat_multiply(anchor->rotation, head->rotation);
    camera.near_m = max_float(NEAR_M, anchor->far_m / FAR_OVER_NEAR_MAX);
    camera.far_m = anchor->far_m;
    camera.worn = true;
    return camera;
}
