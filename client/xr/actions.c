#include "client/xr/actions.h"

#include "shared/core/text.h"

#define NS_PER_S 1e9f

static bool find_path(Runtime *runtime, const char *text, XrPath *path) {
    return runtime_ok(runtime, xrStringToPath(runtime->instance, text, path), "read a path");
}

static bool create_action(Runtime *runtime, Actions *actions, int action) {
    const ActionKind *kind = &action_kinds[action];
    XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                               .actionType = kind->type,
                               .countSubactionPaths = HAND_COUNT,
                               .subactionPaths = actions->hands};
    text_copy(info.actionName, sizeof info.actionName, kind->name);
    text_copy(info.localizedActionName, sizeof info.localizedActionName, kind->title);
    return runtime_ok(runtime, xrCreateAction(actions->set, &info, &actions->actions[action]),
                      "make an action");
}

static bool suggest(Runtime *runtime, const Actions *actions, const ControllerKind *kind) {
    XrActionSuggestedBinding bindings[HAND_ACTION_COUNT * HAND_COUNT];
    XrInteractionProfileSuggestedBinding info = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, .suggestedBindings = bindings};
    for (int action = 0; action < HAND_ACTION_COUNT; action++) {
        for (int side = 0; side < HAND_COUNT; side++) {
            if (kind->paths[action][side]) {
                char path[XR_MAX_PATH_LENGTH];
                XrActionSuggestedBinding *binding = &bindings[info.countSuggestedBindings++];
                text_format(path, sizeof path, "%s/%s", hand_paths[side],
                            kind->paths[action][side]);
                binding->action = actions->actions[action];
                find_path(runtime, path, &binding->binding);
            }
        }
    }
    return find_path(runtime, kind->profile, &info.interactionProfile) &&
           runtime_ok(runtime, xrSuggestInteractionProfileBindings(runtime->instance, &info),
                      "bind a controller");
}

static bool create_space(Runtime *runtime, XrAction action, XrPath hand, XrSpace *space) {
    XrActionSpaceCreateInfo info = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                    .action = action,
                                    .subactionPath = hand,
                                    .poseInActionSpace.orientation.w = 1.0f};
    return runtime_ok(runtime, xrCreateActionSpace(runtime->session, &info, space),
                      "follow a hand");
}

bool actions_create(Runtime *runtime, Actions *actions) {
    XrActionSetCreateInfo set = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                 .actionSetName = "play",
                                 .localizedActionSetName = "Play"};
    bool made = runtime_ok(runtime, xrCreateActionSet(runtime->instance, &set, &actions->set),
                           "make an action set");
    for (int side = 0; made && side < HAND_COUNT; side++) {
        made = find_path(runtime, hand_paths[side], &actions->hands[side]);
    }
    for (int action = 0; made && action < HAND_ACTION_COUNT; action++) {
        made = create_action(runtime, actions, action);
    }
    for (int kind = 0; made && kind < CONTROLLER_KINDS; kind++) {
        made = suggest(runtime, actions, &controller_kinds[kind]);
    }
    for (int side = 0; made && side < HAND_COUNT; side++) {
        XrPath hand = actions->hands[side];
        made = create_space(runtime, actions->actions[HAND_ACTION_GRIP_POSE], hand,
                            &actions->grips[side]) &&
               create_space(runtime, actions->actions[HAND_ACTION_AIM_POSE], hand,
                            &actions->aims[side]);
    }
    XrSessionActionSetsAttachInfo attach = {.type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
                                            .countActionSets = 1,
                                            .actionSets = &actions->set};
    return made && runtime_ok(runtime, xrAttachSessionActionSets(runtime->session, &attach),
                              "use the controllers");
}

static XrActionStateGetInfo asking(const Actions *actions, int action, int side) {
    return (XrActionStateGetInfo){.type = XR_TYPE_ACTION_STATE_GET_INFO,
                                  .action = actions->actions[action],
                                  .subactionPath = actions->hands[side]};
}

/* A state that is inactive, or cannot be had, stays zero. */
static float read_float(XrSession session, XrActionStateGetInfo info) {
    XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    xrGetActionStateFloat(session, &info, &state);
    return state.currentState;
}

static bool read_button(XrSession session, XrActionStateGetInfo info) {
    XrActionStateBoolean state = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    xrGetActionStateBoolean(session, &info, &state);
    return state.currentState;
}

static void read_stick(XrSession session, XrActionStateGetInfo info, TrackedHand *hand) {
    XrActionStateVector2f state = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    xrGetActionStateVector2f(session, &info, &state);
    hand->stick = (Stick){state.currentState.x, state.currentState.y};
    hand->lacks_stick = !state.isActive;
}

void actions_read(Runtime *runtime, const Actions *actions, XrTime time,
                  TrackedHand hands[HAND_COUNT]) {
    XrSession session = runtime->session;
    XrActiveActionSet active = {.actionSet = actions->set};
    XrActionsSyncInfo sync = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    if (runtime->failed ||
        !runtime_ok(runtime, xrSyncActions(session, &sync), "read the controllers")) {
        return;
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        TrackedHand *hand = &hands[side];
        hand->tracked = runtime_locate(runtime, actions->grips[side], time, &hand->grip);
        hand->tracked &= runtime_locate(runtime, actions->aims[side], time, &hand->aim);
        hand->trigger = read_float(session, asking(actions, HAND_ACTION_TRIGGER, side));
        hand->squeeze = read_float(session, asking(actions, HAND_ACTION_SQUEEZE, side));
        read_stick(session, asking(actions, HAND_ACTION_STICK, side), hand);
        for (int button = 0; button < HAND_BUTTON_COUNT; button++) {
            hand->buttons[button] =
                read_button(session, asking(actions, HAND_ACTION_PRIMARY + button, side));
        }
    }
}

void actions_buzz(const Runtime *runtime, const Actions *actions, int side, Rumble rumble) {
    XrHapticActionInfo info = {.type = XR_TYPE_HAPTIC_ACTION_INFO,
                               .action = actions->actions[HAND_ACTION_HAPTIC],
                               .subactionPath = actions->hands[side]};
    XrHapticVibration vibration = {.type = XR_TYPE_HAPTIC_VIBRATION,
                                   .duration = (XrDuration)(rumble.length_s * NS_PER_S),
                                   .frequency = XR_FREQUENCY_UNSPECIFIED,
                                   .amplitude = clamp_float(rumble.strength, 0.0f, 1.0f)};
    xrApplyHapticFeedback(runtime->session, &info, (const XrHapticBaseHeader *)&vibration);
}
