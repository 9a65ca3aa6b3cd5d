/* stance.h: where the wearer is in the room, and how the room is carried through a scene. */
#pragma once

#include "client/xr/gestures.h"

/* For someone at home, whose floor is smaller than the game's: the left stick walks, and the right
 * one turns in steps. Returns where the stage now lies in the room. */
Placement stance_roam(Placement stage, const Tracking *tracking, const Gestures *gestures,
                      float dt_s);

/* Follows a room through a scene. Zero it to start. */
typedef struct {
    bool begun;
    Placement room;
    float vignette; /* as in Periphery */
} Comfort;

/* What the eyes see of motion that the body does not feel narrows the view: turning most of all. */
void comfort_follow(Comfort *comfort, Placement room_in_scene, float dt_s);
