/* desktop.h: a body for a player with a mouse or a gamepad. It makes the same head and two hands
 * that a headset sends, so the game cannot tell them apart. It draws nothing.
 *
 * To take something is an errand: the body steps up to what the player looks at, reaches, and
 * grips. */
#pragma once

#include "client/input/controls.h"
#include "shared/modes/raft/things.h"

typedef enum { ERRAND_NONE, ERRAND_FETCHING, ERRAND_GRIPPING, ERRAND_DROPPING } Errand;

/* Zero it to start. */
typedef struct {
    bool started;
    Vec3 feet;
    Vec3 velocity;
    float bearing;
    float pitch;
    float crouch; /* these four are from 0 to 1 */
    float aim;
    float reach;
    float manning;
    int mount; /* the one it mans, or last did */
    Errand errand;
    float errand_s;
    int errand_item;
    Vec3 errand_place;
    int held;    /* an item, or RAFT_NOBODY */
    int offered; /* what BUTTON_USE would take now, or RAFT_NOBODY */
    RaftControls controls;
} Desktop;

/* Moves the body on by one frame, and leaves its pose in `controls`. */
void desktop_steer(Desktop *desktop, const Controls *controls, const RaftThings *things,
                   const Deck *deck, int seat, float dt_s);
