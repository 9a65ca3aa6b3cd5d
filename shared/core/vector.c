#include "shared/core/vector.h"

static float quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

Quat quat_multiply(Quat second, Quat first) {
    Vec3 a = {second.x, second.y, second.z};
    Vec3 b = {first.x, first.y, first.z};
    Vec3 axis = vec3_step(vec3_step(vec3_cross(a, b), b, second.w), a, first.w);
    return (Quat){axis.x, axis.y, axis.z, second.w * first.w - vec3_dot(a, b)};
}

Quat quat_unit(Quat q) {
    float length = sqrtf(quat_dot(q, q));
    if (!(length > VEC3_TINY)) {
        return QUAT_IDENTITY;
    }
    return (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

Quat quat_about(Vec3 axis, float radians) {
    Vec3 scaled = vec3_scale(axis, maths_sin(radians / 2.0f));
    return (Quat){scaled.x, scaled.y, scaled.z, maths_cos(radians / 2.0f)};
}

/* Shepperd's method: work from the largest component, which keeps the precision. */
static Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z) {
    float trace = x.x + y.y + z.z;
    if (trace > 0.0f) {
        return quat_unit((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1.0f + trace});
    }
    if (x.x > y.y && x.x > z.z) {
        return quat_unit((Quat){1.0f + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y});
    }
    if (y.y > z.z) {
        return quat_unit((Quat){y.x + x.y, 1.0f + y.y - x.x - z.z, z.y + y.z, z.x - x.z});
    }
    return quat_unit((Quat){z.x + x.z, z.y + y.z, 1.0f + z.z - x.x - y.y, x.y - y.x});
}

Quat quat_look(Vec3 forward, Vec3 up) {
    Vec3 back = vec3_scale(vec3_unit(forward, VEC3_FORWARD), -1.0f);
    Vec3 any_side = vec3_unit(vec3_flatten(VEC3_RIGHT, back), VEC3_FORWARD);
    Vec3 right = vec3_unit(vec3_cross(up, back), any_side);
    return quat_from_axes(right, vec3_cross(back, right), back);
}

Quat quat_lerp(Quat from, Quat to, float share) {
    float side = quat_dot(from, to) < 0.0f ? -1.0f : 1.0f;
    return quat_unit((Quat){lerp(from.x, side * to.x, share), lerp(from.y, side * to.y, share),
                            lerp(from.z, side * to.z, share), lerp(from.w, side * to.w, share)});
}
