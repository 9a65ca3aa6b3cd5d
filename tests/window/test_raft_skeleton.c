#include "client/views/raft/skeleton.h"
#include "tests/support/test.h"

#define FRAME_S (1.0f / 90)

static const RaftPose chest = {{0, 1.43f, 0}, {0, 0, 0, 1}};

static Vec3 shoulder_of(int side) {
    return skeleton_arm(chest, side, VEC3_ZERO).root;
}

/* The way that the elbow points, from the line between shoulder and wrist. */
static Vec3 elbow_way(Limb arm) {
    Vec3 axis = vec3_unit(vec3_sub(arm.end, arm.root), VEC3_ZERO);
    return vec3_unit(vec3_flatten(vec3_sub(arm.joint, arm.root), axis), VEC3_ZERO);
}

/* For a right arm; a left one is mirrored there and back. */
static Vec3 elbow_for(int side, Vec3 reach) {
    float sign = side == RAFT_LEFT ? -1.0f : 1.0f;
    reach.x *= sign;
    Limb arm = skeleton_arm(chest, side, vec3_add(shoulder_of(side), reach));
    assert_near(vec3_distance(arm.root, arm.joint), UPPER_ARM_M, 1e-4);
    assert_near(vec3_distance(arm.joint, arm.end), FOREARM_M, 1e-4);
    Vec3 way = elbow_way(arm);
    way.x *= sign;
    return way;
}

static Vec3 reach_toward(float bearing_deg, float pitch_deg, float length_m) {
    float pitch = pitch_deg * RADIANS_PER_DEGREE;
    return bearing_point(bearing_deg * RADIANS_PER_DEGREE, cosf(pitch) * length_m,
                         sinf(pitch) * length_m);
}

/* Returns the most that the elbow turns, in degrees, for a degree's move of the hand. */
static float check_pose(int side, float bearing_deg, float pitch_deg, float length_m) {
    Vec3 reach = reach_toward(bearing_deg, pitch_deg, length_m);
    Vec3 elbow = elbow_for(side, reach);
    if (reach.z < 0.0f && fabsf(pitch_deg) <= 45.0f) {
        assert_that(elbow.y < 0.0f, "the elbow is up at %g, %g", bearing_deg, pitch_deg);
    }
    if (reach.x < 0.0f && fabsf(bearing_deg) <= 90.0f && fabsf(pitch_deg) <= 20.0f) {
        assert_that(elbow.z < 0.35f, "the elbow is in the chest at %g, %g", bearing_deg, pitch_deg);
    }
    if (fabsf(pitch_deg) >= 70.0f) {
        assert_that(elbow.z * pitch_deg < 0.0f, "the elbow is reversed at %g, %g", bearing_deg,
                    pitch_deg);
    }
    Vec3 turned = elbow_for(side, reach_toward(bearing_deg + 1, pitch_deg, length_m));
    Vec3 raised = elbow_for(side, reach_toward(bearing_deg, pitch_deg + 1, length_m));
    return fmaxf(vec3_distance(elbow, turned), vec3_distance(elbow, raised)) / RADIANS_PER_DEGREE;
}

/* Every direction but a cone of 35 degrees straight behind the shoulder. */
TEST(elbows_never_invert_or_jump) {
    const Vec3 behind = reach_toward(194, 0, 1);
    float worst = 0.0f;
    int poses = 0;
    for (int pose = 0; pose < 72 * 37 * 4 * RAFT_HANDS; pose++) {
        float bearing_deg = 5.0f * (pose % 72) - 180;
        float pitch_deg = 5.0f * (pose / 72 % 37) - 90;
        float length_m = 0.12f + 0.15f * (pose / (72 * 37) % 4);
        if (vec3_dot(reach_toward(bearing_deg, pitch_deg, 1), behind) < 0.82f) {
            worst =
                fmaxf(worst, check_pose(pose / (72 * 37 * 4), bearing_deg, pitch_deg, length_m));
            poses++;
        }
    }
    assert_between(worst, 0.5, 4.0);
    test_figure("over %d poses an elbow turns at most %.1f degrees for one of the arm", poses,
                worst);
}

TEST(elbows_point_where_a_persons_would) {
    for (int side = 0; side < RAFT_HANDS; side++) {
        Vec3 in_front = elbow_for(side, (Vec3){0, -0.05f, -0.4f});
        assert_true(in_front.y < -0.6f && in_front.x > 0.2f);
        Vec3 hanging = elbow_for(side, (Vec3){0.03f, -0.52f, 0});
        assert_true(hanging.z > 0.6f);
        Vec3 behind_the_back = elbow_for(side, (Vec3){-0.12f, -0.42f, 0.22f});
        assert_true(behind_the_back.x > 0.3f && behind_the_back.z > 0.0f);
        Vec3 crossed = elbow_for(side, (Vec3){-0.33f, -0.05f, -0.17f});
        assert_true(crossed.y < -0.5f && crossed.z < -0.3f);
        Vec3 overhead = elbow_for(side, (Vec3){-0.05f, 0.48f, 0});
        assert_true(overhead.x > 0.3f && overhead.z < 0.0f);
    }
}

TEST(an_arm_reaches_a_hand_that_is_far_off_or_on_the_shoulder) {
    Vec3 far = vec3_add(shoulder_of(RAFT_RIGHT), (Vec3){0, 0, -1.2f});
    Limb arm = skeleton_arm(chest, RAFT_RIGHT, far);
    assert_near(vec3_distance(arm.root, arm.joint) + vec3_distance(arm.joint, far), 1.2, 1e-4);
    arm = skeleton_arm(chest, RAFT_RIGHT, shoulder_of(RAFT_RIGHT));
    assert_near(vec3_distance(arm.root, arm.joint), UPPER_ARM_M, 0.01);
}

static RaftControls person(Vec3 head, float bearing, float pitch) {
    RaftControls controls = {.head = {head, bearing_rotation(bearing, pitch)}};
    for (int side = 0; side < RAFT_HANDS; side++) {
        controls.hands[side].pose = (RaftPose){vec3_step(head, VEC3_UP, -0.7f), QUAT_IDENTITY};
    }
    return controls;
}

static int steps_over(Vec3 way, float speed_mps, float frame_s) {
    Gait gait = {0};
    int steps = 0;
    bool left_leads = false;
    for (long frame = 0; frame < lroundf(6.0f / (speed_mps * frame_s)); frame++) {
        float walked_m = frame * speed_mps * frame_s;
        RaftControls controls = person(vec3_step((Vec3){0, 1.65f, 0}, way, walked_m), 0, 0);
        gait_follow(&gait, &controls, frame_s);
        Skeleton body = skeleton_solve(&gait, &controls);
        Vec3 apart = vec3_sub(body.legs[RAFT_LEFT].end, body.legs[RAFT_RIGHT].end);
        steps += apart.y != 0.0f && (apart.y > 0.0f) != left_leads;
        left_leads = apart.y > 0.0f;
    }
    return steps;
}

TEST(steps_are_paced_by_distance_not_time) {
    assert_between(steps_over(VEC3_FORWARD, 0.5f, FRAME_S), 10, 12);
    assert_between(steps_over(VEC3_FORWARD, 2.2f, FRAME_S), 10, 12);
    assert_between(steps_over(VEC3_RIGHT, 1.0f, 1.0f / 20), 10, 12);
    assert_int_equal(steps_over(VEC3_UP, 1.0f, FRAME_S), 0);
}

TEST(the_spine_bends_with_the_head_and_the_feet_stay_planted) {
    Gait gait = {0};
    RaftControls controls = person((Vec3){0, 1.65f, 0}, 0, 0);
    gait_follow(&gait, &controls, FRAME_S);
    Skeleton upright = skeleton_solve(&gait, &controls);
    for (int degrees = -85; degrees <= 85; degrees++) {
        controls = person((Vec3){0, 1.65f, 0}, 0, degrees * RADIANS_PER_DEGREE);
        gait_follow(&gait, &controls, FRAME_S);
        Skeleton body = skeleton_solve(&gait, &controls);
        for (int side = 0; side < RAFT_HANDS; side++) {
            assert_near(vec3_distance(body.legs[side].end, upright.legs[side].end), 0, 1e-4);
        }
        float hips_behind_m = body.hips.position.z - body.neck.z;
        assert_true(degrees > -45 || hips_behind_m > 0.1f);
        assert_true(degrees < 45 || hips_behind_m < -0.04f);
    }
}

TEST(a_low_head_kneels_and_nothing_goes_through_the_deck) {
    for (int head_cm = 20; head_cm <= 200; head_cm += 5) {
        Gait gait = {0};
        RaftControls controls = person((Vec3){0, head_cm / 100.0f, 0}, 1.0f, 0);
        gait_follow(&gait, &controls, FRAME_S);
        Skeleton body = skeleton_solve(&gait, &controls);
        float knee_m = body.legs[RAFT_RIGHT].joint.y;
        assert_true(knee_m > 0.0f && body.hips.position.y > 0.0f);
        assert_true(head_cm < 155 || knee_m > 0.4f);
        assert_that(head_cm > 110 || knee_m < 0.15f, "at %d cm the knee is at %g", head_cm, knee_m);
    }
}

TEST(the_body_lets_the_head_glance_and_follows_a_full_turn) {
    Gait gait = {0};
    for (int degrees = 0; degrees <= 720; degrees++) {
        float bearing = degrees * RADIANS_PER_DEGREE;
        RaftControls controls = person((Vec3){0, 1.65f, 0}, bearing, 0);
        gait_follow(&gait, &controls, FRAME_S);
        assert_between(wrap_angle(bearing - gait.facing), -0.01, 0.71);
        assert_true(degrees > 30 || fabsf(gait.facing) < 0.01f);
    }
}
