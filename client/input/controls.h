/* controls.h: what a player's hands are doing this frame, whatever they hold. Keys, mouse and pad
 * all count at once. A view turns this into its mode's Input. */
#pragma once

#include "shared/core/base.h"

typedef enum { DEVICE_KEYBOARD, DEVICE_GAMEPAD } Device;

/* A trigger gives all that it can at this share of its travel. */
#define TRIGGER_FULL 0.8f

/* Whose names a pad's buttons bear. */
typedef enum { FAMILY_XBOX, FAMILY_PLAYSTATION, FAMILY_NINTENDO, FAMILY_JOY_CON } PadFamily;
/* Two who share a keyboard each have one of a direction's two keys. */
typedef enum { KEYS_BOTH, KEYS_FIRST, KEYS_SECOND, KEYS_NONE } KeyShare;

typedef struct ControlSettings ControlSettings;

/* What prompts need in order to name a player's controls. Zeroed, it names the usual ones. */
typedef struct {
    const ControlSettings *settings;
    PadFamily family;
    KeyShare keys;
    bool tilts;
} Legend;

/* With what they are bound to at first. */
typedef enum {
    BUTTON_PRIMARY,   /* left mouse button or Space; the pad's A */
    BUTTON_SECONDARY, /* right mouse button or Shift; the pad's B */
    BUTTON_USE,       /* E; the pad's Y */
    BUTTON_CROUCH,    /* Ctrl or C; the pad's left shoulder */
    BUTTON_COUNT,
} Button;

/* Each -1 to 1, with the dead zone taken out. +x is right, and +y is up or forward. */
typedef struct {
    float x, y;
} Stick;

typedef struct {
    Device device; /* the one last touched, for prompts */
    Legend legend;
    Stick move;         /* the left stick */
    Stick keys;         /* WASD, arrows or the d-pad: -1, 0 or 1, for the view to ease */
    Stick look;         /* the right stick */
    Stick mouse;        /* how far it moved since the last frame, in counts; +y is up */
    float left_trigger; /* 0 to 1 */
    float right_trigger;
    bool held[BUTTON_COUNT];
    bool pressed[BUTTON_COUNT]; /* went down since the last frame */
} Controls;

/* What a view asks of the pad. Zeroed, it asks nothing. */
typedef struct {
    float strength; /* 0 to 1 */
    float length_s;
} Rumble;
