/* hands.h: keys, a mouse and a virtual gamepad, as SDL events. They need an open window. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

void hands_key(SDL_Scancode key, bool down);
void hands_tap(SDL_Scancode key);
void hands_type(const char *text);
/* In shares of the window. */
void hands_click(SDL_Window *window, float x, float y);

typedef struct {
    SDL_Joystick *joystick;
    int rumbles;
    Uint16 last_rumble;
} VirtualPad;

/* SDL reports what is done to it when events are next polled. `pad` must not move. */
void virtual_pad_plug(VirtualPad *pad);
void virtual_pad_unplug(VirtualPad *pad);
void virtual_pad_button(VirtualPad *pad, SDL_GameControllerButton button, bool down);
/* A stick from -1 to 1, or a trigger from 0 to 1. */
void virtual_pad_axis(VirtualPad *pad, SDL_GameControllerAxis axis, float share);
