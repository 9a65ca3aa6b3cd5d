/* bindings.h: the actions that the game asks of a runtime, and where it suggests them on each kind
 * of controller. Runtimes map other controllers from these. */
#pragma once

#include "client/views/wearer.h"

#include <openxr/openxr.h>

typedef enum {
    HAND_ACTION_GRIP_POSE,
    HAND_ACTION_AIM_POSE,
    HAND_ACTION_TRIGGER,
    HAND_ACTION_SQUEEZE,
    HAND_ACTION_STICK,
    HAND_ACTION_PRIMARY, /* these three are in the order of HandButton */
    HAND_ACTION_SECONDARY,
    HAND_ACTION_MENU,
    HAND_ACTION_HAPTIC,
    HAND_ACTION_COUNT,
} HandAction;

typedef struct {
    const char *name;
    const char *title;
    XrActionType type;
} ActionKind;

enum { CONTROLLER_KINDS = 4 };

typedef struct {
    const char *profile;
    /* Below the hand's own path; NULL where this controller has nothing for the action. */
    const char *paths[HAND_ACTION_COUNT][HAND_COUNT];
} ControllerKind;

extern const char *const hand_paths[HAND_COUNT];
extern const ActionKind action_kinds[HAND_ACTION_COUNT];
extern const ControllerKind controller_kinds[CONTROLLER_KINDS];
