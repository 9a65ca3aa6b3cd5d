#include "client/render/blobs.h"

/* A ribbon fades where it is nearer the eye than this many times its radius, or it would glare. */
#define RIBBON_CLEAR_RADII 24.0f

typedef struct {
    Vec3 position;
    float u, v; /* the shape fades out where these reach the unit circle */
    Vec4 light;
} BlobVertex;

Stream blobs_create(int vertices_max) {
    Stream blobs = stream_create(sizeof(BlobVertex), vertices_max);
    gl_floats(0, 3, sizeof(BlobVertex), offsetof(BlobVertex, position));
    gl_floats(1, 2, sizeof(BlobVertex), offsetof(BlobVertex, u));
    gl_floats(2, 4, sizeof(BlobVertex), offsetof(BlobVertex, light));
    return blobs;
}

static Vec4 light_of(Colour colour, float glow, bool blended) {
    float alpha = clamp_float(colour.a, 0.0f, 1.0f);
    return (Vec4){vec3_scale(colour_to_linear(colour), alpha * (1.0f + glow)),
                  blended ? alpha : 0.0f};
}

bool blobs_add_ellipse(Stream *blobs, Vec3 centre, Vec3 radius_a, Vec3 radius_b, Vec4 light) {
    BlobVertex *vertices = stream_add_grid(blobs, 2, 2);
    if (vertices == NULL) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        float u = i % 2 ? 1.0f : -1.0f;
        float v = i / 2 ? 1.0f : -1.0f;
        vertices[i] =
            (BlobVertex){vec3_step(vec3_step(centre, radius_a, u), radius_b, v), u, v, light};
    }
    return true;
}

bool blobs_add_sprite(Stream *blobs, const Camera *camera, const Sprite *sprite) {
    Vec3 centre = vec3_step(sprite->position, sprite->stretch, 0.5f);
    Vec3 sight = vec3_unit(vec3_sub(centre, camera->position), VEC3_FORWARD);
    Vec3 upright = vec3_unit(vec3_cross(sight, quat_rotate(camera->rotation, VEC3_RIGHT)), VEC3_UP);
    Vec3 along = vec3_unit(vec3_flatten(sprite->stretch, sight), upright);
    Vec3 length = vec3_step(vec3_scale(sprite->stretch, 0.5f), along, sprite->radius_m);
    Vec3 width = vec3_scale(vec3_cross(along, sight), sprite->radius_m);
    return blobs_add_ellipse(blobs, centre, length, width,
                             light_of(sprite->colour, sprite->glow, sprite->blended));
}

bool blobs_add_ribbon(Stream *blobs, const Camera *camera, const RibbonPoint *points, int count,
                      float glow) {
    BlobVertex *vertices = stream_add_grid(blobs, count, 2);
    if (vertices == NULL) {
        return false;
    }
    Vec3 aside = quat_rotate(camera->rotation, VEC3_RIGHT);
    for (int i = 0; i < count; i++) {
        const RibbonPoint *point = &points[i];
        Vec3 along = vec3_sub(points[min_int(i + 1, count - 1)].position,
                              points[max_int(i - 1, 0)].position);
        aside = vec3_unit(vec3_cross(along, vec3_sub(point->position, camera->position)), aside);
        float clear = smoothstep(0.3f, 1.0f,
                                 vec3_distance(point->position, camera->position) /
                                     (RIBBON_CLEAR_RADII * point->radius_m));
        Vec4 light = light_of(colour_faded(point->colour, clear), glow, false);
        vertices[2 * i] =
            (BlobVertex){vec3_step(point->position, aside, -point->radius_m), -1.0f, 0.0f, light};
        vertices[2 * i + 1] =
            (BlobVertex){vec3_step(point->position, aside, point->radius_m), 1.0f, 0.0f, light};
    }
    return true;
}
