/* tracking.h: what a headset and its controllers say in one frame, in the stage's frame, for the
 * time at which that frame will be seen. What is not tracked keeps the last pose it had. */
#pragma once

#include "client/input/controls.h"
#include "client/views/wearer.h"
#include "client/xr/placement.h"

enum { EYE_COUNT = 2 };
#define STANDING_HEAD_M 1.6f

typedef enum { HAND_PRIMARY, HAND_SECONDARY, HAND_MENU, HAND_BUTTON_COUNT } HandButton;

typedef struct {
    bool tracked;
    Placement grip; /* in the fist */
    Placement aim;  /* at the controller's tip, looking where it points */
    float trigger;  /* 0 to 1 */
    float squeeze;
    Stick stick;
    bool lacks_stick;
    bool buttons[HAND_BUTTON_COUNT];
} TrackedHand;

typedef struct {
    bool head_tracked;
    Placement head;
    Camera eyes[EYE_COUNT]; /* with no near or far */
    TrackedHand hands[HAND_COUNT];
} Tracking;

/* Someone who stands at the origin, and of whom nothing is tracked yet. */
Tracking tracking_unknown(void);
/* With the stage placed so. A hand is at its grip, and points along its aim. */
Body tracking_body(const Tracking *tracking, Placement stage);
/* The edges of one view from the head that takes in all that either eye sees. */
Camera tracking_sight(const Tracking *tracking);
