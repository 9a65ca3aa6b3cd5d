#include "client/xr/tracking.h"

/* The eyes are beside the head's middle, so each sees near things that the middle would not. */
#define SIGHT_MARGIN 0.25f
/* An edge that is nearly sideways counts as this far forward. */
#define FORWARD_MIN 0.05f
#define HANGING_HAND ((Vec3){0.25f, 0.8f, 0.0f})

Tracking tracking_unknown(void) {
    Tracking tracking = {.head = {{0.0f, STANDING_HEAD_M, 0.0f}, QUAT_IDENTITY}};
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        tracking.eyes[eye] =
            camera_perspective(tracking.head.position, QUAT_IDENTITY, PI / 2, 1.0f);
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        Placement hanging = {HANGING_HAND, QUAT_IDENTITY};
        hanging.position.x *= side == LEFT_HAND ? -1.0f : 1.0f;
        tracking.hands[side] = (TrackedHand){.grip = hanging, .aim = hanging};
    }
    return tracking;
}

static BodyPose pose_in(Placement stage, bool tracked, Placement part) {
    Placement placed = placement_join(stage, part);
    return (BodyPose){tracked, placed.position, placed.rotation};
}

Body tracking_body(const Tracking *tracking, Placement stage) {
    Body body = {.parts[BODY_HEAD] = pose_in(stage, tracking->head_tracked, tracking->head)};
    for (int side = 0; side < HAND_COUNT; side++) {
        const TrackedHand *hand = &tracking->hands[side];
        body.parts[BODY_LEFT_HAND + side] =
            pose_in(stage, hand->tracked, (Placement){hand->grip.position, hand->aim.rotation});
    }
    return body;
}

static void take_in(Camera *sight, Vec3 ray) {
    float forward = max_float(-ray.z, FORWARD_MIN);
    sight->left = min_float(sight->left, ray.x / forward - SIGHT_MARGIN);
    sight->right = max_float(sight->right, ray.x / forward + SIGHT_MARGIN);
    sight->down = min_float(sight->down, ray.y / forward - SIGHT_MARGIN);
    sight->up = max_float(sight->up, ray.y / forward + SIGHT_MARGIN);
}

Camera tracking_sight(const Tracking *tracking) {
    Camera sight = {.rotation = QUAT_IDENTITY};
    for (int i = 0; i < EYE_COUNT; i++) {
        const Camera *eye = &tracking->eyes[i];
        /* Some headsets' displays are turned outward. */
        Quat cant = quat_multiply(quat_inverse(tracking->head.rotation), eye->rotation);
        take_in(&sight, quat_rotate(cant, (Vec3){eye->left, eye->down, -1.0f}));
        take_in(&sight, quat_rotate(cant, (Vec3){eye->left, eye->up, -1.0f}));
        take_in(&sight, quat_rotate(cant, (Vec3){eye->right, eye->down, -1.0f}));
        take_in(&sight, quat_rotate(cant, (Vec3){eye->right, eye->up, -1.0f}));
    }
    return sight;
}
