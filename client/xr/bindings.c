#include "client/xr/bindings.h"

const char *const hand_paths[HAND_COUNT] = {"/user/hand/left", "/user/hand/right"};

const ActionKind action_kinds[HAND_ACTION_COUNT] = {
    [HAND_ACTION_GRIP_POSE] = {"grip_pose", "Hand", XR_ACTION_TYPE_POSE_INPUT},
    [HAND_ACTION_AIM_POSE] = {"aim_pose", "Aim", XR_ACTION_TYPE_POSE_INPUT},
    [HAND_ACTION_TRIGGER] = {"trigger", "Fire, thrust or click", XR_ACTION_TYPE_FLOAT_INPUT},
    [HAND_ACTION_SQUEEZE] = {"squeeze", "Take or drop", XR_ACTION_TYPE_FLOAT_INPUT},
    [HAND_ACTION_STICK] = {"stick", "Steer or move", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [HAND_ACTION_PRIMARY] = {"primary", "Choose", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [HAND_ACTION_SECONDARY] = {"secondary", "Back", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [HAND_ACTION_MENU] = {"menu", "Menu, or hold for help", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [HAND_ACTION_HAPTIC] = {"haptic", "Vibration", XR_ACTION_TYPE_VIBRATION_OUTPUT},
};

#define BOTH(path)                                                                                 \
    { path, path }
#define POSES_AND_HAPTIC                                                                           \
    [HAND_ACTION_GRIP_POSE] = BOTH("input/grip/pose"),                                             \
    [HAND_ACTION_AIM_POSE] = BOTH("input/aim/pose"), [HAND_ACTION_HAPTIC] = BOTH("output/haptic")

const ControllerKind controller_kinds[CONTROLLER_KINDS] = {
    {"/interaction_profiles/khr/simple_controller",
     {
         POSES_AND_HAPTIC,
         [HAND_ACTION_TRIGGER] = BOTH("input/select/click"),
         /* It has two buttons, and a gun must be taken up somehow. */
         [HAND_ACTION_SQUEEZE] = {NULL, "input/menu/click"},
         [HAND_ACTION_MENU] = {"input/menu/click", NULL},
     }},
    {"/interaction_profiles/htc/vive_controller",
     {
         POSES_AND_HAPTIC,
         [HAND_ACTION_TRIGGER] = BOTH("input/trigger/value"),
         [HAND_ACTION_SQUEEZE] = BOTH("input/squeeze/click"),
         [HAND_ACTION_STICK] = BOTH("input/trackpad"),
         [HAND_ACTION_PRIMARY] = BOTH("input/trackpad/click"),
         [HAND_ACTION_SECONDARY] = {NULL, "input/menu/click"},
         [HAND_ACTION_MENU] = {"input/menu/click", NULL},
     }},
    {"/interaction_profiles/valve/index_controller",
     {
         POSES_AND_HAPTIC,
         [HAND_ACTION_TRIGGER] = BOTH("input/trigger/value"),
         [HAND_ACTION_SQUEEZE] = BOTH("input/squeeze/value"),
         [HAND_ACTION_STICK] = BOTH("input/thumbstick"),
         [HAND_ACTION_PRIMARY] = BOTH("input/a/click"),
         [HAND_ACTION_SECONDARY] = {NULL, "input/b/click"},
         [HAND_ACTION_MENU] = {"input/b/click", NULL},
     }},
    {"/interaction_profiles/oculus/touch_controller",
     {
         POSES_AND_HAPTIC,
         [HAND_ACTION_TRIGGER] = BOTH("input/trigger/value"),
         [HAND_ACTION_SQUEEZE] = BOTH("input/squeeze/value"),
         [HAND_ACTION_STICK] = BOTH("input/thumbstick"),
         [HAND_ACTION_PRIMARY] = {"input/x/click", "input/a/click"},
         [HAND_ACTION_SECONDARY] = {NULL, "input/b/click"},
         /* Some runtimes keep the menu button for themselves. */
         [HAND_ACTION_MENU] = {"input/y/click", NULL},
     }},
};
