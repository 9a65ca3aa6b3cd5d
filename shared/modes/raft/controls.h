/* controls.h: what a player sends: a head and two hands, each hand with a trigger and a grip.
 * Headsets, mice, pads and bots all fill in the same struct.
 *
 * A press of the grip takes the nearest free item within RAFT_GRAB_M of that hand. Another press
 * drops it, or swaps it for one within reach: nobody has to squeeze for eleven minutes. */
#pragma once

#include "shared/modes/mode.h"
#include "shared/modes/raft/deck.h"

enum { RAFT_LEFT, RAFT_RIGHT, RAFT_HANDS };

#define RAFT_STANDING_HEAD_M 1.65f
#define RAFT_REACH_M 1.25f /* from the head to a hand, at most */
#define RAFT_GRAB_M 0.45f  /* from a hand to a portable's grip or a mount's pivot, to take it */
#define RAFT_LEASH_M 1.1f  /* a hand this far from a mount's pivot lets go of it */

typedef struct {
    RaftPose pose; /* -z is where a gun in it points */
    bool trigger;
    bool grip;
} RaftHand;

typedef struct {
    RaftPose head; /* between the eyes */
    RaftHand hands[RAFT_HANDS];
} RaftControls;

/* A pose is seven whole numbers, in an Input and in an entity alike: x, y, z and a quaternion. */
enum { POSE_VALUES = 7, POSE_STEPS_PER_M = 1000, POSE_STEPS_MAX = 12000, POSE_QUAT_STEPS = 2047 };
enum {
    RAFT_INPUT_HEAD = 0,
    RAFT_INPUT_HANDS = RAFT_INPUT_HEAD + POSE_VALUES,
    RAFT_INPUT_TRIGGERS = RAFT_INPUT_HANDS + RAFT_HANDS * POSE_VALUES,
    RAFT_INPUT_GRIPS = RAFT_INPUT_TRIGGERS + RAFT_HANDS,
    RAFT_INPUT_VIEW_LAG = RAFT_INPUT_GRIPS + RAFT_HANDS,
    RAFT_INPUT_COUNT,
};
extern const InputField raft_inputs[RAFT_INPUT_COUNT];

/* Leaves the view lag at 0, for the link to fill in. */
Input raft_controls_pack(const RaftControls *controls);
/* What the game makes of an input: the head is kept in the room, and the hands within its reach.
 * An input of zeros is someone who stands at the seat's start. */
RaftControls raft_controls_read(const Input *input, const Deck *deck, int seat);
RaftControls raft_controls_standing(const Deck *deck, int seat);

void raft_pose_pack(RaftPose pose, int32_t values[POSE_VALUES]);
RaftPose raft_pose_unpack(const double values[POSE_VALUES]);
