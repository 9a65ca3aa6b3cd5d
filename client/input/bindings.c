#include "client/input/bindings.h"

#include "shared/core/maths.h"
#include "shared/core/text.h"

#define PAD(button) (PAD_BUTTONS + SDL_CONTROLLER_BUTTON_##button)

#define HELD_SHARE 0.5f

_Static_assert(ACTION_COUNT - ACTION_PRIMARY == BUTTON_COUNT, "every button needs an action");

static const char *const action_words[ACTION_COUNT] = {
    "up", "down", "left", "right", "thrust", "brake", "primary", "secondary", "use", "crouch",
};

static const char *const mouse_words[KEY_CODES - KEY_MOUSE] = {
    "", "Left click", "Middle click", "Right click", "Mouse 4", "Mouse 5",
};

Bindings bindings_default(void) {
    return (Bindings){{
        [ACTION_UP] = {SDL_SCANCODE_W, SDL_SCANCODE_UP, PAD(DPAD_UP)},
        [ACTION_DOWN] = {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, PAD(DPAD_DOWN)},
        [ACTION_LEFT] = {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, PAD(DPAD_LEFT)},
        [ACTION_RIGHT] = {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, PAD(DPAD_RIGHT)},
        [ACTION_THRUST] = {UNBOUND, UNBOUND, PAD_RIGHT_TRIGGER},
        [ACTION_BRAKE] = {UNBOUND, UNBOUND, PAD_LEFT_TRIGGER},
        [ACTION_PRIMARY] = {KEY_MOUSE + SDL_BUTTON_LEFT, SDL_SCANCODE_SPACE, PAD(A)},
        [ACTION_SECONDARY] = {KEY_MOUSE + SDL_BUTTON_RIGHT, SDL_SCANCODE_LSHIFT, PAD(B)},
        [ACTION_USE] = {SDL_SCANCODE_E, UNBOUND, PAD(Y)},
        [ACTION_CROUCH] = {SDL_SCANCODE_C, SDL_SCANCODE_LCTRL, PAD(LEFTSHOULDER)},
    }};
}

bool bindings_allow(Slot slot, int code) {
    if (code != UNBOUND && !code_word(slot, code)[0]) {
        return false;
    }
    if (slot == SLOT_PAD) {
        return code != PAD(START) && code != PAD(BACK) && code != PAD(GUIDE) &&
               code != PAD(LEFTSTICK) && code != PAD(RIGHTSTICK);
    }
    return code != SDL_SCANCODE_ESCAPE && code != SDL_SCANCODE_F3 && code != SDL_SCANCODE_F11 &&
           code != SDL_SCANCODE_DELETE;
}

Action bindings_set(Bindings *bindings, Action action, Slot slot, int code) {
    int old = bindings->codes[action][slot];
    Action robbed = ACTION_COUNT;
    for (Action other = 0; other < ACTION_COUNT && code != UNBOUND; other++) {
        for (Slot place = 0; place < SLOT_COUNT; place++) {
            if ((place == SLOT_PAD) == (slot == SLOT_PAD) &&
                bindings->codes[other][place] == code) {
                bindings->codes[other][place] = old;
                robbed = other == action ? robbed : other;
            }
        }
    }
    bindings->codes[action][slot] = code;
    return robbed;
}

void action_apply(Action action, float share, bool pressed, Controls *controls) {
    if (action >= ACTION_PRIMARY) {
        controls->held[action - ACTION_PRIMARY] |= share > HELD_SHARE || pressed;
        controls->pressed[action - ACTION_PRIMARY] |= pressed;
    } else if (action >= ACTION_THRUST) {
        float *pull = action == ACTION_THRUST ? &controls->right_trigger : &controls->left_trigger;
        *pull = max_float(*pull, share);
    } else if (share > HELD_SHARE) {
        float *axis = action >= ACTION_LEFT ? &controls->keys.x : &controls->keys.y;
        float way = action == ACTION_UP || action == ACTION_RIGHT ? 1.0f : -1.0f;
        *axis = clamp_float(*axis + way, -1.0f, 1.0f);
    }
}

const char *action_word(Action action) {
    return action_words[action];
}

const char *code_word(Slot slot, int code) {
    if (slot != SLOT_PAD) {
        return code >= KEY_MOUSE ? mouse_words[code - KEY_MOUSE]
                                 : SDL_GetScancodeName((SDL_Scancode)code);
    }
    if (code >= PAD_BUTTONS) {
        return SDL_GameControllerGetStringForButton(code - PAD_BUTTONS);
    }
    return code == UNBOUND ? "" : code == PAD_LEFT_TRIGGER ? "lefttrigger" : "righttrigger";
}

Action action_of_word(const char *word) {
    Action action = 0;
    while (action < ACTION_COUNT && !text_equal(word, action_words[action])) {
        action++;
    }
    return action;
}

int code_of_word(Slot slot, const char *word) {
    for (int code = 0; code < (slot == SLOT_PAD ? PAD_CODES : KEY_CODES); code++) {
        if (SDL_strcasecmp(word, code_word(slot, code)) == 0) {
            return code;
        }
    }
    return -1;
}
