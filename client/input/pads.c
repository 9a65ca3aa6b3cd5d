#include "client/input/pads.h"

#include "shared/core/maths.h"

#define STICK_DEAD_ZONE 0.15f
#define STICK_FULL 0.95f
#define TRIGGER_DEAD_ZONE 0.05f
#define TRIGGER_END 1.0f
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

void pads_open(Pads *pads) {
    *pads = (Pads){.player_count = 1, .settings = tilt_settings_default()};
    pads->level_after_s = INFINITY;
    /* Or a second Joy-Con would merge with the first. */
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_COMBINE_JOY_CONS, "0");
    /* Or a window that lost the focus would miss turns, and with them which way is up. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
}

void pads_close(Pads *pads) {
    for (int i = 0; i < PADS_MAX; i++) {
        if (pads->items[i].controller) {
            pads_unplug(pads, &pads->items[i]);
        }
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
    Pad *pad = pads_find(pads, event->which);
    if (!pad) {
        return;
    }
    for (int button = 0; button < BUTTON_COUNT; button++) {
        pad->pressed[button] |= game_buttons[button] == event->button;
    }
    bool is_click = event->button == SDL_CONTROLLER_BUTTON_LEFTSTICK ||
                    event->button == SDL_CONTROLLER_BUTTON_RIGHTSTICK;
    if (is_click && pad_click(pad, &pads->settings)) {
        pads->news.clicked = pad;
    }
    if (event->button == SDL_CONTROLLER_BUTTON_X && pads->admits) {
        pads_join_or_leave(pads, pad);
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
    Pad *pad = pads_find(pads, id);
    if (pad) {
        pad->touched = ++pads->touches;
    }
    return pad != NULL;
}

static bool handle_sensor(Pads *pads, const SDL_ControllerSensorEvent *event) {
    Pad *pad = pads_find(pads, event->which);
    if (!pad || !pad->tilts) {
        return false;
    }
    pad_sense(pad, event, pads->level_after_s);
    /* One that was put down askew is in nobody's hand. */
    Stick lean = tilt_stick(&pad->tilt, &pads->settings.feel);
    return pad->tilt.still_s == 0.0f && hypotf(lean.x, lean.y) > LEAN_ENDS &&
           touch(pads, event->which);
}

bool pads_handle(Pads *pads, const SDL_Event *event, Presses *presses) {
    switch (event->type) {
    case SDL_JOYDEVICEADDED:
        pads_plug(pads, event->jdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEADDED:
        pads_plug(pads, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED: {
        Pad *pad = pads_find(pads, event->cdevice.which);
        if (pad) {
            pads_unplug(pads, pad);
        }
        return false;
    }
    case SDL_CONTROLLERSENSORUPDATE:
        return handle_sensor(pads, &event->csensor);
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
    *trigger = max_float(*trigger, past_dead_zone(share, TRIGGER_DEAD_ZONE, TRIGGER_END));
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

void pads_read(Pads *pads, int player, Controls *controls) {
    for (Pad *pad = pads->items; pad < pads->items + PADS_MAX; pad++) {
        if (!pad->controller || pad->player != player) {
            continue;
        }
        read_pad(pad->controller, controls);
        for (int button = 0; button < BUTTON_COUNT; button++) {
            controls->pressed[button] |= pad->pressed[button];
            controls->held[button] |= pad->pressed[button];
            pad->pressed[button] = false;
        }
    }
}

void pads_rumble(Pads *pads, int player, Rumble rumble) {
    Pad *pad = pads_in_hand(pads, player);
    Uint32 now_ms = SDL_GetTicks();
    if (!pad || rumble.strength <= 0.0f) {
        return;
    }
    if (!SDL_TICKS_PASSED(now_ms, pad->rumble_ends_ms) && pad->rumble_strength > rumble.strength) {
        return;
    }
    Uint16 heavy = (Uint16)round_within(rumble.strength * UINT16_MAX, 0, UINT16_MAX);
    Uint32 length_ms = (Uint32)round_within(rumble.length_s * MS_PER_S, 1, UINT16_MAX);
    SDL_GameControllerRumble(pad->controller, heavy, heavy / 2, length_ms);
    pad->rumble_ends_ms = now_ms + length_ms;
    pad->rumble_strength = rumble.strength;
}
