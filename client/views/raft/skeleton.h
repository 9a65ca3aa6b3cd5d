/* skeleton.h: a whole body, worked out from a head and two hands. It draws nothing.
 *
 *     Gait gait = {0};
 *     gait_follow(&gait, &controls, size, dt_s);           each frame
 *     Skeleton skeleton = skeleton_solve(&gait, &controls); */
#pragma once

#include "shared/modes/raft/controls.h"

/* At size 1. */
#define UPPER_ARM_M 0.3f
#define FOREARM_M 0.29f

/* What a body remembers from one frame to the next. Zero it for a new one. */
typedef struct {
    bool started;
    float size;              /* see stature.h */
    Vec3 stance;             /* the point on the deck between the feet */
    float facing;            /* a bearing */
    Vec3 way;                /* in which it last walked */
    float pace;              /* from 0, standing, to 1 */
    float stride;            /* the phase of the walk, in radians: one turn is two steps */
    Vec3 elbows[RAFT_HANDS]; /* see elbow.h */
} Gait;

/* Two bones. They keep their lengths unless the end is out of reach, when both stretch. */
typedef struct {
    Vec3 root;
    Vec3 joint;
    Vec3 end;
} Limb;

typedef struct {
    Vec3 neck;
    RaftPose chest; /* between the shoulders */
    Vec3 waist;
    RaftPose hips;
    Limb arms[RAFT_HANDS]; /* shoulder, elbow and wrist */
    Limb legs[RAFT_HANDS]; /* hip, knee and ankle */
    Quat feet[RAFT_HANDS];
    float size;
    float kneel; /* from 0 to 1 */
} Skeleton;

/* The point that a head nods and turns about, in its own frame. */
#define HEAD_PIVOT ((Vec3){0.0f, -0.11f, 0.09f})

void gait_follow(Gait *gait, const RaftControls *controls, float size, float dt_s);
Skeleton skeleton_solve(const Gait *gait, const RaftControls *controls);
