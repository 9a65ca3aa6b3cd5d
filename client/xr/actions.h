/* actions.h: the controllers, through the actions of bindings.h. */
#pragma once

#include "client/xr/bindings.h"
#include "client/xr/runtime.h"
#include "client/xr/tracking.h"

/* The runtime's handles own all of it. */
typedef struct {
    XrActionSet set;
    XrAction actions[HAND_ACTION_COUNT];
    XrPath hands[HAND_COUNT];
    XrSpace grips[HAND_COUNT];
    XrSpace aims[HAND_COUNT];
} Actions;

bool actions_create(Runtime *runtime, Actions *actions);
/* While another program has the focus, nothing is pressed or tracked. */
void actions_read(Runtime *runtime, const Actions *actions, XrTime time,
                  TrackedHand hands[HAND_COUNT]);
void actions_buzz(const Runtime *runtime, const Actions *actions, int side, Rumble rumble);
