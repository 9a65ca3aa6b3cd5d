#include "client/views/raft/skeleton.h"

#include "client/render/camera.h"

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

static const float KNEEL_FROM_M = 1.42f; /* heights of the head */
static const float KNEEL_BY_M = 1.15f;
static const float KNEELING_FOOT_M = 0.42f;
/* Once the hips are this far behind the feet, the legs begin to trail. */
static const float CRAWL_FROM_M = 0.3f;
/* The shares of the head's pitch that the back takes, looking down and up. */
static const float STOOP = 0.42f;
static const float ARCH = 0.2f;

/* For a right arm that points along ARM_REST, the elbow points along ELBOW_REST. */
static const Vec3 ARM_REST = {0.24f, 0.0f, -0.97f};
static const Vec3 ELBOW_REST = {0.55f, -0.82f, 0.14f};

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

void gait_follow(Gait *gait, const RaftControls *controls, float dt_s) {
    Vec3 under = below_neck(controls->head);
    Vec3 lead = vec3_sub(under, gait->stance);
    if (!gait->started || vec3_length(lead) > JUMP_M) {
        *gait = (Gait){.started = true, .stance = under, .facing = head_bearing(controls->head)};
        return;
    }
    float slack_m = lerp(PLANTED_M, WALKING_SLACK_M, gait->pace);
    float travel_m = max_float(vec3_length(lead) - slack_m, 0.0f);
    Vec3 way = vec3_unit(lead, VEC3_ZERO);
    gait->stance = vec3_step(gait->stance, way, travel_m);
    gait->stride = wrap_angle(gait->stride + PI * travel_m / STEP_M);
    if (dt_s > 0.0f) {
        float share = ease_share(dt_s, PACE_S);
        gait->pace = lerp(gait->pace, min_float(travel_m / dt_s / FULL_PACE_MPS, 1.0f), share);
        gait->way = vec3_lerp(gait->way, way, travel_m > 0.0f ? share : 0.0f);
    }
    turn(gait, controls, dt_s);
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

/* The elbow is carried from its rest by the shortest turn that takes the arm to the wrist. Any rule
 * must flip somewhere; this one does so only straight behind the shoulder, where no hand can go. */
Limb skeleton_arm(RaftPose chest, int side, Vec3 wrist) {
    float sign = side_sign(side);
    Vec3 shoulder = raft_pose_apply(chest, (Vec3){sign * SHOULDER_M, 0.0f, 0.0f});
    Vec3 way = quat_rotate(quat_inverse(chest.rotation), vec3_sub(wrist, shoulder));
    way.x *= sign;
    way = vec3_unit(way, ARM_REST);
    Vec3 axis = vec3_cross(ARM_REST, way);
    Quat swing = quat_unit((Quat){axis.x, axis.y, axis.z, 1.0f + vec3_dot(ARM_REST, way)});
    Vec3 pole = quat_rotate(swing, ELBOW_REST);
    pole.x *= sign;
    return bend(shoulder, wrist, UPPER_ARM_M, FOREARM_M, quat_rotate(chest.rotation, pole));
}

static Vec3 down_from(Vec3 point, Quat rotation, float length_m) {
    return vec3_step(point, quat_rotate(rotation, VEC3_UP), -length_m);
}

/* It hangs from the neck in a curve, and leans further if the hips would go through the deck. */
static void hang_spine(Skeleton *skeleton, const Gait *gait, RaftPose head) {
    skeleton->neck = raft_pose_apply(head, HEAD_PIVOT);
    float pitch = elevation_of(raft_pose_forward(head));
    float room = (skeleton->neck.y - HIPS_LOWEST_M) / (NECK_M + UPPER_BACK_M + LOWER_BACK_M);
    float crawl = maths_acos(clamp_float(room, 0.0f, 1.0f));
    float lean = pitch * (pitch < 0.0f ? STOOP : ARCH);
    float twist = wrap_angle(head_bearing(head) - gait->facing);

    Quat upper = bearing_rotation(gait->facing + twist / 2, lean - crawl);
    Quat lower = bearing_rotation(gait->facing, lean / 4 - crawl);
    skeleton->chest = (RaftPose){down_from(skeleton->neck, upper, NECK_M), upper};
    skeleton->waist = down_from(skeleton->chest.position, upper, UPPER_BACK_M);
    skeleton->hips = (RaftPose){down_from(skeleton->waist, lower, LOWER_BACK_M), lower};
}

/* To kneel, the right knee goes down and the left foot forward. */
static void place_leg(Skeleton *skeleton, const Gait *gait, int side) {
    float sign = side_sign(side);
    RaftPose ground = {gait->stance, bearing_rotation(gait->facing, 0.0f)};
    float back_m = skeleton->kneel * KNEELING_FOOT_M * (side == RAFT_RIGHT ? 1.0f : -0.7f);
    float hips_back_m = raft_pose_undo(ground, skeleton->hips.position).z;
    back_m = lerp(back_m, hips_back_m + THIGH_M + SHIN_M / 2,
                  smoothstep(CRAWL_FROM_M, 2 * CRAWL_FROM_M, hips_back_m));
    Vec3 ankle = raft_pose_apply(ground, (Vec3){sign * (HIP_M + 0.03f), ANKLE_M, back_m});
    float pace = gait->pace * (1.0f - 0.6f * skeleton->kneel);
    ankle = vec3_step(ankle, gait->way, sign * sinf(gait->stride) * pace * STEP_M / 2);
    ankle.y += max_float(sign * cosf(gait->stride), 0.0f) * pace * STEP_LIFT_M;

    Vec3 hip = raft_pose_apply(skeleton->hips, (Vec3){sign * HIP_M, 0.0f, 0.0f});
    Vec3 across = quat_rotate(ground.rotation, VEC3_RIGHT);
    Vec3 pole = vec3_cross(across, vec3_sub(ankle, hip));
    Limb *leg = &skeleton->legs[side];
    *leg = bend(hip, ankle, THIGH_M, SHIN_M, pole);
    leg->joint.y = max_float(leg->joint.y, ANKLE_M / 2);
    float tiptoe = side == RAFT_RIGHT ? skeleton->kneel * PI / 2 : 0.0f;
    skeleton->feet[side] = bearing_rotation(gait->facing + sign * 0.15f, -tiptoe);
}

Skeleton skeleton_solve(const Gait *gait, const RaftControls *controls) {
    Skeleton skeleton = {0};
    skeleton.kneel = 1.0f - smoothstep(KNEEL_BY_M, KNEEL_FROM_M, controls->head.position.y);
    hang_spine(&skeleton, gait, controls->head);
    for (int side = 0; side < RAFT_HANDS; side++) {
        Vec3 wrist = raft_pose_apply(controls->hands[side].pose, WRIST);
        skeleton.arms[side] = skeleton_arm(skeleton.chest, side, wrist);
        place_leg(&skeleton, gait, side);
    }
    return skeleton;
}
