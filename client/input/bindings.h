/* bindings.h: which keys and buttons do what in a game. Menus keep their own, so that no binding
 * can lock a player out of the screen that undoes it. */
#pragma once

#include "client/input/controls.h"

#include <SDL.h>

typedef enum {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_THRUST, /* Controls.right_trigger */
    ACTION_BRAKE,
    ACTION_PRIMARY, /* from here on, in the order of Button */
    ACTION_SECONDARY,
    ACTION_USE,
    ACTION_CROUCH,
    ACTION_COUNT,
} Action;

typedef enum { SLOT_KEY, SLOT_OTHER_KEY, SLOT_PAD, SLOT_COUNT } Slot;

/* A key's code is its scancode, so WASD stays together on any layout. The mouse's buttons follow.
 * A pad's code is PAD_BUTTONS plus SDL's button, or a trigger. */
enum {
    UNBOUND = 0,
    KEY_MOUSE = SDL_NUM_SCANCODES,
    KEY_CODES = KEY_MOUSE + SDL_BUTTON_X2 + 1,
    PAD_LEFT_TRIGGER = 1,
    PAD_RIGHT_TRIGGER,
    PAD_BUTTONS,
    PAD_CODES = PAD_BUTTONS + SDL_CONTROLLER_BUTTON_MAX,
};

typedef struct {
    int codes[ACTION_COUNT][SLOT_COUNT];
} Bindings;

Bindings bindings_default(void);
/* False for what opens the menu, levels a tilt and so on. */
bool bindings_allow(Slot slot, int code);
/* An action that had the code gets this one's old code. Returns that action, or ACTION_COUNT. */
Action bindings_set(Bindings *bindings, Action action, Slot slot, int code);

/* Adds to the controls. `share` is from 0 to 1; `pressed` is for one that has just gone down. */
void action_apply(Action action, float share, bool pressed, Controls *controls);

/* The words of the settings file. The empty one is UNBOUND. */
const char *action_word(Action action);
const char *code_word(Slot slot, int code);
/* ACTION_COUNT and -1 for an unknown word. */
Action action_of_word(const char *word);
int code_of_word(Slot slot, const char *word);
