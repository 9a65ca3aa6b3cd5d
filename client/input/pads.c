#include "client/input/pads.h"

#include "shared/core/maths.h"

#define STICK_FULL 0.95f
/* Two thresholds, so that a stick that trembles near one makes a single press. */
#define LEAN_BEGINS 0.6f
#define LEAN_ENDS 0.4f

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
    *pads = (Pads){.player_count = 1, .settings = control_settings_default()};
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

void pads_configure(Pads *pads, const ControlSettings *settings) {
    bool use_changed = settings->tilt.use != pads->settings.tilt.use;
    pads->settings = *settings;
    for (Pad *pad = pads->items; use_changed && pad < pads->items + PADS_MAX; pad++) {
        pad->tilts = false;
        if (pad->controller) {
            pad_start_sensors(pad, &settings->tilt);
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
    pads->news.button = PAD_BUTTONS + event->button;
    pad->pressed[pads->news.button] = true;
    bool is_click = event->button == SDL_CONTROLLER_BUTTON_LEFTSTICK ||
                    event->button == SDL_CONTROLLER_BUTTON_RIGHTSTICK;
    if (is_click && pad_click(pad, &pads->settings.tilt)) {
        pads->news.clicked = pad;
    }
    if (event->button == SDL_CONTROLLER_BUTTON_X && pads->admits) {
        pads_join_or_leave(pads, pad);
    }
}

static void handle_pull(Pads *pads, Pad *pad, const SDL_ControllerAxisEvent *event) {
    int side = event->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
    bool pulled = axis_share(event->value) > (pad->pulled[side] ? LEAN_ENDS : LEAN_BEGINS);
    if (pulled && !pad->pulled[side]) {
        pads->news.button = PAD_LEFT_TRIGGER + side;
        pad->pressed[pads->news.button] = true;
    }
    pad->pulled[side] = pulled;
}

static void handle_lean(Pad *pad, const SDL_ControllerAxisEvent *event, Presses *presses) {
    static const PressKind directions[2][2] = {{PRESS_LEFT, PRESS_RIGHT}, {PRESS_UP, PRESS_DOWN}};
    int axis = event->axis == SDL_CONTROLLER_AXIS_LEFTY;
    float share = axis_share(event->value);
    PressKind direction = directions[axis][share > 0.0f];
    if (fabsf(share) < LEAN_ENDS || pad->leaning[axis] != direction) {
        presses_release(presses, pad->leaning[axis]);
        pad->leaning[axis] = PRESS_NONE;
    }
    if (fabsf(share) > LEAN_BEGINS && pad->leaning[axis] == PRESS_NONE) {
        pad->leaning[axis] = direction;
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

static bool handle_axis(Pads *pads, const SDL_ControllerAxisEvent *event, Presses *presses) {
    Pad *pad = pads_find(pads, event->which);
    if (pad && event->axis <= SDL_CONTROLLER_AXIS_LEFTY) {
        handle_lean(pad, event, presses);
    } else if (pad && event->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        handle_pull(pads, pad, event);
    }
    return fabsf(axis_share(event->value)) > LEAN_ENDS && touch(pads, event->which);
}

static bool leans(const Pads *pads, const Pad *pad) {
    Stick lean = tilt_stick(&pad->tilt, &pads->settings.tilt.feel);
    return hypotf(lean.x, lean.y) > LEAN_ENDS;
}

static bool handle_sensor(Pads *pads, const SDL_ControllerSensorEvent *event) {
    Pad *pad = pads_find(pads, event->which);
    if (!pad || !pad->tilts) {
        return false;
    }
    bool is_meant = pads->levels_gently && leans(pads, pad);
    pad_sense(pad, event, is_meant ? INFINITY : pads->level_after_s);
    /* One that was put down askew is in nobody's hand. */
    return pad->tilt.still_s == 0.0f && leans(pads, pad) && touch(pads, event->which);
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
        return handle_axis(pads, &event->caxis, presses);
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
static void read_stick(const Pad *pad, const ControlSettings *settings,
                       SDL_GameControllerAxis across, SDL_GameControllerAxis down, Stick *stick) {
    float x = axis_share(SDL_GameControllerGetAxis(pad->controller, across));
    float y = -axis_share(SDL_GameControllerGetAxis(pad->controller, down));
    float length = hypotf(x, y);
    if (length > settings->stick_dead_zone) {
        float share = past_dead_zone(length, settings->stick_dead_zone, STICK_FULL);
        float scale = powf(share, 1.0f / sqrtf(settings->stick_sensitivity)) / length;
        add_to_stick(stick, x * scale, y * scale);
    }
}

/* From 0 to 1. No dead zone moves the point at which a trigger reads TRIGGER_FULL. */
static float read_code(const Pad *pad, const ControlSettings *settings, int code) {
    if (code == UNBOUND) {
        return 0.0f;
    }
    if (code >= PAD_BUTTONS) {
        return pad->pressed[code] ||
                       SDL_GameControllerGetButton(pad->controller, code - PAD_BUTTONS)
                   ? 1.0f
                   : 0.0f;
    }
    float share = axis_share(SDL_GameControllerGetAxis(
        pad->controller, SDL_CONTROLLER_AXIS_TRIGGERLEFT + code - PAD_LEFT_TRIGGER));
    return max_float(TRIGGER_FULL *
                         past_dead_zone(share, settings->trigger_dead_zone, TRIGGER_FULL),
                     share > TRIGGER_FULL ? share : 0.0f);
}

/* True if anything on it is held. */
static bool read_pad(Pad *pad, const ControlSettings *settings, Controls *controls) {
    Stick move = {0};
    read_stick(pad, settings, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, &move);
    read_stick(pad, settings, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY,
               &controls->look);
    add_to_stick(&controls->move, move.x, move.y);
    bool is_held = hypotf(move.x, move.y) > LEAN_ENDS;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        int code = settings->bindings.codes[action][SLOT_PAD];
        float share = read_code(pad, settings, code);
        action_apply(action, share, pad->pressed[code], controls);
        is_held |= share > LEAN_ENDS;
    }
    memset(pad->pressed, 0, sizeof pad->pressed);
    return is_held;
}

void pads_read(Pads *pads, int player, Controls *controls) {
    for (Pad *pad = pads->items; pad < pads->items + PADS_MAX; pad++) {
        if (pad->controller && pad->player == player && read_pad(pad, &pads->settings, controls)) {
            pad->touched = ++pads->touches;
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
