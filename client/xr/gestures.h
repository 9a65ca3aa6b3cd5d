/* gestures.h: what the controllers' buttons and sticks mean: a gamepad for a seated game, a pointer
 * for the menus, and a call for help. */
#pragma once

#include "client/input/presses.h"
#include "client/xr/tracking.h"

/* A trigger or a squeeze goes down above the first, and up again below the second. */
#define GESTURE_PRESS 0.6f
#define GESTURE_RELEASE 0.4f
#define HELP_HOLD_S 2.0f

typedef struct {
    bool held;
    bool pressed; /* in this frame */
} Switch;

/* Zero it to start. */
typedef struct {
    Switch triggers[HAND_COUNT];
    Switch squeezes[HAND_COUNT];
    Switch buttons[HAND_COUNT][HAND_BUTTON_COUNT];
    Stick sticks[HAND_COUNT];  /* with the dead zone taken out */
    Switch flicks[HAND_COUNT]; /* a stick is pushed well over */
    Stick tilt;                /* of a right controller that has no stick, and steers by this */
    float pulls[HAND_COUNT];
    bool points_left; /* the hand whose trigger was pulled last is the one that points */
    float help_held_s;
    bool asks_help; /* in the one frame in which the hold becomes long enough */
} Gestures;

void gestures_update(Gestures *gestures, const Tracking *tracking, float dt_s);
int gestures_pointing_hand(const Gestures *gestures);
/* Adds to what the keyboard and pads are doing. */
void gestures_add_controls(const Gestures *gestures, Controls *controls);
/* `pointer` is NULL if the ray misses the panel. In play, only the menu button counts. */
void gestures_add_menu(const Gestures *gestures, const Pointer *pointer, bool in_play,
                       MenuInput *menu);
