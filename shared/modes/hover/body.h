/* body.h: all that a craft's motion carries from one tick to the next, and the same as whole
 * numbers. Packing a body that was unpacked gives the same numbers again. */
#pragma once

#include "shared/core/vector.h"
#include "shared/game/frame.h"

/* Vectors are in world space. */
typedef struct {
    Vec3 position;
    Vec3 velocity;
    Quat rotation;
    Vec3 spin; /* radians a second, about its own direction */
    Vec3 down;
    float steer; /* eased, from -1 to 1 */
} Body;

/* Steps to a unit are powers of two and ranges fit 24 bits, so a float holds each exactly. */
// clang-format off
#define BODY_VALUES(ROW)                                                                           \
    /*  member      reach  steps  step_bits */                                                     \
    ROW(position.x, 16000,  1024, 14)                                                              \
    ROW(position.y, 16000,  1024,  9)                                                              \
    ROW(position.z, 16000,  1024, 14)                                                              \
    ROW(velocity.x,   256,   512, 11)                                                              \
    ROW(velocity.y,   256,   512,  8)                                                              \
    ROW(velocity.z,   256,   512, 11)                                                              \
    ROW(rotation.x,     1, 16384,  7)                                                              \
    ROW(rotation.y,     1, 16384,  9)                                                              \
    ROW(rotation.z,     1, 16384,  7)                                                              \
    ROW(rotation.w,     1, 16384,  9)                                                              \
    ROW(spin.x,        16,  1024,  6)                                                              \
    ROW(spin.y,        16,  1024,  6)                                                              \
    ROW(spin.z,        16,  1024,  6)                                                              \
    ROW(down.x,         1,  1024,  4)                                                              \
    ROW(down.y,         1,  1024,  2)                                                              \
    ROW(down.z,         1,  1024,  4)                                                              \
    ROW(steer,          1,  1024,  6)
// clang-format on

enum { BODY_VALUE_COUNT = sizeof(Body) / sizeof(float) };

/* BODY_VALUES(BODY_FIELD) is the rows of a Field table for the packed values. */
#define BODY_FIELD(member, reach, steps, step_bits)                                                \
    {#member, -(reach) * (steps), (reach) * (steps), BLEND_STEP, (step_bits)},

void body_pack(const Body *body, int32_t values[BODY_VALUE_COUNT]);
Body body_unpack(const int32_t values[BODY_VALUE_COUNT]);
/* The nearest body that packs without loss. */
Body body_quantised(const Body *body);
