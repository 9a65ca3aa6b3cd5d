#include "client/views/raft/elbow.h"

/* For an arm that points along ARM_REST, the elbow points along ELBOW_REST. */
static const Vec3 ARM_REST = {0.24f, 0.0f, -0.97f};
static const Vec3 ELBOW_REST = {0.55f, -0.82f, 0.14f};
/* For a hand behind the shoulder, it is drawn out and up. The length is the pull's strength. */
static const Vec3 ELBOW_BEHIND = {2.0f, 1.5f, 0.0f};
static const float BEHIND_FROM = 0.34f; /* cosines of the angle from straight behind */
static const float BEHIND_BY = 0.94f;
static const float SWIVEL_RADIANS_PER_S = 7.0f;

/* The elbow is carried from its rest by the shortest turn that takes the arm to the wrist. */
static Vec3 natural_way(Vec3 arm) {
    Vec3 axis = vec3_cross(ARM_REST, arm);
    float ahead = vec3_dot(ARM_REST, arm);
    Vec3 carried = quat_rotate(quat_unit((Quat){axis.x, axis.y, axis.z, 1.0f + ahead}), ELBOW_REST);
    Vec3 way = vec3_step(carried, ELBOW_BEHIND, smoothstep(BEHIND_FROM, BEHIND_BY, -ahead));
    return vec3_unit(vec3_flatten(way, arm), carried);
}

/* Any rule that goes by the hand's place alone must flip somewhere, since a sphere cannot be combed
 * flat. So the elbow stays where it was, and swivels toward the rule at a limited speed. */
Vec3 elbow_follow(Vec3 last, Vec3 reach, float dt_s) {
    Vec3 arm = vec3_unit(reach, ARM_REST);
    Vec3 wanted = natural_way(arm);
    Vec3 way = vec3_unit(vec3_flatten(last, arm), wanted);
    float off = atan2f(vec3_dot(vec3_cross(way, wanted), arm), vec3_dot(way, wanted));
    float most = SWIVEL_RADIANS_PER_S * dt_s;
    return quat_rotate(quat_about(arm, clamp_float(off, -most, most)), way);
}
