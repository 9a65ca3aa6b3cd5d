#include "client/input/devices.h"

#include "shared/core/maths.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

static const struct {
    SDL_Scancode key;
    PressKind press;
    bool is_letter;
} menu_keys[] = {
    {SDL_SCANCODE_UP, PRESS_UP, false},         {SDL_SCANCODE_DOWN, PRESS_DOWN, false},
    {SDL_SCANCODE_LEFT, PRESS_LEFT, false},     {SDL_SCANCODE_RIGHT, PRESS_RIGHT, false},
    {SDL_SCANCODE_W, PRESS_UP, true},           {SDL_SCANCODE_S, PRESS_DOWN, true},
    {SDL_SCANCODE_A, PRESS_LEFT, true},         {SDL_SCANCODE_D, PRESS_RIGHT, true},
    {SDL_SCANCODE_RETURN, PRESS_ACCEPT, false}, {SDL_SCANCODE_KP_ENTER, PRESS_ACCEPT, false},
    {SDL_SCANCODE_SPACE, PRESS_ACCEPT, true},   {SDL_SCANCODE_BACKSPACE, PRESS_BACK, false},
    {SDL_SCANCODE_ESCAPE, PRESS_MENU, false},   {SDL_SCANCODE_PAGEUP, PRESS_PREVIOUS, false},
    {SDL_SCANCODE_PAGEDOWN, PRESS_NEXT, false}, {SDL_SCANCODE_Q, PRESS_PREVIOUS, true},
    {SDL_SCANCODE_E, PRESS_NEXT, true},         {SDL_SCANCODE_C, PRESS_CAMERA, true},
    {SDL_SCANCODE_F3, PRESS_NET_GRAPH, false},  {SDL_SCANCODE_F11, PRESS_FULLSCREEN, false},
};

/* A tap that begins and ends between two frames is `pressed` without being `down`. */
typedef struct {
    bool down;
    bool pressed;
} Switch;

struct Devices {
    Switch keys[KEY_CODES];
    int last_key;
    Pointer pointer;
    Pads pads;
    bool has_pad_support;
    Presses presses;
    Device device;
    Grip grip;
};

Devices *devices_open(void) {
    Devices *devices = NEW(Devices);
    pads_open(&devices->pads);
    devices->has_pad_support = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    /* Or an input method would take the keys of a race for spelling. */
    SDL_StopTextInput();
    return devices;
}

void devices_close(Devices *devices) {
    if (!devices) {
        return;
    }
    pads_close(&devices->pads);
    if (devices->has_pad_support) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    free(devices);
}

static PressKind press_of_key(const Devices *devices, SDL_Scancode key) {
    for (int i = 0; i < COUNT_OF(menu_keys); i++) {
        if (menu_keys[i].key == key && !(menu_keys[i].is_letter && devices->grip == GRIP_TYPING)) {
            return menu_keys[i].press;
        }
    }
    return PRESS_NONE;
}

static void flip(Devices *devices, int code, bool down) {
    devices->keys[code].down = down;
    devices->keys[code].pressed |= down;
    devices->last_key = down ? code : devices->last_key;
}

static void handle_key(Devices *devices, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    PressKind kind = press_of_key(devices, key);
    bool erasing = kind == PRESS_BACK && devices->grip == GRIP_TYPING;
    if (key >= SDL_NUM_SCANCODES || (event->repeat && !erasing)) {
        return;
    }
    flip(devices, (int)key, event->state == SDL_PRESSED);
    if (event->state == SDL_PRESSED) {
        devices->device = DEVICE_KEYBOARD;
        presses_add(&devices->presses, (Press){.kind = kind});
    } else {
        presses_release(&devices->presses, kind);
    }
}

static Pointer pointer_in(Uint32 window_id, int x, int y) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(SDL_GetWindowFromID(window_id), &width, &height);
    return (Pointer){(float)x / (float)SDL_max(width, 1), (float)y / (float)SDL_max(height, 1)};
}

static void handle_click(Devices *devices, const SDL_MouseButtonEvent *event) {
    if (KEY_MOUSE + event->button >= KEY_CODES) {
        return;
    }
    flip(devices, KEY_MOUSE + event->button, event->state == SDL_PRESSED);
    devices->device = DEVICE_KEYBOARD;
    devices->pointer = pointer_in(event->windowID, event->x, event->y);
    if (event->state == SDL_PRESSED && event->button == SDL_BUTTON_LEFT) {
        presses_add(&devices->presses, (Press){.kind = PRESS_CLICK, .at = devices->pointer});
    }
}

static void handle_motion(Devices *devices, const SDL_MouseMotionEvent *event, Hands *hands) {
    devices->pointer = pointer_in(event->windowID, event->x, event->y);
    /* A window that opens under a resting pointer gets a motion of nothing. */
    hands->menu.pointer_moved |= event->xrel != 0 || event->yrel != 0;
    if (devices->grip == GRIP_AIM) {
        float sensitivity = devices->pads.settings.mouse_sensitivity;
        hands->controls.mouse.x += sensitivity * (float)event->xrel;
        hands->controls.mouse.y -= sensitivity * (float)event->yrel;
    }
}

static void handle_event(Devices *devices, const SDL_Event *event, Hands *hands) {
    Press press = {.kind = PRESS_NONE};
    switch (event->type) {
    case SDL_QUIT:
        hands->window_closed = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_TEXTINPUT:
        press.kind = PRESS_TEXT;
        text_copy(press.text, sizeof press.text, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_click(devices, &event->button);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(devices, &event->motion, hands);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0) {
            press.kind = event->wheel.y > 0 ? PRESS_SCROLL_UP : PRESS_SCROLL_DOWN;
        }
        break;
    default:
        if (pads_handle(&devices->pads, event, &devices->presses)) {
            devices->device = DEVICE_GAMEPAD;
        }
    }
    presses_add(&devices->presses, press);
}

/* The first from `from` on, or else `otherwise`. */
static int player_without_pad(const Pads *pads, int from, int otherwise) {
    for (int player = from; player < pads->player_count; player++) {
        if (!pads_serve(pads, player)) {
            return player;
        }
    }
    return otherwise;
}

static void read_key(Devices *devices, Action action, Slot slot, int player, Hands *hands) {
    Pads *pads = &devices->pads;
    int code = pads->settings.bindings.codes[action][slot];
    const Switch *key = &devices->keys[code];
    if (code != UNBOUND && (key->down || key->pressed)) {
        action_apply(action, 1.0f, key->pressed, hands_of(hands, player));
        pads->keys_touched[player] = ++pads->touches;
    }
}

static void read_keys(Devices *devices, Hands *hands) {
    int typist = player_without_pad(&devices->pads, 0, 0);
    int neighbour = player_without_pad(&devices->pads, typist + 1, typist);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        read_key(devices, action, SLOT_KEY, typist, hands);
        read_key(devices, action, SLOT_OTHER_KEY, action <= ACTION_BRAKE ? neighbour : typist,
                 hands);
    }
    for (int player = 0; player < PLAYERS_MAX; player++) {
        hands_of(hands, player)->legend.keys = KEYS_NONE;
    }
    hands_of(hands, neighbour)->legend.keys = KEYS_SECOND;
    hands_of(hands, typist)->legend.keys = typist == neighbour ? KEYS_BOTH : KEYS_FIRST;
    for (int code = 0; code < KEY_CODES; code++) {
        devices->keys[code].pressed = false;
    }
    hands->key = devices->last_key;
    devices->last_key = UNBOUND;
}

/* Forward thrusts and back brakes, unless something else is thrusting. */
static void work_pedals(Controls *controls, float forward) {
    bool thrusts =
        controls->right_trigger > 0.0f || controls->held[BUTTON_PRIMARY] || controls->keys.y > 0.0f;
    controls->right_trigger = max_float(controls->right_trigger, TRIGGER_FULL * forward);
    if (!thrusts) {
        controls->left_trigger = max_float(controls->left_trigger, TRIGGER_FULL * -forward);
    }
}

static void steer_vehicle(const ControlSettings *settings, Controls *controls, Stick tilt) {
    controls->move.x = clamp_float(controls->move.x + tilt.x, -1.0f, 1.0f);
    controls->move.y = clamp_float(controls->move.y + tilt.y, -1.0f, 1.0f);
    work_pedals(controls, settings->stick_throttle ? controls->look.y : 0.0f);
    work_pedals(controls, settings->tilt_throttle ? -tilt.y : 0.0f);
}

static void read_player(Devices *devices, int player, Hands *hands) {
    Pads *pads = &devices->pads;
    Controls *controls = hands_of(hands, player);
    pads_read(pads, player, controls);
    const Pad *pad = pads_in_hand(pads, player);
    controls->legend.settings = &pads->settings;
    controls->legend.family = pad ? pad->family : FAMILY_XBOX;
    controls->legend.tilts = pads_tilt(pads, player, &hands->tilts[player]);
    hands->has_tilt[player] = pads_have_tilt(pads, player);
    if (devices->grip == GRIP_PLAY) {
        steer_vehicle(&pads->settings, controls, hands->tilts[player]);
    } else if (devices->grip == GRIP_AIM && pads->settings.invert_look) {
        controls->look.y = -controls->look.y;
        controls->mouse.y = -controls->mouse.y;
    }
    Device own = pads_serve(pads, player) ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
    controls->device = pads->player_count == 1 ? devices->device : own;
}

static Press take_press(Devices *devices, float dt_s) {
    Press press = presses_take(&devices->presses, dt_s);
    if (devices->grip == GRIP_LISTEN && press.kind != PRESS_MENU) {
        return (Press){.kind = PRESS_NONE};
    }
    return press;
}

/* Menus name the buttons of whichever pad was touched last. */
static Legend menu_legend(Pads *pads, Hands *hands) {
    Legend legend = hands->controls.legend;
    uint32_t latest = 0;
    for (int player = 0; player < pads->player_count; player++) {
        const Pad *pad = pads_in_hand(pads, player);
        if (pad && pad->touched >= latest) {
            latest = pad->touched;
            legend = hands_of(hands, player)->legend;
        }
    }
    legend.keys = KEYS_BOTH;
    return legend;
}

Hands devices_poll(Devices *devices, float dt_s) {
    Hands hands = {0};
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        handle_event(devices, &event, &hands);
    }
    read_keys(devices, &hands);
    for (int player = 0; player < devices->pads.player_count; player++) {
        read_player(devices, player, &hands);
    }
    hands.news = devices->pads.news;
    devices->pads.news = (PadNews){0};
    hands.menu.device = devices->device;
    hands.menu.legend = menu_legend(&devices->pads, &hands);
    hands.menu.press = take_press(devices, dt_s);
    hands.menu.pointer = devices->pointer;
    hands.menu.pointer_down = devices->keys[KEY_MOUSE + SDL_BUTTON_LEFT].down;
    hands.pad_count = devices->pads.count;
    return hands;
}

void devices_set_grip(Devices *devices, Grip grip) {
    if (grip == devices->grip) {
        return;
    }
    if (devices->grip != GRIP_MENU && devices->grip != GRIP_TYPING) {
        devices->presses = (Presses){0};
    }
    devices->grip = grip;
    SDL_SetRelativeMouseMode(grip == GRIP_AIM ? SDL_TRUE : SDL_FALSE);
    SDL_ShowCursor(grip == GRIP_PLAY ? SDL_DISABLE : SDL_ENABLE);
    if (grip == GRIP_TYPING) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

void devices_rumble(Devices *devices, int player, Rumble rumble) {
    if (devices->device == DEVICE_GAMEPAD || devices->pads.player_count > 1) {
        pads_rumble(&devices->pads, player, rumble);
    }
}

Pads *devices_pads(Devices *devices) {
    return &devices->pads;
}
