/* bindings.h: the actions that the game asks of a runtime, and where it suggests them on each kind
 * of controller. Runtimes map other controllers from these. */
#pragma once

#include "client/views/wearer.h"

#include <openxr/openxr.h>

typedef enum {
    ACTION_GRIP_POSE,
    ACTION_AIM_POSE,
    ACTION_TRIGGER,
    ACTION_SQUEEZE,
    ACTION_STICK,
    ACTION_PRIMARY, /* these three are in the order of HandButton */
    ACTION_SECONDARY,
    ACTION_MENU,
    ACTION_HAPTIC,
    ACTION_COUNT,
} Action;

typedef struct {
    const char *name;
    const char *title;
    XrActionType type;
} ActionKind;

enum { CONTROLLER_KINDS = 4 };

typedef struct {
    const char *profile;
    /* Below the hand's own path; NULL where this controller has nothing for the action. */
    const char *paths[ACTION_COUNT][HAND_COUNT];
} ControllerKind;

extern const char *const hand_paths[HAND_COUNT];
extern const ActionKind action_kinds[ACTION_COUNT];
extern const ControllerKind controller_kinds[CONTROLLER_KINDS];
