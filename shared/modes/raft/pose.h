/* pose.h: where something is and which way it points. It looks along its own -z, with +y up. */
#pragma once

#include "shared/core/vector.h"

#define RAFT_GRAVITY_MPS2 9.81f
/* The deck is at height 0, in the raft's frame and the world's alike. */
#define RAFT_WATER_Y_M (-0.3f)

typedef struct {
    Vec3 position;
    Quat rotation;
} RaftPose;

static inline Vec3 raft_pose_forward(RaftPose pose) {
    return quat_rotate(pose.rotation, VEC3_FORWARD);
}

/* From the pose's own frame to the one that it is given in. */
static inline Vec3 raft_pose_apply(RaftPose pose, Vec3 local) {
    return vec3_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline Vec3 raft_pose_undo(RaftPose pose, Vec3 outer) {
    return quat_rotate(quat_inverse(pose.rotation), vec3_sub(outer, pose.position));
}

/* A bearing is in radians clockwise from -z, seen from above: PI / 2 is +x. Pitch is upward. */
static inline float bearing_of(Vec3 direction) {
    return maths_atan2(direction.x, -direction.z);
}

static inline float level_length(Vec3 v) {
    return sqrtf(v.x * v.x + v.z * v.z);
}

static inline float elevation_of(Vec3 direction) {
    return maths_atan2(direction.y, level_length(direction));
}

static inline Vec3 bearing_point(float bearing, float range_m, float height_m) {
    return (Vec3){maths_sin(bearing) * range_m, height_m, -maths_cos(bearing) * range_m};
}

static inline Quat bearing_rotation(float bearing, float pitch) {
    return quat_multiply(quat_about(VEC3_UP, -bearing), quat_about(VEC3_RIGHT, pitch));
}
