/* devices.h: the keyboard, the mouse and every gamepad, as a game's Controls and a menu's presses.
 * It takes all of SDL's events, so it needs an open window. */
#pragma once

#include "client/input/presses.h"

typedef struct Devices Devices;

typedef struct {
    Controls controls;
    MenuInput menu;
    int pad_count;
    bool window_closed;
} Hands;

typedef enum {
    GRIP_MENU,   /* the pointer shows */
    GRIP_TYPING, /* keys are letters */
    GRIP_PLAY,   /* the pointer is hidden */
    GRIP_AIM,    /* the pointer is captured, and moves Controls.mouse */
} Grip;

Devices *devices_open(void);
/* Takes NULL. */
void devices_close(Devices *devices);

/* Once a frame. */
Hands devices_poll(Devices *devices, float dt_s);
/* Leaving play drops whatever was pressed or held there, so a held throttle selects nothing. */
void devices_set_grip(Devices *devices, Grip grip);
/* Only while a pad is what the player last touched. */
void devices_rumble(Devices *devices, Rumble rumble);
