#include "client/input/pads.h"

#include "shared/core/maths.h"

#define STICK_DEAD_ZONE 0.15f
#define STICK_FULL 0.95f
#define TRIGGER_DEAD_ZONE 0.05f
#define TRIGGER_FULL 1.0f
/* Two thresholds, so that a stick that trembles near one makes a single press. */
#define LEAN_BEGINS 0.6f
#define LEAN_ENDS 0.4f

static const SDL_GameControllerButton game_buttons[BUTTON_COUNT] = {
    [BUTTON_PRIMARY] = SDL_CONTROLLER_BUTTON_A,
    [BUTTON_SECONDARY] = SDL_CONTROLLER_BUTTON_B,
    [BUTTON_RELOAD] = SDL_CONTROLLER_BUTTON_X,
    [BUTTON_USE] = SDL_CONTROLLER_BUTTON_Y,
    [BUTTON_CROUCH] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
};

static const PressKind menu_presses[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = PRESS_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = PRESS_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = PRESS_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = PRESS_RIGHT,
    [SDL_CONTROLLER_BUTTON_A] = PRESS_ACCEPT,
    [SDL_CONTROLLER_BUTTON_B] = PRESS_BACK,
    [SDL_CONTROLLER_BUTTON_Y] = PRESS_CAMERA,
    [SDL_CONTROLLER_BUTTON_START] = PRESS_MENU,
    [SDL_CONTROLLER_BUTTON_BACK] = PRESS_NET_GRAPH,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = PRESS_PREVIOUS,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = PRESS_NEXT,
};

static int index_of(const Pads *pads, SDL_JoystickID id) {
    for (int i = 0; i < pads->count; i++) {
        if (SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pads->items[i])) == id) {
            return i;
        }
    }
    return -1;
}

static void plug(Pads *pads, int device) {
    if (pads->count == PADS_MAX || index_of(pads, SDL_JoystickGetDeviceInstanceID(device)) >= 0) {
        return;
    }
    SDL_GameController *pad = SDL_GameControllerOpen(device);
    if (pad) {
        pads->items[pads->count++] = pad;
    }
}

static void unplug(Pads *pads, int index) {
    if (pads->touched == pads->items[index]) {
        pads->touched = NULL;
    }
    SDL_GameControllerClose(pads->items[index]);
    pads->items[index] = pads->items[--pads->count];
}

void pads_close(Pads *pads) {
    while (pads->count > 0) {
        unplug(pads, 0);
    }
}

static float axis_share(int value) {
    return clamp_float((float)value / SDL_JOYSTICK_AXIS_MAX, -1.0f, 1.0f);
}

static void handle_button(Pads *pads, const SDL_ControllerButtonEvent *event, Presses *presses) {
    if (event->button >= SDL_CONTROLLER_BUTTON_MAX) {
        return;
    }
    if (event->state != SDL_PRESSED) {
        presses_release(presses, menu_presses[event->button]);
        return;
    }
    presses_add(presses, (Press){.kind = menu_presses[event->button]});
    for (int button = 0; button < BUTTON_COUNT; button++) {
        pads->pressed[button] |= game_buttons[button] == event->button;
    }
}

static void handle_lean(Pads *pads, const SDL_ControllerAxisEvent *event, Presses *presses) {
    static const PressKind directions[2][2] = {{PRESS_LEFT, PRESS_RIGHT}, {PRESS_UP, PRESS_DOWN}};
    if (event->axis != SDL_CONTROLLER_AXIS_LEFTX && event->axis != SDL_CONTROLLER_AXIS_LEFTY) {
        return;
    }
    int axis = event->axis == SDL_CONTROLLER_AXIS_LEFTY;
    float share = axis_share(event->value);
    PressKind direction = directions[axis][share > 0.0f];
    if (fabsf(share) < LEAN_ENDS || pads->leaning[axis] != direction) {
        presses_release(presses, pads->leaning[axis]);
        pads->leaning[axis] = PRESS_NONE;
    }
    if (fabsf(share) > LEAN_BEGINS && pads->leaning[axis] == PRESS_NONE) {
        pads->leaning[axis] = direction;
        presses_add(presses, (Press){.kind = direction});
    }
}

static bool touch(Pads *pads, SDL_JoystickID id) {
    int index = index_of(pads, id);
    if (index >= 0) {
        pads->touched = pads->items[index];
    }
    return index >= 0;
}

bool pads_handle(Pads *pads, const SDL_Event *event, Presses *presses) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug(pads, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED: {
        int index = index_of(pads, event->cdevice.which);
        if (index >= 0) {
            unplug(pads, index);
        }
        return false;
    }
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_button(pads, &event->cbutton, presses);
        return event->type == SDL_CONTROLLERBUTTONDOWN && touch(pads, event->cbutton.which);
    case SDL_CONTROLLERAXISMOTION:
        handle_lean(pads, &event->caxis, presses);
        return fabsf(axis_share(event->caxis.value)) > LEAN_BEGINS &&
               touch(pads, event->caxis.which);
    default:
        return false;
    }
}

static float past_dead_zone(float share, float dead_zone, float full) {
    return clamp_float((share - dead_zone) / (full - dead_zone), 0.0f, 1.0f);
}

static void add_to_stick(Stick *stick, float x, float y) {
    stick->x = clamp_float(stick->x + x, -1.0f, 1.0f);
    stick->y = clamp_float(stick->y + y, -1.0f, 1.0f);
}

/* The dead zone is round, so that it does not pull the stick toward its axes. */
static void read_stick(SDL_GameController *pad, SDL_GameControllerAxis across,
                       SDL_GameControllerAxis down, Stick *stick) {
    float x = axis_share(SDL_GameControllerGetAxis(pad, across));
    float y = -axis_share(SDL_GameControllerGetAxis(pad, down));
    float length = max_float(sqrtf(x * x + y * y), STICK_DEAD_ZONE);
    float scale = past_dead_zone(length, STICK_DEAD_ZONE, STICK_FULL) / length;
    add_to_stick(stick, x * scale, y * scale);
}

static void read_trigger(SDL_GameController *pad, SDL_GameControllerAxis axis, float *trigger) {
    float share = axis_share(SDL_GameControllerGetAxis(pad, axis));
    *trigger = max_float(*trigger, past_dead_zone(share, TRIGGER_DEAD_ZONE, TRIGGER_FULL));
}

static float button_pair(SDL_GameController *pad, SDL_GameControllerButton less,
                         SDL_GameControllerButton more) {
    return (float)(SDL_GameControllerGetButton(pad, more) - SDL_GameControllerGetButton(pad, less));
}

static void read_pad(SDL_GameController *pad, Controls *controls) {
    read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, &controls->move);
    read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, &controls->look);
    read_trigger(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, &controls->left_trigger);
    read_trigger(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, &controls->right_trigger);
    float x = button_pair(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    float y = button_pair(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_UP);
    add_to_stick(&controls->keys, x, y);
    for (int button = 0; button < BUTTON_COUNT; button++) {
        controls->held[button] |= SDL_GameControllerGetButton(pad, game_buttons[button]) != 0;
    }
}

void pads_read(Pads *pads, Controls *controls) {
    for (int i = 0; i < pads->count; i++) {
        read_pad(pads->items[i], controls);
    }
    for (int button = 0; button < BUTTON_COUNT; button++) {
        controls->pressed[button] |= pads->pressed[button];
        controls->held[button] |= pads->pressed[button];
        pads->pressed[button] = false;
    }
}

void pads_rumble(Pads *pads, Rumble rumble) {
    Uint32 now_ms = SDL_GetTicks();
    bool stronger_is_running =
        !SDL_TICKS_PASSED(now_ms, pads->rumble_ends_ms) && pads->rumble_strength > rumble.strength;
    if (!pads->touched || rumble.strength <= 0.0f || stronger_is_running) {
        return;
    }
    Uint16 heavy = (Uint16)round_within(rumble.strength * UINT16_MAX, 0, UINT16_MAX);
    Uint32 length_ms = (Uint32)round_within(rumble.length_s * MS_PER_S, 1, UINT16_MAX);
    SDL_GameControllerRumble(pads->touched, heavy, heavy / 2, length_ms);
    pads->rumble_ends_ms = now_ms + length_ms;
    pads->rumble_strength = rumble.strength;
}
