/* devices.h: the keyboard, the mouse and every gamepad, as a game's Controls and a menu's presses.
 * It takes all of SDL's events, so it needs an open window. */
#pragma once

#include "client/input/pads.h"

typedef struct Devices Devices;

typedef struct {
    Controls controls;                /* the first player's */
    Controls guests[PLAYERS_MAX - 1]; /* of those who share the screen */
    Stick tilts[PLAYERS_MAX];         /* in play these are part of the controls */
    bool has_tilt[PLAYERS_MAX];
    PadNews news;
    int key; /* the code of a key or mouse button that went down, or UNBOUND */
    MenuInput menu;
    int pad_count;
    bool window_closed;
} Hands;

typedef enum {
    GRIP_MENU,   /* the pointer shows */
    GRIP_TYPING, /* keys are letters */
    GRIP_PLAY,   /* the pointer is hidden */
    GRIP_AIM,    /* the pointer is captured, and moves Controls.mouse */
    GRIP_LISTEN, /* for a new binding: of all presses, only PRESS_MENU is made */
} Grip;

Devices *devices_open(void);
/* Takes NULL. */
void devices_close(Devices *devices);

/* Once a frame. */
Hands devices_poll(Devices *devices, float dt_s);
/* Leaving play drops whatever was pressed or held there, so a held throttle selects nothing. */
void devices_set_grip(Devices *devices, Grip grip);
/* A lone player feels it only while a pad is what they last touched. */
void devices_rumble(Devices *devices, int player, Rumble rumble);
/* For the number of players and the settings. The keyboard goes to the first player who has
 * no pad, and if there is a second, they get the arrows. */
Pads *devices_pads(Devices *devices);

static inline Controls *hands_of(Hands *hands, int player) {
    return player == 0 ? &hands->controls : &hands->guests[player - 1];
}
