#include "client/views/raft/skeleton.h"
#include "client/views/raft/stature.h"
#include "tests/support/test.h"

#define FRAME_S (1.0f / 90)

static RaftControls person(Vec3 head, float bearing, float pitch) {
    RaftControls controls = {.head = {head, bearing_rotation(bearing, pitch)}};
    for (int side = 0; side < RAFT_HANDS; side++) {
        controls.hands[side].pose = (RaftPose){vec3_step(head, VEC3_UP, -0.7f), QUAT_IDENTITY};
    }
    return controls;
}

/* One frame of someone who stands still, with a wrist this far from its shoulder. */
static Limb arm_reaching(Gait *gait, int side, Vec3 reach) {
    RaftControls controls = person((Vec3){0, 1.65f, 0}, 0, 0);
    Gait idle = {0};
    gait_follow(&idle, &controls, 1, 0);
    Limb hanging = skeleton_solve(&idle, &controls).arms[side];
    Vec3 *hand = &controls.hands[side].pose.position;
    *hand = vec3_add(*hand, vec3_sub(vec3_add(hanging.root, reach), hanging.end));
    gait_follow(gait, &controls, 1, FRAME_S);
    return skeleton_solve(gait, &controls).arms[side];
}

/* The way that the elbow points, from the line between shoulder and wrist. */
static Vec3 elbow_way(Limb arm) {
    Vec3 axis = vec3_unit(vec3_sub(arm.end, arm.root), VEC3_ZERO);
    return vec3_unit(vec3_flatten(vec3_sub(arm.joint, arm.root), axis), VEC3_ZERO);
}

/* For a right arm; a left one is mirrored there and back. */
static Vec3 elbow_after(Gait *gait, int side, Vec3 reach) {
    float sign = side == RAFT_LEFT ? -1.0f : 1.0f;
    reach.x *= sign;
    Limb arm = arm_reaching(gait, side, reach);
    assert_near(vec3_distance(arm.root, arm.joint), UPPER_ARM_M, 1e-4);
    assert_near(vec3_distance(arm.joint, arm.end), FOREARM_M, 1e-4);
    Vec3 way = elbow_way(arm);
    way.x *= sign;
    return way;
}

static Vec3 elbow_for(int side, Vec3 reach) {
    return elbow_after(&(Gait){0}, side, reach);
}

static Vec3 reach_toward(float bearing_deg, float pitch_deg, float length_m) {
    float pitch = pitch_deg * RADIANS_PER_DEGREE;
    return bearing_point(bearing_deg * RADIANS_PER_DEGREE, cosf(pitch) * length_m,
                         sinf(pitch) * length_m);
}

static void check_pose(int side, float bearing_deg, float pitch_deg, float length_m) {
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
    if (vec3_dot(vec3_unit(reach, VEC3_ZERO), reach_toward(190, 0, 1)) > 0.82f) {
        assert_that(elbow.x > 0.2f, "the elbow is in the back at %g, %g", bearing_deg, pitch_deg);
    }
}

TEST(elbows_never_invert) {
    for (int pose = 0; pose < 72 * 37 * 4 * RAFT_HANDS; pose++) {
        check_pose(pose / (72 * 37 * 4), 5.0f * (pose % 72) - 180, 5.0f * (pose / 72 % 37) - 90,
                   0.12f + 0.15f * (pose / (72 * 37) % 4));
    }
}

/* The hand goes right round the shoulder, two degrees a frame: level or over the top. Returns the
 * most that the elbow turns in a frame, in degrees. */
static float circle(int side, bool level, float offset_deg) {
    Gait gait = {0};
    Vec3 last = VEC3_ZERO;
    Vec3 reach = VEC3_ZERO;
    float worst = 0.0f;
    for (int degrees = 0; degrees <= 360; degrees += 2) {
        reach = level ? reach_toward(degrees, offset_deg, 0.35f)
                      : reach_toward(offset_deg, degrees, 0.35f);
        Vec3 elbow = elbow_after(&gait, side, reach);
        worst = degrees > 0 ? fmaxf(worst, vec3_distance(elbow, last)) : 0.0f;
        last = elbow;
    }
    assert_near(vec3_distance(last, elbow_for(side, reach)), 0, 0.01);
    return worst / RADIANS_PER_DEGREE;
}

TEST(elbows_never_jump_wherever_the_hand_goes) {
    float worst = 0.0f;
    for (int degrees = -90; degrees <= 90; degrees++) {
        for (int side = 0; side < RAFT_HANDS; side++) {
            worst = fmaxf(worst, fmaxf(circle(side, true, degrees), circle(side, false, degrees)));
        }
    }
    assert_between(worst, 2, 7);
    test_figure("an elbow turns at most %.1f degrees in a frame in which the arm turns 2", worst);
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
    Limb arm = arm_reaching(&(Gait){0}, RAFT_RIGHT, (Vec3){0, 0, -1.2f});
    assert_near(vec3_distance(arm.root, arm.joint) + vec3_distance(arm.joint, arm.end), 1.2, 1e-4);
    arm = arm_reaching(&(Gait){0}, RAFT_RIGHT, VEC3_ZERO);
    assert_near(vec3_distance(arm.root, arm.joint), UPPER_ARM_M, 0.01);
}

static int steps_over(Vec3 way, float speed_mps, float frame_s) {
    Gait gait = {0};
    int steps = 0;
    bool left_leads = false;
    for (long frame = 0; frame < lroundf(6.0f / (speed_mps * frame_s)); frame++) {
        float walked_m = frame * speed_mps * frame_s;
        RaftControls controls = person(vec3_step((Vec3){0, 1.65f, 0}, way, walked_m), 0, 0);
        gait_follow(&gait, &controls, 1, frame_s);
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
    gait_follow(&gait, &controls, 1, FRAME_S);
    Skeleton upright = skeleton_solve(&gait, &controls);
    for (int degrees = -85; degrees <= 85; degrees++) {
        controls = person((Vec3){0, 1.65f, 0}, 0, degrees * RADIANS_PER_DEGREE);
        gait_follow(&gait, &controls, 1, FRAME_S);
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
        gait_follow(&gait, &controls, 1, FRAME_S);
        Skeleton body = skeleton_solve(&gait, &controls);
        float knee_m = body.legs[RAFT_RIGHT].joint.y;
        assert_true(knee_m > 0.0f && body.hips.position.y > 0.0f);
        assert_true(head_cm < 155 || knee_m > 0.4f);
        assert_that(head_cm > 110 || knee_m < 0.15f, "at %d cm the knee is at %g", head_cm, knee_m);
    }
}

static Skeleton stay(Stature *stature, float head_m, float seconds) {
    RaftControls controls = person((Vec3){0, head_m, 0}, 0, 0);
    for (long frame = 0; frame < lroundf(seconds / FRAME_S); frame++) {
        stature_watch(stature, head_m + HEAD_PIVOT.y, FRAME_S);
    }
    Gait gait = {0};
    gait_follow(&gait, &controls, stature_size(stature), FRAME_S);
    return skeleton_solve(&gait, &controls);
}

static void expect_standing(Skeleton body) {
    Limb leg = body.legs[RAFT_RIGHT];
    assert_near(body.kneel, 0, 0);
    assert_near(vec3_distance(leg.root, leg.end) / body.size, 0.83, 0.02); /* all but straight */
}

TEST(children_and_adults_stand_and_kneel_by_their_own_height) {
    for (int head_cm = 95; head_cm <= 195; head_cm += 10) {
        float head_m = head_cm / 100.0f;
        Stature stature = {0};
        stay(&stature, RAFT_STANDING_HEAD_M, 0.5f); /* until the first input arrives */
        expect_standing(stay(&stature, head_m, 10));
        stay(&stature, head_m + 0.3f, 0.3f); /* a jump */
        expect_standing(stay(&stature, head_m, 5));
        Skeleton low = stay(&stature, 0.65f * head_m, 60);
        assert_near(low.kneel, 1, 0);
        assert_between(low.legs[RAFT_RIGHT].joint.y, 0, 0.15 * low.size);
    }
}

TEST(someone_first_seen_kneeling_grows_as_they_rise) {
    Stature stature = {0};
    stay(&stature, 1.1f, 60);
    expect_standing(stay(&stature, 1.65f, 3));
}

TEST(the_body_lets_the_head_glance_and_follows_a_full_turn) {
    Gait gait = {0};
    for (int degrees = 0; degrees <= 720; degrees++) {
        float bearing = degrees * RADIANS_PER_DEGREE;
        RaftControls controls = person((Vec3){0, 1.65f, 0}, bearing, 0);
        gait_follow(&gait, &controls, 1, FRAME_S);
        assert_between(wrap_angle(bearing - gait.facing), -0.01, 0.71);
        assert_true(degrees > 30 || fabsf(gait.facing) < 0.01f);
    }
}
