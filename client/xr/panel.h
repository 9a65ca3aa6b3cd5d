/* panel.h: where the canvas hangs in the room. It stands still while it is looked at, and glides
 * after a wearer who has turned or walked away. */
#pragma once

#include "client/input/presses.h"
#include "client/xr/placement.h"

typedef enum {
    PANEL_NEAR,     /* a menu */
    PANEL_NOTICE,   /* high enough to leave other people's faces in sight */
    PANEL_CINEMA,   /* a flat game */
    PANEL_DASH,     /* a seated game's HUD, which is part of the vehicle and never follows */
    PANEL_OVERHEAD, /* a standing game's HUD, out beyond the players */
    PANEL_USE_COUNT,
} PanelUse;

/* Zero it to start, and to have it hung anew. */
typedef struct {
    bool hung;
    PanelUse use;
    Placement place; /* of its middle; its face is toward +z */
    float width_m;
    float height_m;
    float astray_s;
    bool gliding;
} Panel;

void panel_follow(Panel *panel, PanelUse use, Placement head, float dt_s);
/* Where a ray meets its face, and how far along. False if it misses. */
bool panel_hit(const Panel *panel, Placement ray, Pointer *pointer, float *distance_m);
