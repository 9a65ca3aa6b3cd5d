/* pads.h: every gamepad that is plugged in, acting as one. */
#pragma once

#include "client/input/presses.h"

#include <SDL.h>

enum { PADS_MAX = 8 };

/* A zeroed Pads has none. Those already plugged in arrive as events too. */
typedef struct {
    SDL_GameController *items[PADS_MAX];
    int count;
    SDL_GameController *touched; /* the last one, which gets the rumble */
    bool pressed[BUTTON_COUNT];
    PressKind leaning[2]; /* what the left stick's x and y ask of a menu */
    Uint32 rumble_ends_ms;
    float rumble_strength;
} Pads;

void pads_close(Pads *pads);
/* True if the event shows a hand on a pad. */
bool pads_handle(Pads *pads, const SDL_Event *event, Presses *presses);
/* Adds what the pads are doing to the controls. */
void pads_read(Pads *pads, Controls *controls);
void pads_rumble(Pads *pads, Rumble rumble);
