#include "shared/modes/raft/controls.h"

static const float LEAN_OUT_M = 0.3f;
static const float HEAD_MIN_M = 0.2f;
static const float HEAD_MAX_M = 2.5f;
/* Of the right hand from the head, at rest. */
static const Vec3 RESTING_HAND = {0.25f, -0.65f, -0.2f};

#define PLACE(name)                                                                                \
    { name, -POSE_STEPS_MAX, POSE_STEPS_MAX, INPUT_POSE, 3 }
#define TURN(name)                                                                                 \
    { name, -POSE_QUAT_STEPS, POSE_QUAT_STEPS, INPUT_POSE, 3 }
#define POSE(part)                                                                                 \
    PLACE(part "_x"), PLACE(part "_y"), PLACE(part "_z"), TURN(part "_qx"), TURN(part "_qy"),      \
        TURN(part "_qz"), TURN(part "_qw")

const InputField raft_inputs[RAFT_INPUT_COUNT] = {
    POSE("head"),
    POSE("left"),
    POSE("right"),
    {"left_trigger", 0, 1, INPUT_CONTROL, 0},
    {"right_trigger", 0, 1, INPUT_CONTROL, 0},
    /* A grip acts when it is pressed. Were it let go by a gap in the input, it would act twice. */
    {"left_grip", 0, 1, INPUT_POSE, 0},
    {"right_grip", 0, 1, INPUT_POSE, 0},
    {"view_lag", 0, TICK_HZ *VIEW_LAG_STEPS_PER_TICK, INPUT_VIEW_LAG, 1},
};

static int32_t pack_place(float metres) {
    return round_within(metres * POSE_STEPS_PER_M, -POSE_STEPS_MAX, POSE_STEPS_MAX);
}

static int32_t pack_turn(float part) {
    return round_within(part * POSE_QUAT_STEPS, -POSE_QUAT_STEPS, POSE_QUAT_STEPS);
}

void raft_pose_pack(RaftPose pose, int32_t values[POSE_VALUES]) {
    Quat rotation = quat_unit(pose.rotation);
    values[0] = pack_place(pose.position.x);
    values[1] = pack_place(pose.position.y);
    values[2] = pack_place(pose.position.z);
    values[3] = pack_turn(rotation.x);
    values[4] = pack_turn(rotation.y);
    values[5] = pack_turn(rotation.z);
    values[6] = pack_turn(rotation.w);
}

RaftPose raft_pose_unpack(const double values[POSE_VALUES]) {
    Vec3 steps = {(float)values[0], (float)values[1], (float)values[2]};
    Quat rotation = {(float)values[3], (float)values[4], (float)values[5], (float)values[6]};
    return (RaftPose){vec3_scale(steps, 1.0f / POSE_STEPS_PER_M), quat_unit(rotation)};
}

static void put_pose(Input *input, int first, RaftPose pose) {
    int32_t values[POSE_VALUES];
    raft_pose_pack(pose, values);
    for (int i = 0; i < POSE_VALUES; i++) {
        input->values[first + i] = (int16_t)values[i];
    }
}

static RaftPose get_pose(const Input *input, int first) {
    double values[POSE_VALUES];
    for (int i = 0; i < POSE_VALUES; i++) {
        values[i] = input->values[first + i];
    }
    return raft_pose_unpack(values);
}

Input raft_controls_pack(const RaftControls *controls) {
    Input input = {0};
    put_pose(&input, RAFT_INPUT_HEAD, controls->head);
    for (int side = 0; side < RAFT_HANDS; side++) {
        const RaftHand *hand = &controls->hands[side];
        put_pose(&input, RAFT_INPUT_HANDS + side * POSE_VALUES, hand->pose);
        input.values[RAFT_INPUT_TRIGGERS + side] = hand->trigger;
        input.values[RAFT_INPUT_GRIPS + side] = hand->grip;
    }
    return input;
}

RaftControls raft_controls_standing(const Deck *deck, int seat) {
    Vec3 head = vec3_step(deck_start(deck, seat), VEC3_UP, RAFT_STANDING_HEAD_M);
    RaftControls controls = {.head = {head, QUAT_IDENTITY}};
    for (int side = 0; side < RAFT_HANDS; side++) {
        Vec3 offset = RESTING_HAND;
        offset.x = side == RAFT_LEFT ? -offset.x : offset.x;
        controls.hands[side].pose = (RaftPose){vec3_add(head, offset), QUAT_IDENTITY};
    }
    return controls;
}

static bool has_head(const Input *input) {
    for (int i = 0; i < POSE_VALUES; i++) {
        if (input->values[RAFT_INPUT_HEAD + i]) {
            return true;
        }
    }
    return false;
}

RaftControls raft_controls_read(const Input *input, const Deck *deck, int seat) {
    if (!has_head(input)) {
        return raft_controls_standing(deck, seat);
    }
    RaftControls controls = {.head = get_pose(input, RAFT_INPUT_HEAD)};
    Vec3 head = deck_clamp(deck, controls.head.position, LEAN_OUT_M);
    head.y = clamp_float(head.y, HEAD_MIN_M, HEAD_MAX_M);
    controls.head.position = head;
    for (int side = 0; side < RAFT_HANDS; side++) {
        RaftPose pose = get_pose(input, RAFT_INPUT_HANDS + side * POSE_VALUES);
        pose.position.y = max_float(pose.position.y, 0.0f);
        pose.position = vec3_add(head, vec3_limit(vec3_sub(pose.position, head), RAFT_REACH_M));
        controls.hands[side] = (RaftHand){.pose = pose,
                                          .trigger = input->values[RAFT_INPUT_TRIGGERS + side],
                                          .grip = input->values[RAFT_INPUT_GRIPS + side]};
    }
    return controls;
}
