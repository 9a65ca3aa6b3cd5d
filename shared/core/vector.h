/* vector.h: vectors and rotations. Space is right-handed, in metres: +x is right, +y is up and
 * -z is forward, as in OpenGL and OpenXR. */
#pragma once

#include "shared/core/maths.h"

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Quat;

#define VEC3_ZERO ((Vec3){0.0f, 0.0f, 0.0f})
#define VEC3_RIGHT ((Vec3){1.0f, 0.0f, 0.0f})
#define VEC3_UP ((Vec3){0.0f, 1.0f, 0.0f})
#define VEC3_FORWARD ((Vec3){0.0f, 0.0f, -1.0f})
#define QUAT_IDENTITY ((Quat){0.0f, 0.0f, 0.0f, 1.0f})

/* Shorter than this, a vector has no direction. */
#define VEC3_TINY 1e-9f

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * distance */
static inline Vec3 vec3_step(Vec3 from, Vec3 direction, float distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, float share) {
    return vec3_step(from, vec3_sub(to, from), share);
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* Of length one, or `fallback` if `v` has no direction. */
static inline Vec3 vec3_unit(Vec3 v, Vec3 fallback) {
    float length = vec3_length(v);
    return length > VEC3_TINY ? vec3_scale(v, 1.0f / length) : fallback;
}

/* What is left of `v` in the plane with this unit normal. */
static inline Vec3 vec3_flatten(Vec3 v, Vec3 normal) {
    return vec3_step(v, normal, -vec3_dot(v, normal));
}

static inline Vec3 vec3_limit(Vec3 v, float length_max) {
    float length = vec3_length(v);
    return length > length_max ? vec3_scale(v, length_max / length) : v;
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 axis = {q.x, q.y, q.z};
    Vec3 twice = vec3_scale(vec3_cross(axis, v), 2.0f);
    return vec3_add(vec3_step(v, twice, q.w), vec3_cross(axis, twice));
}

static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

/* Rotates by `first`, and then by `second`. */
Quat quat_multiply(Quat second, Quat first);
/* The identity if `q` is zero. */
Quat quat_unit(Quat q);
/* Anticlockwise, seen from the tip of the unit axis. */
Quat quat_about(Vec3 axis, float radians);
/* Turns VEC3_FORWARD to `forward`, and VEC3_UP as near to `up` as that allows. */
Quat quat_look(Vec3 forward, Vec3 up);
/* The short way round. */
Quat quat_lerp(Quat from, Quat to, float share);
