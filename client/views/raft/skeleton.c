#include "client/views/raft/skeleton.h"

#include "client/render/camera.h"
#include "client/views/raft/elbow.h"

/* Lengths are those of a body of size 1. */
static const float NECK_M = 0.11f;
static const float UPPER_BACK_M = 0.27f;
static const float LOWER_BACK_M = 0.25f;
static const float SHOULDER_M = 0.19f; /* these two are out from the spine */
static const float HIP_M = 0.095f;
static const float THIGH_M = 0.43f;
static const float SHIN_M = 0.42f;
static const float ANKLE_M = 0.08f;
static const float HIPS_LOWEST_M = 0.22f;
static const Vec3 WRIST = {0.0f, -0.01f, 0.055f};

/* The feet stay put until the neck is this far from over them. */
static const float PLANTED_M = 0.21f;
static const float WALKING_SLACK_M = 0.03f;
static const float STEP_M = 0.55f;
static const float STEP_LIFT_M = 0.11f;
static const float FULL_PACE_MPS = 0.7f;
static const float PACE_S = 0.15f;
/* Farther than this in one frame is a jump in a replay, not a walk. */
static const float JUMP_M = 1.5f;
/* The head turns this far before the body must follow. */
static const float TWIST_MAX = 0.7f;
static const float TURNING_S = 0.35f;

static const float KNEEL_FROM_M = 1.31f; /* heights of the neck */
static const float KNEEL_BY_M = 1.04f;
static const float KNEELING_FOOT_M = 0.42f;
/* Once the hips are this far behind the feet, the legs begin to trail. */
static const float CRAWL_FROM_M = 0.3f;
/* The shares of the head's pitch that the back takes, looking down and up. */
static const float STOOP = 0.42f;
static const float ARCH = 0.2f;

static float side_sign(int side) {
    return side == RAFT_LEFT ? -1.0f : 1.0f;
}

/* By its right ear, which stays level when it looks straight up or down. */
static float head_bearing(RaftPose head) {
    return bearing_of(quat_rotate(head.rotation, VEC3_RIGHT)) - PI / 2;
}

static Vec3 below_neck(RaftPose head) {
    return vec3_flatten(raft_pose_apply(head, HEAD_PIVOT), VEC3_UP);
}

/* The body comes round to the head while it walks or reaches out, and otherwise only if it must. */
static void turn(Gait *gait, const RaftControls *controls, float dt_s) {
    float bearing = head_bearing(controls->head);
    Vec3 hands = vec3_lerp(controls->hands[RAFT_LEFT].pose.position,
                           controls->hands[RAFT_RIGHT].pose.position, 0.5f);
    float reach_m = vec3_dot(vec3_sub(hands, gait->stance), bearing_point(bearing, 1.0f, 0.0f));
    float urge = max_float(gait->pace, smoothstep(0.25f, 0.45f, reach_m));
    float twist = clamp_float(wrap_angle(bearing - gait->facing), -TWIST_MAX, TWIST_MAX);
    gait->facing = wrap_angle(bearing - twist * (1.0f - urge * ease_share(dt_s, TURNING_S)));
}

static void walk(Gait *gait, const RaftControls *controls, float dt_s) {
    Vec3 lead = vec3_sub(below_neck(controls->head), gait->stance);
    float slack_m = lerp(PLANTED_M, WALKING_SLACK_M, gait->pace);
    float travel_m = max_float(vec3_length(lead) - slack_m, 0.0f);
    Vec3 way = vec3_unit(lead, VEC3_ZERO);
    gait->stance = vec3_step(gait->stance, way, travel_m);
    gait->stride = wrap_angle(gait->stride + PI * travel_m / (STEP_M * gait->size));
    if (dt_s > 0.0f) {
        float share = ease_share(dt_s, PACE_S);
        gait->pace = lerp(gait->pace, min_float(travel_m / dt_s / FULL_PACE_MPS, 1.0f), share);
        gait->way = vec3_lerp(gait->way, way, travel_m > 0.0f ? share : 0.0f);
    }
}

/* The joint bends toward `pole`. */
static Limb bend(Vec3 root, Vec3 end, float first_m, float second_m, Vec3 pole) {
    Vec3 axis = vec3_unit(vec3_sub(end, root), VEC3_FORWARD);
    float span_m = max_float(vec3_distance(root, end), fabsf(first_m - second_m) + 1e-3f);
    if (span_m >= first_m + second_m) {
        return (Limb){root, vec3_lerp(root, end, first_m / (first_m + second_m)), end};
    }
    float along_m = (span_m * span_m + first_m * first_m - second_m * second_m) / (2 * span_m);
    float out_m = sqrtf(max_float(first_m * first_m - along_m * along_m, 0.0f));
    Vec3 out = vec3_unit(vec3_flatten(pole, axis), VEC3_ZERO);
    return (Limb){root, vec3_step(vec3_step(root, axis, along_m), out, out_m), end};
}

static Vec3 shoulder_of(const Skeleton *skeleton, const Gait *gait, int side) {
    Vec3 across = {side_sign(side) * SHOULDER_M * gait->size, 0.0f, 0.0f};
    return raft_pose_apply(skeleton->chest, across);
}

static Vec3 wrist_of(const RaftControls *controls, int side) {
    return raft_pose_apply(controls->hands[side].pose, WRIST);
}

static Vec3 mirrored_if_left(Vec3 way, int side) {
    return (Vec3){side_sign(side) * way.x, way.y, way.z};
}

static void place_arm(Skeleton *skeleton, const Gait *gait, int side, Vec3 wrist) {
    Vec3 pole = quat_rotate(skeleton->chest.rotation, mirrored_if_left(gait->elbows[side], side));
    skeleton->arms[side] = bend(shoulder_of(skeleton, gait, side), wrist, UPPER_ARM_M * gait->size,
                                FOREARM_M * gait->size, pole);
}

static Vec3 down_from(Vec3 point, Quat rotation, float length_m) {
    return vec3_step(point, quat_rotate(rotation, VEC3_UP), -length_m);
}

/* It hangs from the neck in a curve, and leans further if the hips would go through the deck. */
static void hang_spine(Skeleton *skeleton, const Gait *gait, RaftPose head) {
    skeleton->neck = raft_pose_apply(head, HEAD_PIVOT);
    float pitch = elevation_of(raft_pose_forward(head));
    float size = gait->size;
    float room = (skeleton->neck.y / size - HIPS_LOWEST_M) / (NECK_M + UPPER_BACK_M + LOWER_BACK_M);
    float crawl = maths_acos(clamp_float(room, 0.0f, 1.0f));
    float lean = pitch * (pitch < 0.0f ? STOOP : ARCH);
    float twist = wrap_angle(head_bearing(head) - gait->facing);

    Quat upper = bearing_rotation(gait->facing + twist / 2, lean - crawl);
    Quat lower = bearing_rotation(gait->facing, lean / 4 - crawl);
    skeleton->chest = (RaftPose){down_from(skeleton->neck, upper, NECK_M * size), upper};
    skeleton->waist = down_from(skeleton->chest.position, upper, UPPER_BACK_M * size);
    skeleton->hips = (RaftPose){down_from(skeleton->waist, lower, LOWER_BACK_M * size), lower};
}

/* To kneel, the right knee goes down and the left foot forward. */
static void place_leg(Skeleton *skeleton, const Gait *gait, int side) {
    float sign = side_sign(side);
    float size = gait->size;
    RaftPose ground = {gait->stance, bearing_rotation(gait->facing, 0.0f)};
    float back_m = skeleton->kneel * KNEELING_FOOT_M * (side == RAFT_RIGHT ? 1.0f : -0.7f);
    float hips_back_m = raft_pose_undo(ground, skeleton->hips.position).z / size;
    back_m = lerp(back_m, hips_back_m + THIGH_M + SHIN_M / 2,
                  smoothstep(CRAWL_FROM_M, 2 * CRAWL_FROM_M, hips_back_m));
    Vec3 foot = {sign * (HIP_M + 0.03f), ANKLE_M, back_m};
    Vec3 ankle = raft_pose_apply(ground, vec3_scale(foot, size));
    float pace = size * gait->pace * (1.0f - 0.6f * skeleton->kneel);
    ankle = vec3_step(ankle, gait->way, sign * sinf(gait->stride) * pace * STEP_M / 2);
    ankle.y += max_float(sign * cosf(gait->stride), 0.0f) * pace * STEP_LIFT_M;

    Vec3 hip = raft_pose_apply(skeleton->hips, (Vec3){sign * HIP_M * size, 0.0f, 0.0f});
    Vec3 across = quat_rotate(ground.rotation, VEC3_RIGHT);
    Vec3 pole = vec3_cross(across, vec3_sub(ankle, hip));
    Limb *leg = &skeleton->legs[side];
    *leg = bend(hip, ankle, THIGH_M * size, SHIN_M * size, pole);
    leg->joint.y = max_float(leg->joint.y, ANKLE_M / 2);
    float tiptoe = side == RAFT_RIGHT ? skeleton->kneel * PI / 2 : 0.0f;
    skeleton->feet[side] = bearing_rotation(gait->facing + sign * 0.15f, -tiptoe);
}

static void swivel_elbows(Gait *gait, const RaftControls *controls, float dt_s) {
    Skeleton trunk = {0};
    hang_spine(&trunk, gait, controls->head);
    for (int side = 0; side < RAFT_HANDS; side++) {
        Vec3 reach = vec3_sub(wrist_of(controls, side), shoulder_of(&trunk, gait, side));
        reach = quat_rotate(quat_inverse(trunk.chest.rotation), reach);
        gait->elbows[side] = elbow_follow(gait->elbows[side], mirrored_if_left(reach, side), dt_s);
    }
}

void gait_follow(Gait *gait, const RaftControls *controls, float size, float dt_s) {
    Vec3 under = below_neck(controls->head);
    if (!gait->started || vec3_distance(under, gait->stance) > JUMP_M) {
        *gait = (Gait){.started = true, .stance = under, .facing = head_bearing(controls->head)};
    }
    gait->size = size;
    walk(gait, controls, dt_s);
    turn(gait, controls, dt_s);
    swivel_elbows(gait, controls, dt_s);
}

Skeleton skeleton_solve(const Gait *gait, const RaftControls *controls) {
    Skeleton skeleton = {.size = gait->size};
    hang_spine(&skeleton, gait, controls->head);
    skeleton.kneel = 1.0f - smoothstep(KNEEL_BY_M, KNEEL_FROM_M, skeleton.neck.y / gait->size);
    for (int side = 0; side < RAFT_HANDS; side++) {
        place_arm(&skeleton, gait, side, wrist_of(controls, side));
        place_leg(&skeleton, gait, side);
    }
    return skeleton;
}
